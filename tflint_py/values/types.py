"""Terraform's types. They are interned, so `is` compares them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any
from weakref import WeakValueDictionary


class Type:
    __slots__ = (
        "__weakref__",
        "attributes",
        "element",
        "elements",
        "has_dynamic",
        "has_unseen",
        "is_collection",
        "is_open",
        "is_primitive",
        "kind",
        "optional",
        "plain",
    )
    is_primitive: bool
    is_collection: bool
    is_open: bool
    """Whether a value of this type could turn out to be anything."""

    def __init__(
        self,
        kind: str,
        element: Type | None = None,
        elements: tuple[Type, ...] = (),
        attributes: tuple[tuple[str, Type], ...] = (),
        optional: frozenset[str] = frozenset(),
    ) -> None:
        self.kind = kind
        self.is_primitive = kind in ("string", "number", "bool")
        self.is_collection = kind in ("list", "set", "map")
        self.is_open = kind in ("dynamic", "unseen")
        self.element: Type = element or self
        self.elements = elements
        self.attributes = dict(attributes)
        self.optional = optional
        parts = {element} if element else {*elements, *self.attributes.values()}
        self.has_dynamic: bool = kind == "dynamic" or any(part.has_dynamic for part in parts)
        self.has_unseen: bool = kind == "unseen" or any(part.has_unseen for part in parts)
        # `optional()` belongs to constraints; the type of a value is always the plain one.
        self.plain: Type = self
        if optional or any(part.plain is not part for part in parts):
            if element:
                self.plain = collection_of(kind, element.plain)
            elif kind == "tuple":
                self.plain = tuple_of(part.plain for part in elements)
            else:
                self.plain = object_of({name: part.plain for name, part in attributes})

    def __repr__(self) -> str:
        if self.is_open:
            return "any"
        return f"{self.kind}({self.element})" if self.is_collection else self.kind


STRING = Type("string")
NUMBER = Type("number")
BOOL = Type("bool")
DYNAMIC = Type("dynamic")
"""Terraform's own `any`: the engine does not know the type either."""
UNSEEN = Type("unseen")
"""The engine knows the type and we do not, so nothing may be concluded from it."""


_IN_USE: WeakValueDictionary[object, Type] = WeakValueDictionary()


@cache
def collection_of(kind: str, element: Type) -> Type:
    return _IN_USE.setdefault((kind, element), Type(kind, element))


def list_of(element: Type) -> Type:
    return collection_of("list", element)


def set_of(element: Type) -> Type:
    return collection_of("set", element)


def map_of(element: Type) -> Type:
    return collection_of("map", element)


def tuple_of(elements: Iterable[Type]) -> Type:
    return _tuple_of(tuple(elements))


def object_of(attributes: Mapping[str, Type], optional: frozenset[str] = frozenset()) -> Type:
    return _object_of(tuple(sorted(attributes.items())), optional)


@cache
def _tuple_of(elements: tuple[Type, ...]) -> Type:
    return _IN_USE.setdefault(elements, Type("tuple", elements=elements))


@cache
def _object_of(attributes: tuple[tuple[str, Type], ...], optional: frozenset[str]) -> Type:
    return _IN_USE.setdefault((attributes, optional), Type("object", attributes=attributes, optional=optional))


def release_types() -> None:
    """Let the collector take the types that no value has, in a process that lives long."""
    for interned in (collection_of, _tuple_of, _object_of):
        interned.cache_clear()


def type_from_json(encoded: Any) -> Type:
    """A type as provider schemas spell it."""
    if isinstance(encoded, str):
        return {"string": STRING, "number": NUMBER, "bool": BOOL}.get(encoded, DYNAMIC)
    kind, inner = encoded[:2]
    if kind == "object":
        return object_of({name: type_from_json(part) for name, part in inner.items()})
    if kind == "tuple":
        return tuple_of(map(type_from_json, inner))
    return collection_of(kind, type_from_json(inner))


def unseen_for_any(type: Type) -> Type:
    """The type with each `any` made UNSEEN, for an Opaque: the engine knows the concrete type and we do not."""
    if not type.has_dynamic:
        return type
    return collection_of(type.kind, unseen_for_any(type.element)) if type.is_collection else UNSEEN


def conforms(given: Type, wanted: Type) -> bool:
    """Whether `given` is `wanted` with some type in place of each `any`."""
    if given is wanted or wanted.is_open or given is UNSEEN:
        return True
    if given.kind != wanted.kind:
        return False
    if given.kind == "tuple":
        return len(given.elements) == len(wanted.elements) and all(map(conforms, given.elements, wanted.elements))
    if given.kind == "object":
        return given.attributes.keys() == wanted.attributes.keys() and all(
            conforms(part, wanted.attributes[name]) for name, part in given.attributes.items()
        )
    return conforms(given.element, wanted.element)
