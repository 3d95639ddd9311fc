"""The operands that each `==` and `!=` is seen to have: by declared type, from each caller, and by default."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.skipped import is_notable
from tflint_py.evaluator.validation import DetachedInstance, validate
from tflint_py.evaluator.walk import Assumptions, Walk
from tflint_py.lang.scope import Comparisons, Scope
from tflint_py.model.module import Module
from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import Binary, Expr, unwrap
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
        for node, operands in comparisons_alone(walk, module).found:
            add(node, module, operands)
    for node, seen in evaluation.comparisons.items():
        for left, right, module, callers, _ in seen:
            add(node, module, Operands(left, right, False, callers))
    return list(found.values())


class ComparedAlone(NamedTuple):
    """The operands in a module with no caller: by declared type, and by default."""

    found: list[tuple[Binary, Operands]]
    notable: list[Binary]
    depends_on_order: bool


def comparisons_alone(walk: Walk, module: Module) -> ComparedAlone:
    key = module, walk.has, walk.unvalidated(module), "compared"
    return walk.shared.once(key, partial(_in_module, walk, module))


def _in_module(walk: Walk, module: Module) -> ComparedAlone:
    validation = validate(walk, module)
    own = ((node, each) for node, seen in validation.comparisons.items() for each in seen.values() if not each.callers)
    found = [(node, Operands(each.left, each.right, declared=True)) for node, each in own]
    if walk.has.hcl2:
        nodes = [node for node, _ in found]
    else:
        nodes = [node for file in module.files.values() for node in file.walk() if isinstance(node, Binary)]
    by_default, compared = DetachedInstance(walk.assuming(Assumptions(alone=module))), Comparisons()

    def noting(expr: Expr, scope: Scope) -> Value:
        """Only the expression's own comparisons count, and not those in what it happens to read."""
        value = walk.evaluate(expr, scope)
        compared.update((key, each) for key, each in scope.compared.items() if key not in compared)
        return value

    for node in (wanted := dict.fromkeys(nodes)):
        sides = (as_reference(unwrap(side)) for side in (node.left, node.right))
        if node.operator in ("==", "!=") and any(side and side.root == "var" for side in sides):
            by_default.evaluate(node, how=noting)
    found += ((key[0], Operands(*each)) for key, each in compared.items() if key[0] in wanted)
    notable = [node for node, each in found if is_notable(node, each.left, each.right)]
    return ComparedAlone(found, notable, validation.depends_on_order or by_default.walk.depends_on_order)
