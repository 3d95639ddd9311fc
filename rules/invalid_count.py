from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class InvalidCount(DiagnosticRule):
    """`count` is not a whole number from zero up.

    The engine refuses a `count` that is null, negative or fractional, a bool, a list, or a string that spells no
    number.

    It is a warning when the failure rests only on the defaults of a module that nothing calls and that has no backend,
    since such a module may be a library, or when it lies in a block whose instances the linter cannot count.
    """

    id = "invalid-count"
    kind = DiagnosticKind.COUNT
    bad = [
        Example("""
            resource "null_resource" "replica" {
              count = 3 / 2
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "replica" {
              count = ceil(3 / 2)
            }
        """),
    ]
