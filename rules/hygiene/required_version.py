from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Rule, Span, Target

from ._blocks import head


class RequiredVersion(Rule):
    """A module does not set `required_version`.

    With it, a release that is too old says so, and does not fail on some piece of newer syntax. The linter also takes
    its target from it.

    The finding is at the first `terraform` block, or else at the top of `terraform.tf`, `main.tf` or the first file.
    """

    id = "required-version"
    preset = "hygiene"
    bad = [Example("terraform {}"), Example('variable "zone" {}')]
    good = [Example('terraform { required_version = ">= 1.5" }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        blocks = module.blocks("terraform")
        if module.is_complete and module.files and not any("required_version" in each.arguments for each in blocks):
            file = next(
                module.files[name] for name in ("terraform.tf", "main.tf", *module.files) if name in module.files
            )
            place = head(blocks[0]) if blocks else Span(file.source, 0, 0)
            yield self.finding(place, "this module does not set required_version in a terraform block")
