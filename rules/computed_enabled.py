from collections.abc import Iterator

from tflint_py.api import Example, Finding, Plan

from ._base.computed import ComputedArgument


class ComputedEnabled(ComputedArgument):
    """OpenTofu's `enabled` depends on a value that is known only after apply.

    `enabled` in `lifecycle` decides whether a block has an instance, so OpenTofu must know it while it plans. Decide
    it from a variable instead of testing a new id.
    """

    id = "computed-enabled"
    engine_errors = ("Invalid enabled argument",)
    bad = [
        Example("""
            resource "null_resource" "key" {}

            resource "null_resource" "grant" {
              lifecycle {
                enabled = null_resource.key.id != ""
              }
            }
        """),
    ]
    good = [
        Example("""
            variable "encrypt" {
              default = true
            }

            resource "null_resource" "grant" {
              lifecycle {
                enabled = var.encrypt
              }
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for block in plan.blocks_with("enabled"):
            yield from self.findings(plan, block, "enabled", "enabled is")
