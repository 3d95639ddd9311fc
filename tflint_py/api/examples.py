"""Runs a rule's own examples as its tests."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from tflint_py.lint.finding import UNUSED_SUPPRESSION
from tflint_py.lint.options import Options, RuleOption
from tflint_py.lint.result import Result
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.example import Example, files_of
from tflint_py.lint.rule.registry import built_in_rules
from tflint_py.model.paths import relative
from tflint_py.model.target import Target
from tflint_py.session import Session
from tflint_py.syntax.source import Source


def check_examples(rule: type[Rule]) -> None:
    """Raise AssertionError unless each bad example draws a finding of the rule and each good one draws none.

    An example that has `fixed` must become that once all the rule's fixes, safe and unsafe, are applied.
    """
    if not (rule.bad and rule.good):
        raise AssertionError(f"{rule.id} needs a bad and a good example")
    for kind, examples in (("bad", rule.bad), ("good", rule.good)):
        for number, example in enumerate(examples, 1):
            name = f"{kind} example {number} of {rule.id}"
            with _written(rule, example) as options:
                session, top = Session(options, _with_companions(rule)), os.path.realpath(options.paths[0])
                result = session.check()
                fixed = None if example.fixed is None else _fixed(session, example, result, top)
            if other := next((each for each in result.findings if each.rule != rule.id), None):
                raise AssertionError(f"{name}: {other.rule} on line {other.place.line}: {other.message}")
            if result.crashes:
                raise AssertionError(f"{name}: {result.crashes[0]}")
            if kind == "bad" and not result.findings:
                raise AssertionError(f"{name} draws no finding")
            if kind == "good" and result.findings:
                raise AssertionError(f"{name} draws a finding: {result.findings[0].message}")
            if example.reported is not None:
                _check_ranges(name, example, result, top)
            if example.fixed is not None and fixed != (wanted := files_of(example.code) | files_of(example.fixed)):
                raise AssertionError(f"{name} is fixed to {fixed}, not to {wanted}")


def _fixed(session: Session, example: Example, result: Result, top: str) -> dict[str, str]:
    changed = session.repairs(result, unsafe=True).draft.changed
    return files_of(example.code) | {relative(path, top): data.decode() for path, data in changed.items()}


def _check_ranges(name: str, example: Example, result: Result, top: str) -> None:
    wanted = [example.reported] if isinstance(example.reported, str) else [*(example.reported or ())]
    files, found = files_of(example.code), list[tuple[int, str]]()
    for path, line, column, end_line, end_column in (finding.place for finding in result.findings):
        source = Source(path, files.get(relative(path, top), ""))
        start, end = source.line_starts[line - 1] + column, source.line_starts[end_line - 1] + end_column
        found.append((line, source.text[start - 1 : end - 1]))
    if len(found) != len(wanted) or any(want not in (got, got[1]) for want, got in zip(wanted, found, strict=True)):
        raise AssertionError(f"{name} is reported at {found}, not at {wanted}")


def _with_companions(rule: type[Rule]) -> list[type[Rule]]:
    """A good example that does not parse proves nothing, and a comment is unused only if the rule that it names ran."""
    others = (each for each in built_in_rules(with_hygiene=False) if each is not rule)
    return [rule, *(each for each in others if each.id == "syntax-error" or rule.id == UNUSED_SUPPRESSION)]


@contextmanager
def _written(rule: type[Rule], example: Example) -> Iterator[Options]:
    with tempfile.TemporaryDirectory() as folder:
        # It marks the top of a repository, so that nothing above the example has a say.
        os.mkdir(os.path.join(folder, ".git"))
        for name, text in files_of(example.code).items():
            path = os.path.join(folder, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "w", encoding="utf-8", newline="") as file:
                file.write(text)
        target = Target.parse(example.target) if example.target else None
        options = (RuleOption(rule.id, *each, "an example") for each in (example.options or {}).items())
        yield Options(paths=(folder,), target=target, rule_options=tuple(options))
