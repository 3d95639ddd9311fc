"""Reading and writing expressions as text, in the native syntax and inside JSON strings."""

import json
import re

from tflint_py.api import Edit, Module, Span, nodes

CONDITIONAL, EQUALITY, SUM, PRODUCT, UNARY, TERM = 0, 3, 5, 6, 7, 8
_BINDING = {"||": 1, "&&": 2, "==": EQUALITY, "!=": EQUALITY, "<": 4, ">": 4, "<=": 4, ">=": 4, "+": SUM, "-": SUM}
_COMMENT = re.compile(r"#|//|/\*")


def is_json(span: Span) -> bool:
    return span.source.path.endswith(".json")


def binding(expr: nodes.Expr) -> int:
    """How tightly an expression holds together."""
    if isinstance(expr, nodes.Binary):
        return _BINDING.get(expr.operator, PRODUCT)
    return CONDITIONAL if isinstance(expr, nodes.Conditional) else UNARY if isinstance(expr, nodes.Unary) else TERM


def code_of(expr: nodes.Expr, at_least: int = CONDITIONAL) -> str:
    """An expression in the native syntax, in parentheses if it binds less tightly than asked.

    In a JSON file it must be a literal or lie inside a `${ }`.
    """
    text = expr.text
    if is_json(expr) and not text.startswith('"'):
        text = json.loads(f'"{text}"', strict=False)
    return f"({text})" if binding(expr) < at_least else text


def rewritten(span: Span, code: str) -> Edit:
    """Other code in place of an expression. In a JSON file that must lie inside a `${ }`."""
    before, after = span.source.text[span.start - 1 : span.start], span.source.text[span.end : span.end + 1]
    # Dropped parentheses may have been all that parted it from a keyword.
    code = " " * before.isalpha() + code + " " * after.isalpha()
    return Edit.replace(span, json.dumps(code, ensure_ascii=False)[1:-1] if is_json(span) else code)


def loses_comment(replaced: Span, *kept: Span) -> bool:
    """Whether a comment stands in a span, outside the parts that its new text repeats."""
    edges = [replaced.start, *sorted(edge for part in kept for edge in (part.start, part.end)), replaced.end]
    gaps = (replaced.source.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return any(map(_COMMENT.search, gaps))


def ancestors(module: Module, node: nodes.Node) -> list[nodes.Node]:
    """The nodes that hold a node of a module, from the nearest up to its file."""
    pending: list[list[nodes.Node]] = [[file] for file in module.files.values() if file.source is node.source]
    for path in pending:
        if path[0] is node:
            return path[1:]
        pending += ([child, *path] for child in path[0].children() if child.contains(node))
    return []


def needed_binding(parent: nodes.Node | None, child: nodes.Node) -> int:
    """How tightly something must bind to stand in a child's place without parentheses."""
    if isinstance(parent, nodes.Binary):
        return binding(parent) + (child is parent.right)
    if isinstance(parent, nodes.Unary):
        return UNARY
    if isinstance(parent, (nodes.GetAttr, nodes.Index, nodes.Splat)) and child is parent.base:
        return TERM
    return CONDITIONAL + isinstance(parent, nodes.Conditional)


def substituted(module: Module, expr: nodes.Expr, code: str, binds: int) -> Edit:
    """Other code in place of an expression, with the parentheses that it needs there.

    Those that are there go only if they would be left around a single term.
    """
    parent, grandparent, *_ = [*ancestors(module, expr), None, None]
    if isinstance(parent, nodes.Parens) and "\n" not in parent.text and not loses_comment(parent, expr):
        is_key = isinstance(grandparent, nodes.ObjectExpr) and any(key is parent for key, _ in grandparent.items)
        if binds >= max(UNARY, needed_binding(grandparent, parent)) and not is_key:
            return rewritten(parent, code)
    return rewritten(expr, f"({code})" if binds < needed_binding(parent, expr) else code)
