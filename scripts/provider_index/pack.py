"""Write schemas in the format that tflint_py.providers.index reads."""

import json
import zlib
from typing import Any

from tflint_py.providers import Attribute, Schema
from tflint_py.providers.documents import SECTIONS, Schemas
from tflint_py.providers.index import FLAGS, key_of

# Large enough to compress well, small enough to inflate in a fraction of a millisecond.
PAGE_BYTES = 64_000


def pack(providers: dict[str, dict[str, Schemas]]) -> bytes:
    """Takes each release's schemas, oldest first, by the provider's source."""
    records: dict[str, str] = {}
    for source, releases in providers.items():
        keys = sorted({key for schemas in releases.values() for key in schemas})
        records |= {key_of(*key): _history(source, [each.get(key) for each in releases.values()]) for key in keys}
        records[key_of("releases", source)] = _json([*releases])
        for mode in SECTIONS:
            records[key_of(f"{mode} types", source)] = _json([name for kind, name in keys if kind == mode])
    return _paged(records)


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


def _history(source: str, schemas: list[Schema | None]) -> str:
    nodes = _Nodes()
    runs: list[list[int]] = []
    root = None
    for position, schema in reversed([*enumerate(schemas)]):
        if schema:
            root = nodes.add(schema, root)
            if runs and runs[-1][1:] == [position + 1, root, schema.older_sdk]:
                runs[-1][1] = position
            else:
                runs.append([position, position, root, schema.older_sdk])
    return "\t".join([_json([source, runs]), *nodes.stored])


class _Nodes:
    """Equal schemas are stored once: some types repeat one block thousands of times."""

    def __init__(self) -> None:
        self.stored: list[str] = []
        self._whole: list[list[dict[str, Any]]] = []
        self._positions: dict[str, int] = {}

    def add(self, schema: Schema, newer: int | None) -> int:
        """`newer` is the same part in the next release."""
        then = [{}, {}] if newer is None else self._whole[newer]
        attributes = {name: self._fields(each) for name, each in schema.attributes.items()}
        blocks = {}
        for name, block in schema.blocks.items():
            node = self.add(block.schema, then[1][name][1] if name in then[1] else None)
            blocks[name] = [block.nesting, node, block.unset.value, block.least, block.most]
        whole = [attributes, blocks]
        if (text := _json(whole)) not in self._positions:
            self._positions[text] = len(self.stored)
            changed = [
                {name: now.get(name) for name in {*now, *old} if _json(now.get(name)) != _json(old.get(name))}
                for now, old in zip(whole, then, strict=True)
            ]
            self.stored.append(text if newer is None else min(text, _json([*changed, newer]), key=len))
            self._whole.append(whole)
        return self._positions[text]

    def _fields(self, attribute: Attribute) -> list[Any]:
        flags = "".join(letter for letter, field in FLAGS.items() if getattr(attribute, field))
        head = [attribute.type, attribute.unset.value, flags]
        if attribute.nested:
            return [*head, attribute.default, [self.add(attribute.nested, None), attribute.nesting]]
        return head if attribute.default is None else [*head, attribute.default]


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), sort_keys=True)
