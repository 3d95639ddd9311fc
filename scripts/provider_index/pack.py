"""Write schemas in the format that tflint_py.providers.index reads."""

import json
import zlib
from typing import Any

from tflint_py.providers import Attribute, Schema
from tflint_py.providers.index import key_of

# Large enough to compress well, small enough to inflate in a fraction of a millisecond.
PAGE_BYTES = 64_000


def pack(schemas: dict[tuple[str, str], Schema]) -> bytes:
    return _paged({key_of(*key): _record(schema) for key, schema in schemas.items()})


def pack_updates(records: dict[str, Any]) -> bytes:
    return _paged({type_: _json(record) for type_, record in records.items() if record})


def _paged(records: dict[str, str]) -> bytes:
    pages: list[list[str]] = []
    size = PAGE_BYTES
    for key, record in sorted(records.items()):
        if size >= PAGE_BYTES:
            pages.append([])
            size = 0
        pages[-1].append(f"{key}\t{record}")
        size += len(pages[-1][-1])
    contents, body = [], b""
    for page in pages:
        packed = zlib.compress("\n".join(page).encode(), 9)
        contents.append([page[0].partition("\t")[0], len(body), len(packed)])
        body += packed
    return _json(contents).encode() + b"\n" + body


def _record(schema: Schema) -> str:
    # Equal nested schemas are stored once: some types repeat one block thousands of times.
    positions: dict[str, int] = {}

    def node(schema: Schema) -> int:
        attributes = {name: fields(attribute) for name, attribute in schema.attributes.items()}
        blocks = {name: [block.nesting, node(block.schema), block.unset.value] for name, block in schema.blocks.items()}
        return positions.setdefault(_json([attributes, blocks]), len(positions))

    def fields(attribute: Attribute) -> list[Any]:
        flags = "c" * attribute.computed + "s" * attribute.sensitive + "r" * attribute.rewritten
        head = [attribute.type, attribute.unset.value, flags]
        if attribute.nested:
            return [*head, attribute.default, [node(attribute.nested), attribute.nesting]]
        return head if attribute.default is None else [*head, attribute.default]

    node(schema)
    return _json([[json.loads(text) for text in positions], schema.source, schema.version, schema.older_sdk])


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)
