from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Rule, Target

from ._blocks import head, undescribed


class DocumentedOutputs(Rule):
    """An output has no description, or an empty one.

    Registries, editors and documentation generators show the description to those who call the module.
    """

    id = "documented-outputs"
    level = "note"
    preset = "hygiene"
    bad = [Example('output "port" { value = 5432 }')]
    good = [
        Example("""
            output "port" {
              description = "The port on which the database listens."
              value       = 5432
            }
        """),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for output in undescribed(module.outputs.values()):
            yield self.finding(head(output), f"output.{output.labels[0]} has no description")
