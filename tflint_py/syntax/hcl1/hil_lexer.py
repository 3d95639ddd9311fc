"""The tokens of a Terraform 0.11 template, once HCL1 has decoded the string that holds it."""

from __future__ import annotations

import re
import unicodedata

from tflint_py.syntax.driver import Token, stray_character
from tflint_py.syntax.limits import MAX_NESTING, too_nested
from tflint_py.syntax.literals import number_literal, string_literal
from tflint_py.syntax.nodes import Literal
from tflint_py.syntax.source import ParseError, Source, Span

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<number>[0-9]+(?:\.[0-9]+)?)
      | (?P<name>\w(?:[^\s\x00-,/:-@\[-^`{-\x7f]+|(?<=\.)\*)*)
      | (?P<operator>[<>=!]=|&&|\|\||[+*/%<>])
      | (?P<mark>[-!?:,()\[\]}"])
      | (?P<other>[\s\S]?)
    )""",
    re.VERBOSE,
)
_TEXT_STOP = re.compile(r"\$[${]|\Z")
_QUOTED_STOP = re.compile(r'\$[${]|\\[\s\S]?|"|\Z')
_ESCAPED = {"$$": "$", r"\\": "\\", r"\n": "\n", r"\"": '"'}
_HINTS = {
    "'": 'expected a string in double quotes (")',
    "\\": "expected quotes without a backslash inside `${...}`",
    ".": "expected it only within a name, as Terraform 0.11 takes no attribute of a call or an index",
    "{": "expected a call of `map`, as Terraform 0.11 has no `{...}` inside `${...}`",
}


def lex_hil(source: Source, tokens: list[Token]) -> None:
    text = source.text
    opened: list[int] = []
    tokens.append(("OPEN", 0))
    position = _text(source, tokens, opened, 0)
    while opened and (found := _TOKEN.match(text, position)):
        group = found.lastgroup or ""
        start, position = found.span(group)
        written = found[group]
        if group == "name":
            tokens.append(_name(source, start, written))
        elif group == "number":
            tokens.append(("VALUE", number_literal(source, start, position)))
        elif group == "operator":
            tokens.append(("OPERATOR", start))
        elif group == "mark":
            tokens.append(("OPEN" if written == '"' else written, start))
            if written in '(["':
                opened.append(start)
            elif written in ")]}" and text[opened.pop()] != "([$"[")]}".index(written)]:
                return
            if written in '"}':
                position = _text(source, tokens, opened, position)
            if len(opened) > MAX_NESTING:
                raise too_nested(source, start)
        elif written:
            raise stray_character(source, start, _HINTS)
        else:
            return


def _name(source: Source, start: int, written: str) -> Token:
    end = start + len(written)
    if written in ("true", "false"):
        return "VALUE", Literal(source, start, end, written == "true")
    if not written.isascii():
        for offset, character in enumerate(written, start):
            if not character.isascii() and unicodedata.category(character)[0] not in "LMN":
                raise stray_character(source, offset)
    return "NAME", Span(source, start, end)


def _text(source: Source, tokens: list[Token], opened: list[int], start: int) -> int:
    """Reads the text up to and including the next `${` or the string's end."""
    pieces, position = [], start
    for stop in (_QUOTED_STOP if opened else _TEXT_STOP).finditer(source.text, start):
        pieces.append(source.text[position : stop.start()])
        position = stop.end()
        if stop[0] not in _ESCAPED:
            break
        pieces.append(_ESCAPED[stop[0]])
    if stop[0].startswith("\\"):
        message = r"expected \n, \" or \\, the only escapes of a string inside `${...}`"
        raise ParseError(message, Span(source, *stop.span()))
    if stop.start() > start or tokens[-1][0] == "OPEN":
        tokens.append(("TEXT", string_literal(source, start, stop.start(), "".join(pieces))))
    if stop[0] == "${":
        tokens.append(("${", stop.start()))
        opened.append(stop.start())
        return position
    if opened:
        quote = opened.pop()
        if not stop[0]:
            raise ParseError('expected `"` to close this string', Span(source, quote, position))
    tokens.append(("CLOSE", position))
    return position
