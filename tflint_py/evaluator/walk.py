"""One pass over a root: what it assumes, and what it has come across so far."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tflint_py.evaluator.deployment import Root
from tflint_py.evaluator.imports import Imports
from tflint_py.evaluator.instance import Conditions, ModuleInstance
from tflint_py.evaluator.undefined_references import undefined_names
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Failure, Scope
from tflint_py.memo import Memo
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Binary, Block, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_WORK
from tflint_py.values.value import Value

if TYPE_CHECKING:
    from tflint_py.evaluator.shared import Planner


class Refused(NamedTuple):
    failure: Failure
    instance: ModuleInstance
    conditions: Conditions


class Compared(NamedTuple):
    left: Value
    right: Value
    instance: ModuleInstance


class Walk:
    """By default it is the root's first plan.

    `applied` names the resources that exist already. `hides_defaults` treats the root's defaults as unseen inputs.
    `is_refresh` is the pass in which old releases read data sources, before any resource is planned.
    `alone` is a module to walk as if it were the root, with `inputs` for its variables.
    """

    def __init__(
        self,
        planner: Planner,
        root: Root,
        *,
        applied: frozenset[str] = frozenset(),
        hides_defaults: bool = False,
        is_refresh: bool = False,
        alone: Module | None = None,
        inputs: Mapping[str, Value] | None = None,
        instance_type: type[ModuleInstance] = ModuleInstance,
    ) -> None:
        self.planner = planner
        self.root = root
        self.has = root.target.has
        self.applied = applied
        # A variable file that we cannot read may replace any default.
        self.hides_defaults = hides_defaults or (alone is None and bool(root.problems))
        self.is_refresh = is_refresh
        self.inputs = (inputs or {}) if alone else None
        self.refusals: list[Refused] = []
        self.comparisons: dict[Binary, dict[object, Compared]] = {}
        self.limits: dict[Span, str] = {}
        self.instance_count = 0
        self.depth = 0
        self.work = 0
        self.is_swept = False
        self.memo = Memo()
        self.evaluate: Callable[[Expr, Scope], Value] = evaluate
        self.evaluate_count = self.evaluate
        if not self.has.hcl2:
            from tflint_py.lang import legacy

            self.evaluate, self.evaluate_count = legacy.evaluate, legacy.count_value
        self.top = instance_type(self, alone or root.module)

    def spend(self, steps: int, place: Span) -> None:
        if self.work <= MAX_WORK < self.work + steps:
            self.limits[place] = f"its root takes more than {MAX_WORK:,} steps, so evaluation ends here"
        self.work += steps

    def note(self, failure: Failure, instance: ModuleInstance, conditions: Conditions) -> None:
        self.refusals.append(Refused(failure, instance, conditions))

    def undefined_names(self, module: Module) -> dict[Block | None, list[Failure]]:
        return self.planner.once((module, self.root.target, "names"), lambda: undefined_names(self.root, module))

    def note_comparison(self, node: Binary, sort: object, left: Value, right: Value, instance: ModuleInstance) -> None:
        seen = self.comparisons.setdefault(node, {})
        if sort not in seen:
            seen[sort] = Compared(left, right, instance)

    @cached_property
    def instances(self) -> list[ModuleInstance]:
        """Every module instance, callers first."""
        found = [self.top]
        for instance in found:
            for name in instance.module.calls:
                found += instance.children(name).values()
        return found

    @cached_property
    def imports(self) -> Imports:
        return Imports(self.top.module if self.has.import_blocks else None)

    @cached_property
    def refresh(self) -> Walk:
        alone = None if self.inputs is None else self.top.module
        hides = self.hides_defaults
        return Walk(
            self.planner,
            self.root,
            applied=self.applied,
            hides_defaults=hides,
            is_refresh=True,
            alone=alone,
            inputs=self.inputs,
        )
