"""The base of the rules on an argument that is not known until apply."""

from collections.abc import Iterator

from tflint_py.api import Computed, Finding, Fix, Plan, PlannedBlock, Reason, Rule, apply_in_steps

_REMEDIES: dict[Reason | None, str] = {
    Reason.IMPURE: "compute it from inputs, or from plantimestamp(); this function has no result during a plan",
    Reason.DEFERRED: "pass the value in as a variable, or drop what makes the data source wait",
    Reason.TRIED: "give try or can only a value that is known during the plan, such as a flag beside the id",
    Reason.FILTERED: "filter on a value that is known during the plan, such as a flag beside the id",
}
# A comparison loses no shape until its result chooses or filters.
_LOSSES = (*_REMEDIES, Reason.SET, Reason.CHOSEN, Reason.KEY, Reason.FUNCTION)


class ComputedArgument(Rule):
    level = "error"

    def fix(self, plan: Plan, block: PlannedBlock, unknown: Computed) -> Fix | None:
        return None

    def remedy(self, lost: Reason | None) -> str:
        """What to change, given the first step of the trace at which the value lost its shape."""
        return "decide it from a value that is known during the plan, such as a variable"

    def findings(self, plan: Plan, block: PlannedBlock, name: str, subject: str) -> Iterator[Finding]:
        unknown = block.unknown(name)
        if not unknown:
            return
        message = f"{subject} not known until apply, so {plan.title} fails"
        if unknown.doubt:
            message = f"{subject} not known until apply {unknown.doubt}, and then {plan.title} fails"
        fix = self.fix(plan, block, unknown)
        lost = next((step.reason for step in unknown.steps if step.reason in _LOSSES), None)
        lost = Reason.FILTERED if lost is Reason.FUNCTION and unknown.passes(Reason.FILTERED) else lost
        lost = lost or (Reason.COMPARED if unknown.passes(Reason.COMPARED) else None)
        remedy = _REMEDIES.get(lost) or (None if fix else self.remedy(lost))
        advice = [not (fix and fix.edits) and remedy, unknown.is_certain and apply_in_steps(plan)]
        yield self.finding(
            block.argument(name).expr,
            message,
            unknown=unknown,
            callers=block.callers,
            advice=[text for text in advice if isinstance(text, str)],
            fix=fix,
            address=block.address,
        )
