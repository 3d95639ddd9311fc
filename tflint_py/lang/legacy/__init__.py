"""Evaluates the interpolation language of Terraform 0.11."""

from tflint_py.lang.legacy.arguments import count_value, evaluate
from tflint_py.lang.legacy.attributes import configured
from tflint_py.lang.legacy.operators import always_unequal
from tflint_py.lang.legacy.variables import root_setting, variable_value

__all__ = ["always_unequal", "configured", "count_value", "evaluate", "root_setting", "variable_value"]
