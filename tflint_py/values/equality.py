"""`==`, which never converts."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from tflint_py.values.causes import Cause, Reason
from tflint_py.values.sets import identity
from tflint_py.values.types import BOOL, DYNAMIC, Type, conforms
from tflint_py.values.unify import parts_of
from tflint_py.values.unknowns import Site, inputs_of, leaves, speculate
from tflint_py.values.value import NOT_KNOWN, OPAQUE, UNKNOWN, Map, Null, Opaque, Seq, Unknown, Value, flags_of, type_of


def equals(left: Value, right: Value, site: Site) -> Value:
    """A bool, an Unknown or an Opaque. The operands hold no sensitive marks."""
    if isinstance(right, Unknown) or (isinstance(right, Opaque) and not isinstance(left, Unknown)):
        left, right = right, left
    if isinstance(left, Unknown):
        return _unknown_equals(left, right, site)
    if isinstance(left, Opaque):
        return speculate(BOOL, (left, right), lambda pair: equals(pair[0], pair[1], site))
    if isinstance(left, Null) or isinstance(right, Null):
        return isinstance(left, Null) and isinstance(right, Null)
    if not site.has.equality_of_untyped and (doubt := _untyped_equals(left, right, site)):
        return doubt
    if isinstance(left, Seq) and isinstance(right, Seq):
        return _containers_equal(left, right, zip(left.items, right.items, strict=False), site)
    if isinstance(left, Map) and isinstance(right, Map):
        shared = sorted(left.items.keys() & right.items.keys())
        return _containers_equal(left, right, ((left.items[name], right.items[name]) for name in shared), site)
    return type(left) is type(right) and left == right


def _undecided(left: Value, right: Value, site: Site) -> Unknown:
    if isinstance(right, Null):
        why = "it may turn out to be null, so the test against null is unknown too"
    elif right == "":
        why = "it may turn out to be empty, so the test is unknown too"
    else:
        why = "it is compared, so the result is unknown too"
    return Unknown(BOOL, site.step(Reason.COMPARED, why, left, right), site.has.refinements)


def _has_untyped_member(type: Type) -> bool:
    return type is DYNAMIC or (not type.is_collection and any(map(_has_untyped_member, parts_of(type))))


def _untyped_equals(left: Value, right: Value, site: Site) -> Unknown | Opaque | None:
    """Old releases return unknown for a tuple or object with an untyped member, such as `[null]`."""
    types = (type_of(left), type_of(right))
    if not any(map(_has_untyped_member, types)):
        return Opaque(BOOL, inputs_of(left, right)) if any(each.has_unseen for each in types) else None
    if (flags_of(left) | flags_of(right)) & UNKNOWN:
        return _undecided(left, right, site)
    return Unknown(BOOL, Cause(Reason.COMPARED, site.span, "this release cannot compare a part that has no type"))


def _unknown_equals(unknown: Unknown, other: Value, site: Site) -> Value:
    undecided = _undecided(unknown, other, site)
    refined = unknown.not_null or unknown.vague or bool(unknown.prefix) or unknown.low is not None
    if isinstance(other, Unknown):
        return undecided
    if isinstance(other, Opaque):
        comparable = unknown.type is DYNAMIC or (other.type is unknown.type and not other.type.has_unseen)
        return undecided if comparable and not refined else Opaque(BOOL, other.inputs, undecided)
    if isinstance(other, Null):
        return False if unknown.not_null else Opaque(BOOL, suspect=undecided) if unknown.vague else undecided
    other_type = type_of(other)
    if unknown.vague or unknown.type.has_unseen or other_type.has_unseen:
        return Opaque(BOOL, suspect=undecided)
    if not conforms(other_type, unknown.type) and (site.has.refinements or not unknown.type.has_dynamic):
        return False
    if not (site.has.equality_of_untyped or other_type is unknown.type or _has_untyped_member(unknown.type)):
        return False
    if isinstance(other, str):
        return undecided if other.startswith(unknown.prefix) else False
    measure = len(other.items) if isinstance(other, (Seq, Map)) else other
    if isinstance(measure, (int, Fraction)):
        # Elements of a set that are not known may all turn out to be the same.
        least = 1 if isinstance(other, Seq) and other.kind == "set" and other.flags else measure
        if (unknown.low is not None and measure < unknown.low) or (unknown.high is not None and least > unknown.high):
            return False
    return undecided


def _containers_equal(left: Seq | Map, right: Seq | Map, pairs: Iterable[tuple[Value, Value]], site: Site) -> Value:
    flags = left.flags | right.flags
    if left.type.has_unseen or right.type.has_unseen:
        if len(left.items) != len(right.items) and not flags & NOT_KNOWN:
            return False
        return Opaque(BOOL, inputs_of(left, right))
    if any(type_of(leaf) is DYNAMIC for side in (left, right) for leaf in leaves(side, UNKNOWN)):
        may_match = conforms(left.type, right.type) or conforms(right.type, left.type)
        return _undecided(left, right, site) if may_match else False
    if left.type is not right.type:
        return False
    if left.kind == "set":
        if flags & UNKNOWN:
            return _undecided(left, right, site) if site.has.unknown_set_length else False
        return Opaque(BOOL, inputs_of(left, right)) if flags & OPAQUE else identity(left) == identity(right)
    if len(left.items) != len(right.items):
        return False
    results = [result for first, second in pairs if (result := equals(first, second, site)) is not True]
    if isinstance(left, Map) and isinstance(right, Map):
        if left.items.keys() != right.items.keys():
            results.append(False)
        # The engine visits a map's elements in random order, and stops at the first unknown or unequal one.
        if False in results and any(flags_of(result) for result in results):
            return Opaque(BOOL, suspect=_undecided(left, right, site))
    if results and isinstance(results[0], Opaque):
        return Opaque(BOOL, inputs_of(*results), results[0].suspect)
    return results[0] if results else True
