"""The language of `format`: Go's verbs, applied to known values."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from tflint_py.lang.functions import json_text
from tflint_py.lang.functions.arguments import Unsure, check_length
from tflint_py.lang.functions.text import characters
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.numbers import Number, number_text
from tflint_py.values.types import BOOL, NUMBER, STRING
from tflint_py.values.unknowns import Site
from tflint_py.values.value import Null, Value

MAX_WIDTH = 100_000
_PREFIXES = {"b": "0b", "d": "", "o": "0", "x": "0x", "X": "0X"}


class Verb(NamedTuple):
    letter: str
    argument: int
    flags: str
    width: int
    precision: int | None


def _amount(digits: str | None) -> int:
    if len(digits or "") > 10 or int(digits or 0) > MAX_WIDTH:
        raise LimitExceeded(f"a format has a width or precision above {MAX_WIDTH:,}")
    return int(digits or 0)


@lru_cache(maxsize=1024)
def _parse(layout: str) -> list[str | Verb]:
    parts: list[str | Verb] = []
    argument = 0
    token = r"[^%]+|%%|%([-0#+ ]*)([1-9][0-9]*)?(?:\.([0-9]*))?(?:\[([1-9][0-9]{0,8})\])?([vtbdoxXeEfgGsq])|%"
    for match in re.finditer(token, layout):
        if match[0] == "%":
            raise EvalError("the format has a % that starts no verb", 0)
        if not match[5]:
            parts.append("%" if match[0] == "%%" else match[0])
            continue
        argument = int(match[4] or argument + 1)
        precision = None if match[3] is None else _amount(match[3])
        parts.append(Verb(match[5], argument, match[1], _amount(match[2]), precision))
    return parts


def render(layout: str, values: Sequence[Value], site: Site) -> str:
    pieces, used, length = [], 0, 0
    for part in _parse(layout):
        if not isinstance(part, str):
            if part.argument > len(values):
                raise EvalError("the format has more verbs than there are arguments")
            used = max(used, part.argument)
            part = _spell(part, values[part.argument - 1], site)
        pieces.append(part)
        check_length(length := length + len(part))
    if used < len(values):
        raise EvalError("the format does not use this argument", used + 1)
    return "".join(pieces)


def _spell(verb: Verb, value: Value, site: Site) -> str:
    if verb.letter == "v":
        if "#" in verb.flags or isinstance(value, bool) or not isinstance(value, (str, Number)):
            return _padded(verb, json_text.encode(value, site.has.json_short_escapes))
        return _padded(
            verb, value if isinstance(value, str) else "-" * (value < 0) + _general(max(value, -value), None)
        )
    if isinstance(value, Null):
        raise EvalError(f"%{verb.letter} cannot format a null", verb.argument)
    try:
        value = convert(value, STRING if verb.letter in "sq" else BOOL if verb.letter == "t" else NUMBER, site)
    except EvalError as error:
        raise EvalError(f"for %{verb.letter}, {error.message}", verb.argument) from None
    if isinstance(value, str):
        text = "".join(characters(value)[: verb.precision]) if verb.precision else value
        return _padded(verb, text if verb.letter == "s" else json_text.quoted(text, site.has.json_short_escapes))
    if isinstance(value, bool):
        return str(value).lower()
    assert isinstance(value, Number)
    return _integer(verb, value) if verb.letter in _PREFIXES else _float(verb, value)


def _padded(verb: Verb, text: str) -> str:
    if not verb.width:
        return text
    padding = ("0" if "0" in verb.flags else " ") * (verb.width - len(characters(text)))
    return text + padding if "-" in verb.flags else padding + text


def _signed(verb: Verb, number: Number, prefix: str, digits: str, zeros: bool) -> str:
    head = ("-" if number < 0 else "+" if "+" in verb.flags else " " if " " in verb.flags else "") + prefix
    if "-" in verb.flags:
        return (head + digits).ljust(verb.width)
    return head + digits.rjust(verb.width - len(head), "0") if zeros else (head + digits).rjust(verb.width)


def _integer(verb: Verb, number: Number) -> str:
    if number.denominator != 1:
        raise EvalError(f"%{verb.letter} needs a whole number", verb.argument)
    if number == 0 and verb.precision == 0:
        return ""
    digits = format(abs(int(number)), verb.letter).rjust(verb.precision or 0, "0")
    prefix = _PREFIXES[verb.letter] if "#" in verb.flags else ""
    return _signed(verb, number, prefix, digits, "0" in verb.flags and verb.precision is None)


def _float(verb: Verb, number: Number) -> str:
    if "0" in verb.flags and "-" in verb.flags:
        raise Unsure
    size, precision = max(number, -number), 6 if verb.precision is None else verb.precision
    if verb.letter == "f":
        digits = f"{_exact(size):.{precision}f}"
    elif verb.letter in "eE":
        digits = _scientific(_exact(size), precision)
    else:
        digits = _general(size, verb.precision)
    return _signed(verb, number, "", digits.upper() if verb.letter.isupper() else digits, "0" in verb.flags)


def _exact(number: Number) -> Decimal:
    digits = number.numerator.bit_length() + number.denominator.bit_length()
    return Context(prec=digits).divide(Decimal(number.numerator), Decimal(number.denominator))


def _scientific(number: Decimal, precision: int) -> str:
    mantissa, _, exponent = f"{number:.{precision}e}".partition("e")
    return f"{mantissa}e{int(exponent) if number else 0:+03}"


def _general(number: Number, precision: int | None) -> str:
    """%g: with an exponent only if the number is very large or very small."""
    if precision is None:
        text = number_text(number)
        short, limit = Context(prec=len(text)).normalize(Decimal(text)), 6
    else:
        limit = precision or 1
        short = Context(prec=limit).normalize(_exact(number))
    if -4 <= short.adjusted() < limit:
        return f"{short:f}"
    return _scientific(short, len(short.as_tuple().digits) - 1)
