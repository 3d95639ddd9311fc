"""Time tflint-py beside TFLint, both with their default rules. Run scripts/install-engines first.

Usage: python -m benchmarks.speed [--runs N] whole [FOLDER]   a repository, with no cache and then unchanged
       python -m benchmarks.speed [--runs N] hook FILE        after a one-line edit, against TFLint on that folder
       python -m benchmarks.speed [--runs N] server FILE      the same edit in an editor, until its diagnostics
       python -m benchmarks.speed [--runs N] growth           ten times the roots, the file size or the instances

The edit adds a local. With --within TEXT it changes the declaration that holds that text.
With no FOLDER, the synthetic repository is used. The two programs take turns, and each figure is a median.
"""

import argparse
import asyncio
import shutil
import time
from pathlib import Path

from benchmarks import synthetic
from benchmarks.measure import OURS, Cost, cost, median, peak_mebibytes, scratch_folder
from scripts.engines import HOME, NO_NETWORK
from tflint_py.model.paths import git_top

TFLINT = [*NO_NETWORK, str(HOME / "tflint/bin/tflint")]
TFLINT_EXITS = (0, 1, 2)


def compare(label: str, ours: list[Cost], theirs: list[Cost]) -> None:
    ratio = median(theirs).seconds / median(ours).seconds
    print(f"{label}: tflint-py {median(ours)}; TFLint {median(theirs)}; {ratio:.1f} times as fast", flush=True)


def whole(folder: Path, runs: int) -> None:
    cost(OURS, folder)
    commands = [[*OURS, "--no-cache"], [*OURS, "--no-cache", "--jobs", "1"], OURS]
    rows = [
        [cost([*TFLINT, "--recursive"], folder, TFLINT_EXITS), *(cost(command, folder) for command in commands)]
        for _ in range(runs)
    ]
    theirs, *ours = map(list, zip(*rows, strict=True))
    for label, costs in zip(("no cache", "no cache, one process", "nothing changed"), ours, strict=True):
        compare(label, costs, theirs)


def copied(file: Path, scratch: Path) -> tuple[Path, Path]:
    """A copy of a file's repository, and the file in it."""
    top = Path(git_top(str(file.parent)) or file.parent)
    copy = shutil.copytree(top, scratch / "copy", symlinks=True)
    return copy, copy / file.relative_to(top)


def with_edit(file: Path, within: str | None, number: int) -> str:
    text = file.read_text()
    return text.replace(within, f"{within} /* {number} */", 1) if within else f"{text}\nlocals {{ edit = {number} }}\n"


def hook(file: Path, within: str | None, scratch: Path, runs: int) -> None:
    copy, edited = copied(file, scratch)
    cost(OURS, copy)
    ours, since, theirs = [], [], []
    for run in range(runs):
        edited.write_text(with_edit(file, within, run))
        ours.append(cost([*OURS, str(edited)], copy))
        edited.write_text(with_edit(file, within, runs + run))
        since.append(cost([*OURS, "--since", "HEAD", str(edited)], copy))
        theirs.append(cost(TFLINT, edited.parent, TFLINT_EXITS))
    compare("after an edit", ours, theirs)
    print(f"with --since: {median(since)}; {median(since).seconds / median(ours).seconds:.2f} times as long")


async def server(file: Path, within: str | None, scratch: Path, runs: int) -> None:
    from tests.server.editor import editing

    copy, edited = copied(file, scratch)
    name, ours, theirs = edited.relative_to(copy).as_posix(), [], []
    async with editing(copy) as editor:
        await editor.edit(name)
        for run in range(runs):
            # TFLint's turn comes once the server is idle.
            await asyncio.sleep(1)
            theirs.append(cost(TFLINT, edited.parent, TFLINT_EXITS))
            started = time.perf_counter()
            await editor.edit(name, with_edit(file, within, run))
            ours.append(Cost(time.perf_counter() - started, peak_mebibytes(editor.client._server.pid)))
    compare("after an edit", ours, theirs)


def growth(scratch: Path, runs: int) -> None:
    usual = {"roots": 16, "blocks": 20, "instances": 4}

    def measured(name: str, sizes: dict[str, int]) -> Cost:
        folder = synthetic.write(scratch / name, synthetic.repository(**sizes))
        return median([cost([*OURS, "--no-cache", "--jobs", "1"], folder) for _ in range(runs)])

    base = measured("usual", usual)
    print(f"{usual}: {base}")
    for name, size in usual.items():
        grown = measured(name, usual | {name: size * 10})
        ratios = f"{grown.seconds / base.seconds:.1f} times the time, {grown.mebibytes / base.mebibytes:.1f} the memory"
        print(f"ten times the {name}: {grown}; {ratios}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--within", metavar="TEXT")
    parser.add_argument("kind", choices=("whole", "hook", "server", "growth"))
    parser.add_argument("path", type=Path, nargs="?")
    args = parser.parse_args()
    if args.kind in ("hook", "server") and not args.path:
        parser.error(f"{args.kind} needs a FILE")
    if args.within and not (args.path and args.within in args.path.read_text()):
        parser.error("--within needs a FILE that holds the text")
    with scratch_folder() as scratch:
        if args.kind == "whole":
            whole(args.path or synthetic.write(scratch / "synthetic", synthetic.repository(roots=100)), args.runs)
        elif args.kind == "hook":
            hook(args.path.resolve(), args.within, scratch, args.runs)
        elif args.kind == "server":
            asyncio.run(server(args.path.resolve(), args.within, scratch, args.runs))
        else:
            growth(scratch, args.runs)


if __name__ == "__main__":
    main()
