from collections.abc import Iterator

from tflint_py.api import Example, Finding, Fix, Module, Rule, Target, Tier, hcl, nodes


class ForceDestroy(Rule):
    """A resource sets `force_destroy = true`.

    Destroying it then deletes all that it holds.
    """

    id = "force-destroy"
    bad = [
        Example(
            'resource "aws_s3_bucket" "logs" { force_destroy = true }',
            fixed='resource "aws_s3_bucket" "logs" { force_destroy = false }',
            reported="true",
        ),
    ]
    good = [Example('resource "aws_s3_bucket" "logs" {}')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for address, block in module.resources.items():
            value = block.expr("force_destroy")
            if isinstance(value, nodes.Literal) and value.value is True:
                fix = Fix("set it to false", Tier.UNSAFE, hcl.set_arguments(module, block, {"force_destroy": False}))
                yield self.finding(value, f"destroying {address} would delete its contents", fix=fix)
