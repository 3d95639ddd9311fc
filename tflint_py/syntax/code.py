"""Reading and writing expressions as text, in the native syntax and inside JSON strings."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from tflint_py.api import Edit, Module, Span, Target, constant, nodes

CONDITIONAL, OR, AND, EQUALITY, ORDER, SUM, PRODUCT, UNARY, TERM = range(9)
_BINDING = {"||": OR, "&&": AND, "==": EQUALITY, "!=": EQUALITY, "+": SUM, "-": SUM}
_BINDING |= dict.fromkeys(("<", ">", "<=", ">="), ORDER)
_COMMENT = re.compile(r"#|//|/\*")
_STRING = re.compile(r'"(?:[^"\\$%]|\\.|[$%](?!\{))*"')
_FIRST_TYPED = Target.parse("terraform@0.12")


class Code(NamedTuple):
    """An expression in the native syntax, and how tightly it holds together."""

    text: str
    binds: int = TERM

    @classmethod
    def of(cls, expr: nodes.Expr) -> Code:
        """In a JSON file the expression must be a literal or lie inside a `${ }`."""
        text = expr.text
        if is_json(expr) and not text.startswith('"'):
            text = json.loads(f'"{text}"', strict=False)
        return cls(text, binding(expr))

    def at_least(self, binds: int) -> str:
        return f"({self.text})" if self.binds < binds else self.text

    def negated(self) -> Code:
        return {TRUE: FALSE, FALSE: TRUE}.get(self) or Code(f"!{self.at_least(UNARY)}", UNARY)


TRUE, FALSE, ZERO, ONE = map(Code, ("true", "false", "0", "1"))


def joined(operator: str, *operands: Code) -> Code:
    binds = _BINDING.get(operator, PRODUCT)
    texts = (each.at_least(binds + (position > 0)) for position, each in enumerate(operands))
    return Code(f" {operator} ".join(texts), binds) if operands[1:] else operands[0]


def chosen(condition: Code, then: Code, otherwise: Code) -> Code:
    if condition in (TRUE, FALSE) or then == otherwise:
        return otherwise if condition == FALSE else then
    if then in (TRUE, FALSE) and otherwise in (TRUE, FALSE):
        return condition if then == TRUE else condition.negated()
    return Code(f"{condition.at_least(OR)} ? {then.at_least(OR)} : {otherwise.at_least(OR)}", CONDITIONAL)


def folded(code: Code, is_legacy: bool) -> Code:
    """The number or bool that code always gives, or else the code."""
    bare = _STRING.sub("", code.text)
    # 0.11 converts what it compares, and rounds what it divides.
    differs = is_legacy and ("/" in bare or (re.search("[=!]=", bare) and re.search(r"\d|true|false", bare)))
    value = None if differs or re.search(r"\0|[\w\]]\.[^\W\d]", bare) else constant(code.text, _FIRST_TYPED.has)
    return Code(json.dumps(value)) if isinstance(value, int) and value >= 0 else code


def quoted(text: str, is_legacy: bool = False) -> str:
    escaped = re.sub(
        r"\\(.)", lambda m: {"b": "\\u0008", "f": "\\u000c"}.get(m[1], m[0]), json.dumps(text, ensure_ascii=False)
    )
    return escaped.replace("${", "$${") if is_legacy else escaped.replace("${", "$${").replace("%{", "%%{")


def literal_of(expr: nodes.Expr | None) -> object:
    inner = expr and nodes.unwrap(expr)
    return inner.value if isinstance(inner, nodes.Literal) else None


def is_null(expr: nodes.Expr | None) -> bool:
    return isinstance(expr, nodes.Literal) and expr.value is None


def type_name(declared: nodes.Expr | None) -> str:
    """Such as "list" for `list(string)`, and for the `"list"` of 0.11."""
    return declared.name if isinstance(declared, (nodes.Call, nodes.Name)) else str(literal_of(declared) or "")


def declared_type(variable: nodes.Block, steps: Sequence[object]) -> tuple[nodes.Expr | None, bool]:
    """The type of a part of a variable, and whether the declaration keeps a null out of it."""
    declared, is_set = variable.expr("type"), literal_of(variable.expr("nullable")) is False
    for step in steps:
        if not (isinstance(declared, nodes.Call) and declared.arguments):
            return None, False
        inner, is_set = declared.arguments[0], False
        if declared.name == "object" and isinstance(inner, nodes.ObjectExpr):
            declared = next((value for key, value in inner.items if literal_of(key) == step), None)
        else:
            declared = inner if declared.name in ("list", "map", "set") else None
        if isinstance(declared, nodes.Call) and declared.name == "optional" and declared.arguments:
            declared, *default = declared.arguments
            is_set = any(literal_of(each) is not None for each in default)
    return declared, is_set


def is_json(span: Span) -> bool:
    return span.source.path.endswith(".json")


def binding(expr: nodes.Expr) -> int:
    """How tightly an expression holds together."""
    if isinstance(expr, nodes.Binary):
        return _BINDING.get(expr.operator, PRODUCT)
    return CONDITIONAL if isinstance(expr, nodes.Conditional) else UNARY if isinstance(expr, nodes.Unary) else TERM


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


def substituted(module: Module, expr: nodes.Expr, code: Code) -> Edit:
    """Other code in place of an expression, with the parentheses that it needs there.

    Those that are there go only if they would be left around a single term.
    """
    parent, grandparent, *_ = [*ancestors(module, expr), None, None]
    if isinstance(parent, nodes.Parens) and "\n" not in parent.text and not loses_comment(parent, expr):
        is_key = isinstance(grandparent, nodes.ObjectExpr) and any(key is parent for key, _ in grandparent.items)
        if code.binds >= max(UNARY, needed_binding(grandparent, parent)) and not is_key:
            return rewritten(parent, code.text)
    return rewritten(expr, code.at_least(needed_binding(parent, expr)))
