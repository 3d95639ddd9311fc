"""Run `python -m pytest` in this folder."""

import pytest
from lint_rules.force_destroy import ForceDestroy
from lint_rules.required_tags import RequiredTags

from tflint_py.api import check_examples


@pytest.mark.parametrize("rule", [ForceDestroy, RequiredTags])
def test_examples(rule):
    check_examples(rule)
