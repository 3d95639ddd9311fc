"""Values: known, unknown until apply, or opaque to us. A collection may mix them.

Known strings, numbers and bools are Python's own. Test them with `type(value) is ...`, since a bool is an int.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from tflint_py.values.causes import NO_CAUSE, Cause
from tflint_py.values.errors import MAX_VALUE_SIZE, LimitExceeded
from tflint_py.values.numbers import Number
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN, Type, object_of, tuple_of

# Bit flags for what a value is or contains at any depth.
UNKNOWN = 1
OPAQUE = 2
SUSPECT = 4
SENSITIVE = 8
NOT_KNOWN = UNKNOWN | OPAQUE
TRACED = UNKNOWN | SUSPECT


@dataclass(slots=True, eq=False)
class Null:
    """A null of some type."""

    type: Type
    flags = 0
    size = 1


@dataclass(slots=True, eq=False)
class Unknown:
    """A value that is certainly known only after apply.

    The refinements are set only for releases that have them. `low` and `high` bound a number or a collection's length,
    inclusively. `vague` says that the engine may know refinements that we cannot see.
    """

    type: Type
    cause: Cause
    not_null: bool = False
    prefix: str = ""
    low: Number | None = None
    high: Number | None = None
    vague: bool = False
    flags = UNKNOWN
    size = 1

    def because(self, cause: Cause) -> Unknown:
        return Unknown(self.type, cause, self.not_null, self.prefix, self.low, self.high, self.vague)


class Opaque:
    """A value that the linter cannot determine, such as a required variable, so nothing certain follows from it.

    `inputs` names what it depends on. `suspect` is one value that it may have, kept only if that contains an Unknown;
    probable and conditional findings come from it. `label` is its source text where that is simple, such as `var.id ==
    null`, so that two tests of the same thing are recognised. `stamp` says how it is computed, where a value must be
    recognised in another commit.
    """

    __slots__ = ("flags", "inputs", "label", "stamp", "suspect", "type")
    size = 1

    def __init__(
        self, type: Type, inputs: frozenset[str] = frozenset(), suspect: Value | None = None, label: str = ""
    ) -> None:
        if isinstance(suspect, Opaque):
            inputs, suspect = inputs | suspect.inputs, suspect.suspect
        self.type = type
        self.inputs: frozenset[str] = inputs
        self.suspect: Value | None = suspect if suspect is not None and flags_of(suspect) & TRACED else None
        self.label = label
        self.stamp = ""
        self.flags = OPAQUE if self.suspect is None else OPAQUE | SUSPECT

    def __repr__(self) -> str:
        return f"Opaque({self.type}, suspect={self.suspect})"


class Absent(Opaque):
    """The `rest` of an object whose schema we have. `why` gives a hint if it certainly lacks a name, else None."""

    __slots__ = ("why",)

    def __init__(self, why: Callable[[str], str | None]) -> None:
        super().__init__(UNSEEN)
        self.why = why


class Sensitive:
    """A value that the engine marks as sensitive. Build one with `mark`."""

    __slots__ = ("flags", "size", "value")

    def __init__(self, value: Value) -> None:
        self.value = value
        self.flags, self.size = _flags_and_size((value,))
        self.flags |= SENSITIVE

    @property
    def type(self) -> Type:
        return type_of(self.value)


class Seq:
    """A tuple, or a list or set if it is given that type. Build a set with `sets.make_set`.

    With the type UNSEEN it is *loose*: we know its elements, but the engine may have converted it to another type.
    """

    __slots__ = ("_type", "flags", "items", "kind", "size")

    def __init__(self, items: Sequence[Value], type: Type | None = None) -> None:
        self.items = items
        self._type = type
        self.kind = "tuple" if type is None or type is UNSEEN else type.kind
        self.flags, self.size = _flags_and_size(items)

    @property
    def type(self) -> Type:
        if self._type is None:
            self._type = tuple_of(map(type_of, self.items))
        return self._type

    @property
    def is_loose(self) -> bool:
        return self._type is UNSEEN

    def mapped(self, change: Callable[[Value], Value]) -> Seq:
        """A copy with each element replaced by one of the same type."""
        return Seq([change(item) for item in self.items], self._type)

    def __repr__(self) -> str:
        return f"{self.kind}{list(self.items)}"


class Map:
    """An object, or a map if it is given that type. It can be loose, as a Seq can. Iteration is in sorted key order.

    `rest` is the value of every attribute that is not listed: a provider may have attributes that our index lacks.
    """

    __slots__ = ("_type", "flags", "items", "kind", "rest", "size")

    def __init__(self, items: dict[str, Value], type: Type | None = None, rest: Value | None = None) -> None:
        self.items = items
        self.rest = rest
        self._type = type if rest is None else UNSEEN
        self.kind = "object" if type is None or type is UNSEEN else type.kind
        self.flags, self.size = _flags_and_size(items.values())

    @property
    def type(self) -> Type:
        if self._type is None:
            self._type = object_of({name: type_of(item) for name, item in self.items.items()})
        return self._type

    @property
    def is_loose(self) -> bool:
        return self._type is UNSEEN

    def get(self, name: str) -> Value | None:
        return self.items.get(name, self.rest)

    def mapped(self, change: Callable[[Value], Value]) -> Map:
        """A copy with each element replaced by one of the same type."""
        rest = None if self.rest is None else change(self.rest)
        return Map({name: change(item) for name, item in self.items.items()}, self._type, rest)

    def __repr__(self) -> str:
        return f"{self.kind}{self.items}"


Value: TypeAlias = str | int | Fraction | bool | Null | Seq | Map | Unknown | Opaque | Sensitive

_PRIMITIVE_TYPES: dict[type, Type] = {str: STRING, int: NUMBER, Fraction: NUMBER, bool: BOOL}


def _flags_and_size(items: Iterable[Value]) -> tuple[int, int]:
    flags, size = 0, 1
    for item in items:
        if type(item) is str:
            size += 1 + (len(item) >> 4)
        elif type(item) in _PRIMITIVE_TYPES:
            size += 1
        else:
            flags |= item.flags  # type: ignore[union-attr]
            size += item.size  # type: ignore[union-attr]
    if size > MAX_VALUE_SIZE:
        raise LimitExceeded(f"a value has more than {MAX_VALUE_SIZE:,} elements")
    return flags, size


def flags_of(value: Value) -> int:
    return getattr(value, "flags", 0)


def type_of(value: Value) -> Type:
    return _PRIMITIVE_TYPES.get(type(value)) or value.type  # type: ignore[union-attr]


def kind_of(value: Value) -> str:
    """The kind of a value's type, without building the type."""
    return value.kind if type(value) is Map or type(value) is Seq else type_of(value).kind


