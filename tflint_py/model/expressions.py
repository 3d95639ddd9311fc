"""What an expression says as it is written, without evaluating it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tflint_py.syntax import nodes


def literal_of(expr: nodes.Expr | None) -> object:
    """The value of a literal, inside any parentheses. None for `null`, and for any other expression."""
    inner = expr and nodes.unwrap(expr)
    return inner.value if isinstance(inner, nodes.Literal) else None


def is_null(expr: nodes.Expr | None) -> bool:
    return isinstance(expr, nodes.Literal) and expr.value is None


def type_name(declared: nodes.Expr | None) -> str:
    """The outermost word of a type constraint: "list" for `list(string)`, and for the `"list"` of 0.11."""
    return declared.name if isinstance(declared, (nodes.Call, nodes.Name)) else str(literal_of(declared) or "")


def declared_type(variable: nodes.Block, steps: Sequence[object]) -> tuple[nodes.Expr | None, bool]:
    """The type constraint of a part of a variable, by its attributes and keys, and whether that is never null."""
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


class NullFallback(NamedTuple):
    """The parts of `var.n != null ? var.n : length(x)`. The variable may be negated where it is `given`."""

    variable: nodes.Expr
    given: nodes.Expr
    fallback: nodes.Expr


def null_fallback(choice: nodes.Conditional) -> NullFallback | None:
    """The count fix writes this pattern, and the evaluator must know it again."""
    test = nodes.unwrap(choice.condition)
    if not (isinstance(test, nodes.Binary) and test.operator in ("==", "!=") and is_null(test.right)):
        return None
    given, fallback = (choice.then, choice.otherwise) if test.operator == "!=" else (choice.otherwise, choice.then)
    is_variable = test.left.text.startswith("var.") and given.text.lstrip("! ") == test.left.text
    return NullFallback(test.left, given, fallback) if is_variable else None
