"""Joins the findings of a first plan with those of the next plan of the same deployment."""

from __future__ import annotations

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.lint.finding import LEVELS, Finding, Level

_REBUILD = "only a rebuild from empty state would meet this, not the next plan"
_FROM_STATE = "the next plan fails here, with values from the state that are not shown"


def may_differ(found: list[Finding], evaluation: Evaluation) -> bool:
    """What a first plan knows, the next one knows too, unless it was imported. So most roots need no second look."""
    if any(each.trace or each.level == "error" for each in found):
        return True
    return bool(evaluation.deployment.tree.root.blocks("import")) or evaluation.waits_for_apply


def joined(
    first: list[Finding], following: list[Finding], deployment: Deployment, rebuild_level: Level
) -> list[Finding]:
    """A finding that neither fails the plan nor has a trace is the first plan's, whose values are all from the code."""
    seen = {_key(each): each for each in first}
    is_state = bool(deployment.prior and not deployment.prior.is_code)
    found = []
    for each in following:
        if each.trace:
            found.append(each)
        elif each.level == "error" and not (_key(each) in seen and seen[_key(each)].level == "error"):
            found.append(each._replace(message=_FROM_STATE, advice=(), fix=None) if is_state else each)
    remaining = {_key(each) for each in following}
    replaced = {_key(each) for each in found}
    for each in first:
        if _key(each) not in remaining and (each.trace or each.level == "error"):
            level = min(each.level, rebuild_level, key=LEVELS.index)
            found.append(each._replace(level=level, message=f"{each.message}; {_REBUILD}"))
        elif _key(each) not in replaced:
            found.append(each)
    return found


def _key(finding: Finding) -> object:
    return finding.rule, finding.place, finding.reached_by
