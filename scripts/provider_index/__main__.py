"""Generate the index of provider facts, check it against an engine, or measure provider failures.

It needs Linux, micromamba, and `pip install grpcio` beside the packages of the tests.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from scripts.provider_index.engine import Workspace
from scripts.provider_index.failures import report_failures
from scripts.provider_index.generate import generate
from scripts.provider_index.offline import go_offline
from scripts.provider_index.pack import pack_updates
from scripts.provider_index.releases import RELEASES, download, printed_schema, program_path
from scripts.provider_index.updates import BUILT_IN, measure_updates
from scripts.provider_index.verify import sample, verify
from tflint_py.providers import updates


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.provider_index", description=__doc__)
    parser.add_argument("task", choices=["generate", "updates", "verify", "failures"])
    parser.add_argument("--engine", type=_absolute, required=True, help="the terraform program")
    parser.add_argument("--work", type=_absolute, required=True, help="keeps downloads and measurements for later runs")
    parser.add_argument("--only", nargs="+", metavar="PROVIDER", choices=RELEASES, help="for all but generate")
    parser.add_argument("--seed", type=int, default=1, help="for verify")
    args = parser.parse_args()
    chosen, plugins = args.only or [*RELEASES], args.work / "plugins"
    for name in RELEASES if args.task == "generate" else chosen:
        for version in RELEASES[name] if args.task == "generate" else RELEASES[name][-1:]:
            download(args.engine, args.work, name, version)
    go_offline()
    if args.task == "generate":
        generate(args.work)
    elif args.task == "updates":
        _measure_updates(chosen, args.work)
    elif args.task == "failures":
        report_failures(args.engine, plugins, args.work, chosen)
    else:
        total: Counter[str] = Counter()
        for name in chosen:
            release = args.work, name, RELEASES[name][-1]
            configs = sample(name, program_path(*release), printed_schema(*release), args.work, args.seed)
            total += (tally := verify(name, configs, Workspace(args.engine, plugins, args.work, [name])))
            print(name, dict(tally), flush=True)
        print("total", dict(total))


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def _measure_updates(chosen: list[str], work: Path) -> None:
    records = dict(BUILT_IN)
    for name, (*_, version) in RELEASES.items():
        kept, release = work / f"{name}-{version}-updates.json", (work, name, version)
        if name in chosen and not kept.exists():
            kept.write_text(json.dumps(measure_updates(name, program_path(*release), printed_schema(*release), work)))
        found = json.loads(kept.read_text()) if kept.exists() else {}
        effects = Counter(updates.Effect(each[0]).name for record in found.values() for each in record.values())
        print(f"{name} {version}: {sum(map(bool, found.values()))} resource types, {dict(effects)}", flush=True)
        records |= found
    Path(updates.PATH).write_bytes(pack_updates(records))


main()
