"""Judges many stacks at once, each as a module of one root."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from shutil import rmtree
from typing import NamedTuple

from scripts.differential.changes.edits import edited
from scripts.differential.changes.stacks import files_of, new_stack
from scripts.engines import Workspace, target, workspace
from tflint_py.api import check

ENGINES = ("terraform-1.5.7", "terraform-1.15.5", "opentofu-1.11.5")
MODES = ("since", "state", "shown")
FALSE_ERROR, MISSED, WARNED, CAUGHT = "false error", "missed", "only a warning", "caught"
_BATCH = 50
Files = dict[str, str]


class Edit(NamedTuple):
    name: str
    before: Files
    after: Files


class Outcome(NamedTuple):
    """`error` is the engine's, and `levels` the linter's highest in each mode."""

    edit: Edit
    error: str | None
    levels: dict[str, str | None]

    def kind(self, mode: str) -> str | None:
        """None if both say that the plan succeeds."""
        level = self.levels[mode]
        if not self.error:
            return FALSE_ERROR if level == "error" else None
        return {"error": CAUGHT, "warning": WARNED}.get(level or "", MISSED)


def generate(engine: str, seed: int, number: int) -> list[Edit]:
    edits = []
    for position in range(number):
        random = Random(f"{engine} {seed} {position}")
        stack = new_stack(random)
        edits.append(Edit(f"j{position}", files_of(stack), files_of(edited(random, stack))))
    return edits


def judge(engine: str, edits: list[Edit]) -> Iterator[Outcome]:
    """An edit whose first form the engine does not apply is left out."""
    for start in range(0, len(edits), _BATCH):
        yield from _judge_batch(engine, edits[start : start + _BATCH])


def tally(outcomes: list[Outcome], mode: str) -> Counter[str | None]:
    return Counter(each.kind(mode) for each in outcomes)


def _judge_batch(engine: str, edits: list[Edit]) -> Iterator[Outcome]:
    with workspace(engine, {}) as space:
        while refused := _refused(space, {each.name: each.before for each in edits}):
            edits = [each for each in edits if each.name not in refused]
        applied, output = space.run("apply", "-auto-approve", "-input=false")
        assert applied, output
        (space.scratch / "shown.json").write_text(space.run("show", "-json")[1], encoding="utf-8")
        (space.dir / ".gitignore").write_text(".terraform*\n*.tfstate*\n", encoding="utf-8")
        git = ["git", "-C", str(space.dir), "-c", "user.name=test", "-c", "user.email=test@example.test"]
        for command in ("init -q", "add -A", "commit -q -m applied"):
            subprocess.run([*git, *command.split()], check=True)
        # One error can hide another, so those that fail are put back until the plan succeeds.
        errors: dict[str, str] = {}
        while refused := _refused(space, {e.name: e.before if e.name in errors else e.after for e in edits}):
            assert refused.keys() - errors.keys(), refused
            errors = refused | errors
        _write(space, {each.name: each.after for each in edits})
        levels = {mode: _predicted(space, mode) for mode in MODES}
    return (Outcome(each, errors.get(each.name), {m: levels[m].get(each.name) for m in MODES}) for each in edits)


def _write(space: Workspace, stacks: dict[str, Files]) -> None:
    for folder in space.dir.glob("j*"):
        rmtree(folder)
    calls = "".join(f'module "{name}" {{\n  source = "./{name}"\n}}\n' for name in stacks)
    files = {f"{name}/{path}": text for name, each in stacks.items() for path, text in each.items()}
    space.write({"main.tf": 'terraform {\n  backend "local" {}\n}\n' + calls, **files})


def _refused(space: Workspace, stacks: dict[str, Files]) -> dict[str, str]:
    """The first error of each stack that the plan refuses."""
    _write(space, stacks)
    succeeded, output = space.plan()
    found: dict[str, str] = {}
    for error in () if succeeded else output.split("Error: ")[1:]:
        if named := re.search(r"\bj\d+", error):
            found.setdefault(named[0], error.partition("\n")[0])
    assert succeeded or found, output
    return found


def _predicted(space: Workspace, mode: str) -> dict[str, str]:
    state = {"state": space.dir / "terraform.tfstate", "shown": space.scratch / "shown.json"}.get(mode)
    levels: dict[str, str] = {}
    for each in check(
        space.dir, target=target(space.engine), isolated=True, since=None if state else "HEAD", state=state
    ):
        name = Path(each.place.path).relative_to(space.dir.resolve()).parts[0]
        if each.level == "error" or (each.level == "warning" and each.rule.startswith("computed-")):
            levels[name] = "error" if levels.get(name) == "error" else each.level
    return levels
