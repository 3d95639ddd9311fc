from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class InvalidCount(DiagnosticRule):
    """`count` is not a whole number from zero up.

    The engine refuses a `count` that is null, negative or fractional, a bool, a list, or a string that spells no
    number.

    It is a warning in a block whose instances the linter cannot count, or if it rests on a default of a root that gets
    values from elsewhere. It is a note if it rests on a default of a library: a module that nothing calls, and that has
    no backend and no variable files.
    """

    id = "invalid-count"
    kind = DiagnosticKind.COUNT
    engine_errors = ("Invalid count argument", 'The given "count" argument value', "Count is less than zero")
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
