"""Print, for each behaviour, the installed releases at which it changes.

Usage: python -m scripts.releases [probes] [functions] [cases]      (after scripts/install-engines --releases)

A line that starts with DISAGREES names a release of which the linter says otherwise, and makes the exit code 1.
"""

import json
import re
import sys
from collections.abc import Callable
from functools import cache
from itertools import groupby
from pathlib import Path

from scripts.differential.linter import predict
from scripts.differential.oracle import Judgment
from scripts.engine_errors import EngineError, read_errors
from scripts.engines import ENGINES, installed, target, version, workspace
from scripts.record_verdicts import UNKNOWN_FUNCTION, first_plan
from scripts.releases.probes import PROBES, SHARED
from tflint_py.lang.functions import exists
from tflint_py.lang.functions.releases import INTRODUCED
from tflint_py.lang.legacy.functions import FUNCTIONS as LEGACY_FUNCTIONS
from tflint_py.model.target import Target

CASES = Path(__file__).parents[2] / "tests/cases"
DISAGREEMENTS: list[str] = []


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


def predicted(engine: str, names: list[str]) -> dict[str, str]:
    judgments = [Judgment(name, "probe", probe_files(name)) for name in names]
    predictions = predict(engine, {"shared.tf": SHARED}, judgments)
    rules = ([error.rule for error in each.errors] for each in predictions)
    return {
        name: "UNKNOWN" if any(rule.startswith("computed-") for rule in found) else "fails" if found else "ok"
        for name, found in zip(names, rules, strict=True)
    }


def probes(engine: str) -> dict[str, str]:
    if version(engine) < (0, 12):
        return {}
    # Terraform 0.12 cannot install the random provider.
    usable = [name for name in PROBES if version(engine) >= (0, 13) or "random_" not in PROBES[name]]
    found, ours = run_probes(engine, usable), predicted(engine, usable)
    # Syntax that a release lacks is only a warning, so not every failure has to be predicted.
    for name in usable:
        if found[name] in ("ok", "UNKNOWN") and ours[name] != found[name]:
            DISAGREEMENTS.append(f"{name}: {engine} gives {found[name]}, and the linter {ours[name]}")
    return {name: found[name] for name in usable}


@cache
def function_names() -> list[str]:
    names = set()
    for engine in ENGINES[-2:]:
        with workspace(engine, {}) as space:
            names |= set(json.loads(space.run("metadata functions", "-json")[1])["function_signatures"])
    return sorted(name for name in {*names, *INTRODUCED, *LEGACY_FUNCTIONS} if "::" not in name)


def absent_functions(engine: str, names: list[str]) -> set[str]:
    if version(engine) < (0, 12):
        with workspace(engine, {}) as space:
            answers = {name: space.run("console", stdin=f"{name}()\n")[1] for name in names}
        return {name for name, answer in answers.items() if "unknown function called" in answer}
    calls = "".join(f'output "{name}" {{ value = {name}() }}\n' for name in names)
    with workspace(engine, {"main.tf": calls}) as space:
        errors = read_errors(engine, space.dir, space.plan()[1])
    return {names[error.line - 1] for error in errors if error.line and error.summary == UNKNOWN_FUNCTION}


def functions(engine: str) -> dict[str, str]:
    names, has = function_names(), Target.parse(target(engine)).has
    absent = absent_functions(engine, names)
    for name in names:
        if (exists(name, has) if has.hcl2 else name in LEGACY_FUNCTIONS) == (name in absent):
            DISAGREEMENTS.append(f"{name}: {engine} {'lacks' if name in absent else 'has'} this function")
    return {name: "no" if name in absent else "yes" for name in names}


def cases(engine: str) -> dict[str, str]:
    """The cases that plan on some of the recorded engines and fail on others."""
    found = {}
    for path in sorted(CASES.glob("*/verdicts.json")) if version(engine) >= (0, 12) else ():
        entries = json.loads(path.read_bytes()).values()
        if any(entries) and not all(entries) and not re.match("aws-|legacy-", path.parent.name):
            found[path.parent.name] = outcome(first_plan(engine, path.parent))
    return found


def report(measure: Callable[[str], dict[str, str]]) -> None:
    """One row a behaviour: each outcome, after the first release that shows it."""
    results = {engine: measure(engine) for engine in installed()}
    for name in results[ENGINES[-1]]:
        runs = groupby((e for e in results if name in results[e]), key=lambda e: (e.split("-")[0], results[e][name]))
        print(f"{name}: " + "; ".join(f"{next(engines)} {result}" for (_, result), engines in runs), flush=True)


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (probes, functions, cases)}
    if not set(sys.argv[1:]) <= set(measures):
        sys.exit(__doc__)
    for part in sys.argv[1:] or measures:
        report(measures[part])
    sys.exit("\n".join(f"DISAGREES {each}" for each in DISAGREEMENTS) or 0)
