"""Which resources to apply first, with -target, so that the whole plan then goes through."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.evaluator.dependencies import upstream
from tflint_py.evaluator.expansion import Expansion
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.walk import Walk
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.value import Unknown

_MOST_STAGES = 5


def stages(walk: Walk) -> list[list[str]]:
    """The targets of each apply in turn. There are none if no such series would do."""
    found: list[list[str]] = []
    # Once resources exist their attributes are opaque, so a fault in a later stage shows as a new suspicion.
    suspected_anyway = {address for address, _, is_certain in _unknown_expansions(walk) if not is_certain}
    ever_blocked: set[str] = set()
    while len(found) < _MOST_STAGES:
        blocked = {address: cause for address, cause, _ in _unknown_expansions(walk) if address not in suspected_anyway}
        ever_blocked |= blocked.keys()
        if not blocked:
            # Once it is known, the value may turn out to be of the wrong type.
            refused = {address for address, expansion, _ in _expansions(walk) if expansion.has_failed}
            return [] if refused & ever_blocked else found
        if any(step.reason is Reason.IMPURE for cause in blocked.values() for step in cause.ancestors()):
            return []
        targets, applied = [], set(walk.applied)
        owners = {instance.prefix + address: (instance, address) for instance, address in _targetable(walk)}
        for target in sorted({target for cause in blocked.values() for target in cause.resources()}):
            if target not in owners or "[*]" in target:
                return []
            chosen = [owners[target]] if walk.has.exact_targets else _namesakes(*owners[target])
            needed = {owner.prefix + address for owner, address in upstream(chosen)}
            if needed.isdisjoint(blocked):
                targets.append(target)
                applied |= needed
        if not targets or applied == walk.applied:
            return []
        found.append(targets)
        walk = Walk(walk.planner, walk.root, applied=frozenset(applied))
    return []


def _namesakes(owner: ModuleInstance, address: str) -> list[tuple[ModuleInstance, str]]:
    """On 0.11 a target also takes the resources of the same name in the modules below."""
    below = (each for each in owner.walk.instances if owner in each.lineage())
    return [(each, address) for each in below if each is owner or address in each.module.resources]


def _targetable(walk: Walk) -> Iterator[tuple[ModuleInstance, str]]:
    for instance in walk.instances:
        yield from ((instance, address) for address in instance.module.resources)
        yield from ((instance, f"module.{name}") for name in instance.module.calls)


def _expansions(walk: Walk) -> Iterator[tuple[str, Expansion, ModuleInstance]]:
    for instance, address in _targetable(walk):
        block = instance.module.declarations[address]
        yield instance.prefix + address, instance.expansion(block), instance  # type: ignore[arg-type]


def _unknown_expansions(walk: Walk) -> Iterator[tuple[str, Cause, bool]]:
    for address, expansion, instance in _expansions(walk):
        if expansion.cause:
            yield address, expansion.cause, not (expansion.unseen or instance.conditions)
    for block in walk.top.module.blocks("import"):
        for name in ("for_each", "id"):
            value = walk.top.evaluate_quietly(expr) if (expr := block.expr(name)) else None
            if isinstance(value, Unknown):
                yield f"import {block.start}", value.cause, True
