from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class UndefinedReference(DiagnosticRule):
    """A reference names something that does not exist.

    That is a variable, local, resource, data source, module or module output that is not declared; `count.index`,
    `each` or `self` where there is none; or a resource with `count` that is used without an index. The engine refuses
    these even inside `try`, in a branch that is not taken, and in a block with no instances. The finding names the
    nearest name.
    """

    id = "undefined-reference"
    kind = DiagnosticKind.REFERENCE
    engine_errors = (
        "Reference to undeclared",
        "Missing resource instance key",
        "Unexpected resource instance key",
        "in non-counted context",
        "in context without for_each",
        "Invalid reference",
        "unknown variable referenced",
    )
    bad = [
        Example("""
            variable "region" {}

            output "region" {
              value = var.regoin
            }
        """),
        Example("""
            resource "null_resource" "node" {
              count = 1
            }

            output "id" {
              value = null_resource.node.id
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "node" {
              count = 1
            }

            output "id" {
              value = null_resource.node[0].id
            }
        """),
    ]
