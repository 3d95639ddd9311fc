"""A state file, or the output of `terraform show -json`. It holds secrets, so no message here quotes any of it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, cast

from tflint_py.evaluator.objects import type_from
from tflint_py.evaluator.prior import Address, InstanceKey, PriorObject, UnseenKey, Unsure, names_in
from tflint_py.evaluator.shared import SharedCache
from tflint_py.model.features import Features
from tflint_py.model.overlay import Unreadable
from tflint_py.providers import Requirement
from tflint_py.syntax.source import Source, Span
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.numbers import parse_number
from tflint_py.values.types import UNSEEN
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, NULL, Map, Opaque, Seq, Value, mark

_CALL = r'module\.([^.\[]+)(?:\[("(?:[^"\\]|\\.)*"|\d+)\])?'
_PULL = "write it with `terraform state pull` or `terraform show -json`"


class _Stored(NamedTuple):
    attributes: dict[str, Any]
    is_tainted: bool
    has_types: bool


class State:
    is_code = False

    def __init__(self, content: bytes, has: Features, requirements: Mapping[str, Requirement]) -> None:
        """Raises Unreadable."""
        self._requirements = requirements
        self._site = Site(has, Span(Source("", ""), 0, 0))
        self._resources: dict[tuple[str, ...], dict[Address, _Stored]] = {}
        try:
            for address, stored in _instances(json.loads(content, parse_float=parse_number)):
                self._resources.setdefault(names_in(address), {})[address] = stored
        except (ValueError, RecursionError, LimitExceeded):
            raise Unreadable(f"it is not valid JSON, so it may be cut off or encrypted; {_PULL}") from None
        except (KeyError, TypeError, AttributeError):
            raise Unreadable(f"it is not a state; {_PULL}") from None

    @property
    def resources(self) -> list[tuple[str, ...]]:
        """The address of each managed resource, with no keys."""
        return [*self._resources]

    def find(self, shared: SharedCache, address: Address) -> PriorObject | Unsure | None:
        instances = self._resources.get(names_in(address), {})
        if stored := instances.get(address):
            schema = shared.facts.schema("resource", address[-1][0].partition(".")[0], self._requirements)
            values: dict[str, Value] = {}
            for name, each in stored.attributes.items():
                attribute = schema.attributes.get(name) if schema else None
                values[name] = self._value(each, attribute.type if attribute else None, stored.has_types)
            marked = {
                name: mark(each, bool(schema and name in schema.attributes and schema.attributes[name].sensitive))
                for name, each in values.items()
            }
            return PriorObject(marked, values, True, stored.has_types, stored.is_tainted)
        if not any(isinstance(key, UnseenKey) for _, key in address):
            return None
        matches = (
            all(isinstance(a[1], UnseenKey) or a == b for a, b in zip(address, each, strict=True)) for each in instances
        )
        return Unsure() if any(matches) else None

    def keys(self, shared: SharedCache, address: Address) -> list[InstanceKey]:
        return [each[-1][1] for each in self._resources.get(names_in(address), ()) if each[:-1] == address[:-1]]

    def instances(self, shared: SharedCache, names: tuple[str, ...]) -> list[Address]:
        inside = (stored for each, stored in self._resources.items() if each[: len(names)] == names)
        return [*dict.fromkeys(address[: len(names)] for stored in inside for address in stored)]

    def _value(self, data: Any, encoded: Any, has_types: bool) -> Value:
        if encoded == "dynamic" and has_types and isinstance(data, dict) and data.keys() == {"value", "type"}:
            data, encoded = data["value"], data["type"]
        try:
            return self._typed(data, encoded)
        except (EvalError, LimitExceeded, RecursionError, LookupError, TypeError):
            return HIDDEN

    def _typed(self, data: Any, encoded: Any) -> Value:
        """Where we lack the type, a collection is loose."""
        kind, inner = encoded[:2] if isinstance(encoded, list) else ("", cast(Any, None))
        if isinstance(data, dict):
            items = {k: self._typed(each, inner.get(k) if kind == "object" else inner) for k, each in data.items()}
            value: Value = Map(items, None if kind else UNSEEN)
        elif isinstance(data, list):
            value = Seq(
                [self._typed(each, inner[at] if kind == "tuple" else inner) for at, each in enumerate(data)],
                None if kind else UNSEEN,
            )
        else:
            value = NULL if data is None else data
        type_ = type_from(encoded, self._site.has) if encoded else UNSEEN
        converted = value if type_ is UNSEEN else convert(value, type_, self._site)
        return value if isinstance(converted, Opaque) else converted


def _address(module: str, resource: dict[str, Any], key: InstanceKey) -> Address:
    calls = ((f"module.{name}", json.loads(index) if index else None) for name, index in re.findall(_CALL, module))
    return *calls, (f"{resource['type']}.{resource['name']}", key)


def _instances(document: Any) -> Iterator[tuple[Address, _Stored]]:
    if "encrypted_data" in document:
        raise Unreadable("it is encrypted; write it in the clear with `tofu show -json`")
    if "format_version" in document and not document.keys() & {"provider_schemas", "planned_values"}:
        yield from _shown(document.get("values", {}).get("root_module", {}))
        return
    if "planned_values" in document:
        raise Unreadable("it is a plan; run `terraform show -json` without a plan file")
    if "backend" in document and "resources" not in document:
        raise Unreadable(f"it holds only the settings of a backend; {_PULL}")
    if document["version"] != 4:
        raise Unreadable("it is not of version 4, which Terraform has written since 0.12")
    for resource in (each for each in document["resources"] if each["mode"] == "managed"):
        for each in (each for each in resource["instances"] if not each.get("deposed")):
            stored = _Stored(dict(each.get("attributes") or {}), each.get("status") == "tainted", True)
            yield _address(resource.get("module", ""), resource, each.get("index_key")), stored


def _shown(module: Any) -> Iterator[tuple[Address, _Stored]]:
    for each in module.get("resources", ()):
        if each["mode"] == "managed" and not each.get("deposed_key"):
            stored = _Stored(dict(each.get("values") or {}), bool(each.get("tainted")), False)
            yield _address(module.get("address", ""), each, each.get("index")), stored
    for child in module.get("child_modules", ()):
        yield from _shown(child)
