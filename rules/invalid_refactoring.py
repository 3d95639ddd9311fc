from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule

_CODE = """
    resource "terraform_data" "%s" {}

    moved {
      from = terraform_data.old
      to   = terraform_data.new
    }
"""


class InvalidRefactoring(DiagnosticRule):
    """A `moved`, `removed` or `import` block does not fit the configuration.

    That is a malformed address; an object that is moved or removed and still declared; moves that share an end, or
    form a circle; or an import of something that is not declared. Most of these pass `terraform validate` and fail the
    plan.
    """

    id = "invalid-refactoring"
    kind = DiagnosticKind.REFACTORING
    engine_errors = (
        "Moved object still exists",
        "Ambiguous move statements",
        "Redundant move statement",
        "Cyclic dependency in move statements",
        "Removed resource still exists",
        "Removed module still exists",
        "Configuration for import target does not exist",
        "Invalid import address",
        "Invalid import block",
        "Duplicate import configuration",
        "Invalid address",
    )
    bad = [Example(_CODE % "old")]
    good = [Example(_CODE % "new")]
