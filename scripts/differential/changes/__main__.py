"""Apply generated stacks with the real engines, edit them, and compare the next plan with the linter's prediction.

The exit code is 1 if there is a false error, or if less than 95% of the failures draw an error in some mode.
"""

import argparse
import sys
from pathlib import Path

from scripts.differential.changes.score import (
    CAUGHT,
    ENGINES,
    FALSE_ERROR,
    MISSED,
    MODES,
    WARNED,
    Outcome,
    generate,
    judge,
    tally,
)
from scripts.differential.linter import write_root


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.differential.changes", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--edits", type=int, default=400, help="for each engine (default: %(default)s)")
    parser.add_argument("--engine", action="append", choices=ENGINES)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write each disagreement there, before and after")
    args = parser.parse_args()
    passed = True
    for engine in args.engine or ENGINES:
        outcomes = [*judge(engine, generate(engine, args.seed, args.edits))]
        for outcome in outcomes:
            _report(engine, outcome, args.keep)
        failures = sum(bool(each.error) for each in outcomes)
        print(f"{engine}: {len(outcomes)} edits, of which {failures} fail")
        for mode in MODES:
            counts = tally(outcomes, mode)
            warned = sum(not each.error and each.levels[mode] == "warning" for each in outcomes)
            print(
                f"    {mode}: {counts[FALSE_ERROR]} false errors, {warned} warnings on plans that succeed;"
                f" {counts[CAUGHT]} caught, {counts[WARNED]} only a warning, {counts[MISSED]} missed",
                flush=True,
            )
            passed &= not counts[FALSE_ERROR] and counts[CAUGHT] >= 0.95 * failures
    return 0 if passed else 1


def _report(engine: str, outcome: Outcome, keep: Path | None) -> None:
    kinds = {mode: kind for mode in MODES if (kind := outcome.kind(mode)) not in (None, CAUGHT)}
    if kinds:
        print(f"{engine} {outcome.edit.name}: {kinds} ({outcome.error or 'it plans'})")
    for name, files in (("before", outcome.edit.before), ("after", outcome.edit.after)) if kinds and keep else ():
        assert keep
        write_root(keep / f"{engine}-{outcome.edit.name}" / name, files)


if __name__ == "__main__":
    sys.exit(main())
