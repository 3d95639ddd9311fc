"""Finds the suppressions in one root that are misspelt, or that it does not need."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tflint_py.lint.filter.comments import Directive
from tflint_py.lint.filter.suppressions import Suppressions
from tflint_py.lint.finding import EVERY_RULE, INVALID_SUPPRESSION, UNUSED_SUPPRESSION, Excuse, Finding
from tflint_py.lint.options import Options
from tflint_py.lint.result import RootResult
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.registry import every_rule
from tflint_py.suggest import did_you_mean

# How near to one of our ids a name must be to count as a typo, where it may be another tool's or an unloaded plugin's.
_TYPO_SIMILARITY = 0.88


def check_suppressions(
    suppressions: Suppressions, result: RootResult, ran: Mapping[str, Rule], options: Options
) -> Iterator[Finding | Excuse]:
    """A root that needs a comment, or might, excuses it for every other root."""
    invalid, unused = ran.get(INVALID_SUPPRESSION), ran.get(UNUSED_SUPPRESSION)
    for directive, is_needed in suppressions.seen():
        rule = ran.get(directive.rule)
        if invalid and not rule and (message := _mistake(directive, options)):
            yield Finding(invalid.id, invalid.level, message, directive.place)
        if not (unused and rule):
            continue
        reads_plan = type(rule).check_plan is not Rule.check_plan
        if is_needed or result.is_partial or (result.unfollowed and reads_plan):
            yield Excuse(unused.id, directive.place)
        else:
            message = f"this comment no longer suppresses any finding of {rule.id}"
            yield Finding(unused.id, unused.level, message, directive.place)


def _mistake(directive: Directive, options: Options) -> str | None:
    name = directive.name
    if not name:
        return "this comment suppresses nothing: write ignore[RULE, ...] or ignore-file[RULE, ...] after `tflint-py:`"
    is_in_tflints_style = directive.is_tflints and "-" not in name
    if name == EVERY_RULE or (is_in_tflints_style and not name.startswith("terraform_")):
        return None
    ids = {rule.id for rule in every_rule(options.plugins)}
    if directive.rule in ids:
        return None
    message = f'there is no rule "{name}", so this comment does not suppress it'
    if is_in_tflints_style:
        hint = did_you_mean(directive.rule, ids, _TYPO_SIMILARITY)
        return message + hint.replace("-", "_").replace('"', '"terraform_', 1) if hint else None
    if options.lacks_plugins and not did_you_mean(name, ids, _TYPO_SIMILARITY):
        return None
    return message + did_you_mean(name.removeprefix("terraform_").replace("_", "-"), ids)
