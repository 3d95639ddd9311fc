"""What a rule learns of a value that the engine does not know while it plans."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.evaluator.instance import Impossible
from tflint_py.lang.expressions.conditionals import negated
from tflint_py.values.causes import NO_CAUSE, Cause, Reason
from tflint_py.values.unknowns import cause_of, inputs_of, suspected
from tflint_py.values.value import SUSPECT, UNKNOWN, Value, flags_of

_MOST_NAMED = 3


class Computed(NamedTuple):
    """`doubt` is None if the value is certainly unknown. Otherwise it holds the words that say when it is."""

    cause: Cause
    doubt: str | None = None

    @property
    def is_certain(self) -> bool:
        return self.doubt is None

    @property
    def steps(self) -> list[Cause]:
        """The trace, from the resource on. Each step has a `place` and a `message`."""
        return self.cause.path()

    @property
    def new_inputs(self) -> list[str]:
        """The variables that it comes from, in a plan that imagines new ids in them."""
        return [step.subject for step in self.steps if step.reason is Reason.INPUT]

    def passes(self, *reasons: Reason) -> bool:
        return any(step.reason in reasons for step in self.steps)


def computed(cause: Cause, inputs: frozenset[str] | None, conditions: tuple[str, ...]) -> Computed | None:
    """`inputs` is None for a value that is itself certainly unknown.

    A path that cannot be taken gives None, and so does the stand-in for a failed operation.
    """
    if cause is NO_CAUSE or any(isinstance(each, Impossible) for each in conditions):
        return None
    if inputs is None and not conditions:
        return Computed(cause)
    steps = cause.path() if inputs is not None else []
    assumed = list(dict.fromkeys(step.subject for step in steps if step.reason is Reason.ASSUMED))
    if any(negated(label) in assumed for label in assumed):
        return None
    if named := [*assumed, *conditions]:
        return Computed(cause, f"if {' and '.join(named[:_MOST_NAMED])}")
    if any(step.reason is Reason.PROBABLY_RESOURCE for step in steps):
        return Computed(cause, "if the provider does not set it during the plan")
    if inputs:
        return Computed(cause, f"for some values of {', '.join(sorted(inputs)[:_MOST_NAMED])}")
    return Computed(cause, "for some values that we cannot see")


def computed_part(value: Value, conditions: tuple[str, ...]) -> Computed | None:
    """Why some part of a value is unknown."""
    flags = flags_of(value)
    if not flags & (UNKNOWN | SUSPECT):
        return None
    cause = cause_of(value if flags & UNKNOWN else suspected(value))
    return computed(cause, None if flags & UNKNOWN else inputs_of(value), conditions)
