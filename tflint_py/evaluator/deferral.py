"""When the read of a data source is put off until apply."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.evaluator.dependencies import dependencies_of, referenced_by
from tflint_py.evaluator.expansion import Key
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.resources import Resource, resource_in
from tflint_py.model.references import Reference, depends_on
from tflint_py.syntax.source import Span
from tflint_py.values.causes import NO_CAUSE, Cause, Reason, joined
from tflint_py.values.unknowns import cause_of, inputs_of, suspected
from tflint_py.values.value import OPAQUE, SUSPECT, UNKNOWN, Map, Value


class Deferral(NamedTuple):
    """Why a read is put off. With no cause, it may be for a reason that we cannot see."""

    cause: Cause | None
    is_certain: bool = False
    inputs: frozenset[str] = frozenset()


def deferral(data: Resource, key: Key, config: dict[str, Value]) -> Deferral | None:
    """Why the read of one instance may be put off; None if the plan certainly reads it."""
    walk = data.instance.walk
    if walk.assumes.is_applied or data.full_address in walk.assumes.applied:
        return None
    if walk.has.data_read_during_plan:
        waits = [*_for_arguments(data, config), *walk.memo.once((data, "waits"), lambda: [*_for_dependencies(data)])]
    else:
        waits = [*_in_refresh(data, key, config)]
    for is_certain in (True, False):
        if alike := [wait for wait in waits if wait.cause and wait.is_certain is is_certain]:
            return alike[0]._replace(cause=joined(wait.cause for wait in alike if wait.cause))
    return waits[0] if waits else None


def _deferred(data: Resource, place: Span, why: str, *parents: Cause) -> Cause:
    return Cause(Reason.DEFERRED, place, f"{data.address} is read only during apply, since {why}", parents)


def _for_arguments(data: Resource, config: dict[str, Value]) -> Iterator[Deferral]:
    for name, value in config.items():
        whole = Map({name: value})
        place = data.block.arguments.get(name) or data.block.header
        if whole.flags & (UNKNOWN | SUSPECT):
            is_certain = bool(whole.flags & UNKNOWN)
            cause = cause_of(value if is_certain else suspected(value))
            if cause is not NO_CAUSE:
                yield Deferral(
                    _deferred(data, place, f"its {name} depends on this value", cause), is_certain, inputs_of(value)
                )
        elif whole.flags & OPAQUE and not all(each.startswith("var.") for each in inputs_of(value) or [""]):
            yield Deferral(None)


def _in_refresh(data: Resource, key: Key, config: dict[str, Value]) -> Iterator[Deferral]:
    """Before 0.13 data sources are read in a pass of their own, in which no new resource has any attribute."""
    if entries := depends_on(data.block):
        parents = [wait.cause for entry in entries for wait in _pending(data.instance, entry, False) if wait.cause]
        yield Deferral(_deferred(data, data.block.arguments["depends_on"], "it has depends_on", *parents), True)
    walk = data.instance.walk
    if walk.assumes.is_refresh:
        yield from _for_arguments(data, config)
        return
    if not (owner := data.instance.counterpart(walk.assumes._replace(is_refresh=True))):
        yield Deferral(None)
        return
    refreshed = resource_in(owner, data.address)
    if refreshed.expansion.cause:
        cause = _deferred(
            data, data.block.header, f"its {refreshed.expansion.by} depends on this value", refreshed.expansion.cause
        )
        yield Deferral(cause, refreshed.expansion.unseen is None)
    positions = walk.memo.once(
        (refreshed, "keys"), lambda: {k: n for n, (k, _) in enumerate(refreshed.expansion.instances)}
    )
    if key in positions and positions[key] < len(refreshed.configs):
        yield from _for_arguments(data, refreshed.configs[positions[key]])
    else:
        yield Deferral(None)


def _for_dependencies(data: Resource) -> Iterator[Deferral]:
    instance, has = data.instance, data.instance.has
    checked = has.data_with_conditions_waits and any(each.blocks for each in data.block.blocks_of("lifecycle"))
    needs: list[tuple[ModuleInstance, Reference, str, bool]] = []
    listed = depends_on(data.block)
    keyed = checked or has.depends_on_sees_keys
    for entry in listed:
        # From 0.14 an entry counts as a reference too, and then its key does not matter.
        is_reference = has.data_waits_for_references and entry.root != "module"
        if keyed or is_reference or not _has_key(entry):
            passes_on = entry.root in ("local", "var") or (entry.root == "data" and not is_reference)
            needs.append((instance, entry, "its depends_on waits for this", checked or passes_on))
    if checked or has.data_waits_for_references:
        entries = {entry.node for entry in listed}
        direct = [each for each in instance.module.references(data.address) if each.node not in entries]
        why = "it has conditions and depends on this" if checked else "it refers to this"
        needs += [(instance, each, why, checked) for each in direct if checked or each.root != "module"]
    for above in instance.lineage():
        if above.parent and above.call:
            why = f"the depends_on of module.{above.path[-1]} waits for this"
            needs += [(above.parent, each, why, True) for each in depends_on(above.call) if keyed or not _has_key(each)]
    for owner, reference, why, transitive in needs:
        for wait in _pending(owner, reference, transitive):
            yield wait._replace(cause=wait.cause and _deferred(data, reference.node, why, wait.cause))


def _has_key(entry: Reference) -> bool:
    return any(isinstance(step, tuple) for step in entry.rest[:1])


def _pending(instance: ModuleInstance, reference: Reference, transitive: bool) -> list[Deferral]:
    """Whether what a reference names has a resource with a change still to be applied."""
    address = reference.address
    if reference.root != "module":
        own = _creates(instance, address, instance)
        if not transitive or any(wait.is_certain for wait in own):
            return own
    elif reference.output and not instance.callee(address.removeprefix("module.")):
        return [Deferral(None)]

    def search() -> list[Deferral]:
        needed = dependencies_of(referenced_by(instance, [reference]))
        waits = [wait for owner, inner in needed for wait in _creates(owner, inner, instance)]
        best = max(waits, key=lambda wait: (wait.is_certain, wait.cause is not None), default=None)
        if not best or not best.cause:
            return waits[:1]
        if reference.root != "module" or reference.output:
            return [wait for wait in waits if wait.cause and wait.is_certain is best.is_certain]
        # Applying the call covers all that it holds and needs, in one short address.
        whole = Cause(Reason.RESOURCE, best.cause.place, best.cause.message, (), instance.prefix + address)
        return [best._replace(cause=whole)]

    return instance.walk.memo.once((instance, address, reference.output, "pending"), search)


def _creates(instance: ModuleInstance, address: str, asker: ModuleInstance) -> list[Deferral]:
    if address.startswith("module."):
        return [] if instance.callee(address.removeprefix("module.")) else [Deferral(None)]
    if address not in instance.module.resources or not (resource := resource_in(instance, address)).is_managed:
        return []
    expansion = resource.expansion
    if resource.full_address in instance.walk.assumes.applied:
        return []
    if instance.walk.prior:
        from tflint_py.evaluator.next_plan.changes import pending_changes

        is_reached = not expansion.unseen and set(instance.conditions) <= set(asker.conditions)
        waits = [Deferral(why.cause, why.is_certain and is_reached) for why in pending_changes(resource)]
        return waits or [Deferral(None)] * expansion.has_failed
    if all(resource.exists(key) for key, _ in expansion.instances):
        return [Deferral(None)] if expansion.instances or expansion.has_failed else []
    if expansion.unseen:
        return [Deferral(resource.to_be_created, False, expansion.unseen.inputs)]
    return [Deferral(resource.to_be_created, set(instance.conditions) <= set(asker.conditions))]
