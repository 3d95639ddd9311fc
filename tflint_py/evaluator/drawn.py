"""Strings that a provider draws at random, such as ids. We cannot see one, but we know what it cannot be."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from tflint_py.values.value import Opaque, Value, unmark

_UUID = r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}"
# Many types take their id from a name or from another object, so only these have one that no other object has.
_OWN_IDS = {
    "null_resource": r"\d{8,}",
    "terraform_data": _UUID,
    "random_uuid": _UUID,
    **dict.fromkeys(
        ["aws_instance", "aws_kms_key", "aws_route_table", "aws_security_group", "aws_subnet", "aws_vpc"], ".+"
    ),
}


class Drawn(str):
    """The stamp of such a string, or of text that is made from one. It is never null, and matches `pattern`.

    Two that are `is_unique` differ if their stamps do.
    """

    pattern: str
    is_unique: bool

    def __new__(cls, stamp: str, pattern: str, is_unique: bool) -> Drawn:
        made = super().__new__(cls, stamp)
        made.pattern, made.is_unique = pattern, is_unique
        return made

    @property
    def is_bare_id(self) -> bool:
        return self.is_unique and bool(re.fullmatch("\0[^\0]*\0", self))

    def may_be(self, text: str) -> bool:
        return bool(re.fullmatch(self.pattern, text, re.IGNORECASE | re.DOTALL))


def drawn_of(value: Value) -> Drawn | None:
    value = unmark(value)
    return value.stamp if isinstance(value, Opaque) and isinstance(value.stamp, Drawn) else None


def drawn_attribute(type_: str, address: str, name: str, config: Mapping[str, Value]) -> Drawn | None:
    """`config` holds only the arguments that are surely as they were applied."""
    stamp = f"\0{address}.{name}\0"
    if name == "id" and type_ in _OWN_IDS:
        return Drawn(stamp, _OWN_IDS[type_], True)
    size = config.get("byte_length" if type_ == "random_id" else "length")
    if not (isinstance(size, (int, str)) and re.fullmatch(r"\d{1,4}", str(size))):
        return None
    number = int(size)
    patterns = {
        ("random_id", "hex"): rf".*[\da-f]{{{2 * number}}}",
        ("random_id", "id"): rf"[\w-]{{{(4 * number + 2) // 3}}}",
        ("random_string", "result"): f".{{{number},}}",
        ("random_password", "result"): f".{{{number},}}",
        ("random_pet", "id"): f".{{{2 * number},}}",
    }
    return Drawn(stamp, patterns[type_, name], False) if (type_, name) in patterns else None


def drawn_text(parts: Sequence[Value]) -> Drawn | None:
    """The stamp of a template, if each part is known or drawn."""
    stamp, pattern, is_unique = "", "", True
    for part in parts:
        if drawn := drawn_of(part):
            stamp, pattern, is_unique = stamp + drawn, f"{pattern}(?:{drawn.pattern})", is_unique and drawn.is_unique
        elif isinstance(part, str):
            stamp, pattern = stamp + part, pattern + re.escape(part)
        else:
            return None
    # Each further part multiplies the ways in which the pattern can be tried.
    return Drawn(stamp, pattern, is_unique) if stamp.count("\0") in (2, 4) else None
