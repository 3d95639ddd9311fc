from collections.abc import Iterator

from tflint_py.api import Example, Excuse, Finding, Module, Rule, Target

from ._providers import requirements, uses

_REQUIRED = """
    terraform {
      required_providers {
        random = { source = "hashicorp/random" }
      }
    }
"""


class UnusedRequiredProviders(Rule):
    """`required_providers` names a provider that the module does not use.

    `terraform init` downloads it all the same. Each module should list what it uses itself, so an entry that only
    constrains a called module's provider is reported too: move it there, or suppress the finding.
    """

    id = "unused-required-providers"
    preset = "hygiene"
    needs_every_caller = True
    bad = [Example(_REQUIRED)]
    good = [Example(_REQUIRED + '\n    resource "random_pet" "name" {}')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding | Excuse]:
        used = {use.name for use in uses(module)} | {block.labels[0] for block in module.providers.values()}
        for name, entry in requirements(module).items():
            if name in used or not module.is_complete:
                # The file may be linked into other modules.
                yield self.excuse(entry)
            else:
                yield self.finding(entry, f"the provider {name} is required but this module does not use it")
