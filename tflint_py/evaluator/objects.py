"""The object that a plan holds for one instance of a resource or data source."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from tflint_py.model.features import Features
from tflint_py.providers import Attribute, NestedBlock, Schema, TypeFacts, Unset
from tflint_py.providers.type_facts import Path
from tflint_py.values.causes import Cause
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL, NUMBER, STRING, UNSEEN, Type, collection_of
from tflint_py.values.unknowns import Site, inputs_of
from tflint_py.values.value import (
    OPAQUE,
    UNKNOWN,
    Absent,
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    flags_of,
    loosened,
    mark,
    unmark,
)

Explain = Callable[[str, bool], Cause]
"""Why an attribute is unknown, given its name and whether that is certain."""

_PRIMITIVES = {"string": STRING, "number": NUMBER, "bool": BOOL}
# Any other type may have attributes that our index lacks, in another release of its provider.
_NEVER_CHANGES = "hashicorp/null"


def type_from(encoded: Any, has: Features) -> Type:
    """Objects gain attributes from release to release, and old providers had lists where there are sets now."""
    if isinstance(encoded, str):
        return _PRIMITIVES.get(encoded, UNSEEN)
    if encoded[0] in ("list", "map") or (encoded[0] == "set" and has.provider_source):
        return collection_of(encoded[0], type_from(encoded[1], has))
    return UNSEEN


class ObjectBuilder:
    """Builds the instances of one block. With no `explain` they exist already, and the plan reads their attributes."""

    def __init__(self, address: str, facts: TypeFacts, site: Site, explain: Explain | None) -> None:
        self._inputs = frozenset([address])
        self._facts = facts
        self._schema = facts.planned
        self._site = site
        self._explain = explain
        self._unset: dict[int, dict[str, Value]] = {}
        self._rest = self._computed("", UNSEEN, certain=False)

    def build(self, config: dict[str, Value], block_names: frozenset[str]) -> Map:
        """`block_names` are the parts of the configuration that are written as nested blocks."""
        if self._schema:
            return self._object(self._schema, config)
        items = {"id": self._computed("id", STRING, certain=True)}
        for name, value in config.items():
            if name in block_names:
                items[name] = Opaque(UNSEEN, inputs_of(value))
            elif not isinstance(unmark(value), Null):
                items[name] = _of_unseen_type(value)
        return Map(items, rest=self._rest)

    def _object(self, schema: Schema, config: dict[str, Value], path: Path = ()) -> Map:
        if id(schema) not in self._unset:
            unset = {name: self._left_out(name, attribute) for name, attribute in schema.attributes.items()}
            self._unset[id(schema)] = unset | {name: self._absent(name, each) for name, each in schema.blocks.items()}
        items = dict(self._unset[id(schema)])
        for name, value in config.items():
            if isinstance(unmark(value), Null):
                continue
            if attribute := schema.attributes.get(name):
                configured = self._configured(value, attribute, items[name])
                items[name] = self._marked(configured, attribute)
            elif block := schema.blocks.get(name):
                items[name] = self._nested(value, block, items[name], (*path, name))
            else:
                items[name] = Opaque(UNSEEN, inputs_of(value), value)
        if schema.source == _NEVER_CHANGES:
            return Map(items)
        is_certain = self._facts.is_exact and self._facts.schema and self._site.has.hcl2
        return Map(items, rest=Absent(partial(self._why_absent, path)) if is_certain else self._rest)

    def _why_absent(self, path: Path, name: str) -> str | None:
        verdict = self._facts.unknown_name((*path, name))
        return verdict.hint if verdict and not verdict.caveat else None

    def _type(self, encoded: Any) -> Type:
        return type_from(encoded, self._site.has)

    def _computed(self, name: str, type: Type, certain: bool) -> Value:
        if not self._explain:
            return Opaque(type, self._inputs)
        unknown = Unknown(type, self._explain(name, certain))
        return unknown if certain else Opaque(type, suspect=unknown)

    def _marked(self, value: Value, attribute: Attribute) -> Value:
        return mark(value, attribute.sensitive and self._site.has.sensitive_provider_attributes)

    def _left_out(self, name: str, attribute: Attribute) -> Value:
        type, unset = self._type(attribute.type), attribute.unset
        value: Value = Opaque(type, self._inputs)
        if unset in (Unset.UNKNOWN, Unset.PROBABLY_UNKNOWN):
            value = self._computed(name, type, unset is Unset.UNKNOWN)
            if isinstance(value, Unknown):
                value.not_null = attribute.not_null and self._site.has.refinements
        elif self._explain and unset is Unset.NULL:
            value = Null(type)
        elif self._explain and unset is Unset.DEFAULT and isinstance(attribute.default, (str, int, float)):
            default = attribute.default
            value = Fraction(str(default)) if isinstance(default, float) else default
        return self._marked(value, attribute)

    def _absent(self, name: str, block: NestedBlock) -> Value:
        if block.unset in (Unset.UNKNOWN, Unset.PROBABLY_UNKNOWN):
            type = collection_of(block.nesting, UNSEEN) if block.nesting in ("list", "map") else UNSEEN
            return self._computed(name, type, block.unset is Unset.UNKNOWN)
        return Opaque(UNSEEN, self._inputs)

    def _configured(self, value: Value, attribute: Attribute, left_out: Value) -> Value:
        if isinstance(value, Sensitive):
            return mark(self._configured(value.value, attribute, left_out))
        type = self._type(attribute.type)
        if not self._site.has.hcl2:
            from tflint_py.lang import legacy

            value = legacy.configured(value, type)
        if attribute.type == "dynamic" and not attribute.rewritten:
            return _unrefined(value, vague=True)
        if isinstance(value, Unknown):
            unknown = Unknown(value.type if attribute.type == "dynamic" else type, value.cause)
            return Opaque(type, suspect=unknown) if attribute.rewritten else unknown
        try:
            value = _unrefined(convert(value, type, self._site))
        except EvalError:
            return Opaque(type, self._inputs)
        if isinstance(value, Opaque):
            return Opaque(type, value.inputs, value.suspect)
        is_empty = value == "" or (isinstance(value, (Seq, Map)) and not value.items)
        # The providers of the days of 0.12 all had the older SDK, whatever they have now.
        older_sdk = self._schema and (self._schema.older_sdk or not self._site.has.provider_source)
        reshaped = older_sdk and (is_empty or flags_of(value) & (UNKNOWN | OPAQUE))
        is_read = not self._explain and attribute.computed
        if attribute.rewritten or is_read or type.has_unseen:
            return Opaque(type, inputs_of(value), value)
        return _reshaped(value, type) if reshaped else value

    def _nested(self, value: Value, block: NestedBlock, absent: Value, path: Path) -> Value:
        if isinstance(value, Unknown):
            return Opaque(UNSEEN, suspect=Unknown(UNSEEN, value.cause))
        if isinstance(value, Map):
            value = Seq([value])
        if not isinstance(value, Seq) or not all(isinstance(item, Map) for item in value.items):
            return Opaque(UNSEEN, inputs_of(value))
        if not value.items:
            return absent
        configs = [item.items for item in value.items if isinstance(item, Map)]
        if block.nesting == "set" and _are_distinct(configs):
            # We cannot tell the order, so among several we cannot see any configured value.
            shared = self._object(block.schema, self._in_common(configs), path)
            return Seq([shared] * len(configs), UNSEEN)
        objects = [self._object(block.schema, config, path) for config in configs]
        if block.nesting == "list":
            return Seq(objects, UNSEEN)
        return objects[0] if block.nesting in ("single", "group") else Opaque(UNSEEN, self._inputs)

    def _in_common(self, configs: list[dict[str, Value]]) -> dict[str, Value]:
        if len(configs) == 1:
            return configs[0]
        return dict.fromkeys((name for config in configs for name in config), Opaque(UNSEEN, self._inputs))


def _are_distinct(configs: list[dict[str, Value]]) -> bool:
    """Whether some known string or number tells each block from the others, so that a set merges none."""
    columns = ([config.get(name) for config in configs] for name in configs[0])
    return any(len({each for each in column if type(each) in (str, int)}) == len(configs) for column in columns)


def _reshaped(value: Value, type: Type) -> Value:
    """The older SDK may give up on a whole map for one unknown element. That element is unknown either way."""
    if not isinstance(value, Map) or not any(isinstance(item, Unknown) for item in value.items.values()):
        return Opaque(type, inputs_of(value), value)
    others = Opaque(type.element, inputs_of(value))
    return Map({key: item if isinstance(item, Unknown) else others for key, item in value.items.items()}, rest=others)


def _unrefined(value: Value, vague: bool = False) -> Value:
    """Refinements do not come back from a provider, but the engine's own resources may keep them."""
    if not flags_of(value) & UNKNOWN:
        return value
    if isinstance(value, Unknown):
        return Unknown(
            value.type,
            value.cause,
            vague=vague and (value.not_null or value.vague or value.low is not None or value.high is not None),
        )
    if isinstance(value, Sensitive):
        return mark(_unrefined(value.value, vague))
    return value.mapped(lambda item: _unrefined(item, vague)) if isinstance(value, (Seq, Map)) else value


def _of_unseen_type(value: Value) -> Value:
    """A configured value that a schema we lack has converted."""
    if isinstance(value, Sensitive):
        return mark(_of_unseen_type(value.value))
    if isinstance(value, Unknown):
        return Unknown(value.type if value.type.is_primitive else UNSEEN, value.cause)
    if isinstance(value, Seq) and not value.flags and value.kind != "set":
        return Seq([_of_unseen_type(item) for item in value.items], UNSEEN)
    if isinstance(value, Map):
        return Map({name: _of_unseen_type(item) for name, item in value.items.items()}, UNSEEN, value.rest)
    return Opaque(UNSEEN, inputs_of(value), value) if isinstance(value, (Seq, Opaque)) else loosened(value)
