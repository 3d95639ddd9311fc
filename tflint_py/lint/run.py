"""A whole run: from options to findings."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tflint_py.lint.coverage import Coverage, cover
from tflint_py.lint.options import Options
from tflint_py.lint.result import Result, RootResult
from tflint_py.lint.sift import sift

if TYPE_CHECKING:
    from tflint_py.lint.rule import Rule

# The deepest tree that the parser allows takes a few frames a level to evaluate.
_RECURSION_LIMIT = 6000

Progress = Callable[[int, int], None]
"""Is told how many roots are done, and how many there are."""


def run(options: Options, rules: list[type[Rule]] | None = None, progress: Progress = lambda *_: None) -> Result:
    """`rules` replace those that the options select. Raises UsageError."""
    from tflint_py.lint.checker import Checker
    from tflint_py.lint.registry import choose, describe
    from tflint_py.lint.rule_options import configured

    chosen = choose(options) if rules is None else [configured(rule, options.rule_options) for rule in rules]
    with _room_to_work():
        checked: list[tuple[Coverage, list[RootResult]]] = [(coverage, []) for coverage in cover(options)]
        total = sum(len(coverage.roots) for coverage, _ in checked)
        for coverage, results in checked:
            checker = Checker(coverage.repository, chosen, options)
            for spec in coverage.roots:
                progress(sum(len(done) for _, done in checked), total)
                results.append(checker.check(spec))
        return sift(checked, options, [describe(type(rule), options) for rule in chosen])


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
