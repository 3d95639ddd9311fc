"""How the cost grows with the number of roots, each of which has a count to repair.

Usage: python -m benchmarks.scale [--runs N] whole   from 100 to 1,000 roots, with an empty cache
       python -m benchmarks.scale [--runs N] hook    after an edit to one root among 2,000, and among 20,000
"""

import argparse
import os
import shutil
import subprocess
from pathlib import Path

from benchmarks import synthetic
from benchmarks.measure import OURS, Cost, cost, median, scratch_folder

MODULE = """variable "ids" {
  type = set(string)
}

resource "null_resource" "use" {
  count = length(var.ids)
}
"""
ROOT = """resource "null_resource" "peer_NUMBER" {
  count = 2
}

module "peers" {
  source = "SOURCE"
  ids    = null_resource.peer_NUMBER[*].id
}
"""


def repository(folder: Path, roots: int, is_shared: bool) -> Path:
    files = {}
    for number in range(roots):
        root, source = f"stacks/{number:05}", "../../module" if is_shared else "./module"
        files[f"{root}/main.tf"] = ROOT.replace("NUMBER", str(number)).replace("SOURCE", source)
        files["module/main.tf" if is_shared else f"{root}/module/main.tf"] = MODULE
    synthetic.write(folder, files)
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder


def from_empty_cache(folder: Path, runs: int) -> tuple[Cost, int]:
    """With the bytes that the run leaves in the cache."""
    results, costs = Path(os.environ["TFLINT_PY_CACHE_DIR"], "results"), []
    for _ in range(runs + 1):
        shutil.rmtree(results, ignore_errors=True)
        costs.append(cost(OURS, folder))
    return median(costs[1:]), sum(path.stat().st_size for path in results.iterdir())


def whole(scratch: Path, runs: int, is_shared: bool) -> str:
    folders = (repository(scratch / f"{roots}", roots, is_shared) for roots in (100, 1_000))
    (few, few_bytes), (many, many_bytes) = (from_empty_cache(folder, runs) for folder in folders)
    return (
        f"{few}, {few_bytes >> 10} KiB cached; then {many}, {many_bytes >> 10} KiB cached; "
        f"{many.seconds / few.seconds:.1f} times the time, {many.mebibytes / few.mebibytes:.1f} the memory, "
        f"{many_bytes / few_bytes:.1f} the cache"
    )


def hook(scratch: Path, runs: int, is_shared: bool) -> str:
    folders = [repository(scratch / f"{roots}", roots, is_shared) for roots in (2_000, 20_000)]
    for folder in folders:
        cost(OURS, folder)

    def after_an_edit(folder: Path) -> Cost:
        with (folder / "stacks/00007/main.tf").open("a") as file:
            file.write("\n")
        return cost([*OURS, "stacks/00007/main.tf"], folder)

    few, many = map(median, map(list, zip(*([*map(after_an_edit, folders)] for _ in range(runs)), strict=True)))
    return f"{few}; then {many}; {many.seconds / few.seconds:.1f} times as long"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("kind", choices=("whole", "hook"))
    args = parser.parse_args()
    for is_shared, label in ((False, "a module each"), (True, "one shared module")):
        with scratch_folder() as scratch:
            print(f"{label}: {(whole if args.kind == 'whole' else hook)(scratch, args.runs, is_shared)}", flush=True)


if __name__ == "__main__":
    main()
