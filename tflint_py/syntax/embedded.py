"""Strings in JSON and HCL1. They are decoded first, then read as text, a template or an expression by context."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from tflint_py.syntax.literals import string_literal
from tflint_py.syntax.nodes import Expr, Literal, ObjectExpr, TupleExpr
from tflint_py.syntax.source import ParseError, Source, Span


@dataclass(slots=True, eq=False, repr=False)
class RawString(Expr):
    """A decoded string that is not parsed yet. It never appears in a finished tree.

    Each anchor pairs an offset in the value with one in the source; the two advance together until the next anchor.
    """

    value: str
    anchors: list[tuple[int, int]]

    def literal(self) -> Literal:
        return string_literal(self.source, self.start, self.end, self.value)

    def parsed(self, parse: Callable[[Source], Expr]) -> Expr:
        """The value's tree, with spans in the file that holds the string."""
        inner = Source(self.source.path, "")
        inner.text = self.value
        try:
            tree = parse(inner)
        except ParseError as error:
            place = Span(self.source, self._locate(error.span.start), self._locate(error.span.end))
            message = error.message.replace("the end of the file", "the end of the string")
            raise type(error)(re.sub(r" on line \d+$", "", message), place) from None
        for node in tree.walk():
            node.source, node.start, node.end = self.source, self._locate(node.start), self._locate(node.end)
        return tree

    def template(self, parse: Callable[[Source], Expr]) -> Expr:
        if "$" not in self.value and "%" not in self.value:
            return self.literal()
        tree = self.parsed(parse)
        tree.start, tree.end = self.start, self.end
        return tree

    def _locate(self, offset: int) -> int:
        in_value, in_source = self.anchors[bisect_right(self.anchors, (offset + 1,)) - 1]
        return in_source + offset - in_value


def decode(source: Source, start: int, end: int, body: Span, changes: list[tuple[int, int, str]]) -> RawString:
    """Builds the string from `body`, replacing each (start, end, text) in `changes`, which must be sorted."""
    text, position, length = source.text, body.start, 0
    pieces: list[str] = []
    anchors = [(0, position)]
    for change_start, change_end, replacement in changes:
        pieces += text[position:change_start], replacement
        length += change_start - position + len(replacement)
        position = change_end
        anchors.append((length, position))
    pieces.append(text[position : body.end])
    return RawString(source, start, end, "".join(pieces), anchors)


Reader = Callable[[RawString], Expr]


def read_strings(expr: Expr, read: Reader) -> Expr:
    """Replaces each raw string, keys included, in a value."""
    if isinstance(expr, RawString):
        return read(expr)
    if isinstance(expr, TupleExpr):
        expr.items = [read_strings(item, read) for item in expr.items]
    elif isinstance(expr, ObjectExpr):
        for index, (key, value) in enumerate(expr.items):
            # In JSON this key marks a comment, if the object is one of a provider's blocks.
            is_comment = key_text(key) == "//"
            expr.items[index] = read_strings(key, read), read_strings(value, RawString.literal if is_comment else read)
    return expr


def key_text(key: Expr) -> str:
    return key.value if isinstance(key, RawString) else key.text
