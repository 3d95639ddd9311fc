"""Finds the blocks and arguments around a place."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence

from tflint_py.lint.finding import Place
from tflint_py.syntax.nodes import Argument, Block, Body, File, Node
from tflint_py.syntax.source import Span


class Outline:
    def __init__(self, file: File) -> None:
        self.file = file
        self._children: dict[Node, Sequence[Node]] = {}

    def span(self, place: Place) -> Span:
        starts = self.file.source.line_starts
        ends = ((place.line, place.column), (place.end_line, place.end_column))
        start, end = (starts[min(line, len(starts)) - 1] + column - 1 for line, column in ends)
        return Span(self.file.source, start, end)

    def around(self, offset: int) -> list[Block | Argument]:
        """The blocks that hold an offset, the outermost first, and then the argument that does."""
        found: list[Block | Argument] = []
        node: Node | None = self.file
        while isinstance(node, Body) and isinstance(node := self.child_at(node, offset), (Block, Argument)):
            found.append(node)
        return found

    def child_at(self, node: Node, offset: int) -> Node | None:
        if node not in self._children:
            self._children[node] = node.children()
        children = self._children[node]
        index = bisect_right(children, offset, key=lambda child: child.start) - 1
        return children[index] if index >= 0 and offset < children[index].end else None
