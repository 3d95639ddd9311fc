import inspect
import sys

import pytest

from tests.syntax.trees import config
from tflint_py.syntax.source import TooComplex


def test_running_out_of_stack_is_reported_as_too_complex():
    """A program that embeds the parser may have little stack left, even for a file within the nesting limit."""
    text = "a = " + '"${' * 90 + "1" + '}"' * 90 + "\n"
    assert config(text).children()
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 100)
    try:
        with pytest.raises(TooComplex, match="nested"):
            config(text)
    finally:
        sys.setrecursionlimit(limit)
