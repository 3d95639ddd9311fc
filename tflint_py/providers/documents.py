"""Reads the output of `terraform providers schema -json`, and infers what it can from the schema alone."""

import json
from typing import Any

from tflint_py.providers.schema import Attribute, NestedBlock, Schema, Unset

SECTIONS = {"resource": "resource_schemas", "data": "data_source_schemas", "ephemeral": "ephemeral_resource_schemas"}
_NESTINGS = ("single", "list", "set", "map", "group")
_EXPECTED = "not the output of `terraform providers schema -json`"


Schemas = dict[tuple[str, str], Schema]
"""By mode and type. A provider's own block has the mode "provider", and the provider's name as its type."""


def read_document(document: bytes) -> dict[str, Schemas]:
    """Every schema in the document, by its provider's source. Raises ValueError if it is malformed."""
    try:
        content = json.loads(document)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"provider schema is not valid JSON: {error}") from None
    if not isinstance(content, dict) or "format_version" not in content or "terraform_version" in content:
        raise ValueError(f"provider schema is {_EXPECTED}")
    found: dict[str, Schemas] = {}
    place = "provider_schemas"
    try:
        for address, provider in content.get("provider_schemas", {}).items():
            source = "/".join(address.split("/")[-2:]).lower()
            schemas, place = found.setdefault(source, {}), address
            if "provider" in provider:
                settings = _schema(provider["provider"]["block"], "provider")
                schemas["provider", source.partition("/")[2]] = settings._replace(source=source)
            for mode, section in SECTIONS.items():
                place = address
                for place, entry in provider.get(section, {}).items():
                    schemas[mode, place] = _schema(entry["block"], mode, top=True)._replace(source=source)
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise ValueError(f"provider schema is {_EXPECTED}: the entry {place!r} is malformed") from None
    return found


def _schema(block: Any, mode: str, top: bool = False) -> Schema:
    attributes = {
        name: _attribute(entry, mode, is_id=top and name == "id") for name, entry in block.get("attributes", {}).items()
    }
    # A schema does not show which blocks are computed, so an absent block is never assumed to be empty.
    blocks = {
        name: NestedBlock(
            _nesting(entry),
            _schema(entry.get("block", {}), mode),
            Unset.KNOWN,
            int(entry.get("min_items", 0)),
            int(entry.get("max_items", 0)),
        )
        for name, entry in block.get("block_types", {}).items()
    }
    return Schema(attributes, blocks)


def _attribute(entry: Any, mode: str, is_id: bool) -> Attribute:
    nested = nesting = None
    if "nested_type" in entry:
        nested, nesting = _schema(entry["nested_type"], mode), _nesting(entry["nested_type"])
        element = ["object", {name: attribute.type for name, attribute in nested.attributes.items()}]
        type_ = element if nesting in ("single", "group") else [nesting, element]
    else:
        type_ = entry["type"]
        _check_type(type_)
    computed = bool(entry.get("computed"))
    if not computed:
        unset = Unset.KNOWN  # A schema does not show defaults.
    elif mode != "resource" or is_id:
        unset = Unset.UNKNOWN
    else:
        unset = Unset.PROBABLY_UNKNOWN
    sensitive, write_only = bool(entry.get("sensitive")), bool(entry.get("write_only"))
    required, read_only = bool(entry.get("required")), computed and not entry.get("optional")
    return Attribute(
        type_, unset, None, sensitive, computed, nested, nesting, write_only, required, read_only, write_only
    )


def _nesting(entry: Any) -> str:
    return _NESTINGS[_NESTINGS.index(entry["nesting_mode"])]


def _check_type(type_: Any) -> None:
    match type_:
        case "string" | "number" | "bool" | "dynamic":
            inner = []
        case ["list" | "set" | "map", element]:
            inner = [element]
        case ["object", dict(fields), *_]:
            inner = list(fields.values())
        case ["tuple", list(elements)]:
            inner = elements
        case _:
            raise ValueError(type_)
    for each in inner:
        _check_type(each)
