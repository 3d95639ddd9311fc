"""Plans small configurations for tests."""

import tempfile
from pathlib import Path

from tflint_py.discovery.repository import Repository
from tflint_py.evaluator.deployment import RootSpec
from tflint_py.evaluator.shared import Planner
from tflint_py.model.files import Files
from tflint_py.model.target import Target
from tflint_py.queries.plan import Plan
from tflint_py.values.errors import EvalError

RESOURCES = 'resource "null_resource" "a" {}\nresource "null_resource" "b" {}\n'


def plan_of(folder, files=None, target="terraform@1.15.5"):
    """The plan of the root in a folder, after writing {relative path: text} there."""
    for name, text in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    top = str(folder.resolve())
    return Plan(Planner(), Repository(Files(top)).root(RootSpec(top, Target.parse(target), declared=True)))


def evaluate(expression, target="terraform@1.15.5", context=""):
    """The value of an expression beside null_resource.a and .b. Raises EvalError if the engine refuses it."""
    with tempfile.TemporaryDirectory() as folder:
        text = f"{RESOURCES}{context}\nlocals {{\nresult = {expression}\n}}\n"
        plan = plan_of(Path(folder), {"main.tf": text}, target)
        assert not plan.root.module.problems, plan.root.module.problems
        value = plan.walk.top.evaluate(plan.root.module.locals["result"].expr)
        if plan.walk.refusals:
            raise EvalError(plan.walk.refusals[0].failure.message)
        return value
