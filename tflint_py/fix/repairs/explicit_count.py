"""Replaces a length or a null test of an unknown value with a variable, or with an expression that the plan knows."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tflint_py.fix.edits import Fix, Tier
from tflint_py.fix.repairs.assertion import (
    NULL,
    Assertion,
    caution_for_new_resource,
    free_name,
    oldest_features,
    provider_needs,
)
from tflint_py.fix.repairs.count_variables import Chain, CountVariables, variable_in_place_of
from tflint_py.fix.repairs.detours import without_detour
from tflint_py.fix.writer.blocks import add_blocks_after
from tflint_py.fix.writer.expressions import key_name, loses_comment, name_key, replace_expr, text_after
from tflint_py.model.expressions import null_fallback
from tflint_py.model.references import as_reference, references
from tflint_py.queries.for_repairs import once, samples
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock, calls_above
from tflint_py.queries.symbolic.derive import Deriver
from tflint_py.queries.symbolic.measures import Measure, length_test, measured_by, presence_test
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable
from tflint_py.syntax import nodes
from tflint_py.syntax.code import FALSE, TRUE, Code, binary, conditional
from tflint_py.values.value import TRACED, flags_of, kind_of

_ARITHMETIC = ("min", "max", "signum", "ceil", "floor", "abs", "tonumber", "tobool", "sum", "alltrue", "anytrue")
_OPERATIONS = (nodes.Binary, nodes.Unary, nodes.Conditional, nodes.TupleExpr)


class _Use(NamedTuple):
    """An expression that computes a measure, in a module that `chain` leads to. `holds` is false if it negates it."""

    expr: nodes.Expr
    measure: Measure
    holds: bool
    chain: Chain


def explicit_count(plan: Plan, block: PlannedBlock) -> Fix | None:
    try:
        uses = tuple(dict.fromkeys(_uses(block, block.argument("count").expr, set())))
    except (Underivable, RecursionError):
        uses = ()
    # The instances of a call mostly need the same fix.
    return once(plan, (explicit_count, block.block, uses or chain_of(block)), partial(_best, plan, block, uses))


def _best(plan: Plan, block: PlannedBlock, uses: tuple[_Use, ...]) -> Fix | None:
    if fix := without_detour(plan, block, "count"):
        return fix
    try:
        return _repair(plan, block.block, uses) if uses else None
    except (Underivable, RecursionError):
        return _example_only(block.block, uses[0])


def explicit_tests(plan: Plan, block: PlannedBlock) -> Fix | None:
    """For a `for_each` whose keys are chosen or filtered by a test of an unknown value. They stay as they are."""
    try:
        uses = tuple(dict.fromkeys(_tests(plan, block, block.argument("for_each").expr, set())))
        return _repair(plan, block.block, uses) if uses else None
    except (Underivable, RecursionError):
        return None


def _example_only(counted: nodes.Block, use: _Use) -> Fix | None:
    """The same repair, with the value left to the user."""
    expr, measure, holds, _ = use
    module = measure.term.scope.module
    paths = (each.steps[1:] for each in references(expr) if each.root == "var")
    variables = ["_".join(step for step in path if isinstance(step, str)) for path in paths]
    stem = variables[0] if variables else counted.labels[-1]
    flag = f"has_{stem}" if variables else f"create_{stem}"
    name = free_name([flag if measure.absent else f"{stem}_count"], module.variables)
    argument = next(each for each in module.ancestors(expr) if isinstance(each, nodes.Argument))
    edits = replace_expr(module, expr, Code(f"var.{name}") if holds else Code(f"var.{name}").negated())
    rewritten = text_after(argument.expr, edits)
    declared = "{}" if module.is_legacy else f"{{ type = {'bool' if measure.absent else 'number'} }}"
    example = f'variable "{name}" {declared}\n{argument.name} = {" ".join(rewritten.split())}'
    what = "the condition" if measure.absent else "the number"
    return (
        None if variable_in_place_of(module, expr) else Fix(f"pass {what} as a variable", Tier.SHOWN, example=example)
    )


def _uses(block: PlannedBlock, expr: nodes.Expr, seen: set[nodes.Expr]) -> Iterator[_Use]:
    """The parts of an expression that keep it unknown."""
    expr = nodes.unwrap(expr)
    if expr in seen or not block.waits_for(expr):
        return
    seen.add(expr)
    caller, scope, reference = block.caller, Scope(block.module), as_reference(expr)
    chain = chain_of(block)
    test = presence_test(expr)
    if not test and (test := length_test(expr)) and kind_of(block.evaluate(test.tested)) != "string":
        test = None
    if (stated := null_fallback(expr)) and block.evaluate(stated.variable) not in (True, False):
        yield from _uses(block, stated.given if block.waits_for(stated.variable) else stated.fallback, seen)
    elif test:
        yield _Use(expr, Measure(Term(test.tested, scope), absent=test.absent), test.holds, chain)
    elif measured := measured_by(expr):
        yield _Use(expr, Measure(Term(measured, scope)), True, chain)
    elif isinstance(expr, nodes.Conditional) and not block.module.is_legacy and (taken := _branch_taken(block, expr)):
        yield from _uses(block, taken, seen)
    elif isinstance(expr, _OPERATIONS) or (isinstance(expr, nodes.Call) and expr.name in _ARITHMETIC):
        for part in expr.children():
            yield from _uses(block, part, seen) if isinstance(part, nodes.Expr) else ()
    elif (
        reference
        and not reference.rest
        and isinstance(local := block.module.declarations.get(reference.address), nodes.Argument)
    ):
        yield from _uses(block, local.expr, seen)
    elif reference and reference.root == "var" and not reference.rest and caller:
        if given := caller.block.expr(reference.address[4:]):
            yield from _uses(caller, given, seen)
    else:
        raise Underivable


def _tests(plan: Plan, block: PlannedBlock, expr: nodes.Expr, seen: set[nodes.Expr]) -> Iterator[_Use]:
    """The unknown conditions and filters that a collection is built with."""
    module, reference = block.module, as_reference(expr)
    if expr in seen:
        return
    seen.add(expr)
    if reference:
        declared, caller = module.declarations.get(reference.address), block.caller
        if isinstance(declared, nodes.Argument):
            yield from _tests(plan, block, declared.expr, seen)
        elif reference.root == "var" and caller and (given := caller.block.expr(reference.address[4:])):
            yield from _tests(plan, caller, given, seen)
        return
    parts = [part for part in expr.children() if isinstance(part, nodes.Expr)]
    if isinstance(expr, nodes.Conditional):
        is_scalar = any(isinstance(each, str) for side in parts[1:] for each in samples(plan, module, side))
        yield from () if is_scalar else _uses(block, expr.condition, seen)
        parts = parts[1:]
    elif isinstance(expr, nodes.For):
        yield from _filters(plan, block, expr, expr.condition) if expr.condition else ()
        parts = [expr.collection, *([] if expr.key else [expr.value])]
    elif isinstance(expr, nodes.ObjectExpr):
        parts = []
    for part in parts:
        yield from _tests(plan, block, part, seen)


def _filters(plan: Plan, block: PlannedBlock, loop: nodes.For, expr: nodes.Expr) -> Iterator[_Use]:
    expr, module = nodes.unwrap(expr), block.module
    if not any(flags_of(each) & TRACED for each in samples(plan, module, expr)):
        return
    test, used = presence_test(expr), {each.root for each in references(expr)}
    if stated := null_fallback(expr):
        yield from _filters(plan, block, loop, stated.fallback)
    elif used.isdisjoint([loop.key_name, loop.value_name]):
        yield from _uses(block, expr, set())
    elif test and used == {loop.value_name}:
        # Such a filter only keeps some of the new values as keys, which is for `static_keys` to mend.
        if loop.key or loop.value.text != test.tested.text:
            measure = Measure(Term(loop.collection, Scope(module)), absent=test.absent, loop=loop, tested=test.tested)
            yield _Use(expr, measure, test.holds, chain_of(block))
    elif isinstance(expr, _OPERATIONS) and not test:
        yield from (
            use for part in expr.children() if isinstance(part, nodes.Expr) for use in _filters(plan, block, loop, part)
        )
    else:
        raise Underivable


def chain_of(block: PlannedBlock) -> Chain:
    return tuple((each.module, each.block) for each in calls_above(block))


def _branch_taken(block: PlannedBlock, choice: nodes.Conditional) -> nodes.Expr | None:
    condition = block.evaluate(choice.condition)
    return choice.then if condition is True else choice.otherwise if condition is False else None


def _repair(plan: Plan, counted: nodes.Block, uses: tuple[_Use, ...]) -> Fix:
    variables = CountVariables(Tracer(plan))
    titles = [_repair_use(variables, counted, use) for use in uses]
    edits = tuple(dict.fromkeys(variables.edits))
    if not edits:
        raise Underivable
    grown = {os.path.dirname(edit.path) for edit in edits if '\nresource "' in edit.text}
    cautions = (caution_for_new_resource(plan, module) for module in plan.own_modules if module.folder in grown)
    return Fix("; ".join(dict.fromkeys(titles)) + next(filter(None, cautions), ""), Tier.UNSAFE, edits)


def _repair_use(variables: CountVariables, counted: nodes.Block, use: _Use) -> str:
    expr, measure, holds, chain = use
    module, edits = measure.term.scope.module, variables.edits
    deriver = variables.deriver(chain)
    if name := variable_in_place_of(module, expr):
        variables.supply(name, measure, chain)
        return f"set {name} in the call"
    if measure.loop:
        return _repair_filter(variables, deriver, use, measure.loop)
    if not (chain and deriver.can_be_passed(measure.term)):
        return _repair_in_place(variables, deriver, counted, use)
    is_new = not variables.existing(measure)
    name = variables.provide(measure, chain)
    if variables.tracer.is_legacy and loses_comment(expr):
        raise Underivable
    code = variables.reading(name, measure, Code.of(expr) if holds else None)
    edits += replace_expr(module, expr, code if holds else code.negated())
    if not is_new:
        return f"use {name} here, and set it in the call"
    return f"add {name} and {'set it in the call' if measure.absent else 'assert that it equals the length'}"


def _repair_filter(variables: CountVariables, deriver: Deriver, use: _Use, loop: nodes.For) -> str:
    expr, measure, holds, chain = use
    module = measure.term.scope.module
    key = key_name(loop)
    if chain and deriver.can_be_passed(measure.term):
        name = variables.provide(measure, chain)
        listed, title = Code(f"contains(var.{name}, tostring({key}))"), f"add {name} and set it in the call"
        code = conditional(
            binary("!=", Code(f"var.{name}"), NULL), listed if holds else listed.negated(), Code.of(expr)
        )
    else:
        listed = Code(f"contains({deriver.value(measure, may_be_null=False).text}, tostring({key}))")
        code, title = (
            listed if holds else listed.negated(),
            "filter by the keys whose value is set, in place of the value",
        )
    variables.edits += replace_expr(module, expr, code)
    variables.edits += name_key(loop)
    return title


def _repair_in_place(variables: CountVariables, deriver: Deriver, counted: nodes.Block, use: _Use) -> str:
    """The value is made in the same module, so the measure can be worked out there."""
    expr, measure, holds, _ = use
    module, tracer = measure.term.scope.module, variables.tracer
    code = deriver.value(measure, may_be_null=False)
    # A test that is always true is there to make the block wait, and would be lost.
    if code in (TRUE, FALSE) or loses_comment(expr):
        raise Underivable
    variables.edits += replace_expr(module, expr, code if holds else code.negated())
    if measure.absent:
        return "test the condition that sets the value, in place of the value"
    if not deriver.assumes:
        return "count the resources themselves"
    *_, anchor, _ = module.ancestors(expr)
    assert isinstance(anchor, nodes.Block)
    has, name = oldest_features(module, tracer.plan), counted.labels[-1]
    assertion = Assertion(code, Code.of(expr), f"The count of {name} must equal the length of its list.")
    check = assertion.resource(module, has, f"{name}_count")
    variables.edits += add_blocks_after(module, anchor, check)
    variables.edits += provider_needs(module, has)
    return "count the resources themselves, and assert that it equals the length"
