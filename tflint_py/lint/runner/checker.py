"""Runs the rules on one deployment."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, partial

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.complete import Lines
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.skipped import NOTHING
from tflint_py.lint.filter.suppression_checks import check_suppressions
from tflint_py.lint.filter.suppressions import Suppressions
from tflint_py.lint.finding import LEVELS, Excuse, Finding, Place
from tflint_py.lint.incremental.record import CheckRecord, record_of, skipped_by
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.result import RootResult, unfollowed_in
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.registry import choose
from tflint_py.lint.runner.certainty import (
    as_warning,
    assumed_errors,
    assumption_behind,
    floating_conditions,
    with_doubts,
)
from tflint_py.lint.runner.interpreter import drop_finished_plans
from tflint_py.lint.runner.next_plan import joined, may_differ
from tflint_py.lint.runner.reporting import Reporter
from tflint_py.model.diagnostic import BadPrior, Notice, path_of
from tflint_py.model.files import Tracked
from tflint_py.model.newer_syntax import newer_syntax
from tflint_py.providers import ProviderFacts
from tflint_py.queries.plan import Plan
from tflint_py.sources.remote_modules import RemoteModules

Records = Mapping[RootSpec, CheckRecord]


class Checker:
    """The deployments that one checker is given share what is known of each module.

    `records` are those of earlier checks that still hold. With None, no new one is made either.
    """

    def __init__(
        self, repository: Repository, rules: list[Rule], options: Options, shared: SharedCache, records: Records | None
    ) -> None:
        self.records = records
        self.repository = repository
        self.rules = {rule.id: rule for rule in rules}
        self.options = options
        self.shared = shared

    def track(self, spec: RootSpec) -> Tracked:
        """A deployment's result, with the files that it depends on."""
        drop_finished_plans()
        return self.repository.files.track(partial(self.check, spec))

    def check(self, spec: RootSpec) -> RootResult:
        try:
            deployment = self.repository.deployment(spec)
        except BadPrior as error:
            raise UsageError(str(error)) from None
        if deployment is None:
            return RootResult.empty()
        self.shared.admit(deployment.tree)
        evaluation, found, in_modules, result = self._first_plan(spec, deployment._replace(prior=None))
        if deployment.prior and (self.options.plugins or may_differ(found, evaluation)):
            found = self._with_next_plan(found, deployment, [*self.rules.values()], result)
            lacks = spec.since and not spec.state and any(each.missing for each in self.repository.remote_modules(spec))
            result = result._replace(lacks_fetchable=result.lacks_fetchable or bool(lacks))
        suppressions = Suppressions(deployment, self.shared)
        reporter = Reporter(spec, deployment, suppressions)
        assumed = assumed_errors(found, spec, deployment, self)
        found = [
            *(as_warning(each, assumption_behind(reporter.variables_behind(each), deployment)) for each in assumed),
            *with_doubts(found, spec, deployment, self),
        ]
        if any(each.fix and each.fix.new_keys for each in found):
            from tflint_py.lint.runner.new_keys import KeyGuard

            guard = KeyGuard(self.repository, self.options.policy, self.shared, spec)
            found = [
                each._replace(fix=guard.settled(each.fix)) if each.fix and each.fix.new_keys else each for each in found
            ]
        floating = floating_conditions(found, deployment, self)
        kept = [
            reporter.reported(each, (each.rule, each.place) not in in_modules, self.rules[each.rule].level == "error")
            for each in found
        ]
        for position, finding in enumerate(kept):
            if not finding or (finding.group and finding.group in reporter.silenced_groups):
                continue
            if position in floating and finding.level == "error":
                result.if_current[len(result.findings)] = finding
                finding = as_warning(finding, floating[position])
            result.findings.append(finding)
        for each in [*check_suppressions(suppressions, result, self.rules, self.options)]:
            if isinstance(each, Excuse):
                result.excuses.append(each)
            elif finding := reporter.reported(each, is_about_plan=False):
                result.findings.append(finding)
        return result

    def _first_plan(
        self, spec: RootSpec, deployment: Deployment, may_skip: bool = True
    ) -> tuple[Evaluation, list[Finding], set[tuple[str, Place]], RootResult]:
        earlier, result = may_skip and self.records and self.records.get(spec), RootResult.empty()
        skipped = skipped_by(earlier, deployment, self.shared) if earlier else NOTHING
        evaluation = Evaluation(self.shared, deployment, skipped=skipped)
        found, in_modules = self._run_rules(evaluation, self.rules.values(), result)
        if earlier and (result.crashes or evaluation.may_differ_from_whole):
            return self._first_plan(spec, deployment, may_skip=False)
        if self.records is not None and not result.crashes and (record := record_of(evaluation)):
            code = (file.source.path for module in deployment.tree.modules for file in module.files.values())
            result = result._replace(record=self.repository.files.tracked_so_far(record, but_for=code))
        return evaluation, found, in_modules, _with_coverage(result, evaluation)

    def recheck(self, variant: Deployment, ids: Collection[str] | None, focus: Lines = frozenset()) -> list[Finding]:
        rules = [rule for rule in self.rules.values() if ids is None or rule.id in ids]
        found, _ = self._run_rules(
            Evaluation(self.shared, variant._replace(prior=None), focus=focus), rules, RootResult.empty()
        )
        return self._with_next_plan(found, variant, rules, RootResult.empty()) if variant.prior else found

    def _with_next_plan(
        self, first: list[Finding], deployment: Deployment, rules: list[Rule], result: RootResult
    ) -> list[Finding]:
        crashes = len(result.crashes)
        following, _ = self._run_rules(Evaluation(self.shared, deployment), rules, result._replace(excuses=[]))
        # The text of an exception may quote a value of the state.
        if deployment.prior and not deployment.prior.is_code:
            result.crashes[crashes:] = (
                re.sub(r"(?s)(: \w+): .* (\(\S+\), on )", r"\1 \2", each) for each in result.crashes[crashes:]
            )
        return joined(first, following, deployment, self.options.rebuild_level)

    def refusals(self, deployment: Deployment) -> set[tuple[str, Place]]:
        found, _ = self._run_rules(
            Evaluation(self.shared, deployment._replace(prior=None)), self._built_in, RootResult.empty()
        )
        too_new = (use for module in deployment.tree.modules for use in newer_syntax(module, deployment.target.has))
        refused = {(each.rule, each.place) for each in found if each.level == "error"}
        return refused | {(use.feature, Place.of(use.place)) for use in too_new}

    @cached_property
    def _built_in(self) -> list[Rule]:
        return choose(Options())

    def _run_rules(
        self, evaluation: Evaluation, rules: Iterable[Rule], result: RootResult
    ) -> tuple[list[Finding], set[tuple[str, Place]]]:
        """All findings, and the rules and places of those that need no plan. Excuses and crashes go into the result."""
        deployment, plan = evaluation.deployment, Plan(evaluation, self.repository)
        target, own = deployment.target, deployment.tree.own_modules
        found: list[Finding | Excuse] = []
        in_modules: set[tuple[str, Place]] = set()
        for rule in rules:
            evaluation.renew_budget()
            found += _guarded(rule, deployment.folder, partial(rule.check_plan, plan), result)
            for module in own:
                check = partial(_guarded, rule, module.folder, partial(rule.check_module, module, target), result)
                static = self.shared.once((module, rule, target), check)
                found += static
                in_modules.update((each.rule, each.place) for each in static)
        result.excuses.extend(each for each in found if isinstance(each, Excuse))
        return [each for each in found if isinstance(each, Finding)], in_modules


def _with_coverage(result: RootResult, evaluation: Evaluation) -> RootResult:
    """Adds what was checked, and what was not."""
    tree, inputs = evaluation.deployment.tree, evaluation.deployment.inputs
    notices = [*(notice for module in tree.modules for notice in module.notices), *inputs.notices]
    notices += (Notice(at.source.path, at.line, f"not followed: {why}") for at, why in evaluation.limits.items())
    files = [file.source.path for module in tree.own_modules for file in module.files.values()]
    files += (path_of(each) for module in tree.own_modules for each in module.diagnostics)
    files += (file.source.path for file in inputs.files if file.source.path.endswith(".hcl"))
    files += (path for path in map(path_of, inputs.diagnostics) if path.endswith(".hcl"))
    generated = evaluation.deployment.unit.generated if evaluation.deployment.unit else {}
    files = [path for path in files if not (path in generated and generated[path].place)]
    is_complete = not (inputs.diagnostics or inputs.notices) and all(module.is_complete for module in tree.modules)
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
