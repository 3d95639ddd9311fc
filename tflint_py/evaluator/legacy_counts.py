"""Counts in the two passes that 0.11 makes before it plans: one validates, and the next reads data sources."""

from __future__ import annotations

from tflint_py.evaluator.deferral import twin_in
from tflint_py.evaluator.expansion import Expansion, expand
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.walk import Walk
from tflint_py.lang.scope import Scope
from tflint_py.syntax.nodes import Block, GetAttr
from tflint_py.values.unknowns import Site
from tflint_py.values.value import FAILED, Value


class _Validated(ModuleInstance):
    """Validation knows nothing of any resource or data source, not even its count."""

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        return FAILED if f"{kind}.{name}" in self.module.resources else super().resolve(kind, name, node, scope)


def _validation(walk: Walk) -> Walk:
    alone = None if walk.inputs is None else walk.top.module
    hides = walk.hides_defaults
    return Walk(
        walk.planner, walk.root, hides_defaults=hides, alone=alone, inputs=walk.inputs, instance_type=_Validated
    )


def counted_earlier(instance: ModuleInstance, block: Block, own: Expansion) -> Expansion:
    """A block's instances, given those that its count makes in the instance's own pass."""
    walk = instance.walk
    if isinstance(instance, _Validated):
        return own
    if block.type == "data" and not walk.is_refresh and not own.has_failed:
        # Its count is needed before any resource is planned, so even a configured argument is unknown.
        twin = twin_in(walk.refresh, instance)
        early = twin.expansion(block) if twin else own
        return early if early.cause and not (own.cause and early.unseen) else own
    if block.type == "resource" and walk.is_refresh and not walk.applied:
        # From an empty state this pass keeps the count from validation, which takes an unknown one for 1.
        twin = twin_in(walk.memo.once("validation", lambda: _validation(walk)), instance)
        if twin and twin.expansion(block).has_failed:
            return expand("count", 1, Site(walk.has, block))
    return own
