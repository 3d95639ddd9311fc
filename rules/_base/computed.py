"""The base of the rules on an argument that is not known until apply."""

import re
from collections.abc import Iterator

from tflint_py.api import Computed, Finding, Fix, Plan, PlannedBlock, Reason, Rule, apply_in_steps, type_name

from .._analysis.variables import variables_behind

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

    def _own_remedy(self, unknown: Computed, fix: Fix | None) -> str | None:
        lost = next((step.reason for step in unknown.steps if step.reason in _LOSSES), None)
        lost = Reason.FILTERED if lost is Reason.FUNCTION and unknown.passes(Reason.FILTERED) else lost
        lost = lost or (Reason.COMPARED if unknown.passes(Reason.COMPARED) else None)
        return _REMEDIES.get(lost) or (None if fix else self.remedy(lost))

    def findings(self, plan: Plan, block: PlannedBlock, name: str, subject: str) -> Iterator[Finding]:
        unknown = block.unknown(name)
        if not unknown:
            return
        message = f"{subject} not known until apply, so {plan.title} fails"
        if unknown.doubt:
            message = f"{subject} not known until apply {unknown.doubt}, and then {plan.title} fails"
        waiting = _without_depends_on(unknown)
        fix = None if waiting else self.fix(plan, block, unknown)
        remedy = waiting or (_for_caller(block, name) if block.module.origin else self._own_remedy(unknown, fix))
        is_repaired = fix and fix.edits and not (fix.new_keys or block.module.origin)
        advice = [not is_repaired and remedy, unknown.is_certain and apply_in_steps(plan)]
        yield self.finding(
            block.argument(name).expr,
            message,
            unknown=unknown,
            callers=block.callers,
            advice=[text for text in advice if isinstance(text, str)],
            fix=fix,
            address=block.address,
        )


def _without_depends_on(unknown: Computed) -> str | None:
    """The advice, if a `depends_on` is all that keeps a data source from being read."""
    step = next((each for each in unknown.steps if each.reason is Reason.DEFERRED), None)
    found = step and re.search(r"(?:the depends_on of (module\.\S+)|(?:its|it has) depends_on)", step.message)
    if not found:
        return None
    if found[1]:
        return f"drop depends_on from {found[1]}, and pass it an attribute of what it must wait for"
    return "drop depends_on from the data source, or pass the value in as a variable"


def _for_caller(block: PlannedBlock, name: str) -> str:
    """What someone can do who cannot change the module."""
    names = variables_behind(block.module, block.argument(name).expr)
    variables = {each: block.module.variables.get(each) for each in names}
    flags = [each for each, variable in variables.items() if variable and type_name(variable.expr("type")) == "bool"]
    known = "pass values that are known during the plan, such as an ARN that you build from a name"
    if name == "for_each":
        return f"{known}; if the input is a map, choose its keys yourself and put the new ids in its values"
    if flags:
        return f"{known}; or turn this part off with {' or '.join(flags[:2])}, and declare it beside the call"
    return f"{known}; or use the module's own flag or count for this input, if a version of it has one"
