"""The operands that each `==` and `!=` is seen to have: by declared type, from each caller, and by default."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tflint_py.evaluator.complete import swept
from tflint_py.evaluator.validation import Rootless, validate
from tflint_py.evaluator.walk import Compared, Walk
from tflint_py.model.module import Module
from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import Binary, unwrap
from tflint_py.syntax.source import Span
from tflint_py.values.value import Value


class Operands(NamedTuple):
    """`declared` operands hold for every caller. `callers` are the calls that gave any others, from the root down."""

    left: Value
    right: Value
    declared: bool = False
    callers: tuple[tuple[Span, str], ...] = ()


class Comparison(NamedTuple):
    node: Binary
    module: Module
    seen: list[Operands]


def always_unequal(node: Binary, left: Value, right: Value) -> str | None:
    """Why Terraform 0.11 never finds the two sides equal, if it does not."""
    from tflint_py.lang import legacy

    return legacy.always_unequal(node, left, right)


def comparisons(walk: Walk) -> list[Comparison]:
    found: dict[Binary, Comparison] = {}

    def add(node: Binary, module: Module, operands: Operands) -> None:
        found.setdefault(node, Comparison(node, module, [])).seen.append(operands)

    for module in walk.root.modules:
        for node, operands in walk.planner.once((module, walk.has, "compared"), partial(_in_module, walk, module)):
            add(node, module, operands)
    for node, seen in swept(walk).comparisons.items():
        for left, right, instance in seen.values():
            add(node, instance.module, Operands(left, right, False, instance.callers()))
    return list(found.values())


def _in_module(walk: Walk, module: Module) -> list[tuple[Binary, Operands]]:
    declared = [*_made_in(validate(walk.planner, walk.root, module), module)]
    by_default = Walk(walk.planner, walk.root, alone=module, instance_type=Rootless)
    if walk.has.hcl2:
        nodes = [node for node, _ in declared]
    else:
        nodes = [node for file in module.files.values() for node in file.walk() if isinstance(node, Binary)]
    for node in dict.fromkeys(nodes):
        sides = (as_reference(unwrap(side)) for side in (node.left, node.right))
        if node.operator in ("==", "!=") and any(side and side.root == "var" for side in sides):
            by_default.top.evaluate(node)
    wanted = set(nodes)
    return [
        *((node, Operands(each.left, each.right, declared=True)) for node, each in declared),
        *((node, Operands(each.left, each.right)) for node, each in _made_in(by_default, module) if node in wanted),
    ]


def _made_in(walk: Walk, module: Module) -> Iterator[tuple[Binary, Compared]]:
    for node, seen in walk.comparisons.items():
        yield from ((node, each) for each in seen.values() if each.instance is walk.top)
