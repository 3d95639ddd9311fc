"""Replaces an expression, in the native syntax or inside a JSON string."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from itertools import count

from tflint_py.fix.edits import Edit, in_order
from tflint_py.model.module import Module
from tflint_py.syntax import nodes
from tflint_py.syntax.code import CONDITIONAL, TERM, UNARY, Code, binding
from tflint_py.syntax.source import Span

_COMMENT = re.compile(r"#|//|/\*")
_NOTHING = ("0", "[]", "{}", "toset([])")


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


def _branches_swapped(choice: nodes.Conditional, is_legacy: bool) -> tuple[Edit, ...]:
    """`!x ? 0 : n` reads better as `x ? n : 0`. The text of `n` stays in place, for other edits to change."""
    then, otherwise, path = choice.then, choice.otherwise, choice.source.path
    # In 0.11 the first branch decides the type.
    can_follow = otherwise.text.isdecimal() if is_legacy else not isinstance(otherwise, nodes.Conditional)
    is_plain = choice.source.text[then.end : otherwise.start].strip(" ") == ":" and "<<" not in otherwise.text
    if not (then.text in _NOTHING and can_follow and is_plain):
        return ()
    return Edit(path, then.start, otherwise.start, ""), Edit(path, otherwise.end, otherwise.end, f" : {then.text}")


def replace_expr(module: Module, expr: nodes.Expr, code: Code) -> tuple[Edit, ...]:
    """Put other code in place of an expression, with the parentheses that it needs there.

    Parentheses that are there already go only if they would be left around a single term. A condition that would
    read `!x ? 0 : 1` becomes `x ? 1 : 0`.
    """
    parent, grandparent, *_ = [*module.ancestors(expr), None, None]
    choice = grandparent if isinstance(parent, nodes.Parens) else parent
    is_negated = code.binds == UNARY and code.text.startswith("!")
    if is_negated and isinstance(choice, nodes.Conditional) and choice.condition.contains(expr):
        swapped = _branches_swapped(choice, module.is_legacy)
        if swapped:
            operand = code.text[1:].lstrip()
            return *replace_expr(module, expr, Code(operand, UNARY if operand[0] == "!" else TERM)), *swapped
    if isinstance(parent, nodes.Parens) and "\n" not in parent.text and not loses_comment(parent, expr):
        is_key = isinstance(grandparent, nodes.ObjectExpr) and any(key is parent for key, _ in grandparent.items)
        if code.binds >= max(UNARY, _needed_binding(grandparent, parent)) and not is_key:
            return (_rewritten(parent, code.text),)
    return (_rewritten(expr, code.at_least(_needed_binding(parent, expr))),)


def text_after(span: Span, edits: Iterable[Edit]) -> str:
    """The text of a span, with those of the edits made that lie inside it."""
    pieces, done, text = [], span.start, span.source.text
    for edit in in_order(edits):
        if edit.path == span.source.path and done <= edit.start and edit.end <= span.end:
            pieces += [text[done : edit.start], edit.text]
            done = edit.end
    return "".join([*pieces, text[done : span.end]])


def key_name(loop: nodes.For) -> str:
    """The name of a loop's key, or one that it could be given."""
    taken = {loop.value_name, *(each.name for each in loop.walk() if isinstance(each, nodes.Name))}
    return loop.key_name or next(name for size in count() if (name := "key" + "_" * size) not in taken)


def name_key(loop: nodes.For) -> tuple[Edit, ...]:
    """Writes `key_name` into a loop that lacks it."""
    text = loop.source.text
    start = text.rindex(loop.value_name, loop.start, text.rindex("in", loop.start, loop.collection.start))
    return () if loop.key_name else (Edit(loop.source.path, start, start, f"{key_name(loop)}, "),)
