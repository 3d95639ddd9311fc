"""Generate configurations, plan them with the real engines, and compare the linter's errors and values.

The exit code is 1 if there is a false error, or if less than 99% of an engine's failures are caught.
"""

import argparse
import sys
from pathlib import Path

from scripts import engines
from scripts.differential.linter import write_root
from scripts.differential.score import (
    FALSE_ERROR,
    MISPLACED,
    WRONG_VALUE,
    Score,
    generate,
    score,
    shared_for,
    verdicts_of,
)


def report(engine: str, result: Score, keep: Path | None) -> None:
    for kind, judgment, ours, theirs in result.disagreements:
        print(f"{engine} {judgment.name}: {kind}\n    linter: {ours}\n    engine: {theirs}")
        if keep:
            write_root(keep / f"{engine}-{judgment.name}", shared_for(engine) | judgment.files)
    counts = result.counts
    print(
        f"{engine}: {counts['judgments']} judgments, {counts['crashes']} set aside since the engine crashed\n"
        f"    false errors: {counts[FALSE_ERROR]} in {counts['sound']} plans that succeed\n"
        f"    failures caught: {result.caught} of {counts['failures']}, {counts[MISPLACED]} by another rule or line\n"
        f"    values: {counts['exact values']} of {counts['values']} exact, {counts[WRONG_VALUE]} wrong\n"
        f"    failures by rule: {', '.join(f'{rule} {number}' for rule, number in result.rules.most_common())}",
        flush=True,
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.differential", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--judgments", type=int, default=2000, help="for each engine (default: %(default)s)")
    parser.add_argument("--engine", action="append", choices=engines.installed(), help="default: the five of the cases")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write each disagreement there, as a root")
    parser.add_argument("--aws", action="store_true", help="use that provider too, which makes each plan slower")
    args = parser.parse_args()
    if not args.engine and engines.missing():
        parser.error(f"run scripts/install-engines to get {', '.join(engines.missing())}")
    passed = True
    for engine in args.engine or engines.ENGINES:
        result = score(engine, verdicts_of(engine, generate(engine, args.seed, args.judgments, args.aws)))
        report(engine, result, args.keep)
        passed &= result.meets_the_aim
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
