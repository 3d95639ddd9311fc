"""Runs the rules on one root."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from tflint_py.lint.finding import Excuse, Finding, Notice, Place, Reach, Step
from tflint_py.lint.rule import Rule
from tflint_py.model.discovery import is_config_name
from tflint_py.model.repository import Repository
from tflint_py.model.root import Root, RootSpec, is_downloaded
from tflint_py.plan.plan import Plan
from tflint_py.plan.planner import Planner
from tflint_py.syntax.source import Source


class RootResult(NamedTuple):
    """A place may have several findings here, one for each path to it. `crashes` are ours or a plugin's."""

    findings: list[Finding]
    excuses: list[Excuse]
    notices: list[Notice]
    crashes: list[str]
    files: list[str]
    unfollowed: list[Place]


class Checker:
    """Roots that one checker is given share their parsed files and what is known of each module."""

    def __init__(self, repository: Repository, rules: list[type[Rule]], planner: Planner) -> None:
        self.repository = repository
        self.rules = [rule() for rule in rules]
        self.planner = planner

    def check(self, spec: RootSpec) -> RootResult:
        result = RootResult([], [], [], [], [], [])
        root = self.repository.root(spec)
        if root is None:
            return result
        plan = Plan(self.planner, root)
        own = [module for module in root.modules if not is_downloaded(module.folder + os.sep)]
        for rule in self.rules:
            found = _guarded(rule, spec.folder, partial(rule.check_plan, plan), result)
            for module in own:
                check = partial(_guarded, rule, module.folder, partial(rule.check_module, module, root.target), result)
                found += self.planner.once((rule, module, root.target), check)
            result.excuses.extend(each for each in found if isinstance(each, Excuse))
            placed = (_in_own_code(each) for each in found if isinstance(each, Finding))
            result.findings.extend(self._completed(each, root) for each in placed if each)
        problems = [problem for module in root.modules for problem in module.problems] + root.problems
        result.notices.extend(
            Notice(each.path, 0, f"not checked: {each.message}") for each in problems if not each.span
        )
        limits = plan.walk.limits.items()
        result.notices.extend(Notice(span.source.path, span.line, f"not followed: {why}") for span, why in limits)
        result.files.extend(file.source.path for module in own for file in module.files.values())
        result.files.extend(problem.path for module in own for problem in module.problems if problem.span)
        unfollowed = (call for caller, call, callee in root.calls() if not callee and not caller.local_folder(call))
        result.unfollowed.extend(Place.of(call.header) for call in unfollowed)
        return result

    def _completed(self, finding: Finding, root: Root) -> Finding:
        reached_by = tuple(Reach(root.spec.folder, reach.address) for reach in finding.reached_by)
        source = root.loader.source(finding.place.path)
        # Variable files are where secrets are kept.
        shows = isinstance(source, Source) and is_config_name(os.path.basename(source.path))
        excerpt = source.line(finding.place.line) if isinstance(source, Source) and shows else ""
        return finding._replace(reached_by=reached_by, excerpt=excerpt)


def _guarded(
    rule: Rule, folder: str, check: Callable[[], Iterable[Finding | Excuse]], result: RootResult
) -> list[Finding | Excuse]:
    found: list[Finding | Excuse] = []
    try:
        for each in check():
            if not isinstance(each, (Finding, Excuse)):
                raise TypeError(f"it yielded a {type(each).__name__}, not a finding")
            found.append(each)
    except Exception as error:
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(frame.filename)}:{frame.lineno}"
        result.crashes.append(f"rule {rule.id} crashed on {folder}: {type(error).__name__}: {error} ({where})")
    return found


def _in_own_code(finding: Finding) -> Finding | None:
    """Move a fault inside a downloaded module to the user's own argument that causes it, or else to the call."""
    if not is_downloaded(finding.place.path):
        return finding
    own = [step for step in (*finding.callers, *finding.trace) if not is_downloaded(step.place.path)]
    if not own:
        return None
    inside = Step(finding.place, "the downloaded module uses it here")
    return finding._replace(place=own[-1].place, trace=(*finding.trace, inside), fix=None)
