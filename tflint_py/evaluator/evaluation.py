"""A deployment, evaluated. Reading it changes nothing that another reader sees."""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple

from tflint_py.evaluator.complete import Lines, evaluate_all, evaluate_around, focused
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.diagnostics import RawDiagnostics, gather_diagnostics, of_evaluation
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.skipped import NOTHING, Skipped, is_notable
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
    work: int
    memo: Memo

    @property
    def is_cut_short(self) -> bool:
        return self.work > MAX_WORK


class Evaluation:
    """The first question evaluates the whole deployment. With no question, nothing is evaluated.

    With a `focus` it is only a quick way to confirm the faults at some lines, and may lack any other. What is
    `skipped` changes no finding of a built-in rule.
    """

    def __init__(
        self,
        shared: SharedCache,
        deployment: Deployment,
        assumes: Assumptions = FIRST_PLAN,
        focus: Lines = frozenset(),
        skipped: Skipped = NOTHING,
    ) -> None:
        self.focus = focus
        self.shared = shared
        self.deployment = deployment
        self.limits: dict[Span, str] = {}
        """Where the evaluation, or a query, reached a limit."""
        self.raw_diagnostics: RawDiagnostics | None = None
        """Once a rule has asked for the diagnostics."""
        self._assumes = assumes
        self.skipped = skipped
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
        return self.memo.once("diagnostics", self._gather_at_focus if self.focus else self._gather)

    def _gather_at_focus(self) -> list[Diagnostic]:
        root = evaluate_around(PlanInstance(Walk(self.shared, self.deployment, self._assumes)), self.focus)
        return of_evaluation(root, root.walk.diagnostics, [])

    def _gather(self) -> list[Diagnostic]:
        done = self._evaluated()
        self.raw_diagnostics = gather_diagnostics(done.root, done.diagnostics, done.given)
        return of_evaluation(done.root, *self.raw_diagnostics)

    @property
    def work(self) -> int:
        """The steps that the whole plan takes, or more."""
        return self._evaluated().work + self.skipped.work

    @property
    def may_differ_from_whole(self) -> bool:
        """At a limit, what is known depends on what else was evaluated."""
        return self.skipped is not NOTHING and (bool(self.limits) or self.work > MAX_WORK)

    @property
    def comparisons(self) -> dict[Binary, list[Compared]]:
        return self._evaluated().comparisons

    @property
    def notable_comparisons(self) -> list[Binary]:
        found = self.comparisons.items()
        return [node for node, seen in found if any(is_notable(node, each.left, each.right) for each in seen)]

    @property
    def waits_for_apply(self) -> bool:
        """Whether the instances of some block are not known. It evaluates nothing if no rule has."""
        instances = self._snapshot.root.subtree if self._snapshot else []
        blocks = (
            (each, block)
            for each in instances
            for block in (*each.module.resources.values(), *each.module.calls.values())
        )
        return any(instance.waits(block) for instance, block in blocks)

    def renew_budget(self) -> None:
        """Between rules. One that used up its steps has left hidden values behind, so the next starts afresh."""
        if self._snapshot and not self._snapshot.is_cut_short:
            walk = self._snapshot.root.walk
            if walk.work > MAX_WORK:
                self._snapshot = None
            walk.work = 0

    def _evaluated(self) -> _Snapshot:
        if self._snapshot is None:
            done = self._snapshot = self._evaluate()
            if self.skipped is not NOTHING:
                # A rule weighs such a comparison by the declared types too.
                done.root.walk.skipped = self.skipped.validating(self.notable_comparisons)
            if not done.is_cut_short:
                done.root.walk.work = 0
        return self._snapshot

    def _evaluate(self) -> _Snapshot:
        walk = Walk(self.shared, self.deployment, self._assumes)
        walk.limits, walk.skipped = self.limits, self.skipped
        root = focused(PlanInstance(walk), self.focus) if self.focus else evaluate_all(PlanInstance(walk))
        comparisons = {node: sorted(seen.values(), key=attrgetter("rank")) for node, seen in walk.comparisons.items()}
        return _Snapshot(root, [*walk.diagnostics], [*walk.given], comparisons, walk.work, Memo())
