from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Rule, Target

from ._blocks import head, undescribed


class DocumentedVariables(Rule):
    """A variable has no description, or an empty one.

    Terraform shows the description when it asks for a value, and so do registries and editors.
    """

    id = "documented-variables"
    level = "note"
    preset = "hygiene"
    bad = [Example('variable "zone" {}'), Example('variable "zone" { description = "" }')]
    good = [Example('variable "zone" { description = "Where the database runs." }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for variable in undescribed(module.variables.values()):
            yield self.finding(head(variable), f"var.{variable.labels[0]} has no description")
