"""Arithmetic, comparison and logic."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from math import inf

from tflint_py.lang.expressions.conditionals import assuming, negated
from tflint_py.lang.expressions.dispatch import evaluate, evaluates
from tflint_py.lang.scope import Scope
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.syntax.nodes import Binary, Expr, Literal, Unary
from tflint_py.values.causes import NO_CAUSE, Reason
from tflint_py.values.convert import convert
from tflint_py.values.equality import equals
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import Number, rounded
from tflint_py.values.types import BOOL, NUMBER, Type
from tflint_py.values.unknowns import Site, cause_of, inputs_of, speculate
from tflint_py.values.value import SENSITIVE, Null, Opaque, Unknown, Value, flags_of, mark, type_of, unmark, unmark_deep

_ORDERINGS: dict[str, Callable[[Number | float, Number | float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "%": lambda left, right: left - right * int(Fraction(left, right)),
}


def _operand(value: Value, wanted: Type, node: Expr, scope: Scope) -> Value | None:
    """The operand as the operator's type; None after a failure."""
    if isinstance(value, Opaque):
        scope.possible_failures += 1
    try:
        return convert(unmark(value), wanted, scope.at(node))
    except EvalError as error:
        if wanted is NUMBER and type_of(value) is BOOL:
            scope.fail(node, "a bool is used as a number", DiagnosticKind.BOOL_ARITHMETIC)
        else:
            scope.fail(node, f"the operand is wrong: {error.message}")
        return None


def logical_not(value: Value) -> Value:
    if isinstance(value, Opaque):
        return Opaque(BOOL, value.inputs, value.suspect, negated(value.label))
    return value if isinstance(value, Unknown) else not value


@evaluates(Unary)
def _unary(node: Unary, scope: Scope) -> Value:
    given = evaluate(node.operand, scope)
    wanted = BOOL if node.operator == "!" else NUMBER
    value = _operand(given, wanted, node.operand, scope)
    if isinstance(value, Null):
        scope.fail(node, f"the operand of {node.operator} is null")
    if value is None or isinstance(value, Null):
        return Unknown(wanted, NO_CAUSE)
    if isinstance(value, Unknown):
        return Unknown(wanted, value.cause, scope.has.refinements)
    result = logical_not(value) if wanted is BOOL else _calculate("-", 0, value, scope.at(node))
    return mark(result, bool(flags_of(given) & SENSITIVE))


@evaluates(Binary)
def _binary(node: Binary, scope: Scope) -> Value:
    start = len(scope.diagnostics)
    left = evaluate(node.left, scope)
    middle = len(scope.diagnostics)
    right = evaluate(node.right, scope)
    sensitive = (flags_of(left) | flags_of(right)) & SENSITIVE
    if node.operator in ("&&", "||"):
        result = _logic(node, left, right, start, middle, scope)
    elif node.operator in ("==", "!="):
        if len(scope.diagnostics) > start:
            result = Unknown(BOOL, NO_CAUSE)
        elif sensitive:
            result = _equality(node, unmark_deep(left), unmark_deep(right), scope)
        else:
            result = _equality(node, left, right, scope)
    else:
        result = _numeric(node, left, right, start, scope)
    return mark(result) if sensitive else result


def _equality(node: Binary, left: Value, right: Value, scope: Scope) -> Value:
    if not (type(left) is Unknown and left.cause is NO_CAUSE) and not (
        type(right) is Unknown and right.cause is NO_CAUSE
    ):
        scope.note_comparison(node, left, right)
    result = equals(left, right, scope.at(node))
    if isinstance(result, Opaque) and isinstance(left, Opaque) and left.label and isinstance(node.right, Literal):
        result = Opaque(BOOL, result.inputs, result.suspect, f"{left.label} == {node.right.text}")
    return result if node.operator == "==" else logical_not(result)


def _numeric(node: Binary, left: Value, right: Value, start: int, scope: Scope) -> Value:
    result_type = BOOL if node.operator in _ORDERINGS else NUMBER
    first = left if type(left) is int else _operand(left, NUMBER, node.left, scope)
    second = right if type(right) is int else _operand(right, NUMBER, node.right, scope)
    if first is None or second is None or len(scope.diagnostics) > start:
        return Unknown(result_type, NO_CAUSE)
    try:
        return _calculate(node.operator, first, second, scope.at(node))
    except EvalError as error:
        scope.fail(node, error.message)
        return Unknown(result_type, NO_CAUSE)


