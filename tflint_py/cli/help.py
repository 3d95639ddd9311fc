"""`tflint-py rules` and `tflint-py explain`."""

from __future__ import annotations

from argparse import Namespace

from tflint_py.cli import CLEAN
from tflint_py.lint.registry import built_in_rules, named


def list_rules(arguments: Namespace) -> int:
    rules = built_in_rules()
    column = max(len(rule.id) for rule in rules)
    for rule in rules:
        print(f"{rule.id:{column}}  {rule.level:7}  {rule.preset or 'opt-in':7}  {rule.summary()}")
    return CLEAN


def explain(arguments: Namespace) -> int:
    for rule in named([arguments.rule], built_in_rules()):
        print(f"{rule.id}\n\n{rule.documentation()}")
    return CLEAN
