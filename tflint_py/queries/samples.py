"""The values of an expression that lies inside a repeated block or a loop."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.evaluator.expansion import Names, import_instances, key_text
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.lang.expressions.loops import pairs, representatives
from tflint_py.model.blocks import repetition
from tflint_py.model.references import iterator_name
from tflint_py.syntax import nodes
from tflint_py.values.value import Map, Opaque, Seq, Value, unmark

_MOST = 100


def values_inside(instance: ModuleInstance, expr: nodes.Expr) -> list[Value]:
    return [unmark(instance.evaluate_quietly(expr, names)) for _, names in bindings_around(instance, expr)]


def bindings_around(instance: ModuleInstance, expr: nodes.Expr) -> list[tuple[str, Names]]:
    """The names in each instance of the block and each turn of the loops around it, up to a limit.

    Each comes with the key of the block's instance, as an address spells it.
    """
    bindings: list[tuple[str, Names]] = [("", {})]
    around = instance.module.ancestors(expr)
    if around[1:] and isinstance(outermost := around[-2], nodes.Block):
        bindings = [*_instances(instance, outermost, expr)][:_MOST]
    for node in reversed(around[:-2]):
        if isinstance(node, (nodes.For, nodes.TemplateFor)) and not node.collection.contains(expr):
            bindings = [
                (key, {**names, node.key_name or "": position, node.value_name: item})
                for key, names in bindings
                for position, item in _turns(instance.evaluate_quietly(node.collection, names))
            ][:_MOST]
        elif isinstance(node, nodes.Block) and (over := node.expr("for_each")) and not over.contains(expr):
            bindings = [
                (key, {**names, iterator_name(node): Map({"key": position, "value": item})})
                for key, names in bindings
                for position, item in _turns(instance.evaluate_quietly(over, names))
            ][:_MOST]
    return bindings


def _instances(instance: ModuleInstance, block: nodes.Block, expr: nodes.Expr) -> Iterator[tuple[str, Names]]:
    repeats = repetition(block, instance.has)
    if not repeats or repeats.contains(expr):
        yield "", {}
    elif block.type == "import":
        yield from (("", names) for names in import_instances(instance.evaluate_quietly(repeats.expr)))
    else:
        expansion = instance.expansion(block)
        yield from (("[*]" if expansion.unseen else key_text(key), names) for key, names in expansion.instances)


def _turns(collection: Value) -> list[tuple[Value, Value]]:
    collection = unmark(collection)
    if isinstance(collection, Opaque):
        return representatives(collection)
    return pairs(collection)[:_MOST] if isinstance(collection, (Seq, Map)) else []
