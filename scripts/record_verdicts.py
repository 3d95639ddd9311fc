"""Plan each case with every real engine and record the outcome in its verdicts.json.

Usage: python -m scripts.record_verdicts [-v] CASE_DIR...

An engine's entry lists the errors its first plan raises; an empty list means that the plan succeeds.
An engine that rejects the case for any other reason (newer syntax, no provider) gets no entry.
"""

import argparse
import json
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.engine_errors import EngineError, Entry, read_errors, verdict
from scripts.engines import ENGINES, workspace

UNKNOWN_FUNCTION = "Call to unknown function"


def first_plan(engine: str, config: Path | Mapping[str, str]) -> list[EngineError]:
    """The errors of a first plan: none if it succeeds."""
    with workspace(engine, config) as space:
        ok, output = space.plan()
        return [] if ok else read_errors(engine, space.dir, output) or [EngineError(None, output)]


def verdicts(errors: Mapping[str, list[EngineError]]) -> dict[str, list[Entry]]:
    """The content of verdicts.json, from each engine's errors."""
    entries = {engine: verdict(found) if found else [] for engine, found in errors.items()}
    judged = {engine: entry for engine, entry in entries.items() if entry is not None}
    # A function that only some releases have is a matter of syntax, not the fault that the case is about.
    lacking = {engine for engine in judged if any(error.summary == UNKNOWN_FUNCTION for error in errors[engine])}
    return judged if lacking == set(judged) else {e: entry for e, entry in judged.items() if e not in lacking}


def record(case: Path, verbose: bool) -> str:
    """Write the case's verdicts.json and return its row of the summary."""
    errors = {engine: first_plan(engine, case) for engine in ENGINES}
    judged = verdicts(errors)
    rows = ",\n".join(f"  {json.dumps(engine)}: {json.dumps(entry)}" for engine, entry in judged.items())
    (case / "verdicts.json").write_text("{\n" + rows + "\n}\n", encoding="utf-8")
    marks = ["-" if engine not in judged else "FAILS" if judged[engine] else "ok" for engine in ENGINES]
    notes = [f"\n    {engine}: {e.rule}: {e.summary} {e.detail}"[:600] for engine in ENGINES for e in errors[engine]]
    return f"{case.name:55} " + "".join(f"{mark:7}" for mark in marks) + "".join(notes if verbose else [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("-v", "--verbose", action="store_true", help="print each engine's errors")
    parser.add_argument("cases", nargs="+", type=Path)
    args = parser.parse_args()
    print(" " * 56 + "0.11   0.12   1.5    1.15   tofu")
    with ThreadPoolExecutor(2) as pool:
        for row in pool.map(lambda case: record(case, args.verbose), args.cases):
            print(row, flush=True)
    if unjudged := [case.name for case in args.cases if not json.loads((case / "verdicts.json").read_bytes())]:
        sys.exit(f"no engine gave a verdict on: {', '.join(unjudged)}")


if __name__ == "__main__":
    main()
