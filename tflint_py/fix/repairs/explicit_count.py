"""Repairs a `count` that measures an unknown value, by having it told what it would have measured."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.api import Fix, Plan, PlannedBlock, Tier, as_reference, kind_of, nodes, references
from tflint_py.fix.repairs.assertion import Assertion, file_of, free_name, oldest_features, provider_needs
from tflint_py.fix.repairs.count_variables import Chain, StandIns, fallback_of
from tflint_py.fix.writer.blocks import blocks_after
from tflint_py.queries.symbolic.derive import Deriver
from tflint_py.queries.symbolic.measures import Measure, length_test, measured_by, presence_test
from tflint_py.queries.symbolic.tracer import Scope, Term, Trail, Underivable
from tflint_py.syntax.code import FALSE, TRUE, Code, ancestors, loses_comment, substituted

_ARITHMETIC = ("min", "max", "signum", "ceil", "floor", "abs", "tonumber", "tobool", "sum", "alltrue", "anytrue")
_OPERATIONS = (nodes.Binary, nodes.Unary, nodes.Conditional, nodes.TupleExpr)


class _Question(NamedTuple):
    """An expression that asks for a measure, in a module that `chain` leads to. `holds` is false if it negates it."""

    expr: nodes.Expr
    measure: Measure
    holds: bool
    chain: Chain


def explicit_count(plan: Plan, block: PlannedBlock, made: dict[object, Fix | None]) -> Fix | None:
    """`made` keeps the fixes of one plan, since the instances of a call mostly need the same."""
    try:
        questions = tuple(dict.fromkeys(_questions(block, block.argument("count").expr, set())))
    except (Underivable, RecursionError):
        return None
    if questions and (key := (block.block, questions)) not in made:
        try:
            made[key] = _answers(plan, block.block, questions)
        except (Underivable, RecursionError):
            made[key] = _by_hand(block.block, questions[0])
    return made[key] if questions else None


def _by_hand(counted: nodes.Block, question: _Question) -> Fix | None:
    """The same repair, with the value left to the user."""
    expr, measure, holds, _ = question
    module = measure.term.scope.module
    paths = (each.steps[1:] for each in references(expr) if each.root == "var")
    variables = ["_".join(step for step in path if isinstance(step, str)) for path in paths]
    stem = variables[0] if variables else counted.labels[-1]
    flag = f"has_{stem}" if variables else f"create_{stem}"
    name = free_name([flag if measure.absent else f"{stem}_count"], module.variables)
    argument = next(each for each in ancestors(module, expr) if isinstance(each, nodes.Argument))
    edit = substituted(module, expr, Code(f"var.{name}") if holds else Code(f"var.{name}").negated())
    text = argument.source.text
    rewritten = text[argument.expr.start : edit.start] + edit.text + text[edit.end : argument.end]
    declared = "{}" if module.is_legacy else f"{{ type = {'bool' if measure.absent else 'number'} }}"
    example = f'variable "{name}" {declared}\n{argument.name} = {" ".join(rewritten.split())}'
    what = "whether the value is there" if measure.absent else "the number"
    return None if fallback_of(module, expr) else Fix(f"say {what} in a variable", Tier.SHOWN, example=example)


def _questions(block: PlannedBlock, expr: nodes.Expr, seen: set[nodes.Expr]) -> Iterator[_Question]:
    """The parts of an expression that keep it unknown."""
    expr = nodes.unwrap(expr)
    if expr in seen or not block.waits_for(expr):
        return
    seen.add(expr)
    instance, scope, reference = block.instance, Scope(block.module), as_reference(expr)
    chain = tuple((each.parent.module, each.call) for each in instance.lineage() if each.parent and each.call)
    test = presence_test(expr)
    if not test and (test := length_test(expr)) and kind_of(instance.evaluate_quietly(test.tested)) != "string":
        test = None
    if test:
        yield _Question(expr, Measure(Term(test.tested, scope), absent=test.absent), test.holds, chain)
    elif measured := measured_by(expr):
        yield _Question(expr, Measure(Term(measured, scope)), True, chain)
    elif isinstance(expr, nodes.Conditional) and instance.has.hcl2 and (taken := _branch_taken(block, expr)):
        yield from _questions(block, taken, seen)
    elif isinstance(expr, _OPERATIONS) or (isinstance(expr, nodes.Call) and expr.name in _ARITHMETIC):
        for part in expr.children():
            yield from _questions(block, part, seen) if isinstance(part, nodes.Expr) else ()
    elif (
        reference
        and not reference.rest
        and isinstance(local := block.module.declarations.get(reference.address), nodes.Argument)
    ):
        yield from _questions(block, local.expr, seen)
    elif reference and reference.root == "var" and not reference.rest and instance.parent and instance.call:
        if given := instance.call.expr(reference.address[4:]):
            yield from _questions(PlannedBlock(instance.call, instance.parent), given, seen)
    else:
        raise Underivable


def _branch_taken(block: PlannedBlock, choice: nodes.Conditional) -> nodes.Expr | None:
    condition = block.instance.evaluate_quietly(choice.condition)
    return choice.then if condition is True else choice.otherwise if condition is False else None


def _answers(plan: Plan, counted: nodes.Block, questions: tuple[_Question, ...]) -> Fix:
    stand_ins = StandIns(Trail(plan))
    titles = [_answer(stand_ins, counted, question) for question in questions]
    edits = tuple(dict.fromkeys(stand_ins.edits))
    if not edits:
        raise Underivable
    return Fix("; ".join(dict.fromkeys(titles)), Tier.UNSAFE, edits)


def _answer(stand_ins: StandIns, counted: nodes.Block, question: _Question) -> str:
    expr, measure, holds, chain = question
    module, edits = measure.term.scope.module, stand_ins.edits
    deriver = stand_ins.deriver(chain)
    if name := fallback_of(module, expr):
        stand_ins.supply(name, measure, chain)
        return f"set {name} in the call"
    if not (chain and deriver.can_be_passed(measure.term)):
        return _answer_in_place(stand_ins, deriver, counted, question)
    is_new = not stand_ins.existing(measure)
    name = stand_ins.provide(measure, chain)
    if stand_ins.trail.is_legacy and loses_comment(expr):
        raise Underivable
    edits.append(substituted(module, expr, stand_ins.reading(name, Code.of(expr), holds)))
    if not is_new:
        return f"use {name} here, and set it in the call"
    return f"add {name} and {'set it in the call' if measure.absent else 'assert that it equals the length'}"


def _answer_in_place(stand_ins: StandIns, deriver: Deriver, counted: nodes.Block, question: _Question) -> str:
    """The value is made in the same module, so the answer can be written there."""
    expr, measure, holds, _ = question
    module, trail = measure.term.scope.module, stand_ins.trail
    code = deriver.value(measure, may_be_null=False)
    # A test that is always true is there to make the block wait, and would be lost.
    if code in (TRUE, FALSE) or loses_comment(expr):
        raise Underivable
    stand_ins.edits.append(substituted(module, expr, code if holds else code.negated()))
    if measure.absent:
        return "test what decides whether the value is there"
    if not deriver.assumes:
        return "count the resources themselves"
    *_, anchor, _ = ancestors(module, expr)
    assert isinstance(anchor, nodes.Block)
    has, name = oldest_features(module, trail.plan), counted.labels[-1]
    assertion = Assertion(code, Code.of(expr), f"The count of {name} must equal the length of its list.")
    check = assertion.resource(module, has, f"{name}_count")
    stand_ins.edits += [*blocks_after(anchor, [check], file_of(module, anchor), trail.is_legacy)]
    stand_ins.edits += provider_needs(module, has)
    return "count the resources themselves, and assert that it equals the length"
