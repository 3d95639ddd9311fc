import pytest

from tflint_py.lint.examples import check_examples
from tflint_py.lint.registry import built_in_rules


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)
def test_examples(rule):
    check_examples(rule)
