"""Generate the index of provider facts, check it against an engine, or measure provider failures.

It needs Linux, and `pip install grpcio` beside the packages of the tests.
"""

import argparse
import dataclasses
import json
from collections import Counter
from pathlib import Path
from typing import Any

from scripts.provider_index.conclude import conclude, conclude_built_in
from scripts.provider_index.engine import Workspace, installed
from scripts.provider_index.failures import report_failures
from scripts.provider_index.measure import Evidence, measure_provider
from scripts.provider_index.offline import go_offline
from scripts.provider_index.pack import pack, pack_updates
from scripts.provider_index.updates import BUILT_IN, measure_updates
from scripts.provider_index.verify import sample, verify
from tflint_py.providers import index, updates
from tflint_py.providers.documents import read_document


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.provider_index", description=__doc__)
    parser.add_argument("task", choices=["generate", "updates", "verify", "failures"])
    parser.add_argument("--engine", type=_absolute, required=True, help="the terraform or tofu program")
    parser.add_argument("--plugins", type=_absolute, required=True, help="a folder fit for `init -plugin-dir`")
    parser.add_argument("--work", type=_absolute, required=True, help="keeps measurements, which later runs reuse")
    parser.add_argument("--only", nargs="+", metavar="PROVIDER", help="for all but generate")
    parser.add_argument("--seed", type=int, default=1, help="for verify")
    args = parser.parse_args()
    go_offline()
    args.work.mkdir(parents=True, exist_ok=True)
    providers = installed(args.plugins)
    chosen = args.only or list(providers)
    if args.task == "failures":
        report_failures(args.engine, args.plugins, args.work, chosen)
        return
    space = Workspace(args.engine, args.plugins, args.work, list(providers))
    space.write("main", {"resource": {"terraform_data": {"built_in": {}}}})
    document = space.run("providers", "schema", "-json").stdout
    schemas = {name.split("/")[-1]: each for name, each in json.loads(document)["provider_schemas"].items()}
    if args.task == "generate":
        _generate(document, schemas, providers, args.work)
        return
    if args.task == "updates":
        _measure_updates(schemas, providers, chosen, args.work)
        return
    total: Counter[str] = Counter()
    for name in chosen:
        configs = sample(name, providers[name][1], schemas[name], args.work, args.seed)
        total += (tally := verify(name, configs, Workspace(args.engine, args.plugins, args.work, [name])))
        print(name, dict(tally), flush=True)
    print("total", dict(total))


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def _generate(document: bytes, schemas: dict[str, Any], providers: dict[str, tuple[str, Path]], work: Path) -> None:
    evidence: dict[str, Evidence] = {}
    for name, (version, program) in providers.items():
        kept = work / f"{name}-{version}.json"
        if not kept.exists():
            measured = measure_provider(name, program, schemas[name], work)
            kept.write_text(json.dumps(measured, default=dataclasses.asdict))
        found = {type_: Evidence(**fields) for type_, fields in json.loads(kept.read_text()).items()}
        plans = [each.plans for each in found.values() if each.plans]
        print(f"{name} {version}: {len(plans)} of {len(found)} resource types measured, in {sum(plans)} plans")
        evidence |= found
    facts = read_document(document)
    for (mode, type_), schema in facts.items():
        name = schema.source.split("/")[1]
        if name in providers:
            schema = schema._replace(version=providers[name][0])
            if mode == "resource":
                schema = conclude(type_, schema, schemas[name]["resource_schemas"][type_]["block"], evidence[type_])
        elif mode == "resource":
            schema = conclude_built_in(schema)
        facts[mode, type_] = schema
    Path(index.PATH).write_bytes(pack(facts))


def _measure_updates(
    schemas: dict[str, Any], providers: dict[str, tuple[str, Path]], chosen: list[str], work: Path
) -> None:
    records = dict(BUILT_IN)
    for name, (version, program) in providers.items():
        kept = work / f"{name}-{version}-updates.json"
        if name in chosen and not kept.exists():
            kept.write_text(json.dumps(measure_updates(name, program, schemas[name], work)))
        found = json.loads(kept.read_text()) if kept.exists() else {}
        effects = Counter(updates.Effect(each[0]).name for record in found.values() for each in record.values())
        print(f"{name} {version}: {sum(map(bool, found.values()))} resource types, {dict(effects)}", flush=True)
        records |= found
    Path(updates.PATH).write_bytes(pack_updates(records))


main()
