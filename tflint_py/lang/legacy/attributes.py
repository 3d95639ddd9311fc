"""How 0.11 providers store a resource's arguments, and what an expression reads back."""

from __future__ import annotations

from fractions import Fraction

from tflint_py.lang.legacy.kinds import Kind, kind, stored
from tflint_py.values.types import STRING, UNSEEN, Type
from tflint_py.values.unknowns import cause_of, inputs_of
from tflint_py.values.value import HIDDEN, UNKNOWN, Map, Null, Opaque, Seq, Unknown, Value, elements, kind_of

_FLAGS: dict[Value, Value] = {"true": "1", "false": "0"}


def configured(value: Value, type: Type) -> Value:
    """An argument as a provider takes it for this type: a map may be written as blocks, and `true` as text is "1"."""
    if type.kind == "map" and isinstance(value, Seq) and not value.is_loose:
        maps = [item for item in value.items if isinstance(item, Map)]
        if len(maps) == len(value.items):
            value = Map({key: item for each in maps for key, item in each.items.items()})
    return stored(value) if type.element is STRING else value


def attribute(value: Value, field: list[str]) -> Value:
    """State is a flat map of strings, with keys such as `tags.Name` and `ports.0`. A key it may lack is opaque."""
    for depth, word in enumerate(field):
        if isinstance(value, Unknown):
            # An unknown map has no keys in the state.
            return HIDDEN if kind_of(value) == "map" else value
        if isinstance(value, Opaque):
            return Opaque(
                UNSEEN, value.inputs, None if value.suspect is None else attribute(value.suspect, field[depth:])
            )
        if depth and isinstance(value, (Seq, Map)) and value.flags & UNKNOWN and _is_flat(value):
            return Unknown(UNSEEN, cause_of(value)) if isinstance(value, Seq) and value.kind != "set" else HIDDEN
        if isinstance(value, Map):
            rest = ".".join(field[depth:])
            if rest in value.items:
                return _kept(value.items[rest])
            found = value.get(word)
        elif isinstance(value, Seq) and value.kind != "set" and word.isdecimal() and int(word) < len(value.items):
            found = value.items[int(word)]
        else:
            found = None
        if found is None:
            return HIDDEN
        value = found
    return _kept(value)


def _is_flat(value: Seq | Map) -> bool:
    return value.kind != "object" and not any(isinstance(item, (Seq, Map)) for item in elements(value))


def _kept(value: Value) -> Value:
    """An attribute as it comes back from the provider, which drops what is empty."""
    if isinstance(value, Null) or value == "" or (isinstance(value, (Seq, Map)) and not value.items):
        return HIDDEN
    if isinstance(value, (bool, Fraction)):
        # The spelling depends on the provider's type for it.
        return Opaque(STRING)
    if not isinstance(value, (Seq, Map)):
        return stored(value)
    if any(isinstance(item, (Seq, Map, Null)) for item in elements(value)):
        return Opaque(kind(value).type, inputs_of(value), stored(value))
    if value.flags & UNKNOWN:
        return Unknown(UNSEEN, cause_of(value))
    if isinstance(value, Map):
        if any("." in key for key in value.items):
            # Such a key comes back as a nested map.
            return Opaque(Kind.MAP.type, inputs_of(value))
        return Map({key: stored(_FLAGS.get(item, item)) for key, item in value.items.items()})
    if value.kind == "set" and len(value.items) > 1:
        # A set is in the order of the provider's own hashes.
        return Seq([Opaque(STRING, inputs_of(value))] * len(value.items))
    return Seq([stored(_FLAGS.get(item, item)) for item in value.items])
