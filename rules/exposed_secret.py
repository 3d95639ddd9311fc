from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule

_CODE = """
    terraform {
      backend "local" {}
    }

    variable "token" {
      sensitive = true
    }

    output "header" {
      value     = "Bearer ${var.token}"
      sensitive = %s
    }
"""


class ExposedSecret(DiagnosticRule):
    """A sensitive or ephemeral value reaches a place where the engine refuses it.

    | A value that is | Cannot be |
    | --- | --- |
    | Sensitive | In an output of a root without `sensitive = true` |
    | Sensitive | The `for_each` of a dynamic block, before Terraform 1.10 and OpenTofu 1.9 |
    | Ephemeral | In an argument that is not write-only, or a `count` or `for_each` |
    | Ephemeral | In a variable or output that is not ephemeral, or in any output of a root |

    A library's outputs are not reported, since they are its caller's to mark.
    """

    id = "exposed-secret"
    kind = DiagnosticKind.SECRET
    engine_errors = (
        "Output refers to sensitive values",
        "Invalid use of ephemeral value",
        "Ephemeral value not allowed",
        "Ephemeral output not allowed",
        "is derived from an ephemeral value",
    )
    bad = [Example(_CODE % "false")]
    good = [Example(_CODE % "true")]
