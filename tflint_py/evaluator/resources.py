"""A resource, data source or ephemeral resource in one module instance."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from tflint_py.evaluator.bodies import configuration, nested_name
from tflint_py.evaluator.deferral import waits_for
from tflint_py.evaluator.derived_attributes import DERIVED
from tflint_py.evaluator.expansion import Expansion, Key, key_text
from tflint_py.evaluator.objects import Explain, ObjectBuilder
from tflint_py.providers import Schema
from tflint_py.syntax.nodes import Block, Expr, GetAttr, Index, Literal, Name, unwrap
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.types import DYNAMIC, UNSEEN
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, Map, Opaque, Unknown, Value

if TYPE_CHECKING:
    from tflint_py.evaluator.instance import Conditions, ModuleInstance

Config = dict[str, Value]


def provider_of(block: Block) -> str:
    """The provider configuration that a resource names or implies, such as `aws` or `aws.east`."""
    written = block.expr("provider")
    return (written and provider_name(written)) or block.labels[0].partition("_")[0]


def provider_name(expr: Expr) -> str:
    expr = unwrap(expr)
    if isinstance(expr, Index):
        return provider_name(expr.base)
    if isinstance(expr, GetAttr):
        return f"{provider_name(expr.base)}.{expr.name}"
    if isinstance(expr, Literal):
        # The null provider's name parses as a value.
        return "null" if expr.value is None else str(expr.value)
    return expr.name if isinstance(expr, Name) else ""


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

    @cached_property
    def objects(self) -> list[Value]:
        """What the plan holds for each instance."""
        instances, configs = self.expansion.instances, self.configs
        if len(configs) != len(instances):
            return [HIDDEN] * len(instances)
        plan = self._managed if self.is_managed else self._read
        return [plan(key, config) for (key, _), config in zip(instances, configs, strict=True)]

    @property
    def value(self) -> Value:
        walk = self.instance.walk
        if walk.is_refresh and self.is_managed and walk.has.hcl2 and not walk.applied:
            # From an empty state, that pass does not even know how many instances there are.
            return Unknown(DYNAMIC, self.to_be_created)
        return self.expansion.gather(self.objects)

    def exists(self, key: Key) -> bool:
        """Whether an instance may be there before the plan."""
        walk = self.instance.walk
        if self.full_address in walk.applied:
            return True
        spelled = "[*]" if self.expansion.unseen else key_text(key)
        return bool(walk.imports) and walk.imports.may_name(self.full_address + spelled)

    @cached_property
    def schema(self) -> Schema | None:
        schema = self.instance.walk.planner.facts.schema(self.block.type, self.block.labels[0])
        source = self.instance.module.provider_sources.get(provider_of(self.block).partition(".")[0])
        if schema and source:
            *_, owner, name = ["hashicorp", *source.removesuffix("-beta").split("/")]
            if f"{owner.replace('opentofu', 'hashicorp')}/{name}" != schema.source:
                return None
        return schema

    def _managed(self, key: Key, config: Config) -> Value:
        if self.exists(key):
            return self._build(self._existing, config, None)
        if self.instance.walk.is_refresh:
            return Unknown(UNSEEN, self.to_be_created)
        return self._build(self._new, config, self._set_by_provider)

    def _read(self, key: Key, config: Config) -> Value:
        wait = waits_for(self, key, config)
        if wait is None or wait.cause is None:
            return self._build(self._existing, config, None)
        cause = wait.cause

        def explain(name: str, certain: bool) -> Cause:
            if certain:
                return cause
            message = f"{self.address}.{name or '...'} is probably a result of that read"
            return Cause(Reason.PROBABLY_RESOURCE, self.block.header, message, (cause,))

        deferred = self._build(self._builder(explain), config, explain)
        if self.instance.walk.is_refresh and not self.instance.has.hcl2:
            # That pass keeps nothing of a data source that it does not read, not even its arguments.
            deferred = Unknown(UNSEEN, cause)
        return deferred if wait.is_certain else Opaque(UNSEEN, wait.inputs, deferred)

    def _build(self, builder: ObjectBuilder, config: Config, explain: Explain | None) -> Value:
        planned = builder.build(config, self._block_names)
        derive = self.schema and DERIVED.get((self.block.type, self.block.labels[0]))
        if not derive:
            return planned
        return Map(planned.items | derive(config, planned, explain, self._site), rest=planned.rest)

    @property
    def _site(self) -> Site:
        return Site(self.instance.has, self.block.header)

    def _builder(self, explain: Explain | None) -> ObjectBuilder:
        return ObjectBuilder(self.full_address, self.schema, self._site, explain)

    @cached_property
    def _new(self) -> ObjectBuilder:
        return self._builder(self._set_by_provider)

    @cached_property
    def _existing(self) -> ObjectBuilder:
        return self._builder(None)

    @cached_property
    def _block_names(self) -> frozenset[str]:
        return frozenset(map(nested_name, self.block.blocks))

    @property
    def to_be_created(self) -> Cause:
        return Cause(Reason.RESOURCE, self.block.header, f"{self.address} does not exist yet", (), self.full_address)

    def _set_by_provider(self, name: str, certain: bool) -> Cause:
        what = f"{self.address}.{name}" if name else f"this attribute of {self.address}"
        message = f"{what} is {'' if certain else 'probably '}set by the provider during apply"
        reason = Reason.RESOURCE if certain else Reason.PROBABLY_RESOURCE
        return Cause(reason, self.block.header, message, (), self.full_address)
