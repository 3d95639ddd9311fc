"""Look one type up in the committed index, without reading the rest.

The file is a line of JSON that lists the pages as [first key, offset, size], and then the pages. A page is
zlib-compressed lines of `key<TAB>record`, sorted by key.

The record of a type is JSON texts between tabs, so that only those of one release are parsed. The first is [source,
runs], where a run is [newest release, oldest release, root node, older_sdk] and releases are positions in the
provider's list of them. The rest are nodes, each one schema as [attributes, blocks], which names its nested schemas by
their position. A third element names a node of a newer release, and then the node holds only its differences from that.
"""

import json
import os
import zlib
from bisect import bisect_right
from functools import cache, lru_cache
from typing import Any

from tflint_py.providers.schema import Attribute, NestedBlock, Schema, Unset

PATH = os.path.join(os.path.dirname(__file__), "index.bin")
FLAGS = {
    "s": "sensitive",
    "c": "computed",
    "r": "rewritten",
    "q": "required",
    "o": "read_only",
    "w": "write_only",
    "n": "not_null",
}
_UNSET = {each.value: each for each in Unset}


def key_of(mode: str, type_: str) -> str:
    # The type comes first so that a data source lies beside its resource and compresses against it.
    return f"{type_} {mode}"


@cache
def releases_of(source: str) -> list[str]:
    """The indexed releases of a provider, oldest first."""
    return read_record(PATH, key_of("releases", source)) or []


def types_of(source: str, mode: str) -> list[str]:
    """The types that any indexed release has."""
    return read_record(PATH, key_of(f"{mode} types", source)) or []


def look_up(mode: str, type_: str) -> "History | None":
    text = _read_text(PATH, key_of(mode, type_))
    return History(text) if text else None


class History:
    """One type in each indexed release of its provider."""

    def __init__(self, record: str) -> None:
        head, *self._nodes = record.split("\t")
        self.source: str
        self.source, self._runs = json.loads(head)
        self._decoded: dict[int, Schema] = {}

    def newest(self) -> Schema | None:
        return self.at(releases_of(self.source)[self._runs[0][0]])

    def at(self, release: str) -> Schema | None:
        position = releases_of(self.source).index(release)
        for newest, oldest, root, older_sdk in self._runs:
            if oldest <= position <= newest:
                return self._schema(root)._replace(source=self.source, version=release, older_sdk=older_sdk)
        return None

    def _schema(self, node: int) -> Schema:
        if node not in self._decoded:
            attributes, blocks = self._members(node)
            self._decoded[node] = Schema(
                {name: self._attribute(*fields) for name, fields in attributes.items() if fields},
                {name: self._block(*fields) for name, fields in blocks.items() if fields},
            )
        return self._decoded[node]

    def _members(self, node: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """A member that the release lacks is None."""
        attributes, blocks, *newer = json.loads(self._nodes[node])
        others = self._members(*newer) if newer else ({}, {})
        return others[0] | attributes, others[1] | blocks

    def _attribute(self, type_: Any, unset: int, flags: str, default: object = None, nested: Any = None) -> Attribute:
        schema, nesting = (self._schema(nested[0]), nested[1]) if nested else (None, None)
        sensitive, computed, *others = map(flags.__contains__, FLAGS)
        return Attribute(type_, _UNSET[unset], default, sensitive, computed, schema, nesting, *others)

    def _block(self, nesting: str, node: int, unset: int, least: int, most: int) -> NestedBlock:
        return NestedBlock(nesting, self._schema(node), _UNSET[unset], least, most)


def read_record(path: str, key: str) -> Any:
    """None if the file has no such key."""
    return json.loads(_read_text(path, key) or "null")


def _read_text(path: str, key: str) -> str | None:
    pages, start = _contents(path)
    position = bisect_right(pages, key, key=lambda page: page[0])
    if position == 0:
        return None
    _, offset, size = pages[position - 1]
    _, found, rest = _page(path, start + offset, size).partition(f"\n{key}\t".encode())
    return rest.partition(b"\n")[0].decode() if found else None


@lru_cache(maxsize=32)
def _page(path: str, offset: int, size: int) -> bytes:
    """The types of one service lie together, and are used together."""
    with open(path, "rb") as file:
        file.seek(offset)
        return b"\n" + zlib.decompress(file.read(size))


@cache
def _contents(path: str) -> tuple[list[tuple[str, int, int]], int]:
    with open(path, "rb") as file:
        header = file.readline()
    return json.loads(header), len(header)
