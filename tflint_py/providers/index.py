"""Look one type up in the committed index, without reading the rest.

The file is a line of JSON that lists the pages as [first key, offset, size], and then the pages. A page is
zlib-compressed lines of `key<TAB>record`, sorted by key. A record is [nodes, source, version, older_sdk]: each node
is one schema, which names its nested schemas by their position in the list, and the last node is the type itself.
"""

import json
import os
import zlib
from bisect import bisect_right
from functools import cache
from typing import Any

from tflint_py.providers.schema import Attribute, NestedBlock, Schema, Unset

PATH = os.path.join(os.path.dirname(__file__), "index.bin")


def key_of(mode: str, type_: str) -> str:
    # The type comes first so that a data source lies beside its resource and compresses against it.
    return f"{type_} {mode}"


def look_up(mode: str, type_: str) -> Schema | None:
    record = read_record(PATH, key_of(mode, type_))
    return _decode(*record) if record else None


def read_record(path: str, key: str) -> Any:
    """None if the file has no such key."""
    pages, start = _contents(path)
    position = bisect_right(pages, key, key=lambda page: page[0])
    if position == 0:
        return None
    _, offset, size = pages[position - 1]
    with open(path, "rb") as file:
        file.seek(start + offset)
        lines = zlib.decompress(file.read(size)).decode().split("\n")
    for line in lines:
        name, _, record = line.partition("\t")
        if name == key:
            return json.loads(record)
    return None


@cache
def _contents(path: str) -> tuple[list[tuple[str, int, int]], int]:
    with open(path, "rb") as file:
        header = file.readline()
    return json.loads(header), len(header)


def _decode(nodes: list[Any], source: str, version: str, older_sdk: bool = False) -> Schema:
    schemas: list[Schema] = []

    def attribute(type_: Any, unset: int, flags: str, default: object = None, nested: Any = None) -> Attribute:
        schema, nesting = (schemas[nested[0]], nested[1]) if nested else (None, None)
        return Attribute(type_, Unset(unset), default, "s" in flags, "c" in flags, schema, nesting, "r" in flags)

    for attributes, blocks in nodes:
        schemas.append(
            Schema(
                {name: attribute(*fields) for name, fields in attributes.items()},
                {name: NestedBlock(how, schemas[at], Unset(unset)) for name, (how, at, unset) in blocks.items()},
            )
        )
    return schemas[-1]._replace(source=source, version=version, older_sdk=older_sdk)
