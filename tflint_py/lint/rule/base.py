"""The base of every rule. A rule's one file holds its documentation, its examples, its check and its fix."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from tflint_py.fix.edits import Fix
from tflint_py.lint.finding import Excuse, Finding, Level, Place, Reach, Step
from tflint_py.lint.rule.example import Example
from tflint_py.model.module import Module
from tflint_py.model.target import Target
from tflint_py.queries.computed import Computed
from tflint_py.queries.plan import Plan
from tflint_py.syntax.source import Span

Labelled = Iterable[tuple[Span, str]]


class Rule:
    """A subclass's docstring is its documentation: one line that sums it up, then Markdown."""

    id: ClassVar[str]
    level: ClassVar[Level] = "warning"
    preset: ClassVar[str | None] = "default"
    """The preset that turns it on; None if it must be selected by its id."""
    needs_every_caller: ClassVar[bool] = False
    """Whether another root may excuse a finding, which is then reported only if all such roots are checked."""
    options: ClassVar[Mapping[str, Any]] = {}
    """Each option's default, whose type a configured value must have. `self.options` holds the values in force."""
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The values allowed for each option that takes only some."""
    engine_errors: ClassVar[tuple[str, ...]] = ()
    """Words of the engine's own errors for this fault, by which `explain` finds the rule. `...` skips a few."""
    bad: ClassVar[list[Example]] = []
    good: ClassVar[list[Example]] = []

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        """A subclass may raise ValueError here to refuse a configured value."""
        vars(self)["options"] = {**type(self).options, **(options or {})}

    def check_module(self, module: Module, target: Target) -> Iterable[Finding | Excuse]:
        """Called once for each of the user's own modules."""
        return ()

    def check_plan(self, plan: Plan) -> Iterable[Finding | Excuse]:
        """Called once for each root."""
        return ()

    def finding(
        self,
        place: Span,
        message: str,
        *,
        level: Level | None = None,
        unknown: Computed | None = None,
        trace: Labelled = (),
        related: Labelled = (),
        callers: Labelled = (),
        advice: Iterable[str] = (),
        fix: Fix | None = None,
        address: str = "",
        group: Span | None = None,
    ) -> Finding:
        """`unknown` supplies the trace, and makes an error a warning unless it is certain.

        Findings whose `group` is the same block are reported as one.
        """
        level = level or self.level
        if unknown:
            trace = [(step.place, step.message) for step in unknown.steps if step.place]
            level = "warning" if level == "error" and not unknown.is_certain else level
        reached_by = (Reach("", address),) if address else ()
        steps = [tuple(Step(Place.of(span), text) for span, text in each) for each in (trace, related, callers)]
        found = Finding(
            self.id, level, message, Place.of(place), steps[0], steps[1], steps[2], (*advice,), fix, reached_by
        )
        return found._replace(group=f"{self.id} {group.source.path}:{group.start}") if group else found

    def excuse(self, place: Span) -> Excuse:
        return Excuse(self.id, Place.of(place))

    @classmethod
    def documentation(cls) -> str:
        from inspect import cleandoc

        return cleandoc(cls.__doc__ or cls.id)

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or cls.id).strip().partition("\n")[0]
