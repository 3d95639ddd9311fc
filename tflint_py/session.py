"""A whole run: from options to findings."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import count
from typing import TYPE_CHECKING

from tflint_py.lint.coverage import Coverage, cover
from tflint_py.lint.filter.results import sift
from tflint_py.lint.finding import RuleInfo
from tflint_py.lint.options import Options
from tflint_py.lint.result import Result, RootResult
from tflint_py.lint.runner.cache import shelf_for
from tflint_py.lint.runner.interpreter import room_to_work

if TYPE_CHECKING:
    from tflint_py.lint.rule.base import Rule

Progress = Callable[[int, int], None]
"""Is told how many roots are done, and how many there are."""


def run(options: Options, rules: list[type[Rule]] | None = None, progress: Progress = lambda *_: None) -> Result:
    """`rules` replace those that the options select. Raises UsageError.

    If every root is in the cache, neither the evaluator nor a rule is imported.
    """
    options = options if rules is None else options._replace(uses_cache=False, jobs=1)
    shelf_of = cache(partial(shelf_for, options=options))
    chosen = cache(partial(_chosen, options, rules))
    with room_to_work():
        coverages = cover(options, lambda repository: shelf_of(repository).links)
        infos = shelf_of(coverages[0].repository).rules or _described(chosen(), options)
        total, finished = sum(len(coverage.roots) for coverage in coverages), count(1)
        checked: list[tuple[Coverage, list[RootResult]]] = []
        for coverage in coverages:
            repository, shelf = coverage.repository, shelf_of(coverage.repository)
            proofs = {spec: known for spec in coverage.roots if (known := shelf.recall(spec))}
            for _ in proofs:
                progress(next(finished), total)
            if unknown := [spec for spec in coverage.roots if spec not in proofs]:
                from tflint_py.lint.runner.checker import Checker
                from tflint_py.lint.runner.workers import check_all

                checker = Checker(repository, chosen(), options)
                proofs |= check_all(checker, unknown, lambda: progress(next(finished), total))
            if not any(proven.result.crashes for proven in proofs.values()):
                shelf.save(proofs, infos, repository.folders)
            coverage = coverage.narrowed(proofs)
            checked.append((coverage, [proofs[spec].result for spec in coverage.roots]))
        return sift(checked, options, infos)


def _chosen(options: Options, rules: list[type[Rule]] | None) -> list[Rule]:
    from tflint_py.lint.rule.options import configured
    from tflint_py.lint.rule.registry import choose

    return choose(options) if rules is None else [configured(rule, options.rule_options) for rule in rules]


def _described(rules: list[Rule], options: Options) -> list[RuleInfo]:
    from tflint_py.lint.rule.registry import describe

    return [describe(type(rule), options) for rule in rules]
