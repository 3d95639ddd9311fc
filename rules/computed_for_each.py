from collections.abc import Iterator

from tflint_py.api import Computed, Example, Finding, Fix, Plan, PlannedBlock, Reason, repairs

from ._base.computed import ComputedArgument


class ComputedForEach(ComputedArgument):
    """The keys of `for_each` depend on a value that is known only after apply.

    Each key becomes part of an instance's address, so the engine must know all of them while it plans. The elements
    of a set are its keys. The values of a map may be unknown: key the map by names that you choose, and put the new
    ids in its values.

    The unsafe fix does that. New keys would destroy the instances that exist, so it is applied only where `--since` or
    `--state` shows that there are none, or where a state gives the keys for `moved` blocks.

    It is a warning when the keys are unknown only for some values of an input that the linter cannot see.
    """

    id = "computed-for-each"
    engine_errors = (
        "Invalid for_each argument",
        "Invalid for_each set argument",
        'The "for_each" value depends on resource attributes',
        "includes keys derived from resource attributes",
        "includes values derived from resource attributes",
        "cannot be determined until apply",
    )
    bad = [
        Example("""
            resource "null_resource" "subnet" {}

            resource "null_resource" "route" {
              for_each = toset([null_resource.subnet.id])
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "subnet" {}

            resource "null_resource" "route" {
              for_each = { private = null_resource.subnet.id }
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for block in plan.blocks_with("for_each"):
            yield from self.findings(plan, block, "for_each", "the keys of for_each are")

    def fix(self, plan: Plan, block: PlannedBlock, unknown: Computed) -> Fix | None:
        return repairs.static_keys(plan, block)

    def remedy(self, lost: Reason | None) -> str:
        if lost is None:
            return "run over keys that you choose, or a known number, and look the new values up inside the block"
        if lost in (Reason.COMPARED, Reason.CHOSEN):
            return "choose between the two on a bool variable instead of the new value"
        return "use a map with keys that you choose, and put the new values in its values"