def elements(value: Seq | Map) -> Iterable[Value]:
    return value.items if isinstance(value, Seq) else value.items.values()


def loosened(value: Value) -> Value:
    """The value with its outer type made UNSEEN, because the engine may have converted it."""
    if isinstance(value, Sensitive):
        return mark(loosened(value.value))
    if isinstance(value, Seq) and value.kind != "set" and not value.is_loose:
        return Seq(value.items, UNSEEN)
    if isinstance(value, Map) and not value.is_loose:
        return Map(value.items, UNSEEN)
    if isinstance(value, Opaque) and value.type.kind in ("object", "tuple"):
        return Opaque(UNSEEN, value.inputs, value.suspect, value.label)
    return Null(UNSEEN) if isinstance(value, Null) else value


def mark(value: Value, sensitive: bool = True) -> Value:
    return Sensitive(value) if sensitive and not isinstance(value, Sensitive) else value


def unmark(value: Value) -> Value:
    return value.value if type(value) is Sensitive else value


def unmark_deep(value: Value) -> Value:
    value = unmark(value)
    return value.mapped(unmark_deep) if isinstance(value, (Seq, Map)) and value.flags & SENSITIVE else value


NULL = Null(DYNAMIC)
FAILED = Unknown(DYNAMIC, NO_CAUSE)
"""The placeholder that the engine continues with after an operation fails."""
HIDDEN = Opaque(UNSEEN)
"""A value of which we know nothing."""
