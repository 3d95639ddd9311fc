"""Functions that change a value's type or its marks."""

from __future__ import annotations

from collections.abc import Callable

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.functions.arguments import SOME_LIST, SOME_MAP, Unsure, at_argument, lost
from tflint_py.lang.functions.framework import ANYTHING, RAW, Marks, Param, function
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN, Type, list_of, map_of, set_of
from tflint_py.values.unify import unify
from tflint_py.values.unknowns import Site, cause_of, inputs_of
from tflint_py.values.value import (
    NOT_KNOWN,
    OPAQUE,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    elements,
    flags_of,
    mark,
    type_of,
    unmark,
)


def _declare_conversion(name: str, target: Type, like: Type | None = None) -> None:
    def returns(site: Site, value: Value) -> Type:
        at_argument(0, convert, value, target, site)
        return target

    def body(site: Site, value: Value) -> Value:
        if isinstance(value, Null) and value.type.is_open and not site.has.conversion_types_null:
            return value
        if isinstance(value, Unknown):
            return Unknown(returns(site, value), value.cause)
        if isinstance(value, Opaque) and isinstance(value.suspect, Unknown):
            value = Opaque(value.type, value.inputs, Unknown(value.suspect.type, value.suspect.cause), value.label)
        return at_argument(0, convert, value, target, site)

    param = Param(
        null=True,
        unknown=lambda has: has.conversion_of_unknown_keeps_mark,
        untyped=lambda has: has.conversion_types_null,
        opaque=True,
        marks=Marks.OUTER,
        like=like,
    )
    function(name, param, returns=returns, not_null=False)(body)


_declare_conversion("tostring", STRING)
_declare_conversion("tonumber", NUMBER)
_declare_conversion("tobool", BOOL)
_declare_conversion("tolist", list_of(DYNAMIC), SOME_LIST)
_declare_conversion("toset", set_of(DYNAMIC), SOME_LIST)
_declare_conversion("tomap", map_of(DYNAMIC), SOME_MAP)


def _check_not_removed(name: str, brackets: str, site: Site) -> None:
    if site.has.list_and_map_removed:
        raise EvalError(f"{name}() was removed in Terraform 0.15: write to{name}({brackets})")


@function("list", rest=ANYTHING, returns=list_of(DYNAMIC))
def list_(site: Site, *values: Value) -> Value:
    _check_not_removed("list", "[...]", site)
    if not values:
        raise EvalError("list takes at least one argument")
    return _as_collection(Seq(values), list_of, site)


@function("map", rest=ANYTHING, returns=map_of(DYNAMIC))
def map_(site: Site, *values: Value) -> Value:
    _check_not_removed("map", "{...}", site)
    if not values or len(values) % 2:
        raise EvalError("map takes keys and values in pairs")
    given = Seq(values)
    if given.flags & UNKNOWN:
        element = type_of(_as_collection(Seq(values[1::2]), list_of, site)).element
        return lost(map_of(element), site, "map() needs every key and value, so the whole map is unknown", given)
    if any(isinstance(key, Opaque) for key in values[::2]):
        raise Unsure
    items = {key: item for key, item in zip(values[::2], values[1::2], strict=True) if isinstance(key, str)}
    if len(items) * 2 != len(values):
        raise EvalError("the keys must be strings, each given once")
    if given.flags & NOT_KNOWN:
        raise Unsure
    return _as_collection(Map(items), map_of, site)


def _as_collection(values: Seq | Map, collection: Callable[[Type], Type], site: Site) -> Value:
    element = unify(map(type_of, elements(values)))
    if element is None:
        raise EvalError("all arguments must have the same type")
    try:
        return convert(values, collection(element), site)
    except EvalError:
        raise Unsure from None


@function("sensitive", RAW, returns=DYNAMIC, not_null=False)
def sensitive(site: CallSite, value: Value) -> Value:
    return mark(value, not site.marks_ephemeral)


@function("nonsensitive", RAW, returns=DYNAMIC, not_null=False)
def nonsensitive(site: Site, value: Value) -> Value:
    may_be_marked = isinstance(value, (Sensitive, Unknown)) or flags_of(value) & OPAQUE
    if not (may_be_marked or site.has.nonsensitive_of_plain_value):
        raise EvalError("the value is not sensitive, which this release refuses", 0)
    return unmark(value)


@function("issensitive", RAW, returns=BOOL, not_null=False)
def issensitive(site: Site, value: Value) -> Value:
    if isinstance(unmark(value), Opaque):
        return Opaque(BOOL, inputs_of(value))
    if isinstance(value, Unknown) and site.has.issensitive_of_unknown:
        return Unknown(BOOL, cause_of(value), vague=True)
    return isinstance(value, Sensitive)


@function("ephemeralasnull", RAW, returns=DYNAMIC, not_null=False)
def ephemeralasnull(site: Site, value: Value) -> Value:
    """We do not follow which values are ephemeral, so any part may have become null."""
    return Opaque(UNSEEN if type_of(value).has_dynamic else type_of(value), inputs_of(value), value)
