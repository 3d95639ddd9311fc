"""Turn what a schema tells and what the plans showed into the facts of the index."""

import json
from typing import Any

from scripts.provider_index.exceptions import ALWAYS_KNOWN, FILLED_IN, FILLED_IN_SINCE
from scripts.provider_index.measure import UNKNOWN_TEXT, Evidence
from scripts.provider_index.plugin import Block
from tflint_py.providers import Attribute, Schema, Unset

_UNCERTAIN = {Unset.UNKNOWN: Unset.PROBABLY_UNKNOWN, Unset.DEFAULT: Unset.KNOWN, Unset.NULL: Unset.KNOWN}


def conclude(type_: str, schema: Schema, block: Block, evidence: Evidence) -> Schema:
    always_known = ALWAYS_KNOWN.get(type_.partition("_")[0], set())
    is_filled_in = int(schema.version.partition(".")[0]) >= FILLED_IN_SINCE.get(type_, 0)
    filled_in = FILLED_IN.get(type_, "").split() if is_filled_in else []

    def body(schema: Schema, block: Block, at: str) -> Schema:
        attributes = {
            name: attribute(each, block["attributes"][name], at + name) for name, each in schema.attributes.items()
        }
        blocks = {}
        for name, nested in schema.blocks.items():
            inner = body(nested.schema, block["block_types"][name]["block"], f"{at}{name}.")
            blocks[name] = nested._replace(schema=inner, unset=doubt(at + name, _absent_block(seen(at + name))))
        return schema._replace(attributes=attributes, blocks=blocks)

    def attribute(declared: Attribute, entry: dict[str, Any], path: str) -> Attribute:
        unset, default = _unset_attribute(declared, entry, seen(path), evidence.older_sdk)
        unset = doubt(path, unset)
        if path.rpartition(".")[2] in always_known:
            unset = Unset.PROBABLY_UNKNOWN if seen(path) == [UNKNOWN_TEXT] else Unset.KNOWN
        return declared._replace(
            unset=unset,
            default=default if unset is Unset.DEFAULT else None,
            nested=declared.nested and body(declared.nested, entry["nested_type"], f"{path}."),
            # The older SDK lists an optional id for every type, and then refuses it.
            read_only=declared.read_only or (path == "id" and declared.computed and evidence.older_sdk),
            rewritten=declared.rewritten or path in evidence.rewritten,
        )

    def seen(path: str) -> list[str]:
        return evidence.unset.get(path, [])

    def doubt(path: str, unset: Unset) -> Unset:
        return _UNCERTAIN.get(unset, unset) if path in filled_in else unset

    return body(schema, block, "")._replace(older_sdk=evidence.older_sdk)


def _unset_attribute(declared: Attribute, entry: dict[str, Any], seen: list[str], older_sdk: bool) -> tuple[Unset, Any]:
    if not seen:
        return Unset.UNKNOWN if declared.computed and not entry.get("optional") else declared.unset, None
    if seen == [UNKNOWN_TEXT]:
        return Unset.UNKNOWN if declared.computed else Unset.PROBABLY_UNKNOWN, None
    if any(map(_holds_unknown, seen)):
        return Unset.PROBABLY_UNKNOWN, None
    # The older SDK has no defaults for computed attributes: a constant there follows from our constant inputs.
    if len(seen) > 1 or (declared.computed and (older_sdk or not entry.get("optional"))):
        return Unset.KNOWN, None
    return (Unset.NULL, None) if seen == ["null"] else (Unset.DEFAULT, json.loads(seen[0]))


def _absent_block(seen: list[str]) -> Unset:
    if seen == [UNKNOWN_TEXT]:
        return Unset.UNKNOWN
    if any(map(_holds_unknown, seen)):
        return Unset.PROBABLY_UNKNOWN
    return Unset.DEFAULT if seen in (["[]"], ["{}"], ["null"]) else Unset.KNOWN


def _holds_unknown(text: str) -> bool:
    return text == UNKNOWN_TEXT or f"<{UNKNOWN_TEXT}>" in text


def conclude_built_in(schema: Schema) -> Schema:
    """terraform_data runs inside the engine, so no plugin can be asked. Its output is null if its input is."""
    unset = {"input": Unset.NULL, "triggers_replace": Unset.NULL, "output": Unset.PROBABLY_UNKNOWN}
    attributes = {
        name: each._replace(unset=unset.get(name, each.unset), not_null=name == "id")
        for name, each in schema.attributes.items()
    }
    return schema._replace(attributes=attributes)
