from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class InvalidExpression(DiagnosticRule):
    """An expression fails for the values that it has in the plan.

    That covers an index out of range, a missing key or attribute, an attribute of null, null in a template, duplicate
    keys in a `for`, branches with no type in common, an unknown function and a wrong argument. What stands in `try` or
    `can`, or in a branch that is not taken, is not reported. A block with no instances fails only on what the engine
    can tell without the values of variables.

    It is a warning in a block whose instances the linter cannot count, or if it rests on a default of a root that gets
    values from elsewhere. It is a note if it rests on a default of a library: a module that nothing calls, and that has
    no backend and no variable files.
    """

    id = "invalid-expression"
    kind = DiagnosticKind.EXPRESSION
    engine_errors = (
        "Invalid index",
        "Invalid operand",
        "Invalid function argument",
        "Error in function call",
        "Call to unknown function",
        "Unsupported attribute",
        "Attempt to get attribute from null value",
        "Attempt to index null value",
        "Inconsistent conditional result types",
        "Invalid template interpolation value",
        "Duplicate object key",
        "Iteration over null value",
        "Iteration over non-iterable value",
        "Null condition",
        "Not enough function arguments",
        "Too many function arguments",
    )
    bad = [
        Example("""
            resource "null_resource" "bastion" {
              count = 0
            }

            output "id" {
              value = null_resource.bastion[0].id
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "bastion" {
              count = 0
            }

            output "id" {
              value = one(null_resource.bastion[*].id)
            }
        """),
    ]
