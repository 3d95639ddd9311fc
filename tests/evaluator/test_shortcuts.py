"""What only saves time changes no report: reuse between instances, outputs left alone, and a look at a few lines."""

import shutil

import pytest

from benchmarks import synthetic
from tests.repo import TOP
from tflint_py.evaluator import complete, diagnostics, validation
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.lint.runner.checker import Checker

CASES = sorted(path for path in (TOP / "tests/cases").iterdir() if path.is_dir())[::10]
CHILD = """
variable "names" {
  default = []
}

resource "null_resource" "each" {
  count = length(var.names)
}

output "safe" {
  value = try(null_resource.each[0].id, null)
}

output "first" {
  value = try(var.names[1], var.names[0])
}
"""
ROOT = """
terraform {
  required_version = ">= 1.0"
}

module "some" {
  source = "./child"
  names  = ["a"]
}

module "none" {
  source = "./child"
}

module "keyed" {
  source   = "./child"
  for_each = { a = 1 }
  names    = ["a"]
}

output "passed_on" {
  value = module.some.safe
}

output "no_such_key" {
  value = module.keyed.safe
}
"""


def reports(repo, monkeypatch, *paths):
    def report():
        return [repo.check(str(path), "--isolated", "--no-cache", "--jobs", "1", "--format", "json") for path in paths]

    quick, recheck = report(), Checker.recheck
    monkeypatch.setattr(ModuleInstance, "reuses_results", False)
    monkeypatch.setattr(complete, "outputs_that_may_fail", lambda instance: instance.module.outputs)
    monkeypatch.setattr(validation, "always_falls_back", lambda output: False)
    monkeypatch.setattr(diagnostics, "evaluate_around", lambda root, lines: root)
    monkeypatch.setattr(Checker, "recheck", lambda self, variant, ids, focus=None: recheck(self, variant, ids))
    return quick, report()


def test_the_recorded_cases(repo, monkeypatch):
    copies = [shutil.copytree(case, repo.top / case.name) for case in CASES]
    quick, slow = reports(repo, monkeypatch, *copies)
    assert quick == slow
    assert {each.code for each in quick} == {0, 1}


@pytest.mark.parametrize("files", [synthetic.repository(roots=9, blocks=6), {"main.tf": ROOT, "child/main.tf": CHILD}])
def test_modules_with_many_instances(repo, monkeypatch, files):
    repo.write(files)
    quick, slow = reports(repo, monkeypatch, ".")
    assert quick == slow
    assert quick[0].code == 1


def test_an_output_that_may_fail_is_evaluated_though_nothing_reads_it(repo):
    repo.write({"main.tf": ROOT, "child/main.tf": CHILD})
    assert [each.split()[0] for each in repo.found()] == ["child/main.tf:14", "main.tf:25"]
