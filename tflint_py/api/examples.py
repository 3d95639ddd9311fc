"""Runs a rule's own examples as its tests."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from textwrap import dedent

from tflint_py.lint.autofix.passes import repairs
from tflint_py.lint.finding import UNUSED_SUPPRESSION
from tflint_py.lint.options import Options, RuleOption
from tflint_py.lint.result import Result
from tflint_py.lint.rule.base import Example, Rule
from tflint_py.lint.rule.registry import built_in_rules
from tflint_py.model.files import relative
from tflint_py.model.target import Target
from tflint_py.session import run


def files_of(code: str | Mapping[str, str]) -> dict[str, str]:
    """An example's files, without the indentation of the rule's source."""
    files = {"main.tf": code} if isinstance(code, str) else code
    return {name: dedent(text).strip("\n") + "\n" for name, text in files.items()}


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
                result = run(options, _with_companions(rule))
                fixed = None if example.fixed is None else _fixed(rule, example, options, result)
            if other := next((each for each in result.findings if each.rule != rule.id), None):
                raise AssertionError(f"{name}: {other.rule} on line {other.place.line}: {other.message}")
            if result.crashes:
                raise AssertionError(f"{name}: {result.crashes[0]}")
            if kind == "bad" and not result.findings:
                raise AssertionError(f"{name} draws no finding")
            if kind == "good" and result.findings:
                raise AssertionError(f"{name} draws a finding: {result.findings[0].message}")
            if example.fixed is not None and fixed != (wanted := files_of(example.code) | files_of(example.fixed)):
                raise AssertionError(f"{name} is fixed to {fixed}, not to {wanted}")


def _fixed(rule: type[Rule], example: Example, options: Options, result: Result) -> dict[str, str]:
    changed = repairs(options, result, lambda each: run(each, _with_companions(rule)), unsafe=True).draft.changed
    top = os.path.realpath(options.paths[0])
    return files_of(example.code) | {relative(path, top): data.decode() for path, data in changed.items()}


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
