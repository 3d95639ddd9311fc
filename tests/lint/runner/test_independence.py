"""What one rule asks of a plan does not change what another finds."""

import pytest

from tests.repo import TOP
from tflint_py.lint.options import Options
from tflint_py.lint.rule.registry import built_in_rules
from tflint_py.session import Session

# These judge comments by the findings of the other rules.
RULES = [rule for rule in built_in_rules() if not rule.id.endswith("-suppression")]
OPTIONS = Options(paths=(str(TOP / "tests" / "cases"), str(TOP / "examples")))


@pytest.fixture(scope="module")
def workspace():
    """The sessions share parsed files and nothing else, which keeps this quick."""
    return Session(OPTIONS)._workspace


def findings(rules, workspace):
    session = Session(OPTIONS, rules)
    session._workspace = workspace
    result = session.check()
    assert result.crashes == []
    return result.findings


@pytest.fixture(scope="module")
def together(workspace):
    return findings(RULES, workspace)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_alone_finds_what_it_finds_among_all(rule, together, workspace):
    assert findings([rule], workspace) == [each for each in together if each.rule == rule.id]


def test_the_order_of_the_rules_does_not_matter(together, workspace):
    assert sorted(map(repr, findings(RULES[::-1], workspace))) == sorted(map(repr, together))
