"""A whole run: from options to findings."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tflint_py.lint.checker import Checker, RootResult
from tflint_py.lint.coverage import Coverage, cover
from tflint_py.lint.finding import Finding, Notice
from tflint_py.lint.merge import merged
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.registry import choose
from tflint_py.lint.rule import Rule
from tflint_py.plan.planner import Planner
from tflint_py.plan.providers import ProviderFacts

# The deepest tree that the parser allows takes a few frames a level to evaluate.
_RECURSION_LIMIT = 6000


class Result(NamedTuple):
    """`top` is the repository's folder. `unfollowed` counts the calls of modules that are not downloaded."""

    findings: list[Finding]
    notices: list[Notice]
    crashes: list[str]
    rules: list[type[Rule]]
    top: str
    files: int
    roots: int
    unfollowed: int


def run(options: Options, rules: list[type[Rule]] | None = None) -> Result:
    """`rules` replace those that the options select. Raises UsageError."""
    rules = choose(options.select, options.ignore) if rules is None else rules
    planner = Planner(_provider_facts(options))
    results: list[RootResult] = []
    with _room_to_work():
        coverages = cover(options)
        for coverage in coverages:
            checker = Checker(coverage.repository, rules, planner)
            results += [_wanted(checker.check(spec), spec.folder, coverage, rules) for spec in coverage.roots]
    return Result(
        merged((f for each in results for f in each.findings), (e for each in results for e in each.excuses)),
        sorted({notice for each in results for notice in each.notices}),
        list(dict.fromkeys(crash for each in results for crash in each.crashes)),
        rules,
        coverages[0].repository.files.top,
        len({path for each in results for path in each.files}),
        len(results),
        len({place for each in results for place in each.unfollowed}),
    )


def _wanted(result: RootResult, root: str, coverage: Coverage, rules: list[type[Rule]]) -> RootResult:
    excusable = {rule.id for rule in rules if rule.needs_every_caller}

    def is_wanted(finding: Finding) -> bool:
        if not coverage.includes(root, finding):
            return False
        if finding.rule not in excusable:
            return True
        callers = coverage.repository.roots_for([os.path.dirname(finding.place.path)])
        return set(callers) <= {spec.folder for spec in coverage.roots}

    return result._replace(findings=[*filter(is_wanted, result.findings)])


def _provider_facts(options: Options) -> ProviderFacts:
    documents = []
    try:
        for path in options.provider_schemas:
            with open(path, "rb") as file:
                documents.append(file.read())
        return ProviderFacts(documents)
    except OSError as error:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}") from None
    except ValueError as error:
        raise UsageError(str(error)) from None


@contextmanager
def _room_to_work() -> Iterator[None]:
    """Trees live to the end of the run, so the collector would scan them again and again for nothing."""
    limit, collects = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.disable()
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        if collects:
            gc.enable()
