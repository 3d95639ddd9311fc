"""Whole fixes that follow a value across modules. Each is imported when first used, since most checks need none."""

from __future__ import annotations

from tflint_py.fix.edits import Edit, Fix
from tflint_py.model.module import Module
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock
from tflint_py.syntax.nodes import Block, Expr

__all__ = ["assert_length", "explicit_count", "static_keys", "trigger_resource"]


def explicit_count(plan: Plan, block: PlannedBlock) -> Fix | None:
    """For an unknown `count`: a variable or an expression that the plan knows, and an assertion that it is right."""
    if plan._evaluation.focus:
        return None
    from tflint_py.fix.repairs.explicit_count import explicit_count

    return explicit_count(plan, block)


def static_keys(plan: Plan, block: PlannedBlock) -> Fix | None:
    """For an unknown `for_each`: keys that the plan knows. New keys are applied only where they destroy nothing."""
    if plan._evaluation.focus:
        return None
    from tflint_py.fix.repairs.static_keys import static_keys

    return static_keys(plan, block)


def trigger_resource(plan: Plan, module: Module, resource: Block, entry: Expr) -> Fix | None:
    """For a value in `replace_triggered_by`: a resource that holds it."""
    from tflint_py.fix.repairs.triggers import trigger_resource

    return trigger_resource(plan, module, resource, entry)


def assert_length(plan: Plan, module: Module, number: str, collection: str) -> tuple[Edit, ...]:
    """Assert that one variable equals the length of another, in a form that the module's oldest release has."""
    from tflint_py.fix.repairs.assertion import assertion_of_variables

    return assertion_of_variables(module, plan, number, collection)
