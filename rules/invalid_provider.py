from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule

_CODE = """
    terraform {
      backend "local" {}
    }

    provider "random" {
      alias = "east"
    }

    resource "random_pet" "name" {
      provider = random.%s
    }
"""


class InvalidProvider(DiagnosticRule):
    """A provider is required, configured or passed in a way that the engine refuses.

    That is a malformed name, source or version constraint; constraints that no version can meet together; an alias that
    nothing declares; a call that leaves out one of a module's `configuration_aliases`, or passes another kind of
    provider; or `count`, `for_each` or `depends_on` on the call of a module that configures a provider.

    An undeclared alias is not reported in a library, whose caller may pass it.
    """

    id = "invalid-provider"
    kind = DiagnosticKind.PROVIDER
    engine_errors = (
        "Provider configuration not present",
        "Invalid provider configuration reference",
        "Invalid provider configuration alias",
        "Invalid provider source string",
        "Invalid provider local name",
        "Invalid required_providers object",
        "Provider type mismatch",
        "Missing required provider configuration",
        "Undefined provider configuration",
        "Cannot override provider configuration",
        "Module is incompatible with count, for_each, and depends_on",
        "missing provider",
        "Invalid version constraint",
        "no available releases match the given constraints",
    )
    bad = [Example(_CODE % "west")]
    good = [Example(_CODE % "east")]
