"""What the fixes for an unknown count write. test_engines.py has the real engines judge the same cases."""

import shutil

import pytest

from tests.fix.support import FIX, cases, read, squeezed
from tests.repo import TOP

CASES = [
    pytest.param(case, target, id=f"{name}-{target}")
    for file, target in (("typed.txt", "terraform@1.5"), ("legacy.txt", "terraform@0.11"))
    for name, case in cases(file).items()
]


@pytest.mark.parametrize(("case", "target"), CASES)
def test_case(repo, case, target):
    repo.write(case.files)
    outcome = repo.check(*FIX, "--target", target)
    after = read(repo.top)
    if not case.lines:
        assert after == case.files
        assert "error[computed-count]" in outcome.out
        assert "--fix" not in repo.check("--target", target).out
        return
    written = squeezed("".join(after.values()))
    assert not [line for line in case.lines if line not in written], outcome
    assert (outcome.code, "no findings" in outcome.out) == (1, True), outcome
    assert repo.check(*FIX, "--target", target).code == 0


@pytest.mark.parametrize(
    ("constraint", "form"), [(">= 1.9", "validation {"), ("~> 1.5", '"terraform_data"'), (">= 1.0", "index([")]
)
def test_a_module_with_no_required_version_suits_its_callers(repo, constraint, form):
    shutil.copytree(TOP / "examples/computed-count", repo.top, dirs_exist_ok=True)
    repo.write({"versions.tf": f'terraform {{ required_version = "{constraint}" }}'})
    assert "no findings" in repo.check(*FIX).out
    assert form in repo.read("rules/variables.tf")


FALLS_BACK = """\
variable "id" {}

variable "create" {
  default = true
}

resource "null_resource" "own" {
  count = var.create ? 1 : 0
}

locals {
  id = try(coalesce(var.id, one(null_resource.own[*].id)), "")
}

resource "null_resource" "use" {
  count = local.id != "" ? 1 : 0
}
"""


@pytest.mark.parametrize(("target", "is_fixed"), [("terraform@0.12", False), ("terraform@1.5", True)])
def test_no_count_is_derived_from_a_function_that_the_release_lacks(repo, target, is_fixed):
    """There the `try` always falls back, so the count is 0."""
    call = 'resource "null_resource" "a" {}\n\nmodule "m" {\n  source = "./m"\n  id     = null_resource.a.id\n}\n'
    repo.write({"main.tf": call, "m/main.tf": FALLS_BACK})
    assert "error[computed-count]" in repo.check("--target", target).out
    repo.check(*FIX, "--target", target)
    assert (repo.read("m/main.tf") != FALLS_BACK) == is_fixed
