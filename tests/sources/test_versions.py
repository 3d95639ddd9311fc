import pytest

from tflint_py.sources import versions

LISTED = ["0.9.0", "1.0.0", "1.2.0", "1.2.5", "1.10.0", "2.0.0-rc.1", "2.0.0", "v2.1.0", "3.0.0-beta", "nonsense"]
PICKS = {
    "": "v2.1.0",
    "1.2": "1.2.0",
    "= v1.2.5": "1.2.5",
    "2.1.0": "v2.1.0",
    "~> 1": "v2.1.0",
    "~> 1.2": "1.10.0",
    "~>1.2.0": "1.2.5",
    ">= 1.0, < 2.0": "1.10.0",
    "< 2, != 1.10.0": "1.2.5",
    "<= 1.2.0": "1.2.0",
    "> 2.1.0": None,
    "3.0.0-beta": "3.0.0-beta",
    "=2.0.0-rc.1": "2.0.0-rc.1",
    "v3.0.0-beta": "3.0.0-beta",
    "= 3.0.0-beta": None,
    "3.0.0-beta, >=1.0.0": None,
    ">= 3.0.0-alpha": None,
    ">= 2.0.0-rc.1": "v2.1.0",
    "~> 2.0.0-rc.1": None,
    "3.0.0": None,
    "^1.0": None,
    "1.0.0,": None,
    "latest": None,
}


@pytest.mark.parametrize(("constraint", "expected"), PICKS.items())
def test_the_newest_allowed_version_is_picked(constraint, expected):
    assert versions.newest(constraint, LISTED) == expected
    assert versions.newest(constraint, LISTED[::-1]) == expected
    assert expected is None or versions.allows(constraint, expected)


@pytest.mark.parametrize("constraint", ["1.2.0", "= 1.2", "v1.0.0-rc.1", ">= 1, 1.2.0"])
def test_exact(constraint):
    assert versions.is_exact(constraint)


@pytest.mark.parametrize("constraint", ["", "~> 1.2.0", ">= 1.2.0", "!= 1.2.0", "latest"])
def test_not_exact(constraint):
    assert not versions.is_exact(constraint)
