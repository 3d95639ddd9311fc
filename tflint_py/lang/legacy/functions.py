"""Every built-in function of 0.11. Each family registers its own when imported."""

from tflint_py.lang.legacy import containers, formatting, scalars
from tflint_py.lang.legacy.framework import FUNCTIONS, Function

__all__ = ["FUNCTIONS", "Function", "containers", "formatting", "scalars"]
