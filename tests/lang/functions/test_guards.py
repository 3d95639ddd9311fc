"""Limits on the arguments and results of functions."""

import base64
import gzip
from unittest.mock import Mock

import pytest

from tests.evaluator.support import plan_of, root_instance
from tflint_py.lang.functions.re2 import MAX_PATTERN_LENGTH, Pattern
from tflint_py.values.errors import MAX_STRING_LENGTH, LimitExceeded
from tflint_py.values.value import Opaque


def limit_reached_by(folder, expression):
    root = root_instance(plan_of(folder, {"main.tf": f"locals {{\nresult = {expression}\n}}\n"}))
    assert type(root.value("local.result")) is Opaque
    assert not root.walk.diagnostics
    return "".join(root.walk.limits.values())


def test_a_long_pattern_is_not_compiled(tmp_path):
    pattern = "a" * (MAX_PATTERN_LENGTH + 1)
    assert "a regular expression has more than" in limit_reached_by(tmp_path, f'regexall("{pattern}", "b")')


def test_a_pattern_that_timed_out_is_not_run_again():
    pattern = Pattern("a", short_names=False)
    pattern.compiled = Mock(**{"search.side_effect": TimeoutError})
    for text in ("first", "second"):
        with pytest.raises(LimitExceeded, match="too long to match"):
            list(pattern.matches(text))
    assert pattern.compiled.search.call_count == 1


def test_parseint_does_not_read_thousands_of_digits(tmp_path):
    assert "digits" in limit_reached_by(tmp_path, f'parseint("{"1" * 3001}", 2)')


def test_base64gunzip_does_not_return_a_truncated_string(tmp_path):
    packed = base64.b64encode(gzip.compress(b"a" * (MAX_STRING_LENGTH + 100))).decode()
    plan = plan_of(tmp_path, {"main.tf": f'locals {{\nresult = base64gunzip("{packed}")\n}}\n'}, "opentofu@1.11.5")
    root = root_instance(plan)
    assert type(root.value("local.result")) is Opaque
    assert "characters" in "".join(root.walk.limits.values())
