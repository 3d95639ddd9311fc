"""All that a rule or an embedding program may import."""

from tflint_py.api.embed import check, check_examples
from tflint_py.evaluator.diagnostics import Refusal
from tflint_py.fix.edits import Edit, Fix, Tier
from tflint_py.lang.functions import introduced as function_introduced
from tflint_py.lang.scope import Fault
from tflint_py.lang.standalone import constant
from tflint_py.lint.finding import Excuse, Finding, Level, Place, Step
from tflint_py.lint.options import UsageError
from tflint_py.lint.rule.base import Example, Rule
from tflint_py.model.features import Features
from tflint_py.model.module import Module, text_of
from tflint_py.model.references import Reference, as_reference, references
from tflint_py.model.target import Target
from tflint_py.queries.advice import apply_in_steps
from tflint_py.queries.comparisons import Comparison, Operands, always_unequal
from tflint_py.queries.computed import Computed
from tflint_py.queries.plan import Plan, PlannedBlock
from tflint_py.suggest import did_you_mean
from tflint_py.syntax import nodes
from tflint_py.syntax.source import Span
from tflint_py.values.causes import Reason
from tflint_py.values.value import Map, Null, Opaque, Seq, Unknown, Value, kind_of

__all__ = [
    "Comparison",
    "Computed",
    "Edit",
    "Example",
    "Excuse",
    "Fault",
    "Features",
    "Finding",
    "Fix",
    "Level",
    "Map",
    "Module",
    "Null",
    "Opaque",
    "Operands",
    "Place",
    "Plan",
    "PlannedBlock",
    "Reason",
    "Reference",
    "Refusal",
    "Rule",
    "Seq",
    "Span",
    "Step",
    "Target",
    "Tier",
    "Unknown",
    "UsageError",
    "Value",
    "always_unequal",
    "apply_in_steps",
    "as_reference",
    "check",
    "check_examples",
    "constant",
    "did_you_mean",
    "function_introduced",
    "kind_of",
    "nodes",
    "references",
    "text_of",
]
