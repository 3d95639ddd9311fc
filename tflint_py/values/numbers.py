"""Terraform's numbers: binary floating point with 512 bits. Whole ones are ints and the rest exact Fractions."""

import re
from bisect import bisect_left
from decimal import Context, Decimal
from fractions import Fraction

from tflint_py.values.errors import LimitExceeded

Number = int | Fraction

_PRECISION = 512
_MAX_DIGITS = 160
_MAX_BITS = 10_000
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?")
_EXOTIC = re.compile(r"[+-]?(?:[Ii]nf|[0-9.]+[pP][+-]?[0-9]+)")


def rounded(number: Number) -> Number:
    """The nearest number that the engine can hold."""
    top, bottom = abs(number.numerator), number.denominator
    if bottom == 1 and top.bit_length() <= _PRECISION:
        return number.numerator
    exponent = top.bit_length() - bottom.bit_length()
    if abs(exponent) > _MAX_BITS:
        raise LimitExceeded(f"a number needs more than {_MAX_BITS:,} bits")
    if Fraction(top, bottom) >= Fraction(2) ** exponent:
        exponent += 1
    unit = Fraction(2) ** (exponent - _PRECISION)
    result = round(number / unit) * unit
    return result.numerator if result.denominator == 1 else result


def parse_number(text: str) -> Number | None:
    """The number that a string converts to, or None if the engine refuses it."""
    match = _DECIMAL.fullmatch(text)
    if not match:
        if _EXOTIC.fullmatch(text):
            raise LimitExceeded("infinite numbers and binary exponents are not followed")
        return None
    if len(text) > 3000 or abs(int(match[1] or 0)) > 3000:
        raise LimitExceeded("a number has more than 3,000 digits")
    return rounded(Fraction(text))


def number_text(number: Number) -> str:
    """The shortest decimal that reads back as this number, with no exponent."""
    if isinstance(number, int) and number.bit_length() <= _PRECISION:
        return str(number)

    def decimal(digits: int) -> Decimal:
        return Context(prec=digits).divide(Decimal(number.numerator), Decimal(number.denominator))

    digits = bisect_left(range(_MAX_DIGITS), True, lo=1, key=lambda n: rounded(Fraction(decimal(n))) == number)
    return f"{decimal(digits):f}"
