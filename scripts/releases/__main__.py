"""Print, for each behaviour, the installed releases at which it changes.

Usage: python -m scripts.releases [probes] [functions] [cases]      (after scripts/install-engines --releases)
"""

import json
import re
import sys
from collections.abc import Callable
from functools import cache
from itertools import groupby
from pathlib import Path

from scripts.engine_errors import EngineError, read_errors
from scripts.engines import ENGINES, installed, version, workspace
from scripts.record_verdicts import UNKNOWN_FUNCTION, first_plan
from scripts.releases.probes import PROBES, SHARED

CASES = Path(__file__).parents[2] / "tests/cases"


def outcome(errors: list[EngineError]) -> str:
    if not errors:
        return "ok"
    return "UNKNOWN" if (errors[0].rule or "").startswith("computed-") else f"[{errors[0].summary[:50]}]"


def probe_files(name: str) -> dict[str, str]:
    root, _, child = PROBES[name].replace("@", f"p-{name}").partition("---\n")
    return {f"{name}.tf": root} | ({f"p-{name}/main.tf": child} if child else {})


def run_probes(engine: str, names: list[str]) -> dict[str, str]:
    """Plan the probes together, then again without those that failed, since one error can hide another."""
    owners = {path: name for name in names for path in probe_files(name)}
    files = {path: text for name in names for path, text in probe_files(name).items()}
    errors = first_plan(engine, {"shared.tf": SHARED, **files})
    if not errors or len(names) == 1:
        return dict.fromkeys(names, outcome(errors))
    failed = {owners[error.file]: outcome([error]) for error in reversed(errors) if error.file in owners}
    if failed:
        return failed | run_probes(engine, [name for name in names if name not in failed])
    return run_probes(engine, names[: len(names) // 2]) | run_probes(engine, names[len(names) // 2 :])


def probes(engine: str) -> dict[str, str]:
    # Terraform 0.12 cannot install the random provider.
    usable = [name for name in PROBES if version(engine) >= (0, 13) or "random_" not in PROBES[name]]
    found = run_probes(engine, usable)
    return {name: found[name] for name in usable}


@cache
def function_names() -> list[str]:
    names = set()
    for engine in ENGINES[-2:]:
        with workspace(engine, {}) as space:
            names |= set(json.loads(space.run("metadata functions", "-json")[1])["function_signatures"])
    return sorted(name for name in names if "::" not in name)


def functions(engine: str) -> dict[str, str]:
    names = function_names()
    calls = "".join(f'output "{name}" {{ value = {name}() }}\n' for name in names)
    with workspace(engine, {"main.tf": calls}) as space:
        errors = read_errors(engine, space.dir, space.plan()[1])
    absent = {names[error.line - 1] for error in errors if error.line and error.summary == UNKNOWN_FUNCTION}
    return {name: "no" if name in absent else "yes" for name in names}


def cases(engine: str) -> dict[str, str]:
    """The cases that plan on some of the recorded engines and fail on others."""
    found = {}
    for path in sorted(CASES.glob("*/verdicts.json")):
        entries = json.loads(path.read_bytes()).values()
        if any(entries) and not all(entries) and not re.match("aws-|legacy-", path.parent.name):
            found[path.parent.name] = outcome(first_plan(engine, path.parent))
    return found


def report(measure: Callable[[str], dict[str, str]]) -> None:
    """One row a behaviour: each outcome, after the first release that shows it."""
    results = {engine: measure(engine) for engine in installed() if version(engine) >= (0, 12)}
    for name in results[ENGINES[-1]]:
        runs = groupby((e for e in results if name in results[e]), key=lambda e: (e.split("-")[0], results[e][name]))
        print(f"{name}: " + "; ".join(f"{next(engines)} {result}" for (_, result), engines in runs), flush=True)


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (probes, functions, cases)}
    if not set(sys.argv[1:]) <= set(measures):
        sys.exit(__doc__)
    for part in sys.argv[1:] or measures:
        report(measures[part])
