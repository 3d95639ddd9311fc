from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Rule, Target

from ._blocks import head


class TypedVariables(Rule):
    """A variable has no type.

    Without one, a wrong value fails where it is used and not where it is passed, and whatever `-var` sets is a string.
    Write `type = any` where any value will do.
    """

    id = "typed-variables"
    preset = "hygiene"
    bad = [Example('variable "public" { default = false }')]
    good = [Example('variable "public" { type = bool }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for name, variable in module.variables.items():
            if "type" not in variable.arguments:
                yield self.finding(head(variable), f"var.{name} has no type")
