"""All that a rule or an embedding program may import."""

from tflint_py.embed import check, check_examples
from tflint_py.fix.edits import Edit, Fix, Tier
from tflint_py.lint.advice import apply_in_steps
from tflint_py.lint.finding import Excuse, Finding, Level, Place, Step
from tflint_py.lint.options import UsageError
from tflint_py.lint.rule import Example, Rule
from tflint_py.model.features import Features
from tflint_py.model.module import Module, text_of
from tflint_py.model.references import Reference, as_reference, references
from tflint_py.model.target import Target
from tflint_py.plan.causes import Reason
from tflint_py.plan.comparisons import Comparison, Operands, always_unequal
from tflint_py.plan.computed import Computed
from tflint_py.plan.functions import introduced as function_introduced
from tflint_py.plan.plan import Plan, PlannedBlock
from tflint_py.plan.refusals import Refusal
from tflint_py.plan.sandbox import constant
from tflint_py.plan.scope import Fault
from tflint_py.plan.values import Map, Null, Opaque, Seq, Unknown, Value, kind_of
from tflint_py.suggest import did_you_mean
from tflint_py.syntax import nodes
from tflint_py.syntax.source import Span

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
