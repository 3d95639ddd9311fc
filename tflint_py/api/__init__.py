"""All that a rule or an embedding program may import."""

from tflint_py.api import hcl, repairs
from tflint_py.api.embed import check, check_examples
from tflint_py.fix.edits import Edit, Fix, Layout, Tier
from tflint_py.lang.functions import introduced as function_introduced
from tflint_py.lang.standalone import constant
from tflint_py.lint.finding import Excuse, Finding, Identity, Level, Place, Reach, Step
from tflint_py.lint.options import UsageError
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.example import Example
from tflint_py.model.blocks import provider_name, text_of
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Notice
from tflint_py.model.expressions import declared_type, literal_of, type_name
from tflint_py.model.features import Features, Since
from tflint_py.model.module import Duplicate, Module, Origin
from tflint_py.model.newer_syntax import SyntaxUse, newer_syntax
from tflint_py.model.references import Reference, as_reference, references
from tflint_py.model.target import Target
from tflint_py.model.tree import ModuleCall, UnfollowedCall
from tflint_py.queries.common_value import Agreed
from tflint_py.queries.comparisons import Comparison, Operands, always_unequal
from tflint_py.queries.computed import Computed
from tflint_py.queries.cycles import Link
from tflint_py.queries.deprecated import Refusal
from tflint_py.queries.plan import Plan, apply_in_steps
from tflint_py.queries.planned_block import PlannedBlock
from tflint_py.queries.provider_arguments import ProviderArgument
from tflint_py.suggest import did_you_mean
from tflint_py.syntax import nodes
from tflint_py.syntax.source import Source, Span
from tflint_py.syntax.structure import BLOCK_LABELS
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.types import Type
from tflint_py.values.value import Map, Null, Opaque, Sensitive, Seq, Unknown, Value, kind_of

Fault = DiagnosticKind
"""Deprecated: use `DiagnosticKind`."""

__all__ = [
    "BLOCK_LABELS",
    "Agreed",
    "Cause",
    "Comparison",
    "Computed",
    "Diagnostic",
    "DiagnosticKind",
    "Duplicate",
    "Edit",
    "Example",
    "Excuse",
    "Fault",
    "Features",
    "Finding",
    "Fix",
    "Identity",
    "Layout",
    "Level",
    "Link",
    "Map",
    "Module",
    "ModuleCall",
    "Notice",
    "Null",
    "Opaque",
    "Operands",
    "Origin",
    "Place",
    "Plan",
    "PlannedBlock",
    "ProviderArgument",
    "Reach",
    "Reason",
    "Reference",
    "Refusal",
    "Rule",
    "Sensitive",
    "Seq",
    "Since",
    "Source",
    "Span",
    "Step",
    "SyntaxUse",
    "Target",
    "Tier",
    "Type",
    "UnfollowedCall",
    "Unknown",
    "UsageError",
    "Value",
    "always_unequal",
    "apply_in_steps",
    "as_reference",
    "check",
    "check_examples",
    "constant",
    "declared_type",
    "did_you_mean",
    "function_introduced",
    "hcl",
    "kind_of",
    "literal_of",
    "newer_syntax",
    "nodes",
    "provider_name",
    "references",
    "repairs",
    "text_of",
    "type_name",
]
