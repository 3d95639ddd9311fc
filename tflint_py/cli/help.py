"""`tflint-py rules` and `tflint-py explain`."""

from __future__ import annotations

import re
import sys
from argparse import Namespace

from tflint_py.cli.status import CLEAN
from tflint_py.config.flags import configuration
from tflint_py.lint.options import UsageError
from tflint_py.lint.rule.engine_errors import MAX_TEXT, rules_for
from tflint_py.lint.rule.registry import choose, every_rule, named
from tflint_py.lint.rule.scan import presets_of
from tflint_py.report.rule_page import has_fix, page


def list_rules(arguments: Namespace) -> int:
    options = configuration(arguments.config, arguments.isolated)
    chosen = {rule.id for rule in choose(options)}
    rows = [("RULE", "RUNS", "LEVEL", "PRESET", "FIX", "SUMMARY")]
    for rule in every_rule(options.plugins):
        level = options.policy.usual_level(rule.id, rule.preset) or rule.level
        runs, fix = "yes" if rule.id in chosen else "no", "yes" if has_fix(rule) else "-"
        rows.append((rule.id, runs, level, rule.preset or "-", fix, rule.summary()))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    return CLEAN


def explain(arguments: Namespace) -> int:
    known = every_rule(configuration(arguments.config, arguments.isolated).plugins)
    text = " ".join(arguments.words)
    if text == "-":
        text = sys.stdin.buffer.read(MAX_TEXT).decode(errors="replace")
    is_name = re.fullmatch(r"[\w-]+", text)
    if is_name and (text in {*presets_of(known), *(rule.id for rule in known)} or not rules_for(text, known)):
        print("\n".join(map(page, named([text], known))), end="")
        return CLEAN
    if not (found := rules_for(text, known)):
        raise UsageError("no rule is known for this error; `tflint-py rules` lists them")
    print(page(found[0]), end="")
    if found[1:]:
        print("\n## Other rules for this error\n")
        print("\n".join(f"- `{rule.id}`: {rule.summary()}" for rule in found[1:]))
    return CLEAN
