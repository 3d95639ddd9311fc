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
