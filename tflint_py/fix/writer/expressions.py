"""Replaces an expression, in the native syntax or inside a JSON string."""

from __future__ import annotations

import json
import re

from tflint_py.fix.edits import Edit
from tflint_py.model.module import Module
from tflint_py.syntax import nodes
from tflint_py.syntax.code import CONDITIONAL, TERM, UNARY, Code, binding
from tflint_py.syntax.source import Span

_COMMENT = re.compile(r"#|//|/\*")


def _rewritten(span: Span, code: str) -> Edit:
    """Other code in place of an expression. In a JSON file that must lie inside a `${ }`."""
    before, after = span.source.text[span.start - 1 : span.start], span.source.text[span.end : span.end + 1]
    # Dropped parentheses may have been all that separated it from a keyword.
    code = " " * before.isalpha() + code + " " * after.isalpha()
    return Edit.replace(span, json.dumps(code, ensure_ascii=False)[1:-1] if span.source.is_json else code)


def loses_comment(replaced: Span, *kept: Span) -> bool:
    """Whether a comment stands in a span, outside the parts that its new text repeats."""
    edges = [replaced.start, *sorted(edge for part in kept for edge in (part.start, part.end)), replaced.end]
    gaps = (replaced.source.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return any(map(_COMMENT.search, gaps))


def _needed_binding(parent: nodes.Node | None, child: nodes.Node) -> int:
    """The precedence that is needed to stand in a child's place without parentheses."""
    if isinstance(parent, nodes.Binary):
        return binding(parent) + (child is parent.right)
    if isinstance(parent, nodes.Unary):
        return UNARY
    if isinstance(parent, (nodes.GetAttr, nodes.Index, nodes.Splat)) and child is parent.base:
        return TERM
    return CONDITIONAL + isinstance(parent, nodes.Conditional)


def replace_expr(module: Module, expr: nodes.Expr, code: Code) -> tuple[Edit, ...]:
    """Put other code in place of an expression, with the parentheses that it needs there.

    Parentheses that are there already go only if they would be left around a single term.
    """
    parent, grandparent, *_ = [*module.ancestors(expr), None, None]
    if isinstance(parent, nodes.Parens) and "\n" not in parent.text and not loses_comment(parent, expr):
        is_key = isinstance(grandparent, nodes.ObjectExpr) and any(key is parent for key, _ in grandparent.items)
        if code.binds >= max(UNARY, _needed_binding(grandparent, parent)) and not is_key:
            return (_rewritten(parent, code.text),)
    return (_rewritten(expr, code.at_least(_needed_binding(parent, expr))),)
