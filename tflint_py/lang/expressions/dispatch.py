"""Sends each kind of node to the function that evaluates it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from tflint_py.lang.scope import Scope
from tflint_py.syntax.nodes import Expr
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.types import Type
from tflint_py.values.value import Null, Opaque, Unknown, Value, unmark

_Node = TypeVar("_Node", bound=Expr)
_Evaluator = Callable[[_Node, Scope], Value]
_EVALUATORS: dict[type, _Evaluator[Any]] = {}


def evaluates(*node_types: type[Expr]) -> Callable[[_Evaluator[_Node]], _Evaluator[_Node]]:
    def register(function: _Evaluator[_Node]) -> _Evaluator[_Node]:
        _EVALUATORS.update(dict.fromkeys(node_types, function))
        return function

    return register


def evaluate(node: Expr, scope: Scope) -> Value:
    return _EVALUATORS[type(node)](node, scope)


def convert_unless_unknown(value: Value, wanted: Type, node: Expr, role: str, scope: Scope) -> Value:
    """Like `convert_operand`, for places where the engine does not check the type of an Unknown."""
    unknown = unmark(value)
    if isinstance(unknown, Unknown):
        return unknown if unknown.type is wanted else Unknown(wanted, unknown.cause)
    return convert_operand(value, wanted, node, role, scope)


def convert_operand(value: Value, wanted: Type, node: Expr, role: str, scope: Scope) -> Value:
    """The value as the wanted type and without its mark, or a failure if it is null or does not convert."""
    value = unmark(value)
    if isinstance(value, Null):
        return scope.fail(node, f"{role} is null")
    if isinstance(value, Opaque):
        scope.possible_failures += 1
    try:
        return convert(value, wanted, scope.at(node))
    except EvalError as error:
        return scope.fail(node, f"{role} is wrong: {error.message}")
