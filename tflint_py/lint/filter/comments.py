"""Reads the comments that suppress findings: ours and TFLint's."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.lint.filter.outline import Outline
from tflint_py.lint.finding import Place
from tflint_py.syntax.nodes import Node, ObjectExpr
from tflint_py.syntax.source import Source, Span

_MARK = "tflint-"
_OURS = re.compile(r"tflint-py:[ \t]*ignore(-file)?[ \t]*\[([ \t]*[^\s,\]][^\]\n]*)\]")
_MALFORMED = re.compile(r"tflint-py:[ \t]*(?:ign|disable|skip|noqa)[\w-]*|tflint-py[:\s-]+[\w-]+(?=\[)")
_TFLINTS = re.compile(r"tflint-ignore(-file)?:[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*)")
_NAME = re.compile(r"[^\s,]+")
_JSON_COMMENT = re.compile(r'"//"\s*:\s*"(?:[^"\\\n]|\\.)*"')
_COMMENT_LINE = re.compile(r"^[ \t]*(?:#|//).*", re.MULTILINE)
_SPACE = re.compile(r"\s*")


class Directive(NamedTuple):
    """One name in a comment, and the lines that it covers. The name is empty if the comment cannot be read."""

    name: str
    place: Place
    lines: range
    is_tflints: bool = False

    @property
    def rule(self) -> str:
        return self.name.removeprefix("terraform_").replace("_", "-") if self.is_tflints else self.name

    def covers(self, place: Place) -> bool:
        last = place.line if self.is_tflints else place.end_line
        return place.line < self.lines.stop and last >= self.lines.start


def directives(source: Source, outline: Outline | None) -> list[Directive]:
    """`outline` is None for a file that does not parse."""
    if _MARK not in source.text:
        return []
    is_json = source.is_json
    if outline and not is_json:
        comments = outline.file.comments
    else:
        comments = [
            Span(source, *m.span()) for m in (_JSON_COMMENT if is_json else _COMMENT_LINE).finditer(source.text)
        ]
    return [each for comment in comments if _MARK in comment.text for each in _read(comment, outline)]


def _read(comment: Span, outline: Outline | None) -> Iterator[Directive]:
    source = comment.source
    bounds = source.text, comment.start, comment.end
    matches = [*_OURS.finditer(*bounds), *_TFLINTS.finditer(*bounds)]
    for match in matches:
        is_tflints = match.re is _TFLINTS
        if match[1]:
            lines = range(1, len(source.line_starts) + 1)
        else:
            lines = range(comment.line, comment.line + 2) if is_tflints else _covered(comment, outline)
        for name in _NAME.finditer(source.text, *match.span(2)):
            yield Directive(name[0], Place.of(Span(source, *name.span())), lines, is_tflints)
    if not matches and (malformed := _MALFORMED.search(*bounds)):
        yield Directive("", Place.of(Span(source, *malformed.span())), range(0))


def _covered(comment: Span, outline: Outline | None) -> range:
    """The comment's own line and, if that holds no code, what follows. In JSON, the block that holds the comment."""
    source = comment.source
    if not outline:
        return range(comment.line, comment.line + 2)
    if source.is_json:
        return _lines([outline.file, *outline.around(comment.start)][-1])
    if source.text[source.line_starts[comment.line - 1] : comment.start].strip():
        return range(comment.line, comment.line + 1)
    return range(comment.line, _lines(_starting_at(_next_code(comment, outline.file.comments), outline)).stop)


def _next_code(comment: Span, comments: list[Span]) -> int:
    offset = comment.start
    for index in range(bisect_left(comments, offset, key=lambda each: each.start), len(comments)):
        if comments[index].start != offset:
            break
        space = _SPACE.match(comment.source.text, comments[index].end)
        offset = space.end() if space else comments[index].end
    return offset


def _starting_at(offset: int, outline: Outline) -> Span:
    """The largest block, argument, element or item of an object that starts here."""
    node: Node = outline.file
    while child := outline.child_at(node, offset):
        if child.start == offset:
            items = node.items if isinstance(node, ObjectExpr) else []
            return Span(node.source, offset, next((value for key, value in items if key is child), child).end)
        node = child
    return Span(node.source, offset, offset)


def _lines(span: Span) -> range:
    return range(span.line, span.source.position(max(span.start, span.end - 1))[0] + 1)