def _calculate(symbol: str, left: Value, right: Value, site: Site) -> Value:
    ordering = _ORDERINGS.get(symbol)
    if isinstance(left, (int, Fraction)) and isinstance(right, (int, Fraction)):
        if ordering:
            return ordering(left, right)
        if right == 0 and symbol == "/" and left == 0:
            raise EvalError("zero is divided by zero")
        if right == 0 and symbol in "/%":
            # The engine returns infinity here, which we do not model.
            return Opaque(NUMBER) if symbol == "/" else left
        return rounded(_ARITHMETIC[symbol](left, right))
    if isinstance(left, Null) or isinstance(right, Null):
        raise EvalError(f"an operand of {symbol} is null")
    result_type = BOOL if ordering else NUMBER
    unknowns = [side for side in (left, right) if isinstance(side, Unknown)]
    if not unknowns:
        return speculate(result_type, (left, right), lambda pair: _calculate(symbol, pair[0], pair[1], site))
    result = Unknown(result_type, cause_of(left, right), site.has.refinements)
    if not ordering:
        return result
    bounded = any(side.low is not None or side.high is not None for side in unknowns)
    if any(side.vague for side in unknowns) or (bounded and Opaque in (type(left), type(right))):
        return Opaque(BOOL, inputs_of(left, right), result)
    decided = _ordered_by_bounds(symbol, left, right)
    return decided if decided is not None else result.because(site.step(Reason.COMPARED, _COMPARED, left, right))


_COMPARED = "it is compared, so the result is unknown too"


def _bounds(value: Value) -> tuple[Number | float, Number | float]:
    if isinstance(value, Unknown):
        return -inf if value.low is None else value.low, inf if value.high is None else value.high
    return (value, value) if isinstance(value, (int, Fraction)) else (-inf, inf)


def _ordered_by_bounds(symbol: str, left: Value, right: Value) -> bool | None:
    """The engine decides only when the two ranges do not touch."""
    (left_low, left_high), (right_low, right_high) = _bounds(left), _bounds(right)
    if left_high < right_low:
        return symbol[0] == "<"
    return symbol[0] == ">" if left_low > right_high else None


def _logic(node: Binary, left: Value, right: Value, start: int, middle: int, scope: Scope) -> Value:
    decisive = node.operator == "||"
    end = len(scope.diagnostics)
    first = left if type(left) is bool else _operand(left, BOOL, node.left, scope)
    second = right if type(right) is bool else _operand(right, BOOL, node.right, scope)
    if first is None or second is None:
        return Unknown(BOOL, NO_CAUSE)
    if scope.has.short_circuit:
        # In releases that short-circuit, a null counts as false wherever that decides the result.
        if first is decisive or (not decisive and isinstance(first, Null)):
            del scope.diagnostics[middle:]
            return decisive
        if second is decisive or (not decisive and isinstance(second, Null)):
            del scope.diagnostics[start:middle]
            return decisive
        if isinstance(first, (Unknown, Opaque)) and middle == start:
            del scope.diagnostics[middle:]
        elif isinstance(second, Opaque) and end == middle:
            del scope.diagnostics[start:]
    if len(scope.diagnostics) > start:
        return Unknown(BOOL, NO_CAUSE)
    if type(first) is bool and type(second) is bool:
        return first or second if decisive else first and second
    undecided = isinstance(first, (Unknown, Opaque)) or isinstance(second, (Unknown, Opaque))
    if (isinstance(first, Null) or isinstance(second, Null)) and not (scope.has.short_circuit and undecided):
        scope.fail(node, f"an operand of {node.operator} is null")
        return Unknown(BOOL, NO_CAUSE)
    return _undecided_logic(first, second, decisive, scope.at(node))


def _undecided_logic(first: Value, second: Value, decisive: bool, site: Site) -> Value:
    opaques = [side for side in (first, second) if isinstance(side, Opaque)]
    if isinstance(first, Unknown) or isinstance(second, Unknown):
        unknown = Unknown(BOOL, cause_of(first, second), site.has.refinements)
        if not (opaques and site.has.short_circuit):
            return unknown
        return Opaque(BOOL, opaques[0].inputs, assuming(unknown, opaques[0], not decisive, site))
    suspect = next((side.suspect for side in opaques if side.suspect is not None), None)
    if suspect is None and (first is decisive or second is decisive):
        return decisive
    if len(opaques) == 1:
        return opaques[0] if suspect is None else Opaque(BOOL, opaques[0].inputs, suspect)
    if suspect is not None and site.has.short_circuit:
        suspect = assuming(suspect, opaques[opaques[0].suspect is not None], not decisive, site)
    return Opaque(BOOL, inputs_of(first, second), suspect)
