from collections.abc import Iterator

from tflint_py.api import Example, Finding, Plan, Rule


class UnfollowedModule(Rule):
    """A module's code is not at hand, so the faults that lie in it or come out of it are not found.

    Every report names such calls, but they do not fail the check, and pre-commit hides the output of a hook that
    passes. Select this rule to have the check fail until each module is fetched, downloaded with `terraform get`, or
    checked out as a git submodule.
    """

    id = "unfollowed-module"
    preset = None
    engine_errors = ("Module not installed",)
    bad = [
        Example(
            """
            module "network" {
              source = "git::https://example.invalid/network.git?ref=v1.0.0"
            }
            """,
            reported='module "network"',
        ),
    ]
    good = [
        Example(
            {
                "main.tf": """
                    module "network" {
                      source = "./network"
                    }
                """,
                "network/main.tf": 'output "cidr" { value = "10.0.0.0/16" }',
            }
        ),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for call in plan.unfollowed_calls():
            yield self.finding(call.block.header, f"{call.name} is not followed: {call.reason}")
