"""An earlier commit as prior state: all that it declares exists."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.expansion import Key
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.next_plan.ignored import EVERYTHING, ignored_paths
from tflint_py.evaluator.next_plan.objects import settled
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.planned_resource import planned_resource
from tflint_py.evaluator.prior import Address, InstanceKey, PriorObject, UnseenKey, Unsure
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import Assumptions, Walk
from tflint_py.syntax.nodes import Block
from tflint_py.values.value import Map


class AppliedCode:
    """`load` gives the deployment as it was, or None if it is new. Only what is asked for is evaluated."""

    is_code = True

    def __init__(self, load: Callable[[], Deployment | None]) -> None:
        self._load = load
        self._root: ModuleInstance | None = None

    @cached_property
    def deployment(self) -> Deployment | None:
        return self._load()

    def find(self, shared: SharedCache, address: Address) -> PriorObject | Unsure | None:
        (name, key), instance = address[-1], self._owner(shared, address)
        if not isinstance(instance, ModuleInstance):
            return instance
        block = instance.module.resources[name]
        if not isinstance(position := _position(instance, block, key), int):
            return position
        planned = planned_resource(instance, name)
        built, configs = planned.objects[position], planned.resource.configs
        if not isinstance(built, Map):
            return Unsure()
        paths = ignored_paths(block)
        ignored = {*configs[position]} if EVERYTHING in paths else {str(path[0]) for path in paths}
        arguments = {argument: settled(value) for argument, value in configs[position].items()}
        return PriorObject(built.items, arguments, is_state=False, drifted=frozenset(ignored))

    def keys(self, shared: SharedCache, address: Address) -> list[InstanceKey]:
        instance = self._owner(shared, address)
        if not isinstance(instance, ModuleInstance):
            return []
        expansion = instance.expansion(instance.module.resources[address[-1][0]])
        return [] if expansion.unseen else [key for key, _ in expansion.instances]

    def instances(self, shared: SharedCache, names: tuple[str, ...]) -> list[Address] | None:
        owners = [self._applied(shared, self.deployment)] if self.deployment else []
        found: list[Address] = []
        for name in names:
            blocks = [
                (each, block) for each in owners if isinstance(block := each.module.declarations.get(name), Block)
            ]
            if not all(each.module.is_complete and each.module.files for each in owners):
                return None
            found, owners = [], []
            for owner, block in blocks:
                expansion, is_call = owner.expansion(block), block.type == "module"
                if expansion.has_failed or (is_call and expansion.instances and not owner.callee(block.labels[0])):
                    return None
                found += [(*owner.address, (name, owner.instance_key(block, key))) for key, _ in expansion.instances]
                owners += owner.children(block.labels[0]).values() if is_call else ()
        return None if any(isinstance(key, UnseenKey) for address in found for _, key in address) else found

    def _applied(self, shared: SharedCache, deployment: Deployment) -> ModuleInstance:
        self._root = self._root or PlanInstance(Walk(shared, deployment, Assumptions(is_applied=True)))
        return self._root

    def _owner(self, shared: SharedCache, address: Address) -> ModuleInstance | Unsure | None:
        """The module instance that declared a resource."""
        if not self.deployment:
            return None
        instance = self._applied(shared, self.deployment)
        for name, key in address:
            block = instance.module.declarations.get(name)
            if not isinstance(block, Block):
                is_seen = instance.module.is_complete and instance.module.files
                return None if is_seen else Unsure()
            if block.type != "module":
                break
            if not isinstance(position := _position(instance, block, key), int):
                return position
            if not (child := instance.children(block.labels[0]).get(instance.expansion(block).instances[position][0])):
                return Unsure()
            instance = child
        return instance


def _position(instance: ModuleInstance, block: Block, key: InstanceKey) -> int | Unsure | None:
    expansion = instance.expansion(block)
    if expansion.has_failed:
        return Unsure()
    if expansion.unseen:
        if isinstance(key, UnseenKey):
            return 0 if key.stamp and key == instance.instance_key(block, None) else Unsure()
        kinds: dict[str | None, type] = {"count": int, "for_each": str}
        return Unsure() if type(key) is kinds.get(expansion.by, type(None)) else None
    if isinstance(key, UnseenKey):
        return Unsure() if expansion.instances else None

    def positions() -> dict[Key, int]:
        return {each: position for position, (each, _) in enumerate(expansion.instances)}

    return instance.memo.once((block, "positions"), positions).get(key)
