"""Have a real engine judge many small configurations in one plan."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from subprocess import TimeoutExpired

from scripts.differential.planfile import planned_outputs
from scripts.engine_errors import EngineError, read_errors
from scripts.engines import Workspace, version, workspace
from tflint_py.values.causes import NO_CAUSE
from tflint_py.values.types import STRING
from tflint_py.values.value import Seq, Unknown, Value, mark

SHARED = Path(__file__).parent / "shared"
_NAME = re.compile(r"(?<![A-Za-z0-9])j\d+")
_PATIENCE = 40
_SENSITIVE_OUTPUT = "Output refers to sensitive values"


@dataclass(frozen=True)
class Judgment:
    """Files that plan or fail on their own beside the shared file. Each path and root name starts with `name`.

    The root output `name`, if there is one, holds the value to compare, in brackets since a plan drops a null output.
    """

    name: str
    kind: str
    files: dict[str, str]

    def with_sensitive_output(self) -> "Judgment":
        header = f'output "{self.name}" {{\n'
        files = {path: text.replace(header, header + "  sensitive = true\n") for path, text in self.files.items()}
        return replace(self, files=files)


@dataclass
class Verdict:
    """`judgment` is what was planned in the end: an output that turns out to be sensitive has to say so."""

    judgment: Judgment
    errors: list[EngineError] = field(default_factory=list)
    result: Value | None = None

    @property
    def crashed(self) -> bool:
        return any(error.summary == "crash" for error in self.errors)


def block(header: str, *lines: str) -> str:
    """A block with those of the lines that are not empty."""
    return header + " {\n" + "".join(f"  {part}\n" for line in lines for part in line.splitlines()) + "}\n"


def output_of(name: str, expression: str) -> str:
    return f'output "{name}" {{\n  value = [{expression}]\n}}\n'


def shared_files() -> dict[str, str]:
    """The resources, variables, locals and files that every generated expression may use."""
    paths = sorted(path for path in SHARED.rglob("*") if path.is_file())
    return {path.relative_to(SHARED).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def judge(engine: str, shared: dict[str, str], judgments: Sequence[Judgment]) -> list[Verdict]:
    """Plan them together, then again without those that failed, since one error can hide another."""
    verdicts: dict[str, Verdict] = {}
    pending, sensitive = [list(judgments)], set()
    while pending:
        batch = pending.pop()
        errors, values = _plan(engine, shared, batch)
        blamed = _blame(errors, batch)
        if not errors:
            for each in batch:
                value = values.get(each.name)
                result = mark(value.items[0], each.name in sensitive) if isinstance(value, Seq) else None
                verdicts[each.name] = Verdict(each, [], result)
        elif blamed:
            survivors = []
            for each in batch:
                found = blamed.get(each.name)
                if not found:
                    survivors.append(each)
                elif all(error.summary == _SENSITIVE_OUTPUT for error in found) and each.name not in sensitive:
                    sensitive.add(each.name)
                    survivors.append(each.with_sensitive_output())
                else:
                    real = [error for error in found if error.summary != _SENSITIVE_OUTPUT]
                    verdicts[each.name] = Verdict(each, real or found)
            pending += [survivors] if survivors else []
        else:
            pending += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
    return [verdicts[each.name] for each in judgments]


def _plan(engine: str, shared: dict[str, str], batch: list[Judgment]) -> tuple[list[EngineError], dict[str, Value]]:
    files = shared | {path: text for each in batch for path, text in each.files.items()}
    with workspace(engine, files) as space:
        space.timeout = _PATIENCE
        try:
            ok, output = space.plan("-out=saved.plan", "-lock=false")
        except TimeoutExpired:
            return [EngineError(None, "crash", "the plan does not end")], {}
        if ok:
            return [], _triggers(output) if version(engine) < (0, 12) else planned_outputs(space.dir / "saved.plan")
        return _errors(space, output), {}


def _triggers(output: str) -> dict[str, Value]:
    """Terraform 0.11 plans no outputs, so there a value is the trigger `v` of the resource with the judgment's name."""
    values: dict[str, Value] = {}
    for name, arguments in re.findall(r"^  \+ null_resource\.(j\d+)\n((?:      .*\n)*)", output, re.M):
        if known := re.search(r'triggers\.v: +("=.*")', arguments):
            values[name] = Seq([json.loads(known[1])])
        elif "triggers" in arguments:
            values[name] = Seq([Unknown(STRING, NO_CAUSE)])
    return values


def _errors(space: Workspace, output: str) -> list[EngineError]:
    if re.search(r"(TERRAFORM|OPENTOFU) CRASH|^panic: ", output, re.M):
        return [EngineError(None, "crash", output[:1000])]
    if version(space.engine) < (0, 12):
        # One paragraph or bullet an error.
        parts = re.split(r"^(?=Error|\s*\* )", output[max(output.find("Error"), 0) :], flags=re.M)
        named = [part for part in parts if _NAME.search(part) and not re.search(r"occurred:\s*$", part)]
        found = [error for part in named or [output] for error in read_errors(space.engine, space.dir, part)]
    else:
        found = read_errors(space.engine, space.dir, output)
    return found or [EngineError(None, "no error was understood", output)]


def _blame(errors: list[EngineError], batch: list[Judgment]) -> dict[str, list[EngineError]]:
    if len(batch) == 1:
        return {batch[0].name: errors}
    names, blamed = {each.name for each in batch}, defaultdict(list)
    for error in errors:
        owners = set(_NAME.findall(error.file or f"{error.summary} {error.detail}")) & names
        if len(owners) == 1 and error.summary not in ("crash", "no error was understood"):
            blamed[owners.pop()].append(error)
    return blamed
