"""The instances and configuration of a resource, data source or ephemeral resource in one module instance."""

from __future__ import annotations

from functools import cached_property

from tflint_py.evaluator.bodies import configuration
from tflint_py.evaluator.expansion import Expansion, Key, key_text
from tflint_py.evaluator.instance import Conditions, ModuleInstance
from tflint_py.providers import Schema, TypeFacts
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.value import Value

Config = dict[str, Value]


class Resource:
    def __init__(self, instance: ModuleInstance, address: str) -> None:
        self.instance = instance
        self.address = address
        self.full_address = instance.prefix + address
        self.block = instance.module.resources[address]
        self.is_managed = self.block.type == "resource"
        self._configs: list[Config] | None = None

    @property
    def expansion(self) -> Expansion:
        return self.instance.expansion(self.block)

    @property
    def conditions(self) -> Conditions:
        return self.instance.conditions_inside(self.address, self.expansion)

    @property
    def configs(self) -> list[Config]:
        """Each instance's configuration. While they are being worked out, as on a cycle, there are none."""
        if self._configs is None:
            self._configs = []
            instances, conditions = self.expansion.instances, self.conditions
            varies = len(instances) > 1 and any(
                reference.root in ("count", "each") for reference in self.instance.module.references(self.address)
            )
            distinct = instances if varies else instances[:1]
            configs = [configuration(self.instance, self.block, names, conditions) for _, names in distinct]
            self._configs = configs if varies else configs * len(instances)
        return self._configs

    def exists(self, key: Key) -> bool:
        """Whether an instance is taken to be there before the plan, though the prior state may lack it."""
        walk = self.instance.walk
        if walk.assumes.is_applied or self.full_address in walk.assumes.applied:
            return True
        spelled = "[*]" if self.expansion.unseen else key_text(key)
        return bool(walk.imports) and walk.imports.may_name(self.full_address + spelled)

    @cached_property
    def facts(self) -> TypeFacts:
        return self.instance.walk.facts(self.instance.module, self.block)

    @property
    def schema(self) -> Schema | None:
        return self.facts.planned

    def set_by_provider(self, name: str, certain: bool) -> Cause:
        message = f"{self.address}.{name or '*'} is {'' if certain else 'probably '}set by the provider during apply"
        reason = Reason.RESOURCE if certain else Reason.PROBABLY_RESOURCE
        return Cause(reason, self.block.header, message, (), self.full_address)

    @property
    def to_be_created(self) -> Cause:
        return Cause(Reason.RESOURCE, self.block.header, f"{self.address} does not exist yet", (), self.full_address)


def resource_in(instance: ModuleInstance, address: str) -> Resource:
    return instance.memo.once(address, lambda: Resource(instance, address))
