"""A file's text, and positions in it."""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property

BOM = "\ufeff"


class Source:
    """The text of one file, with its line ends as saved. Offsets count code points, after any BOM."""

    path: str
    text: str
    has_bom: bool

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.has_bom = text.startswith(BOM)
        self.text = text.removeprefix(BOM)

    @property
    def is_json(self) -> bool:
        return self.path.endswith(".json")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    @property
    def newline(self) -> str:
        first_line, found, _ = self.text.partition("\n")
        return "\r\n" if found and first_line.endswith("\r") else "\n"

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        """One line without its line end."""
        starts = self.line_starts
        end = starts[number] if number < len(starts) else len(self.text)
        return self.text[starts[number - 1] : end].rstrip("\r\n")


class Span:
    """A range of a source; `end` is exclusive. Every node is one."""

    __slots__ = ("end", "source", "start")
    source: Source
    start: int
    end: int

    def __init__(self, source: Source, start: int, end: int) -> None:
        self.source = source
        self.start = start
        self.end = end

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    def contains(self, other: Span) -> bool:
        return self.source is other.source and self.start <= other.start and other.end <= self.end


class ParseError(Exception):
    """The text is not valid in its syntax. The message says what was expected."""

    def __init__(self, message: str, span: Span) -> None:
        super().__init__(message, span)
        self.message = message
        self.span = span


class RepeatedArgument(ParseError):
    """A block sets one argument twice."""


class TooComplex(ParseError):
    """The text may be valid, but it is past one of the parser's limits."""
