"""The value that an expression has for every caller and variable file in the repository, if there is one."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.walk import Assumptions, Walk
from tflint_py.model.module import Module
from tflint_py.model.target import Target
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.values.value import Seq, Value

Plain = bool | int | str | tuple["Plain", ...]


class Agreed(NamedTuple):
    """The one value that an expression has for every caller in the repository."""

    value: Plain
    is_constant: bool
    """Whether no caller could make it another."""


def common_value(root: ModuleInstance, repository: Repository, module: Module, expr: Expr) -> Agreed | None:
    walk = root.walk
    alone = PlanInstance(walk.assuming(Assumptions(alone=module, hides_defaults=True)))
    if (value := _plain(alone.evaluate_quietly(expr))) is not None:
        return Agreed(value, is_constant=True)
    target = walk.deployment.target

    def search() -> tuple[set[Plain | None], set[Block | None]]:
        roots = (PlanInstance(Walk(walk.shared, each)) for each in _deployments(repository, module, target))
        values, reached = _seen_from(roots, module, expr)
        return values, {call.block for call in repository.calls_to(module, target) if call.block not in reached}

    elsewhere, unreached = repository.files.once_for_many((common_value, module, expr, target), search)
    values, reached = _seen_from([root], module, expr)
    values |= elsewhere
    # A call that has no instance today may be switched on tomorrow.
    if len(values) != 1 or not unreached <= reached:
        return None
    value = values.pop()
    return None if value is None else Agreed(value, is_constant=False)


def _seen_from(
    roots: Iterable[ModuleInstance], module: Module, expr: Expr
) -> tuple[set[Plain | None], set[Block | None]]:
    """An expression's values, and the calls that lead to them."""
    values: set[Plain | None] = set()
    reached: set[Block | None] = set()
    for instance in (each for root in roots for each in root.subtree if each.module.folder == module.folder):
        values.add(_plain(instance.evaluate_quietly(expr)))
        reached.update(above.call for above in instance.lineage())
    return values, reached


def _deployments(repository: Repository, module: Module, target: Target) -> Iterator[Deployment]:
    """Each root that reaches a module, with its environments and each variable file in or under its folder."""
    for folder in repository.roots_for([module.folder]):
        if folder in repository.units:
            yield from filter(None, [repository.deployment(RootSpec(folder, target, is_unit=True))])
            continue
        names = (name for name in repository.files.tree(folder) if name.endswith((".tfvars", ".tfvars.json")))
        paths = [os.path.normpath(os.path.join(folder, name)) for name in names if not name.startswith(".")]
        guessed = repository.environments().get(folder, [])
        specs = [spec._replace(target=target) for spec in guessed]
        specs += [RootSpec(folder, target, (path,)) for path in paths] or [RootSpec(folder, target)]
        yield from filter(None, map(repository.deployment, specs))


def _plain(value: Value) -> Plain | None:
    if isinstance(value, Seq):
        items = [*map(_plain, value.items)]
        return None if None in items else tuple(item for item in items if item is not None)
    return value if isinstance(value, (bool, int, str)) else None
