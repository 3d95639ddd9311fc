"""Sets: element equality, ordering, and whether the length is known."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from fractions import Fraction

from tflint_py.values.causes import Reason
from tflint_py.values.numbers import number_text
from tflint_py.values.types import Type, set_of
from tflint_py.values.unknowns import Site, inputs_of, suspected, traced
from tflint_py.values.value import (
    NOT_KNOWN,
    OPAQUE,
    SENSITIVE,
    SUSPECT,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Seq,
    Value,
    flags_of,
    mark,
    unmark_deep,
)


def make_set(items: Sequence[Value], element: Type, site: Site) -> Value:
    """A set of items that already have the element type. It is Opaque if we cannot tell which are the same."""
    given = Seq(items)
    if given.flags & SENSITIVE:
        return mark(make_set([unmark_deep(item) for item in items], element, site))
    if given.flags & OPAQUE and not given.flags & UNKNOWN and len(items) > 1:
        suspect = make_set([suspected(item) for item in items], element, site) if given.flags & SUSPECT else None
        return Opaque(set_of(element), inputs_of(given), suspect)
    if not given.flags and all(type(item) is str for item in items):
        return Seq(sorted({item for item in items if type(item) is str}), set_of(element))
    known = {identity(item): item for item in items if not flags_of(item) & NOT_KNOWN}
    result = Seq(_ordered([*known.values(), *(item for item in items if flags_of(item) & NOT_KNOWN)]), set_of(element))
    why = (
        "a set drops duplicates, so its length is unknown too"
        if len(items) > 1
        else "the elements of a set are its keys"
    )
    return traced(result, Reason.SET, site.span, why)


def has_unknown_length(value: Seq, site: Site) -> bool:
    """Whether this is a set whose elements may yet turn out to be the same."""
    return value.kind == "set" and bool(value.flags & UNKNOWN) and len(value.items) > 1 and site.has.unknown_set_length


def identity(value: Value) -> str:
    """Text that is equal for equal known values of one type. The engine orders compound elements by it."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool):
        return "T" if value else "F"
    if isinstance(value, (int, Fraction)):
        return number_text(value)
    if isinstance(value, Seq):
        inner = "".join(f"{identity(item)};" for item in value.items)
        return f"<{inner}>" if value.kind == "tuple" else f"[{inner}]"
    if isinstance(value, Map):
        pairs = sorted(value.items.items())
        if value.kind == "object":
            return "<" + "".join(f"{identity(item)};" for _, item in pairs) + ">"
        return "{" + "".join(f"{identity(name)}:{identity(item)};" for name, item in pairs) + "}"
    return "~" if isinstance(value, Null) else "?"


def _ordered(items: Iterable[Value]) -> list[Value]:
    def rank(item: Value) -> tuple[int, int | Fraction, str]:
        if isinstance(item, str):
            return 0, 0, item
        if isinstance(item, (int, Fraction)):
            return 0, item, ""
        if isinstance(item, (Seq, Map)):
            return 0, 0, identity(item)
        return 2 if isinstance(item, Null) else 1, 0, ""

    return sorted(items, key=rank)
