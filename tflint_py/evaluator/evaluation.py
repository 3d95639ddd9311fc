"""A deployment, evaluated. Reading it changes nothing that another reader sees."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.evaluator.complete import Lines, evaluate_all, evaluate_around
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.diagnostics import gather_diagnostics, of_evaluation
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import FIRST_PLAN, Assumptions, Compared, Given, Walk
from tflint_py.memo import Memo
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.syntax.nodes import Binary
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_WORK


class _Snapshot(NamedTuple):
    """What the walk had recorded when the engine's own work was done. Queries add to the walk, and not to this."""

    root: ModuleInstance
    diagnostics: list[Diagnostic]
    given: list[Given]
    comparisons: dict[Binary, list[Compared]]
    is_cut_short: bool
    memo: Memo


class Evaluation:
    """The first question evaluates the whole deployment. With no question, nothing is evaluated.

    With a `focus` it is only a quick way to confirm the faults at some lines, and may lack any other.
    """

    def __init__(
        self, shared: SharedCache, deployment: Deployment, assumes: Assumptions = FIRST_PLAN, focus: Lines = frozenset()
    ) -> None:
        self.focus = focus
        self.shared = shared
        self.deployment = deployment
        self.limits: dict[Span, str] = {}
        """Where the evaluation, or a query, reached a limit."""
        self._assumes = assumes
        self._snapshot: _Snapshot | None = None

    @property
    def root(self) -> ModuleInstance:
        return self._evaluated().root

    @property
    def memo(self) -> Memo:
        """For the answers to queries."""
        return self._evaluated().memo

    @property
    def diagnostics(self) -> list[Diagnostic]:
        done = self._evaluated()
        if self.focus:
            return self.memo.once("diagnostics", lambda: of_evaluation(done.root, done.diagnostics, []))
        return self.memo.once("diagnostics", lambda: gather_diagnostics(done.root, done.diagnostics, done.given))

    @property
    def comparisons(self) -> dict[Binary, list[Compared]]:
        return self._evaluated().comparisons

    @property
    def waits_for_apply(self) -> bool:
        """Whether the instances of some block are not known. It evaluates nothing if no rule has."""
        instances = self._snapshot.root.subtree if self._snapshot else []
        blocks = (
            (each, block)
            for each in instances
            for block in (*each.module.resources.values(), *each.module.calls.values())
        )
        return any(instance.expansion(block).cause for instance, block in blocks)

    def renew_budget(self) -> None:
        """Between rules. One that used up its steps has left hidden values behind, so the next starts afresh."""
        if self._snapshot and not self._snapshot.is_cut_short:
            walk = self._snapshot.root.walk
            if walk.work > MAX_WORK:
                self._snapshot = None
            walk.work = 0

    def _evaluated(self) -> _Snapshot:
        if self._snapshot is None:
            walk = Walk(self.shared, self.deployment, self._assumes)
            walk.limits = self.limits
            root = evaluate_around(PlanInstance(walk), self.focus) if self.focus else evaluate_all(PlanInstance(walk))
            comparisons = {node: [*seen.values()] for node, seen in walk.comparisons.items()}
            self._snapshot = _Snapshot(
                root, [*walk.diagnostics], [*walk.given], comparisons, walk.work > MAX_WORK, Memo()
            )
            if not self._snapshot.is_cut_short:
                walk.work = 0
        return self._snapshot
