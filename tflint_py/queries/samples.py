"""The values of an expression that lies inside a repeated block or a `for`."""

from __future__ import annotations

from tflint_py.evaluator.expansion import Names
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.lang.expressions.loops import pairs, representatives
from tflint_py.syntax import nodes
from tflint_py.values.value import Map, Opaque, Seq, Value, unmark

_MOST = 100


def values_inside(instance: ModuleInstance, expr: nodes.Expr) -> list[Value]:
    """One for each instance of the block and each turn of the loops around it, up to a limit."""
    bindings: list[Names] = [{}]
    for node in reversed(instance.module.ancestors(expr)):
        if isinstance(node, nodes.Block) and (repeats := node.expr("for_each") or node.expr("count")):
            if node.type != "dynamic" and not repeats.contains(expr):
                bindings = [names for _, names in instance.expansion(node).instances[:_MOST]]
        elif isinstance(node, nodes.For) and not node.collection.contains(expr):
            bindings = [
                {**names, node.key_name or "": key, node.value_name: item}
                for names in bindings
                for key, item in _turns(unmark(instance.evaluate_quietly(node.collection, names)))
            ][:_MOST]
    return [unmark(instance.evaluate_quietly(expr, names)) for names in bindings]


def _turns(collection: Value) -> list[tuple[Value, Value]]:
    if isinstance(collection, Opaque):
        return representatives(collection)
    return pairs(collection)[:_MOST] if isinstance(collection, (Seq, Map)) else []
