"""The text between a template's sequences: escapes, strip markers and the indentation of heredocs."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tflint_py.syntax.source import ParseError, Source, Span

# What Go counts as white space; Python adds four control characters.
SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.?)|\$\$\{|%%\{")
_ESCAPED = {r"\n": "\n", r"\r": "\r", r"\t": "\t", r"\"": '"', r"\\": "\\", "$${": "${", "%%{": "%{"}


@dataclass(slots=True)
class Text:
    """The text before, between or after sequences. Strip markers and indentation act on single lines of it."""

    start: int
    end: int
    lines: list[str]

    def strip_start(self) -> None:
        if self.lines:
            self.lines[0] = self.lines[0].lstrip(SPACE)

    def strip_end(self) -> None:
        if self.lines:
            self.lines[-1] = self.lines[-1].rstrip(SPACE)


def quoted_text(source: Source, start: int, end: int) -> Text:
    def decode(escape: re.Match[str]) -> str:
        written = escape[0]
        if written in _ESCAPED:
            return _ESCAPED[written]
        if len(written) > 2 and (code := int(written[2:], 16)) <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF:
            return chr(code)
        message = rf"`{written}` is not an escape: expected \n, \r, \t, \", \\ or a character as \uNNNN or \UNNNNNNNN"
        raise ParseError(message, Span(source, start + escape.start(), start + escape.end()))

    return Text(start, end, [_ESCAPE.sub(decode, source.text[start:end])] if end > start else [])


def raw_text(start: int, end: int, written: str) -> Text:
    *lines, last = written.replace("$${", "${").replace("%%{", "%{").split("\n")
    lines = [line + "\n" for line in lines]
    return Text(start, end, [*lines, last] if last else lines)


def remove_indentation(texts: list[Text]) -> None:
    """Takes the least indentation off each line of a `<<-` heredoc. Blank lines neither count nor change."""
    indented: list[tuple[list[str], int]] = []
    widths = []
    for text in texts:
        at_line_start = text is texts[0]
        for index, line in enumerate(text.lines):
            ends_line = line.endswith("\n")
            if at_line_start and ((content := line.lstrip(SPACE)) or not ends_line):
                indented.append((text.lines, index))
                widths.append(len(line) - len(content))
            at_line_start = ends_line
        if at_line_start and text is not texts[-1]:
            return
    width = min(widths, default=0)
    for lines, index in indented:
        lines[index] = lines[index][width:]
