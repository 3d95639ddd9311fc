"""Finds the rule classes in a package."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType

from tflint_py.lint.finding import EVERY_RULE
from tflint_py.lint.rule.base import Rule

# A plugin's tests may lie beside its rules, and import what a hook does not have.
_NO_RULES = re.compile(r"^([_.]|test_|tests?$|conftest\.py$)|_test\.py$")


def modules_in(module: ModuleType, deep: bool) -> list[ModuleType]:
    """A module and, if it is a package, those in it. `deep` takes in subfolders too."""
    modules = [module]
    for folder in getattr(module, "__path__", ()):
        for name in sorted(name for name in os.listdir(folder) if not _NO_RULES.search(name)):
            if name.endswith(".py") or (deep and "." not in name and os.path.isdir(os.path.join(folder, name))):
                modules += modules_in(import_module(f"{module.__name__}.{name.removesuffix('.py')}"), deep)
    return modules


def classes_in(modules: list[ModuleType]) -> list[type[Rule]]:
    """The subclasses of Rule that these modules hold, less those that they import from outside their package."""
    values = (value for each in modules for value in vars(each).values() if isinstance(value, type))
    package = f"{modules[0].__name__}."
    return [
        each for each in dict.fromkeys(values) if issubclass(each, Rule) and f"{each.__module__}.".startswith(package)
    ]


def presets_of(rules: Iterable[type[Rule]]) -> set[str]:
    return {EVERY_RULE, *(rule.preset for rule in rules if rule.preset)}
