import pytest

from tflint_py.api.examples import check_examples
from tflint_py.lint.rule.registry import built_in_rules


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)
def test_examples(rule):
    check_examples(rule)
