"""The types of 0.11's language and its conversions. Ints, floats and bools exist only inside `${...}`."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import TypeAlias

from tflint_py.lang.functions.arguments import SOME_LIST, SOME_MAP, Unsure
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL, NUMBER, STRING, UNSEEN, Type
from tflint_py.values.value import Map, Null, Opaque, Sensitive, Seq, Unknown, Value, kind_of

Operand: TypeAlias = Value | float


class Kind(Enum):
    STRING = "a string"
    INT = "a whole number"
    FLOAT = "a number"
    BOOL = "a bool"
    LIST = "a list"
    MAP = "a map"
    UNKNOWN = "a value known only after apply"
    ANY = "any value"
    """As a parameter, anything. As an operand, a string, list or map: we cannot see which."""

    @property
    def type(self) -> Type:
        return _TYPES.get(self, UNSEEN)

    def converts_to(self, wanted: Kind) -> bool:
        return self is wanted or Kind.ANY in (self, wanted) or wanted in _CONVERSIONS.get(self, ())


_TYPES = {
    Kind.STRING: STRING,
    Kind.INT: NUMBER,
    Kind.FLOAT: NUMBER,
    Kind.BOOL: BOOL,
    Kind.LIST: SOME_LIST,
    Kind.MAP: SOME_MAP,
}
_CONVERSIONS = {
    Kind.STRING: (Kind.INT, Kind.FLOAT, Kind.BOOL),
    Kind.INT: (Kind.FLOAT, Kind.STRING),
    Kind.FLOAT: (Kind.INT, Kind.STRING),
    Kind.BOOL: (Kind.STRING,),
}
_NATIVE: dict[type, Kind] = {str: Kind.STRING, int: Kind.INT, float: Kind.FLOAT, bool: Kind.BOOL, Unknown: Kind.UNKNOWN}
_BY_NAME = {
    "string": Kind.STRING,
    "number": Kind.INT,
    "bool": Kind.BOOL,
    **dict.fromkeys(("list", "set", "tuple"), Kind.LIST),
    **dict.fromkeys(("map", "object"), Kind.MAP),
}
_BOOLS = dict.fromkeys(("1", "t", "T", "true", "True", "TRUE"), True)
_BOOLS |= dict.fromkeys(("0", "f", "F", "false", "False", "FALSE"), False)
_INT = re.compile(r"[+-]?(?:0[xX](?P<hex>[0-9a-fA-F]+)|(?P<octal>0[0-7]*)|[1-9][0-9]{0,18})")
_FLOAT = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_INFINITE = re.compile(r"[+-]?inf(?:inity)?|nan", re.IGNORECASE)


def kind(value: Operand) -> Kind:
    return _NATIVE.get(type(value)) or _BY_NAME.get(kind_of(value), Kind.ANY)  # type: ignore[arg-type]


def fits(number: int) -> bool:
    return -(2**63) <= number < 2**63


def parse_int(text: str) -> int:
    """As Go reads it: a leading 0 means octal."""
    match = _INT.fullmatch(text)
    if not match or not fits(number := int(text, 16 if match["hex"] else 8 if match["octal"] else 10)):
        raise EvalError("the string is not a whole number")
    return number


def _parse_float(text: str) -> float:
    if not _INFINITE.fullmatch(text) and (not _FLOAT.fullmatch(text) or math.isinf(float(text))):
        raise EvalError("the string is not a number")
    return float(text)


def truncated(number: float) -> int:
    # In Go, converting an out-of-range float to an int depends on the processor.
    if not math.isfinite(number) or not fits(int(number)):
        raise Unsure
    return int(number)


def float_text(number: float, exponent_from: float = 6) -> str:
    """The shortest text that reads back as the number."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "+Inf" if number > 0 else "-Inf"
    short = Decimal(repr(number)).normalize()
    if -4 <= short.adjusted() < exponent_from or exponent_from == math.inf:
        return f"{short:f}"
    return f"{short.scaleb(-short.adjusted()):f}e{short.adjusted():+03}"


def converted(value: Operand, wanted: Kind) -> Operand:
    """The value converted to another kind. The caller must have checked that the conversion is allowed."""
    if isinstance(value, Opaque):
        return value if wanted is Kind.ANY else Opaque(wanted.type, value.inputs, value.suspect)
    if isinstance(value, str):
        if wanted is Kind.BOOL:
            if value not in _BOOLS:
                raise EvalError("the string is not a bool")
            return _BOOLS[value]
        return parse_int(value) if wanted is Kind.INT else _parse_float(value) if wanted is Kind.FLOAT else value
    if isinstance(value, float):
        return float_text(value) if wanted is Kind.STRING else truncated(value) if wanted is Kind.INT else value
    if isinstance(value, int):
        return str(value).lower() if wanted is Kind.STRING else float(value) if wanted is Kind.FLOAT else value
    return value


def to_float(number: Fraction) -> float:
    return float(number) if abs(number) < 2**1023 else math.inf


def stored(value: Operand) -> Value:
    """The value as a variable holds it: every bool and number is a string, and `true` is "1"."""
    if isinstance(value, (str, Unknown)):
        return value
    if isinstance(value, int):
        return str(int(value))
    if isinstance(value, (float, Fraction)):
        return float_text(value if isinstance(value, float) else to_float(value), math.inf)
    if isinstance(value, Seq):
        return Seq([stored(item) for item in value.items], UNSEEN if value.is_loose else None)
    if isinstance(value, Map):
        return Map({key: stored(item) for key, item in value.items.items()})
    if isinstance(value, (Sensitive, Null)):
        return Opaque(UNSEEN) if isinstance(value, Null) else stored(value.value)
    return Opaque(STRING, value.inputs, value.suspect, value.label) if value.type.is_primitive else value
