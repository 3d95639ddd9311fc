"""What the engine refuses in its own blocks, whatever the inputs and the providers. It starts at Terraform 0.12."""

from __future__ import annotations

from tflint_py.declarations import calls, overrides, providers, refactoring, resources, settings, shapes, variables
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.features import Features
from tflint_py.model.module import Module

_CHECKS = (shapes, variables, resources, calls, providers, settings, refactoring, overrides)


def check_module(module: Module, has: Features) -> list[Diagnostic]:
    return [each for part in _CHECKS for each in part.check(module, has)] if has.hcl2 else []
