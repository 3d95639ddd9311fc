"""Whether a variable's validation refuses all the values under which a block has instances."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from tflint_py.lang.expressions.conditionals import negated
from tflint_py.syntax.nodes import Binary, Conditional, Expr, Literal, ObjectExpr, TupleExpr, Unary, unwrap
from tflint_py.values.value import Opaque, Value, unmark

Evaluate = Callable[[Expr], Value]


def is_ruled_out(repeats: Expr, evaluate: Evaluate, validations: Iterable[tuple[Expr, Evaluate]]) -> bool:
    """`repeats` is a `count` or `for_each`. Tests of one opaque value are recognised by their labels."""
    expr = unwrap(repeats)
    if not isinstance(expr, Conditional) or _is_empty(expr.then) == _is_empty(expr.otherwise):
        return False
    assumed = {*_implied(expr.condition, _is_empty(expr.otherwise), evaluate)}
    return bool(assumed) and any(
        _truth(condition, assumed, scope) is False and _truth(condition, set(), scope) is None
        for condition, scope in validations
    )


def _is_empty(branch: Expr) -> bool:
    expr = unwrap(branch)
    return (isinstance(expr, Literal) and expr.value == 0) or (
        isinstance(expr, (TupleExpr, ObjectExpr)) and not expr.items
    )


def _operand(expr: Expr) -> tuple[Expr, bool] | None:
    """The bool in `!x` or `x == false`, and whether the whole has the same value."""
    if isinstance(expr, Unary) and expr.operator == "!":
        return expr.operand, False
    if (
        isinstance(expr, Binary)
        and expr.operator in ("==", "!=")
        and type(bit := getattr(expr.right, "value", None)) is bool
    ):
        return expr.left, bit is (expr.operator == "==")
    return None


def _label(expr: Expr, evaluate: Evaluate) -> str:
    """A test such as `length(var.a) > 0` has no label of its own, so its text stands in."""
    value = unmark(evaluate(expr))
    return (value.label or " ".join([*expr.text.split(), *sorted(value.inputs)])) if isinstance(value, Opaque) else ""


def _implied(written: Expr, holds: bool, evaluate: Evaluate) -> Iterator[str]:
    """The labels of the tests that are true, if an expression has this value."""
    expr = unwrap(written)
    if operand := _operand(expr):
        yield from _implied(operand[0], holds is operand[1], evaluate)
    elif isinstance(expr, Binary) and expr.operator == ("&&" if holds else "||"):
        yield from (label for side in (expr.left, expr.right) for label in _implied(side, holds, evaluate))
    elif label := _label(expr, evaluate):
        yield label if holds else negated(label)


def _truth(written: Expr, assumed: set[str], evaluate: Evaluate) -> bool | None:
    expr = unwrap(written)
    if type(value := unmark(evaluate(expr))) is bool:
        return value
    if operand := _operand(expr):
        truth = _truth(operand[0], assumed, evaluate)
        return None if truth is None else truth is operand[1]
    if isinstance(expr, Conditional):
        truth = _truth(expr.condition, assumed, evaluate)
        return None if truth is None else _truth(expr.then if truth else expr.otherwise, assumed, evaluate)
    if isinstance(expr, Binary) and expr.operator in ("&&", "||"):
        sides, decisive = {_truth(side, assumed, evaluate) for side in (expr.left, expr.right)}, expr.operator == "||"
        return decisive if decisive in sides else None if None in sides else not decisive
    label = _label(expr, evaluate)
    return True if label in assumed else False if label and negated(label) in assumed else None
