"""Arithmetic, comparison, logic and the conditional."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.legacy.kinds import Kind, Operand
from tflint_py.lang.legacy.run import DiagnosticError, Run, Term
from tflint_py.syntax.nodes import Binary, Conditional, Expr, Literal, unwrap
from tflint_py.values.causes import Reason, joined
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC, NUMBER
from tflint_py.values.value import Opaque, Unknown, Value

_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **_COMPARISONS,
    "&&": operator.and_,
    "||": operator.or_,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}


def divided(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _calculate(symbol: str, left: Any, right: Any) -> Operand:
    if isinstance(left, Opaque) or isinstance(right, Opaque):
        raise Unsure
    result: Operand
    if symbol in _OPERATIONS:
        result = _OPERATIONS[symbol](left, right)
    elif isinstance(left, float):
        result = divided(left, right)
    elif right == 0:
        raise EvalError("a number is divided by zero")
    else:
        quotient = int(Fraction(left, right))
        result = quotient if symbol == "/" else left - right * quotient
    return (result + 2**63) % 2**64 - 2**63 if type(result) is int else result


def _scalar(found: Kind) -> Kind:
    """An operand of undetermined kind must be a string, since operators reject lists and maps."""
    return Kind.STRING if found is Kind.ANY else found


def _operand_kind(node: Expr, symbol: str, left: Term, right: Term) -> Kind:
    if symbol in ("&&", "||"):
        return Kind.BOOL
    if symbol in _COMPARISONS and left.kind in (Kind.LIST, Kind.MAP):
        raise DiagnosticError(left.node, f"0.11 cannot compare {left.kind.value}")
    if symbol in ("==", "!="):
        return _scalar(left.kind)
    if Kind.FLOAT not in (left.kind, right.kind):
        return Kind.INT
    if symbol == "%":
        raise DiagnosticError(node, "% takes only whole numbers")
    return Kind.FLOAT


def binary(run: Run, node: Expr, symbol: str, left: Term, right: Term) -> Term:
    if Kind.UNKNOWN in (left.kind, right.kind):
        result = run.untyped(node, (left, right))
    else:
        wanted = _operand_kind(node, symbol, left, right)
        for term in (left, right):
            run.check(term, wanted, "the operand")
        operands = [run.cast(term, wanted, "the operand") for term in (left, right)]
        result = run.apply(node, Kind.BOOL if symbol in _COMPARISONS else wanted, operands, partial(_calculate, symbol))
    if symbol in _COMPARISONS and isinstance(node, Binary) and isinstance(result.value, Unknown):
        cause = run.scope.at(node).step(Reason.COMPARED, "it is compared, so the result is unknown too", result.value)
        return result._replace(value=Unknown(DYNAMIC, cause))
    return result


def as_value(operand: Operand) -> Value:
    if isinstance(operand, float):
        return Fraction(operand) if math.isfinite(operand) else Opaque(NUMBER)
    return operand


def always_unequal(node: Binary, left: Value, right: Value) -> str | None:
    """Why the sides of `==` or `!=` never match, if one spells a bool as "1"/"0" and the other as "true"/"false"."""
    if not isinstance(left, str) or not isinstance(right, (str, int)):
        return None
    digits, words = ("0", "1"), ("false", "true")
    texts = (left, right if isinstance(right, str) else str(right).lower())
    for given, tested, side in ((*texts, node.right), (*texts[::-1], node.left)):
        if isinstance(unwrap(side), Literal):
            if given in digits and tested in words:
                return f'0.11 stores an unquoted bool as "1" or "0", and compares that with "{tested}" as text'
            if given in words and tested in digits:
                return f'the value is "true" or "false", and 0.11 compares that with "{tested}" as text'
    return None


def _result_kind(then: Term, otherwise: Term) -> Kind:
    """The first branch's kind, unless it is a string, which converts to the other branch's kind."""
    first, second = _scalar(then.kind), _scalar(otherwise.kind)
    return second if first is Kind.UNKNOWN or (first is Kind.STRING and second is not Kind.UNKNOWN) else first


def conditional(run: Run, node: Conditional, condition: Term, then: Term, otherwise: Term) -> Term:
    found = Kind.UNKNOWN
    operands = [condition.value, then.value, otherwise.value]
    if condition.kind is not Kind.UNKNOWN:
        found = _result_kind(then, otherwise)
        typed = Kind.UNKNOWN not in (then.kind, otherwise.kind)
        if then.kind in (Kind.LIST, Kind.MAP) or (typed and otherwise.kind in (Kind.LIST, Kind.MAP)):
            raise DiagnosticError(node, "on 0.11 a conditional cannot choose a list or a map")
        if typed and not (then.kind.converts_to(found) and otherwise.kind.converts_to(found)):
            raise DiagnosticError(
                node, f"the two results have no type in common: {then.kind.value} and {otherwise.kind.value}"
            )
        operands[0] = run.cast(condition, Kind.BOOL, "the condition")
        if typed:
            operands[1:] = [run.cast(branch, found, "the result") for branch in (then, otherwise)]

    site, causes = run.scope.at(node), []
    if isinstance(operands[0], Unknown):
        causes.append(site.step(Reason.CHOSEN, "it is the condition, so the result is unknown too", operands[0]))
    for taken_when, branch in zip((True, False), operands[1:], strict=True):
        if isinstance(branch, Unknown):
            why = "0.11 evaluates both branches, so the one not taken makes the result unknown too"
            causes.append(branch.cause if operands[0] is taken_when else site.step(Reason.CHOSEN, why, branch))
    if causes:
        return run.term(node, found, Unknown(DYNAMIC, joined(causes)))
    if isinstance(operands[0], Opaque):
        return run.term(node, found, Opaque(found.type, run.inputs))
    return run.term(node, found, operands[1 if operands[0] else 2])
