"""Evaluates the interpolation language of Terraform 0.11."""

from tflint_py.plan.legacy.arguments import constant, count_value, evaluate
from tflint_py.plan.legacy.operators import always_unequal
from tflint_py.plan.legacy.variables import variable_value

__all__ = ["always_unequal", "constant", "count_value", "evaluate", "variable_value"]
