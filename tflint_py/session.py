"""A configured check that can run again. The command line and the API are thin callers of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.fix.edits import Tier
from tflint_py.lint.coverage import cover, open_repository
from tflint_py.lint.filter.results import filter_results
from tflint_py.lint.finding import RuleInfo
from tflint_py.lint.options import Options
from tflint_py.lint.result import Result, RootResult
from tflint_py.lint.runner.cache import ResultCache, open_cache
from tflint_py.lint.runner.interpreter import has_deep_stack, on_large_stack
from tflint_py.model.files import Files, Tracked
from tflint_py.model.overlay import Overlay

if TYPE_CHECKING:
    from tflint_py.evaluator.deployment import Deployment
    from tflint_py.evaluator.shared import SharedCache
    from tflint_py.fix.draft import Draft
    from tflint_py.lint.autofix.passes import Repairs
    from tflint_py.lint.autofix.verify import Refused, Verified, Verifier
    from tflint_py.lint.finding import Finding
    from tflint_py.lint.rule.base import Rule
    from tflint_py.lint.runner.fetching import Fetched, ModuleFetcher
    from tflint_py.lint.why import Explanation

Progress = Callable[[int, int], None]
"""Is told how many deployments or downloads are done, and how many there are."""


def _no_progress(done: int, total: int) -> None:
    pass


class _Workspace:
    """The files that have been read, and the trees and modules made of them."""

    def __init__(self, options: Options) -> None:
        self.overlay = Overlay()
        self.fetcher: ModuleFetcher | None = None
        self._options = options
        self._repositories: dict[tuple[str, bool], Repository] = {}

    def repository_at(self, top: str, ask_git: bool) -> Repository:
        if (top, ask_git) not in self._repositories:
            self._repositories[top, ask_git] = open_repository(Files(top, self.overlay), ask_git, self._options)
        return self._repositories[top, ask_git]

    def update(self, overlay: Overlay, changed: set[str]) -> bool:
        """Whether something that was read is now different."""
        edited = {path for path, _ in self.overlay.contents.items() ^ overlay.contents.items()}
        lists_same = not changed and all(self.overlay.is_file(path) and overlay.is_file(path) for path in edited)
        self.overlay = overlay
        is_stale = False
        for repository in self._repositories.values() if changed or edited else ():
            is_stale |= repository.files.update(overlay, changed | edited, lists_same)
            repository.forget_commits()
        return is_stale


class Session:
    """It keeps what it has read until it is told of a change. `rules` replace those that the options select.

    If every deployment is in the cache, neither the evaluator nor a rule is imported.
    """

    def __init__(self, options: Options, rules: list[type[Rule]] | None = None, expects_edits: bool = False) -> None:
        self.options = options if rules is None else options._replace(uses_cache=False, jobs=1)
        self._given_rules = rules
        # A rule that is not ours may report any comparison, so nothing is skipped for it.
        self._keeps_records = (expects_edits or options.uses_cache) and rules is None and not options.plugins
        self._workspace = _Workspace(self.options)
        self._caches: dict[Repository, ResultCache] = {}
        self._latest: list[tuple[Files, Tracked]] = []

    def set_overlay(self, contents: Mapping[str, bytes | None]) -> None:
        """Check these in place of the files on the disk, until the next call. None stands for a removed file."""
        self._workspace.update(Overlay({os.path.realpath(path): each for path, each in contents.items()}), set())

    def changed(self, *paths: str) -> bool:
        """These files or folders may be edited, added or removed on the disk. Returns whether that matters."""
        changed = {each(path) for path in paths for each in (os.path.abspath, os.path.realpath)}
        differs = self._workspace.update(self._workspace.overlay, changed)
        # A worker may have read what this process never has.
        return differs or not all(files.is_current(each) for files, each in self._latest)

    def check(
        self,
        paths: tuple[str, ...] | None = None,
        progress: Progress = _no_progress,
        downloads: Progress = _no_progress,
    ) -> Result:
        """`paths` replace those of the options. Raises UsageError."""
        options = self._options_for(paths)
        result, by_root = self._check(options, progress)
        if options.fetch and (lacking := [root for root, each in by_root.items() if each.lacks_fetchable]):
            self._fetcher.fetch(lacking, False, downloads)
            result, by_root = self._check(options, progress)
        # Only an error that would be reported is worth asking whether our copy is up to date.
        reported = {(each.rule, each.place) for each in result.findings}
        doubted = [
            root
            for root, each in by_root.items()
            if any((error.rule, error.place) in reported for error in each.if_current.values())
        ]
        if options.fetch and doubted:
            self._fetcher.fetch(doubted, True, downloads)
            result, _ = self._check(options, progress)
        return result

    def fetch(self, downloads: Progress = _no_progress) -> Fetched:
        """Download the remote modules that are missing, and resolve each floating version again."""
        coverages = cover(self.options, self._workspace.overlay, self._repository_at)
        return self._fetcher.fetch_all(
            [(each.repository, spec) for each in coverages for spec in each.roots], downloads
        )

    def deployments(self, paths: tuple[str, ...] | None = None) -> Iterator[tuple[RootSpec, Deployment]]:
        """What a check would plan."""
        for coverage in cover(self._options_for(paths), self._workspace.overlay, self._repository_at):
            specs = (spec for spec in coverage.roots if spec.folder not in coverage.possible_readers)
            yield from ((spec, each) for spec in specs if (each := coverage.repository.deployment(spec)))

    def why(self, address: str, path: str) -> Explanation:
        """What each plan knows of an address in the module at a path. Raises UsageError."""
        from tflint_py.lint.why import of_address

        folder = path if self._workspace.overlay.is_folder(path) else os.path.dirname(path)
        return of_address(self._shared.facts, self.deployments((path,)), address, os.path.realpath(folder))

    def value_at(self, path: str, line: int, column: int, most_deployments: int) -> Explanation | None:
        """The same for the expression at a position. Raises UsageError."""
        from tflint_py.lint.why import of_position

        deployments = self.deployments((path,))
        return of_position(self._shared.facts, deployments, os.path.realpath(path), line, column, most_deployments)

    def _options_for(self, paths: tuple[str, ...] | None) -> Options:
        return self.options if paths is None else self.options._replace(paths=paths, state_paths=self.options.paths)

    def _check(
        self, options: Options, progress: Progress
    ) -> tuple[Result, dict[tuple[Repository, RootSpec], RootResult]]:
        coverages = cover(options, self._workspace.overlay, self._repository_at)
        rules = self._caches[coverages[0].repository].rules or self._rule_infos
        total, finished = sum(len(coverage.roots) for coverage in coverages), count(1)
        fetcher = self._workspace.fetcher
        checked, by_root, self._latest = [], {}, []
        for coverage in coverages:
            repository = coverage.repository
            results = self._results(repository, coverage.roots, lambda: progress(next(finished), total))
            if not any(tracked.result.crashes for tracked in results.values()):
                self._caches[repository].save(results, rules)
            self._latest += ((repository.files, each) for each in results.values())
            coverage = coverage.narrowed(results)
            for spec in coverage.roots:
                result = results[spec].result
                by_root[repository, spec] = fetcher.completed(repository, spec, result) if fetcher else result
            checked.append((coverage, [by_root[repository, spec] for spec in coverage.roots]))
        return filter_results(checked, options, rules), by_root

    @property
    def _fetcher(self) -> ModuleFetcher:
        from tflint_py.lint.runner.fetching import ModuleFetcher

        self._workspace.fetcher = self._workspace.fetcher or ModuleFetcher(self.changed)
        return self._workspace.fetcher

    def repairs(
        self, result: Result, unsafe: bool, progress: Progress = _no_progress, only_in: str | None = None
    ) -> Repairs:
        """What fixing the findings of the latest check would give, or those of one file. Nothing is written."""
        from tflint_py.fix.draft import Draft
        from tflint_py.lint.autofix.passes import repairs

        base = self._workspace.overlay

        def check(draft: Draft) -> Result:
            return wanted(self._check_draft(base, progress, (only_in,) if only_in else None, draft))

        def wanted(whole: Result) -> Result:
            return whole._replace(findings=[each for each in whole.findings if only_in in (None, each.place.path)])

        try:
            return repairs(wanted(result), Draft(base), self._verifier(result, unsafe, progress), check)
        finally:
            self._workspace.update(base, set())

    def repair(self, result: Result, finding: Finding) -> Verified | Refused:
        """The same for one finding."""
        from tflint_py.fix.draft import Draft

        base, is_unsafe = self._workspace.overlay, bool(finding.fix and finding.fix.tier is Tier.UNSAFE)
        try:
            return self._verifier(result, is_unsafe, _no_progress).attempt(Draft(base), [finding])
        finally:
            self._workspace.update(base, set())

    def _verifier(self, result: Result, unsafe: bool, progress: Progress) -> Verifier:
        from tflint_py.lint.autofix.verify import Verifier

        check = partial(self._with_default_rules()._check_draft, self._workspace.overlay, progress)
        tiers = (Tier.SAFE, Tier.UNSAFE) if unsafe else (Tier.SAFE,)
        return Verifier(check, self.options.paths, tiers, {rule.id for rule in result.rules})

    def _check_draft(self, base: Overlay, progress: Progress, paths: tuple[str, ...] | None, draft: Draft) -> Result:
        self._workspace.update(Overlay({**base.contents, **draft.changed}), set())
        return self.check(paths, progress)

    def _with_default_rules(self) -> Session:
        """A fix must not break the plan, even in a run that does not ask about the plan."""
        options = self.options._replace(select=tuple(dict.fromkeys([*self.options.select, "default"])), ignore=())
        if options == self.options:
            return self
        other = Session(options, self._given_rules)
        other._workspace = self._workspace
        return other

    def _repository_at(self, top: str, ask_git: bool) -> Repository:
        repository = self._workspace.repository_at(top, ask_git)
        if repository not in self._caches:
            self._caches[repository] = open_cache(repository, self.options)
            repository.surveyor.prepare_for_work = partial(import_module, "tflint_py.lint.runner.workers")
        return repository

    def _results(
        self, repository: Repository, specs: list[RootSpec], on_done: Callable[[], None]
    ) -> dict[RootSpec, Tracked]:
        results = {spec: known for spec in specs if (known := self._caches[repository].get(spec))}
        for _ in results:
            on_done()
        if missing := [spec for spec in specs if spec not in results]:
            from tflint_py.lint.runner.checker import Checker
            from tflint_py.lint.runner.workers import check_all, check_in_worker

            self._shared.begin_check()
            records = self._caches[repository].records(missing) if self._keeps_records else None
            checker = Checker(repository, self._rules, self.options, self._shared, records)
            results |= on_large_stack(partial(check_all, checker, missing, on_done))
            too_deep = [spec for spec in missing if results[spec].result.needs_deeper_stack]
            # A worker may raise its own recursion limit, and we may not raise that of a host program.
            if too_deep and not has_deep_stack() and self._given_rules is None:
                results |= check_in_worker(checker, too_deep)
        return results

    @cached_property
    def _rules(self) -> list[Rule]:
        from tflint_py.lint.rule.options import configured
        from tflint_py.lint.rule.registry import choose

        if self._given_rules is None:
            return choose(self.options)
        return [configured(rule, self.options.rule_options) for rule in self._given_rules]

    @cached_property
    def _rule_infos(self) -> list[RuleInfo]:
        from tflint_py.lint.rule.registry import describe

        return [describe(type(rule), self.options) for rule in self._rules]

    @cached_property
    def _shared(self) -> SharedCache:
        from tflint_py.evaluator.shared import SharedCache
        from tflint_py.lint.runner.checker import provider_facts

        return SharedCache(provider_facts(self.options.provider_schemas))
