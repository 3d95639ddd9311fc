"""What the fixes for an unknown count write. test_engines.py has the real engines judge the same cases."""

import pytest

from tests.fix.support import FIX, cases, read, squeezed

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
