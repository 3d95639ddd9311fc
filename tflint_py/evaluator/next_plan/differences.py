"""Whether an argument differs from what was applied."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from tflint_py.evaluator.drawn import Drawn, drawn_of
from tflint_py.evaluator.objects import type_from
from tflint_py.evaluator.prior import PriorObject
from tflint_py.providers import Attribute, Schema, Unset
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.unknowns import Site
from tflint_py.values.value import (
    HIDDEN,
    NULL,
    OPAQUE,
    SENSITIVE,
    TRACED,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Seq,
    Unknown,
    Value,
    flags_of,
    type_of,
    unmark_deep,
)

# Their providers take each value as it is written.
_EXACT = ("builtin/terraform", "hashicorp/null", "hashicorp/random")
_IGNORES_NULLS = ("triggers", "keepers")


class Differs(IntEnum):
    NO = 0
    HARMLESSLY = 1  # At most an update that makes nothing unknown.
    MAYBE = 2
    YES = 3


class _Manner(NamedTuple):
    is_exact: bool
    needs_types: bool
    is_state: bool


def differs(name: str, prior: PriorObject, given: Value, schema: Schema | None, site: Site) -> Differs:
    """`given` is null for an argument that is not set."""
    before = prior.arguments.get(name, NULL)
    old, new = unmark_deep(before), unmark_deep(given)
    attribute = schema.attributes.get(name) if schema else None
    is_exact = bool(schema and schema.source in _EXACT)
    if isinstance(new, Null) and (isinstance(old, Null) or (prior.is_state and not _has_default(attribute))):
        return Differs.NO
    if not attribute:
        # A block may have defaults, and may be a set.
        found = _compare(old, new, _Manner(False, False, prior.is_state))
        return found if flags_of(new) & UNKNOWN else min(found, Differs.MAYBE)
    if isinstance(new, Null) and attribute.computed and not _has_default(attribute):
        return Differs.NO
    old = old if prior.is_state else _or_default(old, attribute)
    old, new = (_typed(each, attribute, site) for each in (old, _or_default(new, attribute)))
    manner = _Manner(is_exact, attribute.type == "dynamic" and prior.has_types, False)
    found = _compare(old, new, manner)
    if found and is_exact and name in _IGNORES_NULLS:
        found = _compare(_without_nulls(old), _without_nulls(new), manner) or Differs.HARMLESSLY
    if found is Differs.YES and not flags_of(new) & UNKNOWN:
        # A provider may normalise a value, and a cloud may report one that was never set.
        is_reported = prior.is_state and not is_exact and isinstance(given, Null)
        is_soft = attribute.rewritten or is_reported or name in prior.drifted
        return Differs.MAYBE if is_soft else found
    is_marked = (flags_of(before) | flags_of(given)) & SENSITIVE
    return found or (Differs.HARMLESSLY if is_marked and (prior.is_state or _marks(before) != _marks(given)) else found)


def value_differs(old: Value, new: Value) -> Differs:
    return _compare(unmark_deep(old), unmark_deep(new), _Manner(True, False, False))


def _has_default(attribute: Attribute | None) -> bool:
    return bool(attribute and attribute.unset in (Unset.NULL, Unset.DEFAULT))


def _or_default(value: Value, attribute: Attribute) -> Value:
    if not isinstance(value, Null) or attribute.unset is Unset.NULL:
        return value
    default = attribute.default if attribute.unset is Unset.DEFAULT else None
    return (
        Fraction(str(default)) if isinstance(default, float) else default if isinstance(default, (str, int)) else HIDDEN
    )


def _typed(value: Value, attribute: Attribute, site: Site) -> Value:
    if attribute.type == "dynamic" or isinstance(value, (Opaque, Unknown)):
        return value
    try:
        return _with_stamps(convert(value, type_from(attribute.type, site.has), site), value)
    except EvalError:
        return HIDDEN


def _with_stamps(converted: Value, original: Value) -> Value:
    """Conversion makes new opaque values, so the originals are put back."""
    if not flags_of(original) & OPAQUE or isinstance(original, Opaque) or type(converted) is not type(original):
        return original if flags_of(original) & OPAQUE else converted
    if isinstance(converted, Map) and isinstance(original, Map):
        return Map({key: _with_stamps(item, original.items.get(key, item)) for key, item in converted.items.items()})
    if isinstance(converted, Seq) and isinstance(original, Seq) and converted.kind == "list":
        return Seq([_with_stamps(*pair) for pair in zip(converted.items, original.items, strict=True)])
    # The elements of a set have no positions to match.
    return Seq(original.items, converted.type) if isinstance(converted, Seq) and isinstance(original, Seq) else original


def _without_nulls(value: Value) -> Value:
    items = value.items.items() if isinstance(value, Map) else ()
    return (
        Map({key: item for key, item in items if not isinstance(item, Null)})
        if isinstance(value, (Map, Null))
        else value
    )


def _marks(value: Value) -> object:
    if isinstance(value, (Seq, Map)) and value.flags & SENSITIVE:
        return [*map(_marks, value.items.values() if isinstance(value, Map) else value.items)]
    return bool(flags_of(value) & SENSITIVE)


def _worst(found: Iterable[Differs]) -> Differs:
    return max(found, default=Differs.NO)


def _compare(old: Value, new: Value, manner: _Manner) -> Differs:
    if flags_of(new) & UNKNOWN:
        return Differs.YES
    if isinstance(new, Opaque) or isinstance(old, (Opaque, Unknown)):
        return _compare_opaque(old, new, manner)
    if isinstance(old, Null) or isinstance(new, Null):
        if isinstance(old, Null) and isinstance(new, Null):
            return Differs.MAYBE if manner.needs_types and old.type is not new.type else Differs.NO
        # The older SDK cannot tell null from an empty value.
        other = new if isinstance(old, Null) else old
        is_empty = not other.items if isinstance(other, (Seq, Map)) else not other
        return Differs.HARMLESSLY if is_empty and not manner.is_exact else Differs.YES
    if isinstance(old, (Seq, Map)) and isinstance(new, (Seq, Map)) and type(old) is type(new):
        found = _compare_maps(old, new, manner) if isinstance(old, Map) else _compare_sequences(old, new, manner)
        return max(found, _compare_types(old, new)) if manner.needs_types else found
    if type(old) is type(new) and old == new:
        return Differs.NO
    return Differs.YES if manner.is_exact else _compare_texts(old, new)


def _compare_opaque(old: Value, new: Value, manner: _Manner) -> Differs:
    if flags_of(new) & TRACED:
        return Differs.MAYBE
    if isinstance(old, Opaque) and isinstance(new, Opaque) and old.stamp and old.stamp == new.stamp:
        return Differs.NO
    one, other = drawn_of(old), drawn_of(new)
    if one and other:
        differ = one.is_unique and other.is_unique and (manner.is_exact or (one.is_bare_id and other.is_bare_id))
    elif drawn := one or other:
        differ = manner.is_exact and _cannot_be(drawn, new if one else old)
    else:
        differ = False
    return Differs.YES if differ else Differs.MAYBE


def _cannot_be(drawn: Drawn, value: Value) -> bool:
    if isinstance(value, (Null, Seq, Map)):
        return True
    return isinstance(value, (str, int)) and not drawn.may_be(str(value))


def _compare_maps(old: Map, new: Seq | Map, manner: _Manner) -> Differs:
    assert isinstance(new, Map)
    if manner.is_exact and old.items.keys() != new.items.keys():
        return Differs.YES if old.rest is None and new.rest is None else Differs.MAYBE
    # A block in a state has every attribute, set or not.
    names = [key for key, item in new.items.items() if not isinstance(item, Null)] if manner.is_state else None
    pairs = ((old.items.get(key, NULL), new.items.get(key, NULL)) for key in names or old.items.keys() | new.items)
    return Differs.NO if names == [] else _worst(_compare(*pair, manner) for pair in pairs)


def _compare_sequences(old: Seq | Map, new: Seq | Map, manner: _Manner) -> Differs:
    assert isinstance(old, Seq) and isinstance(new, Seq)
    is_set = "set" in (old.kind, new.kind)
    if len(old.items) != len(new.items):
        return Differs.MAYBE if is_set and (old.flags or new.flags) else Differs.YES
    found = _worst(_compare(*pair, manner) for pair in zip(old.items, new.items, strict=True))
    if not found or (manner.is_exact and not (is_set and (old.flags or new.flags))):
        return found
    # The order may mean nothing.
    unordered = _worst(min(_compare(before, item, manner) for before in old.items) for item in new.items)
    return unordered if unordered or is_set or manner.is_state else Differs.MAYBE


def _compare_types(old: Seq | Map, new: Seq | Map) -> Differs:
    if old.is_loose or new.is_loose:
        return Differs.NO if old.is_loose and new.is_loose else Differs.MAYBE
    if old.kind != new.kind:
        return Differs.YES
    # Elements are compared one by one, so only an empty collection hides its type.
    return Differs.MAYBE if not old.items and type_of(old) is not type_of(new) else Differs.NO


def _compare_texts(old: Value, new: Value) -> Differs:
    """Providers pass over case, spacing, the form of JSON and durations, and a name given for a whole path."""
    one, other = (re.sub(r"[\W_]+", "", str(each).lower()) for each in (old, new))
    if type(old) is not type(new):
        return Differs.NO if one == other else Differs.MAYBE
    if not (isinstance(old, str) and isinstance(new, str)):
        return Differs.YES
    is_document = old.lstrip().startswith(("{", "[")) and new.lstrip().startswith(("{", "["))
    longer, shorter = sorted((old.lower(), new.lower()), key=len, reverse=True)
    is_short_form = longer.endswith((f"/{shorter}", f":{shorter}")) or longer.startswith(f"{shorter}.")
    is_duration = re.fullmatch(r"([\d.]+[hms])+", shorter)
    is_respelled = one == other and not one.isdecimal()
    return Differs.MAYBE if is_respelled or is_document or is_short_form or is_duration else Differs.YES
