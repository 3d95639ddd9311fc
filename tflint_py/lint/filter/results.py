"""From all that the roots found to what is reported: excludes, excuses, the baseline and levels."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping

from tflint_py.lint.coverage import Coverage
from tflint_py.lint.filter import baseline
from tflint_py.lint.filter.merge import merged
from tflint_py.lint.filter.visibility import Visibility
from tflint_py.lint.finding import ALWAYS_ON, Excuse, Finding, RuleInfo
from tflint_py.lint.options import Options
from tflint_py.lint.policy import Policy
from tflint_py.lint.result import BaselineComparison, BaselineEntry, Result, RootResult
from tflint_py.model.diagnostic import Notice
from tflint_py.model.paths import git_top, is_within


def filter_results(checked: list[tuple[Coverage, list[RootResult]]], options: Options, rules: list[RuleInfo]) -> Result:
    """Each coverage comes with the results of its roots, in their order."""
    policy, ran = options.policy, {rule.id: rule for rule in rules}
    visibilities = [Visibility(coverage, results, policy) for coverage, results in checked]
    results = [result for _, results in checked for result in results]
    excused = {excuse for result in results for excuse in result.excuses}
    found = [
        each
        for visibility in visibilities
        for each in _wanted(visibility, ran)
        if Excuse(each.rule, each.place) not in excused
    ]
    found = [*_allowed(found, policy, ran)]
    top = checked[0][0].repository.files.top
    compared = _compare(found, options.baseline, top, ran, visibilities) if options.baseline else None
    notices = [notice for each in results for notice in each.notices]
    notices += (notice for coverage, _ in checked for notice in coverage.notices)
    if {*ran} <= {*ALWAYS_ON} and not options.select:
        notices.append(Notice(top, 0, "only the syntax was checked: no rule is selected"))
    return Result(
        [_at_level(each, policy, ran) for each in merged(compared.new if compared else found)],
        sorted({notice for notice in notices if not policy.excludes(notice.path)}),
        [*{crash.rpartition(", on ")[0]: crash for each in results for crash in each.crashes}.values()],
        rules,
        _checkout(top, os.getcwd()) or top,
        sum(not policy.excludes(path) for path in {path for each in results for path in each.files}),
        len(results),
        sorted(
            {
                call[:2]: call for each in results for call in each.unfollowed if not policy.excludes(call.place.path)
            }.values()
        ),
        {folder: name for each in results for folder, name in each.downloads if not is_within(folder, top)},
        compared,
    )


def _checkout(top: str, seen_from: str) -> str | None:
    """The git repository that paths are relative to. Seen from a superproject, a submodule is a folder of it."""
    outer = git_top(os.path.realpath(seen_from))
    return outer if outer and is_within(top, outer) else git_top(top)


def _wanted(visibility: Visibility, ran: Mapping[str, RuleInfo]) -> Iterator[Finding]:
    for spec, result in zip(visibility.coverage.roots, visibility.results, strict=True):
        for finding in result.findings:
            is_settled = not ran[finding.rule].needs_every_caller or visibility.has_every_caller(finding.place.path)
            if is_settled and visibility.coverage.includes(spec.folder, finding):
                yield finding


def _allowed(findings: list[Finding], policy: Policy, ran: Mapping[str, RuleInfo]) -> Iterator[Finding]:
    for finding in findings:
        if policy.excludes(finding.place.path) or policy.level(ran[finding.rule], finding.place.path) == "off":
            continue
        edits_excluded = finding.fix and any(policy.excludes(edit.path) for edit in finding.fix.edits)
        yield finding._replace(fix=None) if edits_excluded else finding


def _at_level(finding: Finding, policy: Policy, ran: Mapping[str, RuleInfo]) -> Finding:
    level = policy.level(ran[finding.rule], finding.place.path)
    return finding if level == "on" or level == "off" else finding._replace(level=level)


def _compare(
    findings: list[Finding], file: str, top: str, ran: Mapping[str, RuleInfo], visibilities: list[Visibility]
) -> BaselineComparison:
    folder = os.path.realpath(os.path.dirname(file))
    base = _checkout(top, folder) or folder

    def can_see(entry: BaselineEntry) -> bool:
        path, root = (os.path.normpath(os.path.join(base, each)) for each in (entry.path, entry.root))
        return entry.rule in ran and any(
            visibility.sees(root, path, entry.downloads) if entry.root else visibility.sees_file(path, entry.downloads)
            for visibility in visibilities
            if is_within(root if entry.root else path, visibility.coverage.repository.files.top)
        )

    return baseline.compare(findings, baseline.read(file), base, can_see)
