from collections.abc import Iterator

from tflint_py.api import Computed, Example, Finding, Fix, Plan, PlannedBlock, Reason, repairs

from ._base.computed import ComputedArgument


class ComputedCount(ComputedArgument):
    """`count` depends on a value that is known only after apply.

    The engine must know how many instances a block has while it plans. The fault hides where a stack grew step by
    step, and shows in a new region, in a restore, or when the resource behind the value is replaced.

    The usual causes are a null or empty test of a new id, and the length of a set or a filtered list of new ids. Have
    the caller pass the number, or whether the block is wanted, as a separate variable. The unsafe fix does
    that: it adds `NAME_count` with an assertion that it equals the length, or `has_NAME`, and sets it in the calls.

    It is a warning when the value is unknown only for some values of an input that the linter cannot see.
    """

    id = "computed-count"
    engine_errors = (
        "Invalid count argument",
        'The "count" value depends on resource attributes',
        "cannot be determined until apply",
        "value of 'count' cannot be computed",
        "resource count can't reference",
    )
    bad = [
        Example("""
            resource "null_resource" "zone" {}

            resource "null_resource" "record" {
              count = null_resource.zone.id != "" ? 1 : 0
            }
        """),
        Example(
            """
            resource "null_resource" "zone" {
              count = 2
            }

            resource "null_resource" "record" {
              count = length(toset(null_resource.zone[*].id))
            }
        """,
            fixed="""
            resource "null_resource" "zone" {
              count = 2
            }

            resource "null_resource" "record" {
              count = 2
            }

            resource "terraform_data" "record_count_check" {
              lifecycle {
                precondition {
                  condition     = 2 == length(toset(null_resource.zone[*].id))
                  error_message = "The count of record must equal the length of its list."
                }
              }
            }
        """,
        ),
    ]
    good = [
        Example("""
            resource "null_resource" "zone" {
              count = 2
            }

            resource "null_resource" "record" {
              count = length(null_resource.zone[*].id)
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for block in plan.blocks_with("count"):
            yield from self.findings(plan, block, "count", "count is")

    def fix(self, plan: Plan, block: PlannedBlock, unknown: Computed) -> Fix | None:
        return repairs.explicit_count(plan, block)

    def remedy(self, lost: Reason | None) -> str:
        if lost in (Reason.COMPARED, Reason.CHOSEN):
            return "test a bool variable instead of the new value"
        if lost is Reason.SET:
            return "keep the new values in a list, whose length the plan knows, instead of a set"
        return "take the number from a variable, or from the count of the resources themselves"
