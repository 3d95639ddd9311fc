"""What the engine refuses in its own blocks, whatever the inputs and the providers. It starts at Terraform 0.12."""

from __future__ import annotations

from collections.abc import Container

from tflint_py.declarations import calls, overrides, providers, refactoring, resources, settings, shapes, variables
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Node

_CHECKS = (resources, calls, providers, settings, refactoring, overrides)


def check_module(module: Module, has: Features, skipped: Container[Node] = ()) -> list[Diagnostic]:
    """`skipped` are blocks that are known to be sound by themselves."""
    if not has.hcl2:
        return []
    found = [*shapes.check(module, has, skipped), *variables.check(module, has, skipped)]
    return found + [each for part in _CHECKS for each in part.check(module, has)]
