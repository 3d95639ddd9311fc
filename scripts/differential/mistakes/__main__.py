"""Make one small mistake in each of many valid configurations, and compare the linter with `init` and `validate`.

The exit code is 1 if the linter gives a false error or crashes, or if it catches less than 95% of what they refuse.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from scripts.differential.mistakes import providers, report
from scripts.differential.mistakes.mutants import generate
from scripts.differential.mistakes.score import CRASH, ENGINES, FALSE_ERROR, judge
from scripts.differential.mistakes.verdicts import Verdicts
from scripts.engines import binary


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m scripts.differential.mistakes", description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--mistakes", type=int, default=2000, help="for each engine (default: %(default)s)")
    parser.add_argument("--engine", action="append", choices=ENGINES, help="default: terraform-1.15.5")
    parser.add_argument("--aws", action="store_true", help="make half of the mistakes in aws configurations")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write each disagreement there, with a MISTAKE.txt")
    parser.add_argument("--verdicts", type=Path, metavar="FILE", help="keep the engine's verdicts there for a re-run")
    args = parser.parse_args()
    engines = args.engine or ["terraform-1.15.5"]
    if not all(binary(e).exists() and providers.installed(e, "aws" if args.aws else "null") for e in engines):
        parser.error(f"run scripts/install-engines{' --aws' if args.aws else ''} first")
    verdicts = Verdicts(args.verdicts)
    passed = True
    with tempfile.TemporaryDirectory() as cache:
        # Thousands of roots that are never seen again do not belong in the user's cache.
        os.environ["TFLINT_PY_CACHE_DIR"] = cache
        for engine in engines:
            outcomes = judge(engine, generate(engine, args.seed, args.mistakes, args.aws), verdicts)
            report.show(engine, outcomes)
            if args.keep:
                report.keep(args.keep, engine, outcomes)
            passed &= report.share_caught(outcomes) >= 0.95
            passed &= not any(each.kind in (FALSE_ERROR, CRASH) for each in outcomes)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
