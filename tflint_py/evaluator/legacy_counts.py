"""Counts in the two passes that 0.11 makes before it plans: one validates, and the next reads data sources."""

from __future__ import annotations

from tflint_py.evaluator.expansion import Expansion, expand
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.syntax.nodes import Block
from tflint_py.values.unknowns import Site


def counted_earlier(instance: ModuleInstance, block: Block, own: Expansion) -> Expansion:
    """A block's instances, given those that its count makes in the instance's own pass."""
    assumes = instance.walk.assumes
    if assumes.hides_resources:
        return own
    if block.type == "data" and not assumes.is_refresh and not own.has_failed:
        # Its count is needed before any resource is planned, so even a configured argument is unknown.
        refreshed = instance.counterpart(assumes._replace(is_refresh=True))
        early = refreshed.expansion(block) if refreshed else own
        return early if early.cause and not (own.cause and early.unseen) else own
    if block.type == "resource" and assumes.is_refresh and not assumes.applied:
        # From an empty state this pass keeps the count from validation, which takes an unknown one for 1.
        validated = instance.counterpart(assumes._replace(is_refresh=False, hides_resources=True))
        if validated and validated.expansion(block).has_failed:
            return expand("count", 1, Site(instance.has, block))
    return own
