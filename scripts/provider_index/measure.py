"""Plan a resource type in many configurations, and record what the plans hold."""

import json
import sys
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path as FilePath
from typing import Any

from scripts.provider_index.configs import Path, Style, Values, build, options, parts
from scripts.provider_index.offline import settings
from scripts.provider_index.plugin import UNKNOWN, Block, Plugin

UNKNOWN_TEXT = "unknown"
# Between them, these change under every normalisation that we know of: case, spaces, JSON, dots, slashes, hashes.
_UNTIDY_TEXTS = [' { "Kb" : 1, "Aa" : [ "x" ] }\n', "/Mixed Case.Example.Test.", "Mixed/Case/"]
_MOST_CHOICES = 8
_MOST_SPLITS = 12
# Above this, one plan takes about a second, so only the top level is measured.
SLOW_SCHEMA_BYTES = 400_000
# Types that cannot be planned from generated values.
FILES = {"chart/Chart.yaml": "apiVersion: v2\nname: example\nversion: 1.0.0\n"}
GIVEN = {"helm_release": {"chart": ["./chart"], "repository": [""], "version": ["1.0.0"]}}
_NEEDED = {"aws_lambda_function": "handler runtime"}


@dataclass
class Evidence:
    """By dotted path: what the plans held where it was unset (as JSON), and where it was set but not kept."""

    plans: int = 0
    older_sdk: bool = False
    unset: dict[str, list[str]] = field(default_factory=dict)
    rewritten: dict[str, str] = field(default_factory=dict)

    def record(self, block: Block, config: dict[str, Any], planned: dict[str, Any], vague: bool, at: str = "") -> None:
        """A `vague` configuration holds unknown values, which may make other values unknown too."""
        for part in parts(block):
            path, held = at + part.name, planned[part.name]
            if part.name not in config:
                seen = self.unset.setdefault(path, [])
                text = UNKNOWN_TEXT if held == UNKNOWN else _text(held)
                if text not in seen and not (vague and seen and UNKNOWN_TEXT in text):
                    seen.append(text)
            elif part.inner is None:
                if held != config[part.name] and not vague:
                    self.rewritten.setdefault(path, f"{_text(config[part.name])} -> {_text(held)}"[:200])
            elif held and held != UNKNOWN:
                given = config[part.name]
                if part.nesting in ("list", "set", "map"):
                    key = "key" if part.nesting == "map" else 0
                    given, held = given[key], held[key]
                if held and held != UNKNOWN:
                    self.record(part.inner, given, held, vague, f"{path}.")


def _text(value: Any) -> str:
    def plain(value: Any) -> Any:
        if value == UNKNOWN:
            return f"<{UNKNOWN_TEXT}>"
        if isinstance(value, dict):
            return {key: plain(element) for key, element in value.items()}
        return [plain(element) for element in value] if isinstance(value, list) else value

    return json.dumps(plain(value), sort_keys=True, default=bytes.decode)


def measure(plugin: Plugin, other: Plugin, type_: str, block: Block) -> Evidence:
    """`other` is the same provider with other settings, which shows what a resource inherits from them."""
    evidence = Evidence()
    values = Values(plugin, type_, block, GIVEN.get(type_, {}))
    everything = options(block)
    needed: list[Path] = [(name,) for name in _NEEDED.get(type_, "").split()]

    def vague(name: str, type_: str) -> Any:
        return UNKNOWN if type_ == "string" else values.plain(name, type_)

    def choosing(varied: str, choice: int, name: str, type_: str) -> Any:
        return values.plain(name, type_, choice if name == varied else 0)

    def plan(chosen: list[Path], style: Style, provider: Plugin = plugin) -> bool:
        config = build(block, [*needed, *chosen], style)
        planned = provider.plan(type_, block, config)
        if planned is not None:
            evidence.plans += 1
            evidence.older_sdk = provider.older_sdk
            evidence.record(block, config, planned, vague=style is vague)
        return planned is not None

    def plan_in_pieces(chosen: list[Path], style: Style) -> None:
        """Options may exclude one another, so a refused set of them is tried again in halves."""
        queue = [chosen]
        for piece in queue:
            if not plan(piece, style) and len(piece) > 1 and len(queue) < _MOST_SPLITS:
                queue += [piece[: len(piece) // 2], piece[len(piece) // 2 :]]

    arguments = sorted(path for path, part in everything.items() if not part.entry.get("computed"))
    blocks = [path for path in arguments if everything[path].inner]
    base = next((style for style in (values.plain, vague) if plan([], style)), None)
    if base is None and not plan(arguments, values.plain):
        # Some types demand one of their optional arguments.
        slow = len(json.dumps(block)) > SLOW_SCHEMA_BYTES
        demanded = None if slow else next((path for path in everything if plan([path], values.plain)), None)
        if demanded is None:
            return evidence
        needed.append(demanded)
    plan([], base or values.plain, other)
    top: list[Path] = [path for path in everything if len(path) == 1]
    for path in top:
        plan([path], values.plain)
    if len(json.dumps(block)) > SLOW_SCHEMA_BYTES:
        plan(top, values.varied(_UNTIDY_TEXTS[0], 1))
        return evidence
    plan(arguments, values.plain, other)
    for path in top:
        if everything[path].entry.get("computed"):
            plan([each for each in top if each != path], values.plain)
    for name, choices in values.choices.items():
        if name in block.get("attributes", {}):
            for choice in range(min(len(choices), _MOST_CHOICES)):
                plan([(name,)], partial(choosing, name, choice))
                plan([(name,), *(path for path in arguments if len(path) == 1)], partial(choosing, name, choice))
    for chosen in (blocks, arguments, sorted(everything)):
        plan_in_pieces(chosen, values.plain)
    for choice, text in enumerate(_UNTIDY_TEXTS, 1):
        plan([], values.varied(text, choice))
        plan_in_pieces(arguments if choice == 3 else sorted(everything), values.varied(text, choice))
    plan(blocks, vague)
    return evidence


def measure_provider(name: str, program: FilePath, schemas: dict[str, Any], home: FilePath) -> dict[str, Evidence]:
    with started(name, program, schemas, home) as plugin, started(name, program, schemas, home, other=True) as other:
        evidence = {}
        for type_, entry in schemas.get("resource_schemas", {}).items():
            evidence[type_] = measure(plugin, other, type_, entry["block"])
            print(f"{type_}: {evidence[type_].plans} plans", file=sys.stderr)
        return evidence


def started(
    name: str, program: FilePath, schemas: dict[str, Any], home: FilePath, other: bool = False
) -> closing[Plugin]:
    write_files(home)
    block, chosen = schemas["provider"]["block"], settings(name, other)
    if name == "azurerm" and "resource_provider_registrations" not in block["attributes"]:
        chosen["skip_provider_registration"] = True
    return closing(Plugin(program, block, chosen, home))


def write_files(folder: FilePath) -> None:
    for name, text in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
