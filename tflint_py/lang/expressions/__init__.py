"""Evaluates HCL2 expressions as the engine does during a plan."""

from tflint_py.lang.expressions import access, calls, constructors, loops, operators, templates
from tflint_py.lang.expressions import conditionals as choices
from tflint_py.lang.expressions.dispatch import evaluate

# Importing a module registers its nodes with `evaluate`.
__all__ = ["access", "calls", "choices", "constructors", "evaluate", "loops", "operators", "templates"]
