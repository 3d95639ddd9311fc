"""Repairs a `for_each` whose keys are unknown: with the keys that it has if that can be done, or else with new ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from tflint_py.fix.edits import Edit, Fix, Tier
from tflint_py.fix.preview import changed_lines, edited_files, makes_known, old_keys
from tflint_py.fix.repairs.assertion import free_name
from tflint_py.fix.repairs.detours import without_detour
from tflint_py.fix.repairs.explicit_count import chain_of, explicit_tests
from tflint_py.fix.repairs.keys.declarations import DeepRewriter
from tflint_py.fix.repairs.keys.rewrite import ELEMENT, Packing, Rewriter, Shape
from tflint_py.fix.repairs.keys.uses import KeyUses
from tflint_py.fix.writer.blocks import NewBlock, add_blocks_after, laid_out
from tflint_py.model.blocks import address_of
from tflint_py.model.references import as_reference, references
from tflint_py.queries.for_repairs import first_plan, has_state, is_named_beside, keeps_instances, once
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock, calls_above
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import ParseError, Source


def static_keys(plan: Plan, block: PlannedBlock) -> Fix | None:
    if block.module.is_legacy:
        return None
    # The instances of a call mostly need the same fix.
    return once(plan, (static_keys, block.block, chain_of(block)), partial(_repair, plan, block.address))


def _repair(plan: Plan, address: str) -> Fix | None:
    """The keys must be known in a first plan too, whatever exists now."""
    plan = first_plan(plan)
    block = next((each for each in plan.blocks_with("for_each") if each.address == address), None)
    if block is None:
        return None
    if fix := without_detour(plan, block, "for_each"):
        return fix
    tests = explicit_tests(plan, block)
    if tests and makes_known(plan, block, tests.edits):
        return tests
    if block.module.origin:
        return None
    for fix in (
        each for earlier in ([(), tests.edits] if tests else [()]) for each in _with_new_keys(plan, block, earlier)
    ):
        if makes_known(plan, block, fix.edits) and keeps_instances(
            plan, edited_files(plan.own_modules, fix.edits), old_keys(fix)
        ):
            return fix._replace(example=changed_lines(plan, fix.edits))
    return None


def _with_new_keys(plan: Plan, block: PlannedBlock, earlier: Sequence[Edit]) -> Iterator[Fix]:
    """The fixes that may do, the best first."""
    module, written = block.module, block.argument("for_each").expr.text.split()
    repeated = (*module.resources.values(), *module.calls.values())
    twins = {each: expr for each in repeated if (expr := each.expr("for_each")) and expr.text.split() == written}
    chains = {each.module: chain_of(each) for each in (block, *calls_above(block))}
    first, *others = twins.values()
    term = Term(first, Scope(module))
    reads_value = any(each.address == "each.value" for twin in twins for each in references(twin))
    packings = [Packing.VALUE, *([] if reads_value else [Packing.KEY]), Packing.BOTH]
    for is_deep in (True, False):
        with suppress(Underivable, RecursionError):
            for packing in packings if Rewriter(Tracer(plan), chains, ()).is_map(term) else [None]:
                tracer = Tracer(plan)
                rewriter = (
                    DeepRewriter(tracer, chains, earlier, others) if is_deep else Rewriter(tracer, chains, earlier)
                )
                with suppress(Underivable, RecursionError, ParseError):
                    yield _rewritten(rewriter, term, twins, packing)


def _rewritten(rewriter: Rewriter, term: Term, twins: dict[nodes.Block, nodes.Expr], packing: Packing | None) -> Fix:
    module, first, plan = term.scope.module, next(iter(twins)), rewriter.tracer.plan
    code = rewriter.code(term, Shape(packing))
    old_keys = rewriter.old_keys if packing else {Code(ELEMENT)}
    if len(old_keys) != 1:
        raise Underivable
    (old_key,) = old_keys
    is_named = as_reference(parse_expression(Source("", code.text))) is not None
    local = free_name([f"{first.labels[-1]}_by_key"], module.locals)
    uses = KeyUses(
        module, [*twins], code.text if is_named else f"local.{local}", old_key, packing is Packing.BOTH, has_state(plan)
    )
    if any(is_named_beside(plan, module, address_of(each) or "") for each in uses.old_keys):
        raise Underivable
    if not is_named and (uses.reads_elements or (len(twins) > 1 and "\n" in code.text)):
        rewriter.edits += add_blocks_after(module, first, NewBlock(("locals",), {local: laid_out(first, code.text, 1)}))
        code = Code(f"local.{local}")
    for expr in twins.values():
        rewriter.replace(module, expr, laid_out(expr, code.text))
    names = []
    if isinstance(rewriter, DeepRewriter):
        rewriter.restore_other_uses()
        names = [name for owner, name in rewriter.variables if owner is module]
    title = (
        f"take {' and '.join(names)} as a map, whose keys the plan knows"
        if names
        else "give it keys that the plan knows"
    )
    new_keys = ((module.folder, address_of(each) or "", old.text) for each, old in uses.old_keys.items())
    return Fix(title, Tier.UNSAFE, (*rewriter.edits, *uses.edits), new_keys=(*new_keys,))
