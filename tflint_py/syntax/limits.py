"""Parser limits, so that later stages never get a very deep tree or an enormous number."""

from __future__ import annotations

from tflint_py.syntax.nodes import Node
from tflint_py.syntax.source import Source, Span, TooComplex

MAX_NESTING = 200
MAX_TREE_DEPTH = 1200
MAX_NUMBER_LENGTH = 1000
MAX_EXPONENT = 1000
MAX_FUNCTION_NAME_LENGTH = 1000
MAX_COMBINING_MARKS = 1000


def too_nested(source: Source, offset: int) -> TooComplex:
    message = f"brackets, blocks and templates are nested more than {MAX_NESTING} deep"
    return TooComplex(message, Span(source, offset, offset + 1))


def check_tree_depth(root: Node) -> None:
    """Chains of operators and traversals deepen a tree without any bracket."""
    level = [root]
    for room in range(MAX_TREE_DEPTH, 0, -1):
        # A level takes at least one character, so a short node cannot reach the limit.
        level = [child for node in level if node.end - node.start >= room - 1 for child in node.children()]
        if not level:
            return
    message = f"the expression is more than {MAX_TREE_DEPTH} operations deep"
    raise TooComplex(message, Span(root.source, level[0].start, level[0].end))
