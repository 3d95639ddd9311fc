"""Converting a value to a type."""

from __future__ import annotations

from fractions import Fraction

from tflint_py.model.features import Features
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import number_text, parse_number
from tflint_py.values.sets import has_unknown_length, make_set
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN, Type, collection_of, object_of, tuple_of
from tflint_py.values.unify import converts, element_type, parts_of, unify
from tflint_py.values.unknowns import Site, cause_of, settled
from tflint_py.values.value import (
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    elements,
    kind_of,
    loosened,
    mark,
    type_of,
)

_BOOLS = {"true": True, "1": True, "false": False, "0": False}


def convert(value: Value, target: Type, site: Site) -> Value:
    """The value as the target type. Raises EvalError only if the engine certainly refuses."""
    if target is DYNAMIC or (target is STRING and type(value) is str):
        return value
    if target is UNSEEN:
        return loosened(value)
    if isinstance(value, (Null, Unknown, Opaque)) and value.type is target.plain:
        return value
    if isinstance(value, (str, int)) or type(value) is Fraction:
        return value if type_of(value) is target else _convert_primitive(value, target)
    if isinstance(value, (Seq, Map)):
        if value.kind == target.kind and value.type is target.plain:
            return value
        return _convert_sequence(value, target, site) if isinstance(value, Seq) else _convert_map(value, target, site)
    if isinstance(value, Sensitive):
        return mark(convert(value.value, target, site))
    source = type_of(value)
    if isinstance(value, Opaque):
        return _convert_opaque(value, target, site)
    is_lenient = source.kind == "tuple" and target.kind in ("list", "set") and takes_untyped(parts_of(source), site.has)
    if not (is_lenient or converts(source, target)):
        raise _mismatch(value, target)
    result = resolved(source, target) if site.has.unknown_conversion_keeps_type else target.plain
    return _convert_unknown(value, result, site) if isinstance(value, Unknown) else Null(result)


def resolved(source: Type, target: Type) -> Type:
    """The type that a conversion yields: the target with each `any` filled in from the source."""
    if not target.has_dynamic or source is DYNAMIC:
        return target.plain
    if target is DYNAMIC:
        return source
    if target.is_collection:
        shared = UNSEEN if source is UNSEEN else unify(parts_of(source))
        return collection_of(target.kind, resolved(shared or DYNAMIC, target.element))
    if target.kind == "tuple":
        return tuple_of(map(resolved, source.elements or [source] * len(target.elements), target.elements))
    absent = DYNAMIC if source.kind == "object" else source.element
    return object_of({n: resolved(source.attributes.get(n, absent), part) for n, part in target.attributes.items()})


def _mismatch(value: Value, target: Type) -> EvalError:
    return EvalError(f"{target} is required, but this is {_article(kind_of(value))}")


def _article(kind: str) -> str:
    return f"an {kind}" if kind == "object" else f"a {kind}"


def _convert_primitive(value: str | int | Fraction, target: Type) -> Value:
    if isinstance(value, str):
        result = parse_number(value) if target is NUMBER else _BOOLS.get(value) if target is BOOL else None
        if result is not None:
            return result
        if target.is_primitive:
            raise EvalError(f"{target} is required, but this string does not spell one")
    elif target is STRING:
        return str(value).lower() if isinstance(value, bool) else number_text(value)
    raise _mismatch(value, target)


def _convert_opaque(value: Opaque, target: Type, site: Site) -> Value:
    if not converts(value.type, target):
        # A required variable may be null, but a null of the wrong type is refused too.
        if value.type.has_dynamic or value.type.has_unseen:
            return Opaque(resolved(UNSEEN, target), value.inputs)
        raise _mismatch(value, target)
    try:
        suspect = None if value.suspect is None else convert(value.suspect, target, site)
    except EvalError:
        suspect = None
    source = value.type if site.has.empty_conversion_keeps_type else UNSEEN
    return Opaque(resolved(source, target), value.inputs, suspect, value.label)


