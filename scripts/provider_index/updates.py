"""Change each argument of a resource that exists, and record whether it is replaced and what becomes unknown."""

import json
import sys
from pathlib import Path
from typing import Any

from scripts.provider_index.configs import Part, Values, build, options, parts
from scripts.provider_index.measure import GIVEN, SLOW_SCHEMA_BYTES, started
from scripts.provider_index.plugin import UNKNOWN, Block, Plugin, dynamic_string
from tflint_py.providers.updates import Effect

Config = dict[str, Any]
Record = dict[str, list[Any]]
"""By argument: its Effect, the attributes that each update made unknown, and those that only some did."""

_APPLIED = {"string": "applied", "number": 7, "bool": False, "dynamic": dynamic_string("applied")}
# terraform_data runs inside the engine, so no plugin can be asked. The differential test measures it.
BUILT_IN: dict[str, Record] = {
    "terraform_data": {
        "input": [Effect.UPDATES.value, ["output"], []],
        "triggers_replace": [Effect.REPLACES.value, [], []],
    }
}


def measure_updates(name: str, program: Path, schemas: dict[str, Any], home: Path) -> dict[str, Record]:
    found = {}
    with started(name, program, schemas, home) as plugin:
        for type_, entry in schemas.get("resource_schemas", {}).items():
            if len(json.dumps(entry["block"])) <= SLOW_SCHEMA_BYTES:
                found[type_] = _Trials(plugin, type_, entry["block"]).record()
                print(f"{type_}: {len(found[type_])} arguments", file=sys.stderr)
    return found


class _Trials:
    def __init__(self, plugin: Plugin, type_: str, block: Block) -> None:
        self._plugin, self._type, self._block = plugin, type_, block
        self._values = Values(plugin, type_, block, GIVEN.get(type_, {}))

    def record(self) -> Record:
        required = build(self._block, [], self._values.plain)
        bare = self._applied(required)
        record = {}
        for part in parts(self._block):
            if part.settable and part.name != "id" and (outcome := self._argument(part, required, bare)):
                record[part.name] = outcome
        return record

    def _argument(self, part: Part, required: Config, bare: Config | None) -> list[Any] | None:
        """It is changed both ways, added and removed, since some providers replace only as a value shrinks or goes."""
        inside = [(part.name, *path) for path in options(part.inner)] if part.inner else []
        first, second = (
            build(self._block, [(part.name,), *inside], style) for style in (self._values.plain, self._other)
        )
        second = first | {part.name: second[part.name]}
        one = bare if first == required else self._applied(first)
        if one is None:
            return None
        # To spare a plan, the second state is the first with the other value.
        other = self._applied(second) if part.inner else one | {part.name: second[part.name]}
        trials = [(one, second), (other, first), *([(bare, first), (one, required)] if first != required else [])]
        outcomes = [each for prior, config in trials if prior and (each := self._change(part.name, prior, config))]
        if len(outcomes) < 2:
            return None
        updates = [unknown for replaces, unknown in outcomes if not replaces]
        always = set.intersection(*updates) if updates else set()
        # A block holds many arguments, of which we changed all at once.
        is_mixed = (updates or part.inner) and len(updates) < len(outcomes)
        effect = Effect.MAY_REPLACE if is_mixed else Effect.UPDATES if updates else Effect.REPLACES
        return [effect.value, sorted(always), sorted(set().union(*updates) - always)]

    def _change(self, name: str, prior: Config, config: Config) -> tuple[bool, set[str]] | None:
        """None if the provider refuses it, or sees no change."""
        answer = self._plugin.plan_change(self._type, self._block, prior, config)
        if answer is None or not (answer[1] or answer[0][name] != prior[name]):
            return None
        return answer[1], {each for each, value in answer[0].items() if value == UNKNOWN and each != name}

    def _other(self, name: str, type_: str) -> Any:
        value = self._values.plain(name, type_, 1)
        if name in self._values.choices and type_ != "bool":
            return value
        if type_ != "string":
            return not value if type_ == "bool" else value + 1
        # One changed digit or letter keeps a CIDR block, an ARN or a date valid.
        for old, new in (
            ("example", "exampla"),
            ("10.0.", "10.1."),
            ("2030", "2031"),
            ("2012-10", "2008-10"),
            ("1", "2"),
        ):
            if old in value:
                return value.replace(old, new)
        return "b3RoZXI="

    def _applied(self, config: Config) -> Config | None:
        planned = self._plugin.plan(self._type, self._block, config)
        return planned and _filled(self._block, planned)


def _filled(block: Block, planned: Config) -> Config:
    """A planned object, with a value in place of each unknown."""
    return {part.name: _filled_part(part, planned[part.name]) for part in parts(block)}


def _filled_part(part: Part, value: Any) -> Any:
    if part.inner is None:
        return _filled_value(part.entry["type"], value)
    if value in (None, UNKNOWN):
        return value and {"list": [], "set": [], "map": {}}.get(part.nesting or "")
    if part.nesting == "map":
        return {key: _filled(part.inner, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(part.inner, each) for each in value if each != UNKNOWN]
    return _filled(part.inner, value)


def _filled_value(type_: Any, value: Any) -> Any:
    if isinstance(type_, str):
        return _APPLIED[type_] if value == UNKNOWN else value
    if value in (None, UNKNOWN):
        return value and {"list": [], "set": [], "map": {}}.get(type_[0])
    if isinstance(value, list):
        return [_filled_value(type_[1], each) for each in value] if type_[0] != "tuple" else value
    return {
        key: _filled_value(type_[1][key] if type_[0] == "object" else type_[1], each) for key, each in value.items()
    }
