"""Spaces `=`, `!` and trailing comments after an edit, as `terraform fmt` would."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeVar

from tflint_py.fix.edits import Layout
from tflint_py.syntax.nodes import Argument, File, Node, ObjectExpr, Unary
from tflint_py.syntax.parse import parse_config
from tflint_py.syntax.source import ParseError, Source

_Items = TypeVar("_Items", str, list[str])
_BLOCK_END = re.compile(r"\n}\r?\n")
_EQUALS = re.compile(r"[ \t]*=")
_QUOTED_OR_BARE_NAME = re.compile(r'"[^"\n]*"|[^\s=]+')
_BLANK_OR_COMMENT = re.compile(r"[ \t]*,?[ \t]*(#|//|/\*.*\*/[ \t]*\r?$|\r?$)", re.MULTILINE)


class _Cell(NamedTuple):
    """An `=` or a comment to align. The spaces before it run from `gap` to `start`.

    It may span several lines, as with a heredoc. A cell with no `start` only counts towards the column's width.
    """

    line: int
    last_line: int
    gap: int
    start: int | None


_Columns = Callable[[File], Iterator[list[_Cell]]]


def realigned(path: str, before: str, after: str, layout: Layout) -> str:
    """`after`, with each column realigned that was aligned in `before`. Unformatted code is left as it is.

    Raises ParseError if `before` parses and `after` does not.
    """
    head, tail = _untouched(before, after)
    for start, cut in ((head, tail), (0, 0)):
        try:
            old = parse_config(Source(path, before[start : len(before) - cut]), legacy=layout is Layout.LEGACY)
        except ParseError:
            continue
        end = len(after) - cut
        return after[:start] + _realigned(old, after[start:end], layout) + after[end:]
    return after


def _untouched(before: str, after: str) -> tuple[int, int]:
    """The lengths of the unchanged whole blocks at the start and at the end, which need not be parsed again."""
    if "<<" in before or "/*" in before:
        # What looks like the end of a block may be text.
        return 0, 0
    head = max((match.end() for match in _BLOCK_END.finditer(shared_start(before, after))), default=0)
    tail = shared_start(before[head:][::-1], after[head:][::-1])[::-1]
    first = _BLOCK_END.search(tail)
    return head, len(tail) - first.end() if first else 0


def shared_start(first: _Items, second: _Items) -> _Items:
    same = next((at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), len(second))
    return first[:same]


def _tight_negations(file: File) -> list[int]:
    """The offset after each `!` that touches its operand."""
    negations = (node for node in file.walk() if isinstance(node, Unary) and node.operator == "!")
    return sorted(node.operand.start for node in negations if node.operand.start == node.start + 1)


def _realigned(old: File, after: str, layout: Layout) -> str:
    path, legacy = old.source.path, layout is Layout.LEGACY
    new = parse_config(Source(path, after), legacy=legacy)
    if path.endswith(".json"):
        return after
    if layout is Layout.SPACED_NEGATION and not _tight_negations(old) and (cuts := _tight_negations(new)):
        after = " ".join(after[start:end] for start, end in pairwise([0, *cuts, len(after)]))
        new = parse_config(Source(path, after), legacy=legacy)
    for columns in (_assignments, _legacy_comments if legacy else _comments):
        if (text := _aligned(old, new, columns, legacy)) != after:
            after, new = text, parse_config(Source(path, text), legacy=legacy)
    return after


def _aligned(old: File, new: File, columns: _Columns, legacy: bool) -> str:
    untidy = {
        old.source.line(cell.line).strip()
        for column in columns(old)
        if any(_paddings(old.source, column, legacy))
        for cell in column
    }
    pieces, done, source = [], 0, new.source
    for column in columns(new):
        if untidy.isdisjoint(source.line(cell.line).strip() for cell in column):
            for start, end, spaces in _paddings(source, column, legacy):
                pieces += [source.text[done:start], spaces]
                done = end
    return "".join([*pieces, source.text[done:]])


def _paddings(source: Source, column: list[_Cell], legacy: bool) -> Iterator[tuple[int, int, str]]:
    widths = [_width(source.text[source.line_starts[cell.line - 1] : cell.gap].lstrip(), legacy) for cell in column]
    indents = [len(line) - len(line.lstrip()) for line in (source.line(cell.line) for cell in column)]
    ends = [indent + width for indent, width in zip(indents, widths, strict=True)]
    widest = max(ends)
    for cell, end in zip(column, ends, strict=True):
        spaces = " " * (widest - end + 1)
        if cell.start is not None and source.text[cell.gap : cell.start] != spaces:
            yield cell.gap, cell.start, spaces


def _width(text: str, legacy: bool) -> int:
    """0.11 counts bytes, and later releases count grapheme clusters."""
    if legacy or text.isascii():
        return len(text.encode())
    import regex

    return len(regex.findall(r"\X", text))


def _runs(cells: list[_Cell]) -> Iterator[list[_Cell]]:
    run: list[_Cell] = []
    for cell in sorted(cells, key=lambda cell: cell.line):
        if run and cell.line != run[-1].last_line + 1:
            yield run
            run = []
        run.append(cell)
    if run:
        yield run


def _pairs(file: File) -> Iterator[tuple[_Cell, Node]]:
    """Each `name = value` that has a line to itself, with its value."""
    source = file.source
    for node in file.walk():
        keys: list[tuple[int, int, Node]] = []
        if isinstance(node, Argument) and (name := _QUOTED_OR_BARE_NAME.match(source.text, node.start)):
            keys = [(node.start, name.end(), node.expr)]
        elif isinstance(node, ObjectExpr):
            keys = [(key.start, key.end, value) for key, value in node.items]
        for start, end, value in keys:
            line, last_line = source.position(start)[0], source.position(max(value.end - 1, 0))[0]
            equals = _EQUALS.match(source.text, end)
            begins_line = not source.text[source.line_starts[line - 1] : start].strip()
            is_heredoc = source.text.startswith("<<", value.start)
            is_alone = is_heredoc or (line == last_line and _BLANK_OR_COMMENT.match(source.text, value.end))
            if equals and begins_line and is_alone:
                yield _Cell(line, last_line, end, equals.end() - 1), value


def _assignments(file: File) -> Iterator[list[_Cell]]:
    return _runs([cell for cell, _ in _pairs(file)])


def _trailing_comments(file: File) -> list[_Cell]:
    source, cells = file.source, []
    for comment in file.comments:
        start = source.line_starts[comment.line - 1]
        if (code := source.text[start : comment.start].rstrip()) and not comment.text.startswith("/*"):
            cells.append(_Cell(comment.line, comment.line, start + len(code), comment.start))
    return cells


def _comments(file: File) -> Iterator[list[_Cell]]:
    return _runs(_trailing_comments(file))


def _legacy_comments(file: File) -> Iterator[list[_Cell]]:
    """0.11 puts a comment after the longest of the aligned arguments, whether or not that has a comment too."""
    comments = {cell.line: cell for cell in _trailing_comments(file)}
    single = [(cell, value) for cell, value in _pairs(file) if cell.line == cell.last_line]
    return _runs([comments.get(cell.line, cell._replace(gap=value.end, start=None)) for cell, value in single])
