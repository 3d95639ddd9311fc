"""Functions that combine sets."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import prod

from tflint_py.lang.functions.arguments import (
    SEQUENCES,
    SOME_LIST,
    Unsure,
    as_sequence,
    at_argument,
    length_is_unknown,
    lost,
    require,
    require_seen,
)
from tflint_py.lang.functions.framework import Marks, Param, function
from tflint_py.values.convert import convert
from tflint_py.values.errors import MAX_VALUE_SIZE, EvalError, LimitExceeded
from tflint_py.values.sets import identity, make_set
from tflint_py.values.types import DYNAMIC, UNSEEN, Type, collection_of, set_of, tuple_of
from tflint_py.values.unify import unify
from tflint_py.values.unknowns import Site, cause_of
from tflint_py.values.value import NOT_KNOWN, Opaque, Seq, Unknown, Value, flags_of, kind_of, type_of

_SET = Param(set_of(DYNAMIC))
_WHOLE_SET = Param(set_of(DYNAMIC), whole=lambda has: has.unknown_set_length)
_MAX_BOUNDED_FACTOR, _MAX_BOUNDED_PRODUCT = 1024, 2048


def _shared_type(site: Site, *sets: Value) -> Type:
    typed = [each for each in sets if not (isinstance(each, Seq) and not each.items and each.type.element is DYNAMIC)]
    element = unify(type_of(each).element for each in typed) if typed else DYNAMIC
    if element is None:
        raise EvalError("the sets must have compatible element types")
    return set_of(element)


def _unified(site: Site, sets: tuple[Seq, ...]) -> tuple[list[Seq], Type]:
    shared = _shared_type(site, *sets)
    untyped = any(each.type.element is DYNAMIC for each in sets)
    if untyped and not (site.has.set_functions_take_untyped or shared.element.is_primitive):
        raise Unsure
    converted = [at_argument(index, convert, each, shared, site) for index, each in enumerate(sets)]
    if any(isinstance(each, Opaque) for each in converted):
        raise Unsure
    return [as_sequence(each, 0, SEQUENCES) for each in converted], shared.element


@function("setunion", _SET, rest=_SET, returns=_shared_type)
def setunion(site: Site, *sets: Seq) -> Value:
    members, element = _unified(site, sets)
    return make_set([item for each in members for item in each.items], element, site)


def _filtered(site: Site, sets: tuple[Seq, ...], keep: Callable[[list[bool]], bool]) -> Value:
    """The elements of the first set, chosen by which of the others hold them."""
    require_seen(*sets)
    (first, *others), element = _unified(site, sets)
    held = [{identity(item) for item in each.items if not flags_of(item) & NOT_KNOWN} for each in others]
    return make_set([item for item in first.items if keep([identity(item) in each for each in held])], element, site)


@function(
    "setintersection",
    _WHOLE_SET,
    rest=_WHOLE_SET,
    returns=_shared_type,
    why="setintersection compares it with the other elements, so the length is unknown too",
)
def setintersection(site: Site, *sets: Seq) -> Value:
    return _filtered(site, sets, all)


@function(
    "setsubtract",
    _WHOLE_SET,
    _WHOLE_SET,
    returns=_shared_type,
    why="setsubtract compares it with the other elements, so the length is unknown too",
)
def setsubtract(site: Site, *sets: Seq) -> Value:
    return _filtered(site, sets, lambda found: not found[0])


def _product_type(site: Site, *factors: Value) -> Type:
    if len(factors) < 2:
        raise EvalError("setproduct takes at least two arguments")
    members = []
    for index, factor in enumerate(factors):
        is_tuple, whole = require(factor, index, SEQUENCES) == "tuple", type_of(factor)
        member = whole.element if whole is UNSEEN or not is_tuple else unify(whole.elements or [DYNAMIC])
        if member is None:
            raise EvalError("all elements must have the same type", index)
        members.append(member)
    return collection_of("set" if "set" in map(kind_of, factors) else "list", tuple_of(members))


def _longest(factor: Value, site: Site) -> int | None:
    if isinstance(factor, Unknown):
        if factor.type.kind == "tuple":
            return len(factor.type.elements)
        return None if factor.high is None else int(factor.high)
    return len(factor.items) if isinstance(factor, Seq) and not length_is_unknown(factor, site) else None


def _unknown_product(site: Site, result: Type, factors: tuple[Value, ...], blockers: list[Value]) -> Unknown:
    if all(isinstance(each, Unknown) for each in blockers):
        unknown = Unknown(result, cause_of(*blockers))
    else:
        unknown = lost(result, site, "setproduct needs the length of each set, so its own is unknown too", *blockers)
    if site.has.refinements:
        unknown.vague = any(isinstance(each, Unknown) and each.vague for each in factors)
        most = 1
        for longest in (_longest(each, site) for each in factors):
            if longest is None or longest > _MAX_BOUNDED_FACTOR or (most := most * longest) > _MAX_BOUNDED_PRODUCT:
                return unknown
        unknown.low, unknown.high = min(most, 1), most
    return unknown


@function(
    "setproduct",
    rest=Param(unknown=lambda has: has.refinements, marks=Marks.OUTER, like=SOME_LIST),
    returns=_product_type,
)
def setproduct(site: Site, *factors: Value) -> Value:
    result = _product_type(site, *factors)
    blockers = [each for each in factors if not isinstance(each, Seq) or length_is_unknown(each, site)]
    if blockers:
        if not site.has.flatten_sees_untyped:
            raise Unsure
        return _unknown_product(site, result, factors, blockers)
    columns = [
        [at_argument(index, convert, item, member, site) for item in as_sequence(factor, index, SEQUENCES).items]
        for index, (factor, member) in enumerate(zip(factors, result.element.elements, strict=True))
    ]
    if prod(map(len, columns)) * (len(columns) + 1) > MAX_VALUE_SIZE:
        raise LimitExceeded(f"a value has more than {MAX_VALUE_SIZE:,} elements")
    rows = [Seq(row) for row in product(*columns)]
    if rows and result.has_dynamic:
        if len({row.type for row in rows}) > 1:
            raise Unsure
        result = collection_of(result.kind, rows[0].type)
    return make_set(rows, result.element, site) if result.kind == "set" else Seq(rows, result)
