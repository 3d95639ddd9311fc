"""The base of the rules that report one kind of the engine's own errors."""

from collections.abc import Iterator
from typing import ClassVar

from tflint_py.api import Diagnostic, DiagnosticKind, Edit, Finding, Fix, Plan, Rule, Tier


class DiagnosticRule(Rule):
    level = "error"
    kind: ClassVar[DiagnosticKind]

    def fix(self, plan: Plan, diagnostic: Diagnostic) -> Fix | None:
        """The text that was probably meant. It changes what the code does, so it is never safe."""
        if not diagnostic.replacement:
            return None
        span, text = diagnostic.replacement
        title = f"write {text}" if text.strip() else "write it as a block"
        return Fix(title, Tier.UNSAFE, (Edit.replace(span, text),))

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for diagnostic in plan.diagnostics(self.kind):
            message = f"{diagnostic.message} ({diagnostic.caveat})" if diagnostic.caveat else diagnostic.message
            yield self.finding(
                diagnostic.place,
                f"{diagnostic.doubt}, the plan fails: {message}" if diagnostic.doubt else message,
                level=diagnostic.level,
                related=diagnostic.related,
                callers=diagnostic.callers,
                fix=self.fix(plan, diagnostic),
                address=diagnostic.instance,
            )
