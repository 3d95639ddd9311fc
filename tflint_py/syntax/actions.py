"""Parser actions that several grammars share. Each takes the source and the values of its rule's symbols."""

from __future__ import annotations

import re
from typing import Any, TypeVar

from tflint_py.syntax.nodes import (
    Argument,
    Binary,
    Body,
    Call,
    Conditional,
    Expr,
    Interpolation,
    Literal,
    Name,
    ObjectExpr,
    Parens,
    Template,
    TupleExpr,
    Unary,
)
from tflint_py.syntax.source import RepeatedArgument, Source, Span

T = TypeVar("T")
Items = list[tuple[Expr, Expr]]

_OPERATOR = re.compile(r"[<>=!]=|&&|\|\||.")
_LEVELS = ("||", "&&", "== !=", "< <= > >=", "+ -", "* / %")
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators.split()}


def first(source: Source, value: T, *_: object) -> T:
    return value


def second(source: Source, _: object, value: T) -> T:
    return value


def new_list(source: Source, *values: T) -> list[T]:
    return [*values]


def append(source: Source, values: list[T], value: T) -> list[T]:
    values.append(value)
    return values


def append_separated(source: Source, values: list[T], _: int, value: T) -> list[T]:
    values.append(value)
    return values


def extend_chain(source: Source, chain: list[Any], operator: int, operand: Expr) -> list[Any]:
    chain += operator, operand
    return chain


def operation(source: Source, chain: list[Any]) -> Expr:
    """Operands alternate with the offsets of operators, all of which bind to the left."""
    operands: list[Expr] = [chain[0]]
    operators: list[str] = []

    def combine(level: int) -> None:
        while operators and _PRECEDENCE[operators[-1]] >= level:
            right, left = operands.pop(), operands.pop()
            operands.append(Binary(source, left.start, right.end, operators.pop(), left, right))

    for index in range(1, len(chain), 2):
        operator = _OPERATOR.findall(source.text, chain[index], chain[index] + 2)[0]
        combine(_PRECEDENCE[operator])
        operators.append(operator)
        operands.append(chain[index + 1])
    combine(0)
    return operands[0]


def unary(source: Source, start: int, operand: Expr) -> Expr:
    return Unary(source, start, operand.end, source.text[start], operand)


def conditional(source: Source, condition: Expr, _: int, then: Expr, _colon: int, otherwise: Expr) -> Expr:
    return Conditional(source, condition.start, otherwise.end, condition, then, otherwise)


def parens(source: Source, start: int, expr: Expr, closer: int) -> Expr:
    return Parens(source, start, closer + 1, expr)


def empty_call(source: Source, function: Span, _: int, closer: int) -> Expr:
    return call(source, function, _, [], closer)


def call(source: Source, function: Span, _: int, arguments: list[Expr], *closers: int) -> Call:
    return Call(
        source, function.start, closers[-1] + 1, getattr(function, "name", None) or function.text, arguments, False
    )


def empty_tuple(source: Source, start: int, closer: int) -> Expr:
    return TupleExpr(source, start, closer + 1, [])


def tuple_expr(source: Source, start: int, items: list[Expr], *closers: int) -> Expr:
    return TupleExpr(source, start, closers[-1] + 1, items)


def empty_object(source: Source, start: int, closer: int) -> Expr:
    return ObjectExpr(source, start, closer + 1, [])


def object_expr(source: Source, start: int, items: Items, *closers: int) -> Expr:
    return ObjectExpr(source, start, closers[-1] + 1, items)


def first_part(source: Source, text: Literal) -> list[Expr]:
    return [text] if text.end > text.start else []


def add_interpolation(source: Source, parts: list[Expr], start: int, expr: Expr, closer: int) -> list[Expr]:
    parts.append(Interpolation(source, start, closer + 1, expr))
    return parts


def template(source: Source, start: int, parts: list[Expr], end: int) -> Expr:
    return Template(source, start, end, parts)


def set_argument(body: Body, argument: Argument) -> None:
    earlier = body.arguments.setdefault(argument.name, argument)
    if earlier is not argument:
        message = f"the argument `{argument.name}` is already set on line {earlier.line}: expected it only once"
        raise RepeatedArgument(message, Span(argument.source, argument.start, argument.end))


def pair(source: Source, key: Expr, _: int, value: Expr) -> tuple[Expr, Expr]:
    return key, value


def object_key(key: Expr) -> Expr:
    """A bare word is a string here, even `true` or `null`."""
    if type(key) is Name:
        return Literal(key.source, key.start, key.end, key.name)
    if type(key) is Literal and (key.value is None or type(key.value) is bool):
        key.value = key.text
    return key
