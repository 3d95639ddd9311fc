"""The base of the rules whose fixes write syntax that Terraform 0.11 lacks."""

from collections.abc import Iterator

from tflint_py.api import Finding, Plan, Rule


class WritesNewSyntax(Rule):
    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        """The same findings again with no fix, where `required_version` allows 0.11."""
        for module in plan.own_modules if plan.target.has.hcl2 else ():
            constraints = module.required_versions or plan.root_module.required_versions
            allowed = plan.target.allowed_by(constraints) if constraints else []
            if allowed and not allowed[0].has.hcl2:
                found = self.check_module(module, plan.target)
                yield from (each._replace(fix=None) for each in found if isinstance(each, Finding))
