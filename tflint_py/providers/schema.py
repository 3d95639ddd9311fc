"""The shape of a resource type, and what a first plan holds for each part that a configuration leaves out."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Any, NamedTuple


class Unset(Enum):
    """What a first plan holds for an attribute that the configuration does not set, or sets to null.

    For a data source or an ephemeral resource this describes a read that is put off until apply.
    """

    NULL = 0
    KNOWN = 1  # The value is not recorded, and may be null.
    DEFAULT = 2  # `Attribute.default`; for a block, the empty collection or null.
    UNKNOWN = 3
    PROBABLY_UNKNOWN = 4  # Computed, but the provider may fill it in during the plan.


class Attribute(NamedTuple):
    type: Any  # In cty's JSON form: "string", ["list", "string"], ["object", {...}], "dynamic".
    unset: Unset
    default: object = None
    sensitive: bool = False
    computed: bool = False
    nested: Schema | None = None
    nesting: str | None = None
    rewritten: bool = False  # The plan may hold something other than the configured value.
    required: bool = False
    read_only: bool = False
    write_only: bool = False
    not_null: bool = False  # While it is unknown, the plan knows that it will not be null.


class NestedBlock(NamedTuple):
    nesting: str  # "single", "list", "set", "map" or "group"
    schema: Schema
    unset: Unset
    least: int = 0
    most: int = 0  # 0 is no limit.


class Schema(NamedTuple):
    attributes: dict[str, Attribute]
    blocks: dict[str, NestedBlock]
    source: str = ""  # This and the fields below are set at the top level only.
    version: str = ""
    older_sdk: bool = False  # Built on SDKv2, which does not keep empty or partly unknown arguments as written.

    def part(self, path: Sequence[str]) -> Part | None:
        """The attribute or block that these names lead to."""
        found = self.attributes.get(path[0]) or self.blocks.get(path[0])
        inner = found and path[1:] and inside(found)
        return (inner.part(path[1:]) if inner else None) if path[1:] else found


Part = Attribute | NestedBlock


def inside(part: Part) -> Schema | None:
    """The schema of a part's objects, if it has any."""
    if isinstance(part, NestedBlock):
        return part.schema
    if part.nested or not takes_block_syntax(part):
        return part.nested
    return Schema({name: Attribute(type_, Unset.KNOWN) for name, type_ in part.type[1][1].items()}, {})


def takes_block_syntax(attribute: Attribute) -> bool:
    """A list or set of objects may be written as blocks, in which every argument is optional."""
    return not attribute.nested and attribute.type[0] in ("list", "set") and attribute.type[1][0] == "object"


def with_measurements(own: Schema, measured: Schema) -> Schema:
    """A schema, plus another release's measurements for each attribute or block that both declare the same way."""
    attributes, blocks = dict(own.attributes), dict(own.blocks)
    for name, attribute in own.attributes.items():
        twin = measured.attributes.get(name)
        if twin and (twin.type, twin.computed) == (attribute.type, attribute.computed):
            nested = attribute.nested and twin.nested and with_measurements(attribute.nested, twin.nested)
            attributes[name] = attribute._replace(
                read_only=attribute.read_only or (name == "id" and twin.read_only and measured.older_sdk),
                unset=twin.unset,
                default=twin.default,
                rewritten=twin.rewritten,
                not_null=twin.not_null,
                nested=nested or attribute.nested,
            )
    for name, block in own.blocks.items():
        other = measured.blocks.get(name)
        if other and other.nesting == block.nesting:
            blocks[name] = block._replace(schema=with_measurements(block.schema, other.schema), unset=other.unset)
    return own._replace(attributes=attributes, blocks=blocks, older_sdk=measured.older_sdk)
