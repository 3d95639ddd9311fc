"""`format` and `formatlist` of 0.11: Go's Sprintf, which writes errors into the result instead of failing."""

from __future__ import annotations

import json
import math
import re
from typing import NamedTuple

from tflint_py.lang.functions.arguments import Unsure, check_length
from tflint_py.lang.legacy.containers import texts
from tflint_py.lang.legacy.framework import function
from tflint_py.lang.legacy.kinds import Kind, Operand, float_text
from tflint_py.values.errors import EvalError
from tflint_py.values.value import Opaque, Seq

_VERB = re.compile(r"%([-+ 0#]*)([0-9]{0,4})(?:\.([0-9]{0,4}))?(?:\[([1-9][0-9]{0,3})\])?(.?)", re.DOTALL)
_GO_TYPES = {str: "string", int: "int", float: "float64", bool: "bool"}
# The verbs that Go takes for each type.
_LETTERS = {str: "vsqxX", int: "vdboxXcqU", float: "vbeEfFgG", bool: "vt"}


class Verb(NamedTuple):
    flags: str = ""
    width: int = 0
    precision: int | None = None


@function("format", Kind.STRING, rest=Kind.ANY)
def sprintf(layout: str, *values: Operand) -> str:
    position, reordered, length = 0, False, len(layout)

    def spell(match: re.Match[str]) -> str:
        nonlocal position, reordered, length
        flags, width, precision, index, letter = match.groups()
        if letter == "%" and not index:
            return "%"
        if match[0] == "%":
            return "%!(NOVERB)"
        if "#" in flags or not (letter.isascii() and letter.isalpha()) or letter in "Tp":
            raise Unsure
        if index:
            reordered = True
            if int(index) > len(values):
                return f"%!{letter}(BADINDEX)"
            position = int(index) - 1
        if position >= len(values):
            return f"%!{letter}(MISSING)"
        verb = Verb(flags, int(width or 0), None if precision is None else int(precision or 0))
        spelled = _spelled(values[position], letter, verb)
        position += 1
        check_length(length := length + len(spelled))
        return spelled

    result = _VERB.sub(spell, layout)
    if reordered or position >= len(values):
        return result
    return f"{result}%!(EXTRA {', '.join(_typed(value, Verb()) for value in values[position:])})"


def _typed(value: Operand, verb: Verb) -> str:
    spelled = _spelled(value, "v", verb)
    return f"{_GO_TYPES[type(value)]}={spelled}"


def _spelled(value: Operand, letter: str, verb: Verb) -> str:
    if not isinstance(value, (str, int, float)):
        raise Unsure
    if letter not in _LETTERS[type(value)]:
        if "+" in verb.flags:
            raise Unsure
        return f"%!{letter}({_typed(value, verb)})"
    if letter == "v":
        verb = verb._replace(flags=verb.flags.replace("+", ""))
    if isinstance(value, bool):
        return _padded(str(value).lower(), verb)
    if isinstance(value, str):
        return _padded(_string(value, letter, verb), verb)
    return _integer(value, letter, verb) if isinstance(value, int) else _float(value, letter, verb)


def _padded(text: str, verb: Verb) -> str:
    if "-" in verb.flags:
        return text.ljust(verb.width)
    return text.rjust(verb.width, "0" if "0" in verb.flags else " ")


def _string(value: str, letter: str, verb: Verb) -> str:
    if letter in "xX":
        if " " in verb.flags:
            raise Unsure
        return "".join(format(byte, f"02{letter}") for byte in value.encode()[: verb.precision])
    text = value[: verb.precision]
    if letter == "q" and not re.fullmatch("[ -~\n\t\r]*", text):
        raise Unsure
    return json.dumps(text) if letter == "q" else text


def _signed(negative: bool, digits: str, verb: Verb, zeros: bool) -> str:
    sign = "-" if negative else "+" if "+" in verb.flags else " " if " " in verb.flags else ""
    if zeros and "0" in verb.flags and "-" not in verb.flags:
        digits = digits.rjust(verb.width - len(sign), "0")
    return _padded(sign + digits, verb._replace(flags=verb.flags.replace("0", "")))


def _integer(value: int, letter: str, verb: Verb) -> str:
    if letter in "cqU" or verb.precision == 0:
        raise Unsure
    digits = format(abs(value), letter.replace("v", "d")).rjust(verb.precision or 0, "0")
    return _signed(value < 0, digits, verb, verb.precision is None)


def _float(value: float, letter: str, verb: Verb) -> str:
    if letter == "b" or not math.isfinite(value) or (letter in "vgG" and verb.precision is not None):
        raise Unsure
    if letter in "vgG":
        digits = float_text(abs(value)).replace("e", "E" if letter == "G" else "e")
    else:
        digits = format(abs(value), f".{6 if verb.precision is None else verb.precision}{letter}")
    return _signed(math.copysign(1, value) < 0, digits, verb, True)


@function("formatlist", Kind.ANY, rest=Kind.ANY, returns=Kind.LIST, sees_opaque=True)
def formatlist(layout: Operand, *values: Operand) -> Seq:
    if any(isinstance(value, Opaque) and not value.type.is_primitive for value in values):
        raise Unsure
    lengths = [len(value.items) for value in values if isinstance(value, Seq)]
    if not lengths:
        raise EvalError("formatlist takes at least one list")
    if len(set(lengths)) > 1:
        raise EvalError("the lists differ in length")
    if not isinstance(layout, (str, Opaque)):
        raise EvalError("the format must be a string")

    def row(position: int) -> str | Opaque:
        cells = [value.items[position] if isinstance(value, Seq) else value for value in values]
        try:
            texts("formatlist", [value.items[position] for value in values if isinstance(value, Seq)])
            return sprintf(layout, *cells) if isinstance(layout, str) else layout
        except Unsure:
            return Opaque(Kind.STRING.type)

    return Seq([row(position) for position in range(lengths[0])])
