"""A deployment as it would be after apply, with each attribute taken from the state or made up.

Code whose `for_each` has new keys is rehearsed under the old ones, so that it can be compared with the code before.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from hashlib import blake2b

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.expansion import Key
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.prior import Address, InstanceKey, PriorObject, UnseenKey, names_in
from tflint_py.evaluator.resources import Config, Resource, resource_in
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import Assumptions, Walk
from tflint_py.model.blocks import address_of
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.values.types import STRING, UNSEEN
from tflint_py.values.value import NOT_KNOWN, Map, Opaque, Seq, Unknown, Value, flags_of, unmark

UNSEEN_KEY = UnseenKey("")


class Rehearsal:
    """`old_keys` give the key that an instance had, by the folder of its module and the address of its block."""

    def __init__(self, shared: SharedCache, deployment: Deployment, old_keys: Mapping[tuple[str, str], Expr]) -> None:
        self._state = deployment.prior if deployment.prior and not deployment.prior.is_code else None
        self._old_keys = old_keys
        assumes = Assumptions(is_applied=True, attributes=self._attributes)
        self.root = PlanInstance(Walk(shared, deployment._replace(prior=None), assumes))

    def instances(self, owner: ModuleInstance, block: Block) -> list[tuple[Address, Key]]:
        """The old address of each instance of a block, with its key now."""
        above, name = self.address(owner), address_of(block) or ""
        return [((*above, (name, old)), key) for key, old in self._keys(owner, block).items()]

    def address(self, instance: ModuleInstance) -> Address:
        if not (instance.parent and instance.call):
            return ()
        old = self._keys(instance.parent, instance.call)[instance.key]
        return *self.address(instance.parent), (f"module.{instance.call.labels[0]}", old)

    def configs(self, is_wanted: Callable[[tuple[str, ...]], bool]) -> list[tuple[Address, Config]]:
        """What each managed resource is given, and under an empty address the root's outputs."""
        found: list[tuple[Address, Config]] = [((), self.root.outputs().items)] if is_wanted(()) else []
        for owner in self.root.subtree:
            for name, block in owner.module.resources.items():
                if block.type == "resource" and is_wanted((*names_in(owner.address), name)):
                    addresses = (address for address, _ in self.instances(owner, block))
                    found += zip(addresses, resource_in(owner, name).configs, strict=False)
        return found

    def _keys(self, owner: ModuleInstance, block: Block) -> dict[Key, InstanceKey]:
        def compute() -> dict[Key, InstanceKey]:
            expansion, old = owner.expansion(block), self._old_keys.get((owner.module.folder, address_of(block) or ""))
            if expansion.unseen:
                return {None: UNSEEN_KEY}
            if old is None:
                return {key: key for key, _ in expansion.instances}
            values = {key: unmark(owner.evaluate_quietly(old, names)) for key, names in expansion.instances}
            return {key: str(each) if type(each) in (str, int) else UNSEEN_KEY for key, each in values.items()}

        return owner.memo.once((block, "old keys"), compute)

    def _attributes(self, resource: Resource, key: Key, planned: Map) -> Value:
        owner = resource.instance
        address = (*self.address(owner), (resource.address, self._keys(owner, resource.block)[key]))
        stored = self._state.find(owner.walk.shared, address) if self._state else None
        items = {name: _made_up(each, f"{address}.{name}") for name, each in planned.items.items()}
        if isinstance(stored, PriorObject):
            written = (
                name for name in resource.block.arguments if not flags_of(planned.items.get(name, 0)) & NOT_KNOWN
            )
            items |= {**stored.attributes, **{name: items[name] for name in written if name in items}}
        if resource.block.labels[0] == "terraform_data" and "input" in items:
            items["output"] = items["input"]
        return Map(items, rest=planned.rest and Opaque(UNSEEN))


def _made_up(value: Value, place: str) -> Value:
    """Each string differs from all others."""
    unknown = value.suspect if isinstance(value, Opaque) else value
    if isinstance(unknown, Unknown):
        text = blake2b(place.encode(), digest_size=8).hexdigest()
        return text if unknown.type is STRING else Opaque(unknown.type)
    if isinstance(value, (Seq, Map)) and value.flags & NOT_KNOWN:
        return Opaque(UNSEEN)
    return Opaque(value.type) if isinstance(value, Opaque) else value
