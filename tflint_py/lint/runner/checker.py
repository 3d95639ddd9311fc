"""Runs the rules on one deployment."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from functools import partial

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.shared import SharedCache
from tflint_py.fix.prepare import prepared
from tflint_py.lint.filter.identity import identify
from tflint_py.lint.filter.suppression_checks import check_suppressions
from tflint_py.lint.filter.suppressions import Suppressions
from tflint_py.lint.finding import LEVELS, Excuse, Finding, Place, Reach, Step
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.result import RootResult
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.runner.interpreter import drop_finished_plans
from tflint_py.model.diagnostic import Notice, path_of
from tflint_py.model.file_names import is_config_name
from tflint_py.model.files import Tracked
from tflint_py.model.tree import ModuleTree
from tflint_py.providers import ProviderFacts
from tflint_py.queries.plan import Plan
from tflint_py.syntax.source import Source


class Checker:
    """The deployments that one checker is given share what is known of each module."""

    def __init__(self, repository: Repository, rules: list[Rule], options: Options, facts: ProviderFacts) -> None:
        self.repository = repository
        self.rules = {rule.id: rule for rule in rules}
        self.options = options
        self.shared = SharedCache(facts)

    def track(self, spec: RootSpec) -> Tracked:
        """A deployment's result, with the files that it depends on."""
        drop_finished_plans()
        return self.repository.files.track(partial(self.check, spec))

    def check(self, spec: RootSpec) -> RootResult:
        result = RootResult([], [], [], [], [], [])
        deployment = self.repository.deployment(spec)
        if deployment is None:
            return result
        evaluation = Evaluation(self.shared, deployment)
        found = self._run_rules(evaluation, result)
        result = _with_coverage(result, evaluation)
        suppressions = Suppressions(deployment, self.shared)
        self._keep(found, suppressions, deployment, result)
        about_comments = [*check_suppressions(suppressions, result, self.rules, self.options)]
        self._keep(about_comments, suppressions, deployment, result)
        return result

    def _run_rules(self, evaluation: Evaluation, result: RootResult) -> list[Finding | Excuse]:
        deployment, plan = evaluation.deployment, Plan(evaluation, self.repository)
        target, own = deployment.target, deployment.tree.own_modules
        found: list[Finding | Excuse] = []
        for rule in self.rules.values():
            evaluation.renew_budget()
            found += _guarded(rule, deployment.folder, partial(rule.check_plan, plan), result)
            for module in own:
                check = partial(_guarded, rule, module.folder, partial(rule.check_module, module, target), result)
                found += self.shared.once((rule, module, target), check)
        return found

    def _keep(
        self, found: list[Finding | Excuse], suppressions: Suppressions, deployment: Deployment, result: RootResult
    ) -> None:
        for each in found:
            if isinstance(each, Excuse):
                result.excuses.append(each)
            elif (finding := _in_own_code(each, deployment.tree)) and not suppressions.silence(finding):
                identity = identify(finding, deployment.tree, suppressions.outline)
                result.findings.append(_completed(finding._replace(identity=identity), deployment))


def _with_coverage(result: RootResult, evaluation: Evaluation) -> RootResult:
    """Adds what was checked, and what was not."""
    tree, inputs = evaluation.deployment.tree, evaluation.deployment.inputs
    notices = [*(notice for module in tree.modules for notice in module.notices), *inputs.notices]
    notices += (Notice(at.source.path, at.line, f"not followed: {why}") for at, why in evaluation.limits.items())
    files = [file.source.path for module in tree.own_modules for file in module.files.values()]
    files += (path_of(each) for module in tree.own_modules for each in module.diagnostics)
    unfollowed = (call for caller, call, callee in tree.calls() if not callee and not caller.local_folder(call))
    is_complete = inputs.is_complete and all(module.is_complete for module in tree.modules)
    return result._replace(
        notices=notices,
        files=files,
        unfollowed=[Place.of(call.header) for call in unfollowed if "source" in call.arguments],
        is_partial=bool(not is_complete or notices or result.crashes),
        needs_deeper_stack=any("nested" in each.message for each in notices)
        or any(RecursionError.__name__ in crash for crash in result.crashes),
    )


def _completed(finding: Finding, deployment: Deployment) -> Finding:
    reached_by = tuple(Reach(deployment.folder, reach.address) for reach in finding.reached_by)
    source = deployment.tree.loader.source(finding.place.path)
    # Variable files are where secrets are kept.
    shows = isinstance(source, Source) and is_config_name(os.path.basename(source.path))
    excerpt = source.line(finding.place.line) if isinstance(source, Source) and shows else ""
    return finding._replace(
        reached_by=reached_by, excerpt=excerpt, fix=finding.fix and prepared(finding.fix, deployment)
    )


def provider_facts(paths: Iterable[str]) -> ProviderFacts:
    """Raises UsageError."""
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


def _in_own_code(finding: Finding, tree: ModuleTree) -> Finding | None:
    """Move a fault inside a downloaded module to the user's own argument that causes it, or else to the call."""
    if not tree.is_downloaded(finding.place.path):
        return finding
    own = [step for step in (*finding.callers, *finding.trace) if not tree.is_downloaded(step.place.path)]
    if not own:
        return None
    inside = Step(finding.place, "the downloaded module uses it here")
    return finding._replace(place=own[-1].place, trace=(*finding.trace, inside), fix=None)
