"""Finds the rules, and picks those that a run uses."""

from __future__ import annotations

import os
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from tflint_py.lint.options import UsageError
from tflint_py.lint.rule import Rule
from tflint_py.suggest import did_you_mean

EVERY_RULE = "all"
_BUILT_IN = "tflint_py_rules"


def rules_in(module: ModuleType) -> list[type[Rule]]:
    """The rules that a module defines, or that the modules of a package do. Names that begin with `_` are skipped."""
    modules = [module]
    for folder in getattr(module, "__path__", ()):
        names = sorted(name[:-3] for name in os.listdir(folder) if name.endswith(".py") and name[0] not in "_.")
        modules += [import_module(f"{module.__name__}.{name}") for name in names]
    return [
        value
        for each in modules
        for value in vars(each).values()
        if isinstance(value, type)
        and issubclass(value, Rule)
        and value.__module__ == each.__name__
        and "id" in vars(value)
    ]


def built_in_rules(with_hygiene: bool = True) -> list[type[Rule]]:
    """The hygiene rules are half of all, so a run that does not name them saves importing them."""
    packages = [_BUILT_IN, f"{_BUILT_IN}.hygiene"] if with_hygiene else [_BUILT_IN]
    return sorted((rule for name in packages for rule in rules_in(import_module(name))), key=lambda rule: rule.id)


def choose(select: Iterable[str], ignore: Iterable[str]) -> list[type[Rule]]:
    """Each name is a rule's id or a preset."""
    select, ignore = [*select], [*ignore]
    known = built_in_rules(with_hygiene=False)
    if not {*select, *ignore} <= {"default", *(rule.id for rule in known)}:
        known = built_in_rules()
    ignored = named(ignore, known)
    return [rule for rule in named(select, known) if rule not in ignored]


def named(names: list[str], known: list[type[Rule]]) -> list[type[Rule]]:
    valid = {EVERY_RULE, *(rule.id for rule in known), *(rule.preset for rule in known if rule.preset)}
    for name in names:
        if name not in valid:
            raise UsageError(f"unknown rule '{name}'{did_you_mean(name, valid) or '; `tflint-py rules` lists them'}")
    return [rule for rule in known if EVERY_RULE in names or rule.id in names or rule.preset in names]
