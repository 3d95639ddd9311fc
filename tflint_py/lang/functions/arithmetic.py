"""Functions on numbers."""

from __future__ import annotations

import math
import string
from collections.abc import Callable
from fractions import Fraction

from tflint_py.lang.functions.arguments import (
    SEQUENCES,
    SOME_LIST,
    Unsure,
    as_sequence,
    at_argument,
    require,
    whole_number,
)
from tflint_py.lang.functions.framework import NUMERIC, Marks, Param, function, pure
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.numbers import Number, rounded
from tflint_py.values.types import NUMBER, Type
from tflint_py.values.unknowns import Site
from tflint_py.values.value import Map, Value

_DIGITS = string.digits + string.ascii_letters
_MAX_PARSED_DIGITS = 3000

pure("abs", Param(NUMBER, marks=Marks.OUTER), returns=NUMBER)(abs)


def _rounding(direction: Callable[[Number], int]) -> Callable[[Site, Number], int]:
    def body(site: Site, number: Number) -> int:
        if site.has.exact_ceil_and_floor:
            return direction(number)
        if not -(2**63) < number < 2**63:
            raise Unsure
        return direction(Fraction(float(number)))

    return body


function("ceil", NUMERIC, returns=NUMBER)(_rounding(math.ceil))
function("floor", NUMERIC, returns=NUMBER)(_rounding(math.floor))


def _at_least_one(numbers: tuple[Number, ...]) -> tuple[Number, ...]:
    if not numbers:
        raise EvalError("at least one number is required")
    return numbers


pure("min", rest=NUMERIC, returns=NUMBER)(lambda *numbers: min(_at_least_one(numbers)))
pure("max", rest=NUMERIC, returns=NUMBER)(lambda *numbers: max(_at_least_one(numbers)))


@pure("signum", NUMERIC, returns=NUMBER)
def signum(number: Number) -> int:
    return (whole_number(number, 0) > 0) - (number < 0)


def _in_floats(operation: Callable[[float, float], float], left: Number, right: Number) -> Number:
    """These functions work with 64 bits, and the engine prints their result to that precision."""
    try:
        result = operation(float(left), float(right))
    except (ArithmeticError, ValueError) as error:
        if isinstance(error, ValueError) and left < 0:
            raise EvalError("the result is not a real number") from None
        raise Unsure from None
    return int(result) if result.is_integer() else rounded(Fraction(repr(result)))


@pure("pow", NUMERIC, NUMERIC, returns=NUMBER)
def pow_(base: Number, power: Number) -> Number:
    return _in_floats(math.pow, base, power)


@pure("log", NUMERIC, NUMERIC, returns=NUMBER)
def log(number: Number, base: Number) -> Number:
    return _in_floats(math.log, number, base)


def _parseint_type(site: Site, digits: Value, base: Value) -> Type:
    require(digits, 0, ("string",))
    return NUMBER


@function("parseint", Param(), NUMERIC, returns=_parseint_type)
def parseint(site: Site, text: Value, radix: Number) -> int:
    require(text, 0, ("string",))
    assert isinstance(text, str)
    base = whole_number(radix, 1)
    if not 2 <= base <= len(_DIGITS):
        raise EvalError("the base must be between 2 and 62", 1)
    if len(text) > _MAX_PARSED_DIGITS:
        raise LimitExceeded(f"a number has more than {_MAX_PARSED_DIGITS:,} digits")
    digits = text[1:] if text[:1] in ("+", "-") else text
    weights = [_DIGITS.find(digit.lower() if base <= 36 and digit.isascii() else digit) for digit in digits]
    if not weights or not all(0 <= weight < base for weight in weights):
        raise EvalError("the string is not a whole number in that base", 0)
    number = 0
    for weight in weights:
        number = number * base + weight
    return -number if text[0] == "-" else number


def _sum_type(site: Site, value: Value) -> Type:
    if isinstance(value, Map):
        require(value, 0, SEQUENCES)
    return NUMBER


@function("sum", Param(whole=lambda has: has.exact_sum, like=SOME_LIST), returns=_sum_type)
def sum_(site: Site, value: Value) -> Number:
    items = as_sequence(value, 0, SEQUENCES).items
    if not items:
        raise EvalError("sum cannot add up an empty list", 0)
    total: Number = 0
    for item in items:
        if not site.has.exact_sum and not (type(item) is int and abs(item) < 2**40):
            raise Unsure
        item = at_argument(0, convert, item, NUMBER, site)
        if not isinstance(item, Number):
            raise EvalError("an element is null", 0)
        total = rounded(total + item)
    return total
