"""The tokens of JSON."""

from __future__ import annotations

import re

from tflint_py.syntax.driver import Token, stray_character
from tflint_py.syntax.embedded import RawString, decode
from tflint_py.syntax.limits import MAX_NESTING, too_nested
from tflint_py.syntax.literals import CONSTANTS, number_literal
from tflint_py.syntax.nodes import Literal
from tflint_py.syntax.source import ParseError, Source, Span

_TOKEN = re.compile(
    r"""[ \t\r\n]*(?:
        (?P<mark>[\[\]{}:,])
      | (?P<plain>"[^"\\\x00-\x1f]*")
      | (?P<quote>")
      | (?P<number>-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)
      | (?P<word>\w+)
      | (?P<other>[\s\S]?)
    )""",
    re.VERBOSE,
)
_STRING_STOP = re.compile(
    r'\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\.?|["\x00-\x1f]|\Z'
)
_ESCAPED = dict(zip('"\\/bfnrt', '"\\/\b\f\n\r\t', strict=True))
_HINTS = {
    **dict.fromkeys("#/", 'JSON has no comments, so expected a property named "//"'),
    "'": 'expected a string in double quotes (")',
    "=": "expected `:`",
}


def lex_json(source: Source, tokens: list[Token]) -> None:
    text, position, depth = source.text, 0, 0
    while found := _TOKEN.match(text, position):
        group = found.lastgroup or ""
        start, position = found.span(group)
        written = found[group]
        if group == "mark":
            depth += (written in "[{") - (written in "]}")
            if depth > MAX_NESTING:
                raise too_nested(source, start)
            tokens.append((written, start))
        elif group == "plain":
            tokens.append(("STRING", RawString(source, start, position, written[1:-1], [(0, start + 1)])))
        elif group == "quote":
            string = _escaped_string(source, start)
            tokens.append(("STRING", string))
            position = string.end
        elif group == "number":
            tokens.append(("VALUE", number_literal(source, start, position)))
        elif group == "word":
            if written not in CONSTANTS:
                raise ParseError("expected a quoted string, `true`, `false` or `null`", Span(source, start, position))
            tokens.append(("VALUE", Literal(source, start, position, CONSTANTS[written])))
        elif written:
            raise stray_character(source, start, _HINTS)
        else:
            return


def _escaped_string(source: Source, start: int) -> RawString:
    changes: list[tuple[int, int, str]] = []
    for stop in _STRING_STOP.finditer(source.text, start + 1):
        written = stop[0]
        if written == '"':
            return decode(source, start, stop.end(), Span(source, start + 1, stop.start()), changes)
        if written in "\r\n":
            break
        if written[0] != "\\":
            raise stray_character(source, stop.start(), {written: r"expected an escape such as \t"})
        if len(written) > 2:
            character = bytes.fromhex(written.replace(r"\u", "")).decode("utf-16-be", "replace")
        elif not (character := _ESCAPED.get(written[1:], "")):
            message = rf"`{written}` is not an escape: expected \n, \r, \t, \b, \f, \", \\, \/ or \uNNNN"
            raise ParseError(message, Span(source, *stop.span()))
        changes.append((*stop.span(), character))
    raise ParseError('expected `"` to close this string on the same line', Span(source, start, stop.start()))


def lex_legacy_json(source: Source, tokens: list[Token]) -> None:
    """Repairs the tokens, since Terraform 0.11 ignores commas, unclosed objects and text after the outer object."""
    written: list[Token] = []
    fault = None
    try:
        lex_json(source, written)
    except ParseError as error:
        fault = error
    depth = 0
    for kind, value in written:
        if kind == ",":
            continue
        if tokens and tokens[-1][0] in ("STRING", "VALUE", "]", "}") and kind not in (":", "]", "}"):
            tokens.append((",", value))
        tokens.append((kind, value))
        depth += (kind == "{") - (kind == "}")
        if not depth:
            return
    if fault:
        raise fault
    tokens += [("}", len(source.text) - 1)] * depth
