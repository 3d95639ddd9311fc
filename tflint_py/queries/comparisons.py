"""The operands that each `==` and `!=` is seen to have: by declared type, from each caller, and by default."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.validation import DetachedInstance, validate
from tflint_py.evaluator.walk import Assumptions, Compared, Walk
from tflint_py.model.module import Module
from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import Binary, unwrap
from tflint_py.syntax.source import Span
from tflint_py.values.value import Value


class Operands(NamedTuple):
    """The two sides of a comparison, as they were once evaluated."""

    left: Value
    right: Value
    declared: bool = False
    """Whether they follow from declared types, and so hold for every caller."""
    callers: tuple[tuple[Span, str], ...] = ()
    """The calls that gave these values, from the root down."""


class Comparison(NamedTuple):
    """An `==` or `!=`, with each kind of operands that it is seen to have."""

    node: Binary
    module: Module
    seen: list[Operands]


def always_unequal(node: Binary, left: Value, right: Value) -> str | None:
    """Why Terraform 0.11 never finds the two sides equal, if it does not."""
    from tflint_py.lang import legacy

    return legacy.always_unequal(node, left, right)


def comparisons(evaluation: Evaluation) -> list[Comparison]:
    walk = evaluation.root.walk
    found: dict[Binary, Comparison] = {}

    def add(node: Binary, module: Module, operands: Operands) -> None:
        found.setdefault(node, Comparison(node, module, [])).seen.append(operands)

    for module in walk.deployment.tree.modules:
        for node, operands in walk.shared.once((module, walk.has, "compared"), partial(_in_module, walk, module)):
            add(node, module, operands)
    for node, seen in evaluation.comparisons.items():
        for left, right, module, callers in seen:
            add(node, module, Operands(left, right, False, callers))
    return list(found.values())


def _in_module(walk: Walk, module: Module) -> list[tuple[Binary, Operands]]:
    declared = [*_own_comparisons(validate(walk, module))]
    by_default = DetachedInstance(walk.assuming(Assumptions(alone=module)))
    if walk.has.hcl2:
        nodes = [node for node, _ in declared]
    else:
        nodes = [node for file in module.files.values() for node in file.walk() if isinstance(node, Binary)]
    for node in dict.fromkeys(nodes):
        sides = (as_reference(unwrap(side)) for side in (node.left, node.right))
        if node.operator in ("==", "!=") and any(side and side.root == "var" for side in sides):
            by_default.evaluate(node)
    wanted = set(nodes)
    return [
        *((node, Operands(each.left, each.right, declared=True)) for node, each in declared),
        *(
            (node, Operands(each.left, each.right))
            for node, each in _own_comparisons(by_default.walk)
            if node in wanted
        ),
    ]


def _own_comparisons(walk: Walk) -> Iterator[tuple[Binary, Compared]]:
    for node, seen in walk.comparisons.items():
        yield from ((node, each) for each in seen.values() if not each.callers)