def _convert_unknown(value: Unknown, target: Type, site: Site) -> Value:
    if target is value.type:
        return value
    result = Unknown(target, value.cause, value.not_null, vague=value.vague)
    if not (site.has.refinements and target.is_collection) or value.type.is_open:
        return result
    result.low, result.high = value.low, value.high
    if not value.type.is_collection:
        result.low = result.high = len(parts_of(value.type))
    if target.kind == "set" and result.low:
        result.low = 1
    return settled(result)


def _convert_part(item: Value, target: Type, site: Site, where: str) -> Value:
    try:
        return convert(item, target, site)
    except EvalError as error:
        raise EvalError(f"{where}: {error.message}") from None


def _convert_elements(value: Seq | Map, wanted: Type, site: Site) -> tuple[list[Value], Type]:
    """The elements converted to one type, and that type."""
    if value.kind in ("list", "set", "map") and not converts(value.type.element, wanted):
        raise EvalError(f"elements of type {wanted} are required, but these are {value.type.element}")
    if not value.items and not site.has.empty_conversion_keeps_type:
        return [], wanted.plain
    element = wanted
    if wanted is DYNAMIC:
        shared = UNSEEN if value.is_loose else element_type(value.type, wanted)
        if shared is None and not takes_untyped(parts_of(value.type), site.has):
            raise EvalError("all elements must have the same type")
        element = shared or DYNAMIC
    items = [_convert_part(item, element, site, "an element") for item in elements(value)]
    if not element.has_dynamic:
        return items, element.plain
    if not items:
        return items, resolved(value.type.element, element) if value.type.is_collection else element.plain
    shared = unify(map(type_of, items))
    if shared is DYNAMIC and (typed := set(map(type_of, items)) - {DYNAMIC}):
        is_plain = any(each.is_primitive or each.has_unseen for each in typed)
        if not (is_plain or site.has.untyped_elements_take_type or takes_untyped([DYNAMIC, *typed], site.has)):
            raise EvalError("this release cannot put an element that has no type beside others")
        # An untyped null or unknown takes the type of the others, which are not converted.
        shared = UNSEEN if any(each.has_unseen for each in typed) else typed.pop() if len(typed) == 1 else None
    if shared is None:
        raise EvalError("all elements must have the same type")
    return [_convert_part(item, shared, site, "an element") for item in items], shared


def takes_untyped(types: list[Type], has: Features) -> bool:
    """Whether `types` includes `any` and this is an old release that gives such an element the others' type."""
    if DYNAMIC not in types or has.untyped_beside_lists_refused:
        return False
    return not has.untyped_elements_refused or all(each.kind in ("dynamic", "list", "set") for each in types)


def _convert_sequence(value: Seq, target: Type, site: Site) -> Value:
    if target.kind == "tuple" and value.kind == "tuple" and len(value.items) == len(target.elements):
        pairs = zip(value.items, target.elements, strict=True)
        return Seq([_convert_part(item, part, site, "an element") for item, part in pairs])
    if target.kind not in ("list", "set"):
        raise _mismatch(value, target)
    items, element = _convert_elements(value, target.element, site)
    if target.kind == "set":
        return make_set(items, element, site)
    if has_unknown_length(value, site):
        return Unknown(collection_of("list", element), cause_of(value))
    return Seq(items, collection_of("list", element))


def _convert_map(value: Map, target: Type, site: Site) -> Value:
    if target.kind == "map":
        if value.rest is not None:
            return Opaque(resolved(UNSEEN, target))
        items, element = _convert_elements(value, target.element, site)
        return Map(dict(zip(value.items, items, strict=True)), collection_of("map", element))
    if target.kind != "object":
        raise _mismatch(value, target)
    attributes: dict[str, Value] = {}
    for name, part in target.attributes.items():
        item = value.get(name)
        if item is not None:
            attributes[name] = _convert_part(item, part, site, f'attribute "{name}"')
        elif name in target.optional:
            attributes[name] = Null(part.plain)
        else:
            raise EvalError(f'attribute "{name}" is required')
    return Map(attributes, None if target.has_dynamic or target.has_unseen else target.plain)
