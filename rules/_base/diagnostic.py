"""The base of the rules that report one kind of the engine's own errors."""

from collections.abc import Iterator
from typing import ClassVar

from tflint_py.api import Diagnostic, DiagnosticKind, Finding, Fix, Plan, Rule


class DiagnosticRule(Rule):
    level = "error"
    kind: ClassVar[DiagnosticKind]

    def fix(self, plan: Plan, diagnostic: Diagnostic) -> Fix | None:
        return None

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for diagnostic in plan.diagnostics(self.kind):
            yield self.finding(
                diagnostic.place,
                f"{diagnostic.doubt}, the plan fails: {diagnostic.message}" if diagnostic.doubt else diagnostic.message,
                level=diagnostic.level,
                related=diagnostic.related,
                callers=diagnostic.callers,
                fix=self.fix(plan, diagnostic),
                address=diagnostic.instance,
            )
