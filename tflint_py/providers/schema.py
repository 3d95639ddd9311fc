"""The shape of a resource type, and what a first plan holds for each part that a configuration leaves out."""

from __future__ import annotations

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


class NestedBlock(NamedTuple):
    nesting: str  # "single", "list", "set", "map" or "group"
    schema: Schema
    unset: Unset


class Schema(NamedTuple):
    attributes: dict[str, Attribute]
    blocks: dict[str, NestedBlock]
    source: str = ""  # This and the fields below are set at the top level only.
    version: str = ""
    older_sdk: bool = False  # Built on SDKv2, which does not keep empty or partly unknown arguments as written.
