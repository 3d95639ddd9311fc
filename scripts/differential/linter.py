"""What the linter says of each judgment, as a root of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from scripts.differential.oracle import Judgment
from scripts.engines import target, write_files
from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import Walk
from tflint_py.model.files import Files
from tflint_py.model.target import Target
from tflint_py.values.causes import NO_CAUSE
from tflint_py.values.types import STRING
from tflint_py.values.value import UNKNOWN, Map, Seq, Unknown, Value, flags_of

# Without a backend, a failure that rests on the root's defaults is only a warning.
_BACKEND = {"backend.tf": 'terraform {\n  backend "local" {}\n}\n'}


class Finding(NamedTuple):
    """`places` are files and lines: the finding's own, and then the related ones."""

    rule: str
    places: list[tuple[str, range]]
    message: str

    def __str__(self) -> str:
        file, lines = self.places[0]
        return f"{self.rule} {file}:{lines[0]} {self.message}"


class Prediction(NamedTuple):
    errors: list[Finding]
    result: Value | None


def write_root(folder: Path, files: dict[str, str]) -> None:
    write_files(folder, files | _BACKEND)


def predict(engine: str, shared: dict[str, str], judgments: Sequence[Judgment]) -> list[Prediction]:
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch).resolve()
        for each in judgments:
            write_root(top / each.name, shared | each.files)
        errors = _errors(top, engine)
        repository, cache, release = Repository(Files(str(top))), SharedCache(), Target.parse(target(engine))
        roots = (repository.deployment(RootSpec(str(top / each.name), release)) for each in judgments)
        return [
            Prediction(errors[each.name], _result(cache, root, each.name))
            for each, root in zip(judgments, roots, strict=True)
        ]


def _errors(top: Path, engine: str) -> dict[str, list[Finding]]:
    command = [sys.executable, "-m", "tflint_py", "check", "--format", "sarif", "--target", target(engine)]
    environment = os.environ | {"TFLINT_PY_CACHE_DIR": str(top / ".cache")}
    done = subprocess.run(command, cwd=top, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1):
        raise RuntimeError(f"the linter stopped: {done.stderr}")
    errors = defaultdict(list)
    for result in json.loads(done.stdout)["runs"][0]["results"]:
        places = []
        for location in (*result["locations"], *result.get("relatedLocations", ())):
            place = location["physicalLocation"]
            name, _, file = unquote(place["artifactLocation"]["uri"]).partition("/")
            places.append((file, range(place["region"]["startLine"], place["region"]["endLine"] + 1)))
        if result["level"] == "error":
            errors[name].append(Finding(result["ruleId"], places, result["message"]["text"].partition("\n")[0]))
    return errors


def _result(shared: SharedCache, deployment: Deployment | None, name: str) -> Value | None:
    """The value that the judgment asks about: an output's, or on 0.11 a trigger's."""
    assert deployment
    root = PlanInstance(Walk(shared, deployment))
    output = root.module.outputs.get(name)
    block = output or root.module.resources.get(f"null_resource.{name}")
    if not block or not (expr := block.expr("value" if output else "triggers")):
        return None
    value = root.evaluate_quietly(expr)
    if output:
        return value.items[0] if isinstance(value, Seq) else value
    if flags_of(value) & UNKNOWN:
        return Unknown(STRING, NO_CAUSE)
    return value.get("v") if isinstance(value, Map) else value
