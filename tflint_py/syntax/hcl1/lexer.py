"""The tokens of HCL1."""

from __future__ import annotations

import re

from tflint_py.syntax.driver import Token, stray_character
from tflint_py.syntax.embedded import RawString, decode
from tflint_py.syntax.limits import MAX_NESTING, MAX_NUMBER_LENGTH, too_nested
from tflint_py.syntax.literals import number_literal, read_comment
from tflint_py.syntax.nodes import File, Literal
from tflint_py.syntax.source import ParseError, Source, Span

_TOKEN = re.compile(
    r"""[ \t\r\n]*(?:
        (?P<name>[^\W\d][\w.-]*)
      | (?P<mark>[\[\]{}=,])
      | (?P<plain>"[^"\\$\n]*")
      | (?P<quote>")
      | (?P<comment>(?:\#|//)[^\n]*|/\*)
      | (?P<number>-?0[xX][0-9a-fA-F]+|(?:-?[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]*)?)
      | (?P<heredoc><<)
      | (?P<other>[\s\S]?)
    )""",
    re.VERBOSE,
)
_RADIX = re.compile(r"-?0(?:([xX])[0-9a-fA-F]+|[0-9]+)")
_STRING_STOP = re.compile(
    r"""(?P<bytes>(?:\\x[0-9a-fA-F]{2}|\\[0-3][0-7]{2})+)|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\.?|\$\{|\r?\n|["{}]|\Z"""
)
_ESCAPED = dict(zip('abfnrtv\\"', '\a\b\f\n\r\t\v\\"', strict=True))
_HEREDOC_START = re.compile(r"<<(-?)(\w+)\r?\n")
_LINE = re.compile(r"([^\n]*)\n")
_HINTS = {
    "'": 'expected a string in double quotes (")',
    ":": "expected `=`",
    **dict.fromkeys("$(?", 'Terraform 0.11 expected expressions inside "${...}"'),
}


def lex_hcl1(source: Source, tokens: list[Token]) -> None:
    text, position, depth = source.text, 0, 0
    file = File(source, 0, len(text), {}, [], [])
    tokens.append(("FILE", file))
    while found := _TOKEN.match(text, position):
        group = found.lastgroup or ""
        start, position = found.span(group)
        written = found[group]
        if group == "name":
            if written in ("true", "false"):
                tokens.append(("VALUE", Literal(source, start, position, written == "true")))
            else:
                tokens.append(("NAME", Literal(source, start, position, written)))
        elif group == "mark":
            depth += (written in "[{") - (written in "]}")
            if depth > MAX_NESTING:
                raise too_nested(source, start)
            tokens.append((written, start))
        elif group == "plain":
            tokens.append(("STRING", RawString(source, start, position, written[1:-1], [(0, start + 1)])))
        elif group in ("quote", "heredoc"):
            string = _string(source, start) if group == "quote" else _heredoc(source, start)
            tokens.append(("STRING" if group == "quote" else "VALUE", string))
            position = string.end
        elif group == "comment":
            file.comments.append(read_comment(source, start, position))
            position = file.comments[-1].end
        elif group == "number":
            tokens.append(("VALUE", _number(source, start, position)))
        elif written:
            raise stray_character(source, start, _HINTS)
        else:
            return


def _number(source: Source, start: int, end: int) -> Literal:
    radix = _RADIX.fullmatch(source.text, start, end)
    if not radix or end - start > MAX_NUMBER_LENGTH:
        return number_literal(source, start, end)
    try:
        return Literal(source, start, end, int(radix[0], 16 if radix[1] else 8))
    except ValueError:
        raise ParseError("expected octal digits after a leading 0", Span(source, start, end)) from None


def _string(source: Source, start: int) -> RawString:
    """Between `${` and its brace, quotes and line ends are allowed, and escapes are checked but left as written."""
    changes: list[tuple[int, int, str]] = []
    braces = 0
    for stop in _STRING_STOP.finditer(source.text, start + 1):
        written = stop[0]
        if written.startswith("\\"):
            decoded = _escape(source, stop)
            if not braces:
                changes.append((*stop.span(), decoded))
        elif written == "${":
            braces += 1
        elif braces:
            braces += (written == "{") - (written == "}")
            if written == "\r\n":
                changes.append((*stop.span(), "\n"))
        elif written == '"':
            return decode(source, start, stop.end(), Span(source, start + 1, stop.start()), changes)
        elif written.endswith("\n"):
            break
    if braces:
        raise ParseError("expected `}` to close a `${` in this string", Span(source, start, start + 1))
    raise ParseError('expected `"` to close this string on the same line', Span(source, start, stop.start()))


def _escape(source: Source, escape: re.Match[str]) -> str:
    written = escape[0]
    if escape["bytes"]:
        codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in written.split("\\")[1:])
        return bytes(codes).decode(errors="replace")
    if written[1:] in _ESCAPED:
        return _ESCAPED[written[1:]]
    if len(written) > 2 and (code := int(written[2:], 16)) <= 0x10FFFF:
        return "\ufffd" if 0xD800 <= code <= 0xDFFF else chr(code)
    message = rf"`{written}` is not an escape: expected one such as \n, \", \\ or \uNNNN"
    raise ParseError(message, Span(source, *escape.span()))


def _heredoc(source: Source, start: int) -> RawString:
    """A heredoc ends at the first line that ends in the marker.

    `<<-` strips the text before that marker from every line, provided that all of them start with it.
    """
    text = source.text
    opening = _HEREDOC_START.match(text, start)
    if not opening:
        message = "expected a marker and then the end of the line, as in `<<EOT`"
        raise ParseError(message, Span(source, start, start + 2))
    flush, marker = opening.groups()
    lines, position = [], opening.end()
    while line := _LINE.match(text, position):
        last = line[1].rstrip("\r")
        if last.endswith(marker) and not (flush and last == marker):
            break
        lines.append(line)
        position = line.end()
    else:
        kind = "an indented line" if flush else "a line"
        message = f"expected {kind} with `{marker}`, and a line end after it, to close this heredoc"
        raise ParseError(message, Span(source, start, opening.end(2)))
    before = last.removesuffix(marker)
    width = len(before) if flush and all(other[1].startswith(before) for other in lines) else 0
    changes = []
    for other in lines:
        if width:
            changes.append((other.start(), other.start() + width, ""))
        if other[1][width:].endswith("\r"):
            changes.append((other.end() - 2, other.end(), "\n"))
    kept = "" if width else before.rstrip(" \t") if flush else before
    return decode(source, start, position + len(last), Span(source, opening.end(), position + len(kept)), changes)
