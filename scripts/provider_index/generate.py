"""Build the index from each chosen release's schema, and from the plans of those that are measured."""

import dataclasses
import json
from pathlib import Path
from typing import Any

from scripts.provider_index.conclude import conclude, conclude_built_in
from scripts.provider_index.measure import Evidence, measure_provider
from scripts.provider_index.pack import pack
from scripts.provider_index.releases import RELEASES, is_measured, printed_document, printed_schema, program_path
from tflint_py.providers import index
from tflint_py.providers.documents import Schemas, read_document
from tflint_py.providers.schema import with_measurements
from tflint_py.providers.versions import BUILT_IN, BUILT_IN_RELEASE


def generate(work: Path) -> None:
    providers = {f"hashicorp/{name}": _releases(work, name) for name in RELEASES}
    built_in = read_document(printed_document(work, "null", RELEASES["null"][-1]))[BUILT_IN]
    built_in["resource", "terraform_data"] = conclude_built_in(built_in["resource", "terraform_data"])
    Path(index.PATH).write_bytes(pack(providers | {BUILT_IN: {BUILT_IN_RELEASE: built_in}}))


def _releases(work: Path, name: str) -> dict[str, Schemas]:
    releases: dict[str, Schemas] = {}
    measured: Schemas = {}
    for version in reversed(RELEASES[name]):
        schemas = releases[version] = read_document(printed_document(work, name, version))[f"hashicorp/{name}"]
        if is_measured(name, version):
            printed = printed_schema(work, name, version)
            measured = {}
            for type_, evidence in _evidence(work, name, version, printed).items():
                key, block = ("resource", type_), printed["resource_schemas"][type_]["block"]
                measured[key] = conclude(type_, schemas[key]._replace(version=version), block, evidence)
            schemas |= measured
        else:
            schemas |= {key: with_measurements(schemas[key], measured[key]) for key in measured.keys() & schemas.keys()}
    return dict(reversed(releases.items()))


def _evidence(work: Path, name: str, version: str, printed: dict[str, Any]) -> dict[str, Evidence]:
    kept = work / f"{name}-{version}.json"
    if not kept.exists():
        measured = measure_provider(name, program_path(work, name, version), printed, work)
        kept.write_text(json.dumps(measured, default=dataclasses.asdict))
    found = {type_: Evidence(**fields) for type_, fields in json.loads(kept.read_text()).items()}
    plans = [each.plans for each in found.values() if each.plans]
    print(f"{name} {version}: {len(plans)} of {len(found)} resource types measured, in {sum(plans)} plans", flush=True)
    return found
