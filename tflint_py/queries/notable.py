"""The places at which an evaluation has met anything that a rule could report, or that depends on a file."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.evaluator.diagnostics import static_diagnostics
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.schemas.module import module_schemas
from tflint_py.evaluator.validation import validate
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.queries.comparisons import comparisons_alone
from tflint_py.syntax.source import Span


class Notable(NamedTuple):
    in_plan: list[Span]
    in_validation: list[Span]


def notable_places(evaluation: Evaluation) -> Notable | None:
    """None if the results may depend on what else is evaluated, or no rule has asked for them."""
    if (raw := evaluation.raw_diagnostics) is None:
        return None
    walk = evaluation.root.walk
    modules = walk.deployment.tree.modules
    # What stands behind a false precondition is evaluated only if something reads it.
    if any(each.kind is DiagnosticKind.CONDITION for each in raw.planned):
        return None
    # A module that is downloaded for each path to its call is in the tree only once.
    if not {each.module for each in evaluation.root.subtree} <= {*modules}:
        return None
    alone = [comparisons_alone(walk, module) for module in modules]
    if walk.depends_on_order or any(each.depends_on_order for each in alone):
        return None
    in_validation: list[Span] = [node for each in alone for node in each.notable]
    for module in modules:
        for each in validate(walk, module).diagnostics:
            in_validation += [each.place, *(call for call, _ in each.callers)]
        in_validation += (each.place for group in walk.undefined_references(module).values() for each in group)
        schemas = module_schemas(walk, module)
        in_validation += (each.place for _, each in schemas.found)
        in_validation += (each.place for each in (*schemas.diagnostics, *static_diagnostics(walk, module)))
    in_plan = [*walk.disk_readers, *walk.waiting, *evaluation.notable_comparisons]
    return Notable([*in_validation, *in_plan, *(each.place for each in (*raw.planned, *raw.static))], in_validation)
