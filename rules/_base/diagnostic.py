"""What the rules on failures that the evaluator proves share."""

from collections.abc import Iterator
from typing import ClassVar

from tflint_py.api import Fault, Finding, Fix, Plan, Refusal, Rule


class RefusedByEngine(Rule):
    level = "error"
    fault: ClassVar[Fault]

    def fix(self, plan: Plan, refusal: Refusal) -> Fix | None:
        return None

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for refusal in plan.refusals(self.fault):
            yield self.finding(
                refusal.place,
                f"{refusal.doubt}, the plan fails: {refusal.message}" if refusal.doubt else refusal.message,
                level="warning" if refusal.doubt else "error",
                related=refusal.related,
                callers=refusal.callers,
                fix=self.fix(plan, refusal),
                address=refusal.instance,
            )
