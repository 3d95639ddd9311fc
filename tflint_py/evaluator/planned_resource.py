"""What the plan holds for the instances of a resource or data source."""

from __future__ import annotations

from functools import cached_property

from tflint_py.evaluator.deferral import deferral
from tflint_py.evaluator.derived_attributes import DERIVED
from tflint_py.evaluator.expansion import Key, key_text
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.objects import Explain, ObjectBuilder
from tflint_py.evaluator.resources import Config, Resource, resource_in
from tflint_py.model.blocks import nested_name
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.types import DYNAMIC, UNSEEN
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, Map, Opaque, Unknown, Value


class PlannedResource:
    def __init__(self, resource: Resource) -> None:
        self.resource = resource
        self.instance = resource.instance
        self.block = resource.block

    @cached_property
    def objects(self) -> list[Value]:
        """What the plan holds for each instance."""
        instances, configs = self.resource.expansion.instances, self.resource.configs
        if len(configs) != len(instances):
            self.instance.walk.has_cycle = True
            return [HIDDEN] * len(instances)
        plan = self._managed if self.resource.is_managed else self._read
        return [plan(key, config) for (key, _), config in zip(instances, configs, strict=True)]

    @property
    def value(self) -> Value:
        walk = self.instance.walk
        if walk.assumes.is_refresh and self.resource.is_managed and walk.has.hcl2 and walk.is_from_nothing:
            # From an empty state, that pass does not even know how many instances there are.
            return Unknown(DYNAMIC, self.resource.to_be_created)
        return self.resource.expansion.gather(self.objects)

    def _managed(self, key: Key, config: Config) -> Value:
        resource, walk = self.resource, self.instance.walk
        if walk.assumes.attributes:
            return walk.assumes.attributes(resource, key, self._build(self._new, config, resource.set_by_provider))
        if walk.assumes.is_applied or (walk.prior and resource.full_address not in walk.assumes.applied):
            return self._applied_or_next(key, config)
        if resource.exists(key):
            return self._build(self._existing, config, None)
        if walk.assumes.is_refresh:
            return Unknown(UNSEEN, resource.to_be_created)
        return self._build(self._new, config, resource.set_by_provider)

    def _applied_or_next(self, key: Key, config: Config) -> Value:
        from tflint_py.evaluator.next_plan.changes import change_of
        from tflint_py.evaluator.next_plan.objects import applied_object, next_object

        def build(given: Config, explain: Explain | None) -> Map:
            return self._build(self._builder(explain) if explain else self._existing, given, explain)

        if self.instance.walk.assumes.is_applied:
            return applied_object(self.resource, self.resource.full_address + key_text(key), config, build)
        change = change_of(self.resource, key)
        return next_object(self.resource, change, config, build) if change else HIDDEN

    def _read(self, key: Key, config: Config) -> Value:
        deferred_by = deferral(self.resource, key, config)
        if deferred_by is None or deferred_by.cause is None:
            read, stamper = self._build(self._existing, config, None), self.instance.walk.stamper
            # A data source is taken to give the same for the same arguments.
            return stamper.stamped(read, self.block.labels[0] + stamper.fingerprint(Map(config))) if stamper else read
        cause = deferred_by.cause

        def explain(name: str, certain: bool) -> Cause:
            if certain:
                return cause
            message = f"{self.resource.address}.{name or '*'} is probably a result of that read"
            return Cause(Reason.PROBABLY_RESOURCE, self.block.header, message, (cause,))

        deferred: Value = self._build(self._builder(explain), config, explain)
        if self.instance.walk.assumes.is_refresh and not self.instance.has.hcl2:
            # That pass keeps nothing of a data source that it does not read, not even its arguments.
            deferred = Unknown(UNSEEN, cause)
        return deferred if deferred_by.is_certain else Opaque(UNSEEN, deferred_by.inputs, deferred)

    def _build(self, builder: ObjectBuilder, config: Config, explain: Explain | None) -> Map:
        planned = builder.build(config, self._block_names)
        derive = self.resource.schema and DERIVED.get((self.block.type, self.block.labels[0]))
        if not derive:
            return planned
        return Map(planned.items | derive(config, planned, explain, self._site), rest=planned.rest)

    @property
    def _site(self) -> Site:
        return Site(self.instance.has, self.block.header)

    def _builder(self, explain: Explain | None) -> ObjectBuilder:
        return ObjectBuilder(self.resource.full_address, self.resource.facts, self._site, explain)

    @cached_property
    def _new(self) -> ObjectBuilder:
        return self._builder(self.resource.set_by_provider)

    @cached_property
    def _existing(self) -> ObjectBuilder:
        return self._builder(None)

    @cached_property
    def _block_names(self) -> frozenset[str]:
        return frozenset(map(nested_name, self.block.blocks))


def planned_resource(instance: ModuleInstance, address: str) -> PlannedResource:
    return instance.memo.once((address, "planned"), lambda: PlannedResource(resource_in(instance, address)))
