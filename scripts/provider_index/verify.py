"""Check the committed index against a real engine's plan of configurations that were not measured."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scripts.provider_index.configs import Values, build, options
from scripts.provider_index.engine import Workspace
from scripts.provider_index.measure import GIVEN, started, write_files
from scripts.provider_index.offline import settings
from tflint_py.providers import NestedBlock, ProviderFacts, Schema, Unset

_SHARES_OF_OPTIONS = (0.5, 0.5, 0.3, 0.3, 0.2, 0.2, 0.1, 0.1, 0)


def sample(name: str, program: Path, schemas: dict[str, Any], home: Path, seed: int) -> dict[str, Any]:
    """For each type, a random choice of options and values that the provider accepts, if one turns up."""
    configs = {}
    with started(name, program, schemas, home) as plugin:
        for type_, entry in schemas.get("resource_schemas", {}).items():
            block, chance = entry["block"], random.Random(f"{seed} {type_}")
            # Our values for dynamic types are in the plugin protocol's form, and the largest types take minutes.
            if '"dynamic"' in (text := json.dumps(block)) or len(text) > 160_000:
                continue
            values = Values(plugin, type_, block, GIVEN.get(type_, {}))

            def style(name: str, kind: str, values: Values = values, chance: random.Random = chance) -> Any:
                return chance.random() < 0.5 if kind == "bool" else values.plain(name, kind, chance.randrange(100))

            for share in _SHARES_OF_OPTIONS:
                config = build(block, [path for path in options(block) if chance.random() < share / len(path)], style)
                if not plugin.validate(type_, block, config) and plugin.plan(type_, block, config):
                    configs[type_] = config
                    break
    return configs


def verify(name: str, configs: dict[str, Any], space: Workspace) -> Counter[str]:
    write_files(space.folder)
    while configs:
        resources = {type_: {"it": config} for type_, config in configs.items()}
        space.write("main", {"provider": {name: settings(name)}, "resource": resources})
        # The engine checks a little more than the provider does, such as the least number of blocks.
        errors = space.errors("plan", "-out=plan")
        lines = (space.folder / "main.tf.json").read_text().splitlines()
        refused = {_type_at(lines, error["range"]["start"]["line"]) for error in errors}
        if not refused:
            break
        configs = {type_: config for type_, config in configs.items() if type_ not in refused}
    tally: Counter[str] = Counter()
    changes = json.loads(space.run("show", "-json", "plan").stdout)["resource_changes"] if configs else []
    for resource in changes:
        type_, change = resource["type"], resource["change"]
        tally["types"] += 1
        schema = ProviderFacts().schema("resource", type_)
        assert schema
        for path, claim, true in _claims(schema, configs[type_], change["after"], change["after_unknown"], type_):
            tally[claim] += 1
            if not true:
                tally[f"wrong {claim}"] += 1
                print(f"wrong: {path} is not {claim}")
    return tally


def _type_at(lines: list[str], line: int) -> str:
    return next(text.split('"')[1] for text in reversed(lines[:line]) if text.startswith('  "'))


def _claims(schema: Schema, config: Any, after: Any, unknown: Any, at: str) -> Iterator[tuple[str, str, bool]]:
    for name, part in (schema.attributes | schema.blocks).items():
        path, held, is_unknown = f"{at}.{name}", after.get(name), unknown.get(name) is True
        if name not in config:
            if part.unset is not Unset.PROBABLY_UNKNOWN and name != "tags_all":  # KNOWN there is a deliberate miss.
                true = is_unknown == (part.unset is Unset.UNKNOWN)
                if part.unset in (Unset.NULL, Unset.DEFAULT):
                    true = true and (not held if isinstance(part, NestedBlock) else held == part.default)
                yield path, part.unset.name, true
        elif isinstance(part, NestedBlock):
            given, inner = config[name], unknown.get(name) or {}
            if part.nesting != "single" and held:
                given, held, inner = given[0], held[0], inner[0] if inner else {}
            yield path, "as configured", isinstance(held, dict)
            if isinstance(held, dict):
                yield from _claims(part.schema, given, held, inner, path)
        elif not part.rewritten and not part.nested:
            yield path, "as configured", held == config[name]
