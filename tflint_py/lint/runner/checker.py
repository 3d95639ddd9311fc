"""Runs the rules on one deployment."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable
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
from tflint_py.lint.finding import LEVELS, Excuse, Finding, Reach
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.result import RootResult, unfollowed_in
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.runner.blame import at_input, in_own_code
from tflint_py.lint.runner.certainty import as_warning, floating_conditions
from tflint_py.lint.runner.interpreter import drop_finished_plans
from tflint_py.model.diagnostic import Notice, path_of
from tflint_py.model.file_names import is_config_name
from tflint_py.model.files import Tracked
from tflint_py.providers import ProviderFacts
from tflint_py.queries.plan import Plan
from tflint_py.sources.remote_modules import RemoteModules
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
        result = RootResult([], [], [], [], [], [], {})
        deployment = self.repository.deployment(spec)
        if deployment is None:
            return result
        evaluation = Evaluation(self.shared, deployment)
        found = self._run_rules(evaluation, self.rules, result)
        result = _with_coverage(result, evaluation)
        suppressions = Suppressions(deployment, self.shared)
        conditions = floating_conditions(found, deployment, self._recheck)
        for position, finding in enumerate(found):
            if not (kept := _reported(finding, suppressions, deployment)):
                continue
            if position in conditions:
                result.if_current[len(result.findings)] = kept
                kept = as_warning(kept, conditions[position])
            result.findings.append(kept)
        for each in [*check_suppressions(suppressions, result, self.rules, self.options)]:
            if isinstance(each, Excuse):
                result.excuses.append(each)
            elif kept := _reported(each, suppressions, deployment):
                result.findings.append(kept)
        return result

    def _run_rules(self, evaluation: Evaluation, ids: Collection[str], result: RootResult) -> list[Finding]:
        """Excuses and crashes go into the result."""
        deployment, plan = evaluation.deployment, Plan(evaluation, self.repository)
        target, own = deployment.target, deployment.tree.own_modules
        found: list[Finding | Excuse] = []
        for rule in (rule for rule in self.rules.values() if rule.id in ids):
            evaluation.renew_budget()
            found += _guarded(rule, deployment.folder, partial(rule.check_plan, plan), result)
            for module in own:
                check = partial(_guarded, rule, module.folder, partial(rule.check_module, module, target), result)
                found += self.shared.once((rule, module, target), check)
        result.excuses.extend(each for each in found if isinstance(each, Excuse))
        return [each for each in found if isinstance(each, Finding)]

    def _recheck(self, variant: Deployment, ids: Collection[str]) -> list[Finding]:
        return self._run_rules(Evaluation(self.shared, variant), ids, RootResult([], [], [], [], [], [], {}))


def _reported(finding: Finding, suppressions: Suppressions, deployment: Deployment) -> Finding | None:
    """None if it is suppressed, or is not the user's business."""
    tree = deployment.tree
    if not (own := in_own_code(finding, tree)):
        return None
    # The name by which a baseline knows it does not depend on which input we blame.
    blamed = own if own is finding else at_input(own, finding.place, tree, suppressions.outline)
    if suppressions.silence(blamed):
        return None
    return _completed(blamed._replace(identity=identify(own, tree, suppressions.outline)), deployment)


def _with_coverage(result: RootResult, evaluation: Evaluation) -> RootResult:
    """Adds what was checked, and what was not."""
    tree, inputs = evaluation.deployment.tree, evaluation.deployment.inputs
    notices = [*(notice for module in tree.modules for notice in module.notices), *inputs.notices]
    notices += (Notice(at.source.path, at.line, f"not followed: {why}") for at, why in evaluation.limits.items())
    files = [file.source.path for module in tree.own_modules for file in module.files.values()]
    files += (path_of(each) for module in tree.own_modules for each in module.diagnostics)
    is_complete = inputs.is_complete and all(module.is_complete for module in tree.modules)
    return result._replace(
        notices=notices,
        files=files,
        unfollowed=unfollowed_in(tree),
        downloads=tuple({each.origin.folder: str(each.origin) for each in tree.modules if each.origin}.items()),
        lacks_fetchable=isinstance(tree.downloads, RemoteModules) and bool(tree.downloads.missing),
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
