"""Which resources to apply first, with -target, so that the whole plan then goes through."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from tflint_py.evaluator.dependencies import dependencies_of
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.walk import Assumptions
from tflint_py.syntax.nodes import Block
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.value import Unknown

_MOST_STAGES = 5


def stages(root: ModuleInstance) -> list[list[str]]:
    """The targets of each apply in turn. There are none if no such series would do."""
    found: list[list[str]] = []
    # Once resources exist their attributes are opaque, so a later stage that fails is only a possible unknown.
    uncertain_at_first = {address for address, _, is_certain in _unknown_expansions(root) if not is_certain}
    ever_blocked: set[str] = set()
    while len(found) < _MOST_STAGES:
        blocked = {
            address: cause for address, cause, _ in _unknown_expansions(root) if address not in uncertain_at_first
        }
        ever_blocked |= blocked.keys()
        if not blocked:
            # Once it is known, the value may turn out to be of the wrong type.
            earlier = ((block, instance) for address, block, instance in _blocks(root) if address in ever_blocked)
            return [] if any(instance.expansion(block).has_failed for block, instance in earlier) else found
        if any(step.reason is Reason.IMPURE for cause in blocked.values() for step in cause.ancestors()):
            return []
        targets, applied = [], set(root.walk.assumes.applied)
        owners = {instance.prefix + address: (instance, address) for instance, address in _targetable(root)}
        for target in sorted({target for cause in blocked.values() for target in cause.resources()}):
            if target not in owners or "[*]" in target:
                return []
            chosen = [owners[target]] if root.has.exact_targets else _namesakes(*owners[target])
            needed = {owner.prefix + address for owner, address in dependencies_of(chosen)}
            if needed.isdisjoint(blocked):
                targets.append(target)
                applied |= needed
        if not targets or applied == root.walk.assumes.applied:
            return []
        found.append(targets)
        root = PlanInstance(root.walk.assuming(Assumptions(applied=frozenset(applied))))
    return []


def _namesakes(owner: ModuleInstance, address: str) -> list[tuple[ModuleInstance, str]]:
    """On 0.11 a target also takes the resources of the same name in the modules below."""
    return [(each, address) for each in owner.subtree if each is owner or address in each.module.resources]


def _targetable(root: ModuleInstance) -> Iterator[tuple[ModuleInstance, str]]:
    for instance in root.subtree:
        yield from ((instance, address) for address in instance.module.resources)
        yield from ((instance, f"module.{name}") for name in instance.module.calls)


def _blocks(root: ModuleInstance) -> Iterator[tuple[str, Block, ModuleInstance]]:
    for instance, address in _targetable(root):
        yield instance.prefix + address, cast("Block", instance.module.declarations[address]), instance


def _unknown_expansions(root: ModuleInstance) -> Iterator[tuple[str, Cause, bool]]:
    for address, block, instance in _blocks(root):
        if instance.waits(block) and (expansion := instance.expansion(block)).cause:
            yield address, expansion.cause, not (expansion.unseen or instance.conditions)
    for block in root.module.blocks("import"):
        for name in ("for_each", "id"):
            value = root.evaluate_quietly(expr) if (expr := block.expr(name)) else None
            if isinstance(value, Unknown):
                yield f"import {block.start}", value.cause, True
