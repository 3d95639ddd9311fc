"""The value that an expression has for every caller and variable file in the repository, if there is one."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.evaluator.deployment import Root
from tflint_py.evaluator.walk import Walk
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.values.value import Seq, Value

Plain = bool | int | str | tuple["Plain", ...]


class Agreed(NamedTuple):
    """`is_constant` says that no caller could make it another."""

    value: Plain
    is_constant: bool


def agreed(walk: Walk, module: Module, expr: Expr) -> Agreed | None:
    planner, root = walk.planner, walk.root
    alone = Walk(planner, root, alone=module, hides_defaults=True)
    if (value := _plain(alone.top.evaluate_quietly(expr))) is not None:
        return Agreed(value, is_constant=True)
    values: set[Plain | None] = set()
    reached: set[Block | None] = set()
    for each in (walk, *(Walk(planner, variant) for variant in _variants(root, module))):
        for instance in each.instances:
            if instance.module is module:
                values.add(_plain(instance.evaluate_quietly(expr)))
                reached.update(above.call for above in instance.lineage())
    # A call that has no instance today may be switched on tomorrow.
    if len(values) != 1 or not all(call in reached for _, call in root.calls_to(module)):
        return None
    value = values.pop()
    return None if value is None else Agreed(value, is_constant=False)


def _variants(root: Root, module: Module) -> Iterator[Root]:
    """Each root that reaches a module, with each variable file that lies in or under its folder."""
    for other in root.roots_of(module):
        folder = other.spec.folder
        names = (name for name in root.loader.files.tree(folder) if name.endswith((".tfvars", ".tfvars.json")))
        paths = [os.path.normpath(os.path.join(folder, name)) for name in names if not name.startswith(".")]
        specs = [other.spec._replace(var_files=(path,)) for path in paths] or [other.spec]
        yield from (Root(spec, other.target, other.module, other.loader) for spec in specs)


def _plain(value: Value) -> Plain | None:
    if isinstance(value, Seq):
        items = [*map(_plain, value.items)]
        return None if None in items else tuple(item for item in items if item is not None)
    return value if isinstance(value, (bool, int, str)) else None
