from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class FailedCondition(DiagnosticRule):
    """A variable's validation, a precondition or a postcondition is false in the plan.

    A failed validation is reported at the caller's argument. A condition on a value that is unknown until apply is not
    reported, and nor is a `check` block, which only warns.

    It is a warning in a block whose instances the linter cannot count, or if it rests on a default of a root that gets
    values from elsewhere. It is a note if it rests on a default of a library: a module that nothing calls, and that has
    no backend and no variable files.
    """

    id = "failed-condition"
    kind = DiagnosticKind.CONDITION
    engine_errors = ("Invalid value for variable", "precondition failed", "postcondition failed")
    bad = [
        Example(
            {
                "main.tf": """
                    module "app" {
                      source = "./app"
                      stage  = "test"
                    }
                """,
                "app/main.tf": """
                    variable "stage" {
                      validation {
                        condition     = contains(["dev", "prod"], var.stage)
                        error_message = "The stage must be dev or prod."
                      }
                    }
                """,
            }
        ),
    ]
    good = [
        Example(
            {
                "main.tf": """
                    module "app" {
                      source = "./app"
                      stage  = "prod"
                    }
                """,
                "app/main.tf": """
                    variable "stage" {
                      validation {
                        condition     = contains(["dev", "prod"], var.stage)
                        error_message = "The stage must be dev or prod."
                      }
                    }
                """,
            }
        ),
    ]
