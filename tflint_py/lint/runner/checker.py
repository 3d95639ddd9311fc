"""Runs the rules on one root."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial

from tflint_py.discovery.repository import Repository
from tflint_py.evaluator.deployment import Root, RootSpec, is_downloaded
from tflint_py.evaluator.shared import Planner
from tflint_py.fix.prepare import offered
from tflint_py.lint.filter.identity import identify
from tflint_py.lint.filter.suppression_checks import suppression_faults
from tflint_py.lint.filter.suppressions import Suppressions
from tflint_py.lint.finding import LEVELS, Excuse, Finding, Notice, Place, Reach, Step
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.result import RootResult
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.runner.interpreter import drop_finished_plans
from tflint_py.model.file_names import is_config_name
from tflint_py.model.files import Proven
from tflint_py.providers import ProviderFacts
from tflint_py.queries.plan import Plan
from tflint_py.syntax.source import Source


class Checker:
    """Roots that one checker is given share their parsed files and what is known of each module."""

    def __init__(self, repository: Repository, rules: list[Rule], options: Options) -> None:
        self.repository = repository
        self.rules = {rule.id: rule for rule in rules}
        self.options = options
        self.planner = Planner(_provider_facts(options.provider_schemas))

    def prove(self, spec: RootSpec) -> Proven:
        """A root's result, with what it rests on."""
        drop_finished_plans()
        return self.repository.files.prove(partial(self.check, spec))

    def check(self, spec: RootSpec) -> RootResult:
        result = RootResult([], [], [], [], [], [])
        root = self.repository.root(spec)
        if root is None:
            return result
        plan = Plan(self.planner, root)
        own = [module for module in root.modules if not is_downloaded(module.folder + os.sep)]
        found: list[Finding | Excuse] = []
        for rule in self.rules.values():
            found += _guarded(rule, spec.folder, partial(rule.check_plan, plan), result)
            for module in own:
                check = partial(_guarded, rule, module.folder, partial(rule.check_module, module, root.target), result)
                found += self.planner.once((rule, module, root.target), check)
        problems = [problem for module in root.modules for problem in module.problems] + root.problems
        result.notices.extend(
            Notice(each.path, 0, f"not checked: {each.message}") for each in problems if not each.span
        )
        limits = plan.walk.limits.items()
        result.notices.extend(Notice(span.source.path, span.line, f"not followed: {why}") for span, why in limits)
        result.files.extend(file.source.path for module in own for file in module.files.values())
        result.files.extend(problem.path for module in own for problem in module.problems if problem.span)
        unfollowed = (call for caller, call, callee in root.calls() if not callee and not caller.local_folder(call))
        result.unfollowed.extend(Place.of(call.header) for call in unfollowed if "source" in call.arguments)
        result = result._replace(is_partial=bool(problems or limits or result.crashes))
        suppressions = Suppressions(root, self.planner)
        self._keep(found, suppressions, root, result)
        self._keep([*suppression_faults(suppressions, result, self.rules, self.options)], suppressions, root, result)
        return result

    def _keep(self, found: list[Finding | Excuse], suppressions: Suppressions, root: Root, result: RootResult) -> None:
        for each in found:
            if isinstance(each, Excuse):
                result.excuses.append(each)
            elif (finding := _in_own_code(each)) and not suppressions.silence(finding):
                identity = identify(finding, root.spec.folder, suppressions.outline)
                result.findings.append(self._completed(finding._replace(identity=identity), root))

    def _completed(self, finding: Finding, root: Root) -> Finding:
        reached_by = tuple(Reach(root.spec.folder, reach.address) for reach in finding.reached_by)
        source = root.loader.source(finding.place.path)
        # Variable files are where secrets are kept.
        shows = isinstance(source, Source) and is_config_name(os.path.basename(source.path))
        excerpt = source.line(finding.place.line) if isinstance(source, Source) and shows else ""
        return finding._replace(reached_by=reached_by, excerpt=excerpt, fix=finding.fix and offered(finding.fix, root))


def _provider_facts(paths: Iterable[str]) -> ProviderFacts:
    documents = []
    try:
        for path in paths:
            with open(path, "rb") as file:
                documents.append(file.read())
        return ProviderFacts(documents)
    except OSError as error:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(str(error)) from None


def _guarded(
    rule: Rule, folder: str, check: Callable[[], Iterable[Finding | Excuse]], result: RootResult
) -> list[Finding | Excuse]:
    found: list[Finding | Excuse] = []
    try:
        for each in check() or ():
            if not isinstance(each, (Finding, Excuse)):
                raise TypeError(f"it yielded a {type(each).__name__}, not a finding")
            if each.rule != rule.id or (isinstance(each, Finding) and each.level not in LEVELS):
                raise ValueError("a finding must have its rule's id, and the level note, warning or error")
            found.append(each)
    except (Exception, SystemExit) as error:
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(frame.filename)}:{frame.lineno}"
        result.crashes.append(f"rule {rule.id} crashed: {type(error).__name__}: {error} ({where}), on {folder}")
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
