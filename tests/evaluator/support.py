"""Plans small configurations for tests."""

import tempfile
from pathlib import Path

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import Walk
from tflint_py.model.files import Files
from tflint_py.model.target import Target
from tflint_py.queries.plan import Plan
from tflint_py.values.errors import EvalError

RESOURCES = 'resource "null_resource" "a" {}\nresource "null_resource" "b" {}\n'


def plan_of(folder, files=None, target="terraform@1.15.5", variables=()):
    """The plan of the root in a folder, after writing {relative path: text} there."""
    for name, text in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    top = str(folder.resolve())
    repository = Repository(Files(top))
    deployment = repository.deployment(RootSpec(top, Target.parse(target), variables=variables, declared=True))
    return Plan(Evaluation(SharedCache(), deployment), repository)


def root_instance(plan):
    """A fresh instance of the root, in which nothing has been evaluated."""
    return PlanInstance(Walk(SharedCache(), plan._deployment))


def evaluate(expression, target="terraform@1.15.5", context=""):
    """The value of an expression beside null_resource.a and .b. Raises EvalError if the engine refuses it."""
    with tempfile.TemporaryDirectory() as folder:
        text = f"{RESOURCES}{context}\nlocals {{\nresult = {expression}\n}}\n"
        plan = plan_of(Path(folder), {"main.tf": text}, target)
        assert plan.root_module.is_complete, plan.root_module.diagnostics
        root = root_instance(plan)
        value = root.evaluate(plan.root_module.locals["result"].expr)
        if root.walk.diagnostics:
            raise EvalError(root.walk.diagnostics[0].message)
        return value
