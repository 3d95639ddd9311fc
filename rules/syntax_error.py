from collections.abc import Iterator

from tflint_py.api import DiagnosticKind, Example, Finding, Plan, Rule


class InvalidSyntax(Rule):
    """A file does not parse.

    The finding names the place and what was expected there. The rest is still checked, and nothing is reported that
    could follow from the missing file. A file must be UTF-8. Which syntax applies depends on the root's target:
    Terraform 0.11 has its own.
    """

    id = "syntax-error"
    level = "error"
    engine_errors = (
        "Missing item separator",
        "Missing attribute separator",
        "Missing argument separator",
        "Argument or block definition required",
        "Unclosed configuration block",
        "Invalid character",
        "Invalid multi-line string",
        "Unterminated template string",
        "Missing newline after argument",
        "Invalid block definition",
    )
    bad = [
        Example("""
            locals {
              zones = ["a", "b"
            }
        """),
    ]
    good = [
        Example("""
            locals {
              zones = ["a", "b"]
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        hint = f"write it as {plan.target.title} does, which is this root's target, or set another with --target"
        advice = [] if plan.target.has.hcl2 else [hint]
        for diagnostic in plan.diagnostics(DiagnosticKind.SYNTAX):
            yield self.finding(diagnostic.place, diagnostic.message, advice=advice)
