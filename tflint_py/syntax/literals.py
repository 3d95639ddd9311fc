"""Numbers, strings and comments, as far as the syntaxes agree on them."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from tflint_py.syntax.limits import MAX_COMBINING_MARKS, MAX_EXPONENT, MAX_NUMBER_LENGTH
from tflint_py.syntax.nodes import Literal
from tflint_py.syntax.source import ParseError, Source, Span, TooComplex

CONSTANTS = {"true": True, "false": False, "null": None}
_DECIMAL = re.compile(r"-?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE]([+-]?[0-9]+))?")


def number_literal(source: Source, start: int, end: int) -> Literal:
    text = source.text[start:end]
    if len(text) > MAX_NUMBER_LENGTH:
        raise TooComplex(f"the number is longer than {MAX_NUMBER_LENGTH} characters", Span(source, start, end))
    if text.removeprefix("-").isdecimal():
        return Literal(source, start, end, int(text))
    decimal = _DECIMAL.fullmatch(text)
    if not decimal:
        raise ParseError("expected a number such as 12, 1.5 or 2e3", Span(source, start, end))
    if abs(int(decimal[1] or 0)) > MAX_EXPONENT:
        raise TooComplex(f"the number's exponent is beyond {MAX_EXPONENT}", Span(source, start, end))
    return Literal(source, start, end, Fraction(text))


def string_literal(source: Source, start: int, end: int, text: str) -> Literal:
    """Terraform keeps every string in normal form C."""
    if not text.isascii():
        # Normalising takes quadratic time in the length of a run of marks.
        if len(text) > MAX_COMBINING_MARKS and _longest_run_of_marks(text) > MAX_COMBINING_MARKS:
            message = f"the string has more than {MAX_COMBINING_MARKS} combining marks in a row"
            raise TooComplex(message, Span(source, start, end))
        text = unicodedata.normalize("NFC", text)
    return Literal(source, start, end, text)


def _longest_run_of_marks(text: str) -> int:
    is_mark = bytes(category[0] == "M" for category in map(unicodedata.category, text))
    return max(map(len, is_mark.split(b"\0")))


def read_comment(source: Source, start: int, end: int) -> Span:
    """The whole comment, given a line comment up to its line feed or the `/*` that opens a longer one."""
    text = source.text
    if text.startswith("/*", start):
        end = text.find("*/", end) + 2
        if end == 1:
            raise ParseError("expected `*/` to close this comment", Span(source, start, start + 2))
    return Span(source, start, end - (text[end - 1] == "\r"))
