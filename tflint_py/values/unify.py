"""Type conversion rules, and unification to a common type."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, cmp_to_key

from tflint_py.values.types import DYNAMIC, STRING, UNSEEN, Type, collection_of, object_of, tuple_of

_GENERALITY = {"list": 0, "map": 0, "set": 1, "tuple": 2, "object": 2}


@cache
def converts(source: Type, target: Type) -> bool:
    """Whether some value of the source type converts to the target."""
    if source is target or source.is_open or target.is_open:
        return True
    if target.is_primitive:
        return source.is_primitive and STRING in (source, target)
    if target.kind == "tuple":
        same_length = source.kind == "tuple" and len(source.elements) == len(target.elements)
        return same_length and all(map(converts, source.elements, target.elements))
    if target.kind == "object":
        if source.kind == "map":
            return all(
                name in target.optional or converts(source.element, part) for name, part in target.attributes.items()
            )
        return source.kind == "object" and all(
            converts(source.attributes[name], part) if name in source.attributes else name in target.optional
            for name, part in target.attributes.items()
        )
    if source.kind not in (("map", "object") if target.kind == "map" else ("list", "set", "tuple")):
        return False
    element = element_type(source, target.element)
    return element is not None and all(converts(part, element) for part in parts_of(source))


def parts_of(container: Type) -> list[Type]:
    return [container.element] if container.is_collection else [*container.elements, *container.attributes.values()]


def element_type(source: Type, wanted: Type) -> Type | None:
    """The element type after converting a container to a collection of `wanted`. `any` means the unified type."""
    parts = parts_of(source)
    if wanted is not DYNAMIC or not parts:
        return wanted
    shared = unify(parts)
    if shared is DYNAMIC and source.kind == "tuple" and any(part is not DYNAMIC for part in parts):
        return None
    return shared


def unify(types: Iterable[Type]) -> Type | None:
    """The type that all of these convert to, or None."""
    return _unify(tuple(dict.fromkeys(types)))


@cache
def _unify(types: tuple[Type, ...]) -> Type | None:
    if len(types) < 2:
        return types[0] if types else None
    if UNSEEN in types:
        return UNSEEN
    kinds = {each.kind for each in types} - {"dynamic"}
    if len(kinds) == 1 and kinds <= _GENERALITY.keys():
        return DYNAMIC if DYNAMIC in types else _unify_alike(types)
    for collection, structure in (("map", "object"), ("list", "tuple")):
        if kinds == {collection, structure}:
            merged = _as_collection(collection, [each for each in types if each.kind == structure])
            shared = merged and unify(merged if each.kind == structure else each for each in types)
            if shared and shared.kind == collection:
                return shared
    if {"object", "tuple"} <= kinds:
        return None
    candidates = sorted(types, key=cmp_to_key(_preference))
    return next((wanted for wanted in candidates if all(converts(each, wanted) for each in types)), None)


def _unify_alike(types: tuple[Type, ...]) -> Type | None:
    first = types[0]
    if first.is_collection:
        return _as_collection(first.kind, list(types))
    if first.kind == "tuple":
        if any(len(each.elements) != len(first.elements) for each in types):
            return _as_collection("list", list(types))
        columns = [unify(column) for column in zip(*(each.elements for each in types), strict=True)]
        return None if None in columns else tuple_of(filter(None, columns))
    if any(each.attributes.keys() != first.attributes.keys() for each in types):
        return _as_collection("map", list(types))
    attributes = {name: unify(each.attributes[name] for each in types) for name in first.attributes}
    return None if None in attributes.values() else object_of({name: t for name, t in attributes.items() if t})


def _as_collection(kind: str, types: list[Type]) -> Type | None:
    element = unify(part for each in types for part in parts_of(each))
    result = element and collection_of(kind, element)
    return result if result and all(converts(each, result) for each in types) else None


def _preference(left: Type, right: Type) -> int:
    """Negative if the engine would rather convert to the left type."""
    if DYNAMIC in (left, right):
        return (left is DYNAMIC) - (right is DYNAMIC)
    if left.is_primitive or right.is_primitive:
        return (right is STRING) - (left is STRING)
    if left.kind != right.kind:
        return _GENERALITY.get(left.kind, 0) - _GENERALITY.get(right.kind, 0)
    return _preference(left.element, right.element) if left.is_collection else 0


def release_unified() -> None:
    """As `release_types`."""
    converts.cache_clear()
    _unify.cache_clear()
