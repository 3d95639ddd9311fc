from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class InvalidForEach(DiagnosticRule):
    """`for_each` is not a map or a set of strings.

    The engine refuses null, a list or tuple, a set that holds null or anything but strings, and a sensitive value,
    whose keys would show in the plan. A `dynamic` block takes any collection, but not null.

    It is a warning in a block whose instances the linter cannot count, or if it rests on a default of a root that gets
    values from elsewhere. It is a note if it rests on a default of a library: a module that nothing calls, and that has
    no backend and no variable files.
    """

    id = "invalid-for-each"
    kind = DiagnosticKind.FOR_EACH
    engine_errors = (
        "Invalid for_each argument",
        "Invalid for_each set argument",
        'The given "for_each" argument value',
        "Invalid dynamic for_each value",
        "cannot be used as for_each arguments",
    )
    bad = [
        Example("""
            resource "null_resource" "user" {
              for_each = ["ada", "grace"]
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "user" {
              for_each = toset(["ada", "grace"])
            }
        """),
    ]
