"""Literals, tuples and objects."""

from __future__ import annotations

from fractions import Fraction

from tflint_py.lang.expressions.dispatch import convert_operand, evaluate, evaluates
from tflint_py.lang.scope import Scope
from tflint_py.syntax.nodes import Interpolation, Literal, ObjectExpr, Parens, TupleExpr
from tflint_py.values.causes import Reason
from tflint_py.values.numbers import rounded
from tflint_py.values.types import DYNAMIC, STRING, UNSEEN
from tflint_py.values.unknowns import Site, inputs_of
from tflint_py.values.value import NULL, TRACED, Map, Opaque, Sensitive, Seq, Unknown, Value, flags_of, mark


@evaluates(Literal)
def _literal(node: Literal, scope: Scope) -> Value:
    value = node.value
    return NULL if value is None else rounded(value) if type(value) is Fraction else value


@evaluates(Parens, Interpolation)
def _inner(node: Parens | Interpolation, scope: Scope) -> Value:
    return evaluate(node.expr, scope)


@evaluates(TupleExpr)
def _tuple(node: TupleExpr, scope: Scope) -> Value:
    return Seq([evaluate(item, scope) for item in node.items])


@evaluates(ObjectExpr)
def _object(node: ObjectExpr, scope: Scope) -> Value:
    items: dict[str, Value] = {}
    unkeyed: list[tuple[Value, Value]] = []
    sensitive = False
    for key_node, value_node in node.items:
        if type(key_node) is Literal and type(key_node.value) is str:
            items[key_node.value] = evaluate(value_node, scope)
            continue
        key = evaluate(key_node, scope)
        value = evaluate(value_node, scope)
        if type(key) is not str:
            sensitive |= isinstance(key, Sensitive)
            key = convert_operand(key, STRING, key_node, "the key", scope)
        if type(key) is str:
            items[key] = value
        else:
            unkeyed.append((key, value))
    result = without_keys(items, unkeyed, scope.at(node)) if unkeyed else Map(items)
    return mark(result) if sensitive and not isinstance(result, Unknown) else result


def without_keys(items: dict[str, Value], unkeyed: list[tuple[Value, Value]], site: Site) -> Value:
    """An object that has these items and others whose keys are not known."""
    keys = [key for key, _ in unkeyed]

    def unknown(*sources: Value) -> Unknown:
        return Unknown(DYNAMIC, site.step(Reason.KEY, "it is a key, so the whole map is unknown", *sources))

    if any(isinstance(key, Unknown) for key in keys):
        return unknown(*keys)
    if suspects := [key.suspect for key in keys if isinstance(key, Opaque) and key.suspect is not None]:
        return Opaque(UNSEEN, inputs_of(*keys), unknown(*suspects))
    example = next((value for _, value in unkeyed if flags_of(value) & TRACED), unkeyed[0][1])
    return Opaque(UNSEEN, inputs_of(*keys), Map(items | {"*": example}))
