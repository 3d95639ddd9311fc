"""Compare the hygiene preset with TFLint's bundled ruleset, and print each difference (Linux only).

Usage: python -m scripts.compare_tflint [--preset recommended|all] [--keep FOLDER] [--target TARGET] REPOSITORY...

Both tools run with no configuration of the repository's own. Folders that TFLint cannot read are left out.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from scripts.engines import ENV, HOME, NO_NETWORK
from tflint_py.lint.finding import Finding
from tflint_py.lint.options import Options
from tflint_py.model.target import Target
from tflint_py.session import Session

TFLINT = HOME / "tflint/bin/tflint"
# What these report is often an absence, which has no line of its own.
BY_MODULE = ("required-providers", "required-version")
NOT_RECOMMENDED = (
    "comment-syntax",
    "documented-outputs",
    "documented-variables",
    "module-shallow-clone",
    "naming-convention",
    "standard-module-structure",
    "unused-required-providers",
)
_UNREADABLE = re.compile(r"Failed to run in (.+?); exit status")


class Spot(NamedTuple):
    """The path is relative to the repository. The line is 0 where a whole module is meant."""

    rule: str
    path: str
    line: int

    def __str__(self) -> str:
        return f"{self.rule} {self.path}" + (f":{self.line}" if self.line else "")


def tflint_name(rule: str) -> str:
    return "terraform_" + rule.replace("-", "_")


def tflint_config(preset: str, options: Mapping[str, Mapping[str, object]]) -> str:
    """TFLint's configuration for our options. It takes every table but `custom_formats` as a block."""

    def body(settings: Mapping[str, object]) -> str:
        return "".join(
            f"{name} {{\n{body(value)}}}\n"
            if isinstance(value, Mapping) and name != "custom_formats"
            else f"{name} = {json.dumps(value)}\n"
            for name, value in settings.items()
        )

    # TFLint's `all` leaves this one out.
    options = {"module-shallow-clone": {}, **options} if preset == "all" else options
    rules = (f'rule "{tflint_name(rule)}" {{\nenabled = true\n{body(each)}}}\n' for rule, each in options.items())
    return f'plugin "terraform" {{\nenabled = true\npreset = "{preset}"\n}}\n' + "".join(rules)


def run_tflint(folder: Path, config: str, *flags: str) -> Any:
    """TFLint's report on a folder, from a network namespace with no interfaces."""
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "tflint.hcl")
        path.write_text(config, encoding="utf-8")
        command = [*NO_NETWORK, str(TFLINT), f"--config={path}", "--format=json", *flags]
        return json.loads(subprocess.run(command, cwd=folder, env={**ENV, "HOME": home}, capture_output=True).stdout)


def their_spots(report: Mapping[str, Any]) -> set[Spot]:
    return {
        Spot(
            issue["rule"]["name"].removeprefix("terraform_").replace("_", "-"),
            issue["range"]["filename"],
            issue["range"]["start"]["line"],
        )
        for issue in report["issues"]
    }


def our_spots(findings: Iterable[Finding], top: Path) -> set[Spot]:
    return {Spot(each.rule, Path(each.place.path).relative_to(top).as_posix(), each.place.line) for each in findings}


def comparable(spots: Iterable[Spot], unreadable: set[str]) -> set[Spot]:
    located = ((spot, os.path.dirname(spot.path) or ".") for spot in spots)
    return {
        Spot(spot.rule, folder, 0) if spot.rule in BY_MODULE else spot
        for spot, folder in located
        if folder not in unreadable
    }


def their_report(repository: Path, preset: str, keep: Path | None) -> Any:
    kept = keep and keep / f"{repository.name}-{preset}.json"
    if kept and kept.exists():
        return json.loads(kept.read_bytes())
    report = run_tflint(repository, tflint_config(preset, {}), "--recursive")
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(report), encoding="utf-8")
    return report


def compare(repository: Path, preset: str, keep: Path | None, target: Target | None) -> None:
    report = their_report(repository, preset, keep)
    unreadable = {folder for error in report["errors"] for folder in _UNREADABLE.findall(error["message"])}
    ignored = NOT_RECOMMENDED if preset == "recommended" else ()
    result = Session(Options(paths=(str(repository),), target=target, select=("hygiene",), ignore=ignored)).check()
    if result.crashes:
        raise SystemExit("\n".join(result.crashes))
    theirs = comparable(their_spots(report), unreadable)
    ours = comparable(our_spots(result.findings, repository), unreadable)
    both = theirs & ours
    print(f"{repository.name}: TFLint {len(theirs)}, tflint-py {len(ours)}, both {len(both)}", end="")
    print(f"; folders that TFLint cannot read: {len(unreadable)}")
    for rule, count in sorted(Counter(spot.rule for spot in both).items()):
        print(f"  both: {rule} {count}")
    for name, spots in (("TFLint", theirs), ("tflint-py", ours)):
        for spot in sorted(spots - both):
            print(f"  only {name}: {spot}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--preset", choices=("recommended", "all"), default="recommended", help="TFLint's preset")
    parser.add_argument("--keep", type=Path, help="a folder in which TFLint's reports are kept for the next time")
    parser.add_argument("--target", type=Target.parse, help="our target, in place of the one that is detected")
    parser.add_argument("repositories", nargs="+", type=Path)
    args = parser.parse_args()
    for repository in args.repositories:
        compare(repository.resolve(), args.preset, args.keep, args.target)


if __name__ == "__main__":
    main()
