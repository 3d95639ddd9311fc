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
    declared, default = declared_part(variable, steps)
    is_set = literal_of(default) is not None if steps else literal_of(variable.expr("nullable")) is False
    return declared, is_set


def declared_part(variable: nodes.Block, steps: Sequence[object]) -> tuple[nodes.Expr | None, nodes.Expr | None]:
    """The type constraint of a part of a variable, and the default that `optional` gives it."""
    declared, default = variable.expr("type"), None
    for step in steps:
        if not (isinstance(declared, nodes.Call) and declared.arguments):
            return None, None
        inner, default = declared.arguments[0], None
        if declared.name == "object" and isinstance(inner, nodes.ObjectExpr):
            declared = next((value for key, value in inner.items if literal_of(key) == step), None)
        else:
            declared = inner if declared.name in ("list", "map", "set") else None
        if isinstance(declared, nodes.Call) and declared.name == "optional" and declared.arguments:
            declared, default = [*declared.arguments, None][:2]
    return declared, default


class NullFallback(NamedTuple):
    """The parts of `var.n != null ? var.n : length(x)`, or of `coalesce(var.has_x, x != null)`.

    `given` is what stands in for the fallback, such as the variable or its negation.
    """

    variable: nodes.Expr
    given: nodes.Expr
    fallback: nodes.Expr


def null_fallback(expr: nodes.Node | None) -> NullFallback | None:
    """The fixes write these patterns, and the evaluator must know them again."""
    if isinstance(expr, nodes.Call) and expr.name == "coalesce" and len(expr.arguments) == 2:
        flag, fallback = expr.arguments
        return NullFallback(flag, flag, fallback) if flag.text.startswith("var.") and _is_test(fallback) else None
    if not isinstance(expr, nodes.Conditional):
        return None
    test = nodes.unwrap(expr.condition)
    if not (isinstance(test, nodes.Binary) and test.operator in ("==", "!=") and is_null(test.right)):
        return None
    given, fallback = (expr.then, expr.otherwise) if test.operator == "!=" else (expr.otherwise, expr.then)
    name = test.left.text
    is_variable = given.text.lstrip("! ") == name or given.text.lstrip("! ").startswith(f"contains({name},")
    is_measure = _is_test(fallback) or getattr(nodes.unwrap(fallback), "name", "") == "length"
    return NullFallback(test.left, given, fallback) if name.startswith("var.") and is_variable and is_measure else None


def _is_test(expr: nodes.Expr) -> bool:
    expr = nodes.unwrap(expr)
    if isinstance(expr, (nodes.Binary, nodes.Unary)):
        return expr.operator not in ("+", "-", "*", "/", "%")
    return isinstance(expr, nodes.Call) and expr.name == "can"
