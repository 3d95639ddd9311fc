"""Drops a step that alone makes a value unknown: `tolist()`, `try()`, or the `output` of a `terraform_data`."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.fix.edits import Edit, Fix, Tier
from tflint_py.fix.preview import makes_known
from tflint_py.fix.writer.expressions import loses_comment, replace_expr
from tflint_py.model.expressions import is_null, type_name
from tflint_py.model.module import Module
from tflint_py.model.references import as_reference
from tflint_py.queries.for_repairs import samples
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable, is_repeated
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code, conditional, quoted
from tflint_py.values.value import Map, Unknown


def without_detour(plan: Plan, block: PlannedBlock, name: str) -> Fix | None:
    unknown = block.unknown(name)
    places = [*(step.place for step in (unknown.steps if unknown else ())), block.argument(name).expr]
    found = (node for place in places if isinstance(place, nodes.Node) for node in place.walk())
    for node in dict.fromkeys(each for each in found if _may_be_detour(each) and not each.source.is_json):
        module = next((each for each in plan.own_modules if each.file_of(node)), None)
        for title, edits in _shortcuts(plan, module, node) if module and not module.is_legacy else ():
            if makes_known(plan, block, edits):
                return Fix(title, Tier.UNSAFE, edits)
    return None


def _may_be_detour(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Call):
        return node.name in ("tolist", "try") and bool(node.arguments) and not node.expands
    return isinstance(node, nodes.GetAttr) and node.name == "output" and node.text.startswith("terraform_data.")


def _shortcuts(plan: Plan, module: Module, node: nodes.Node) -> Iterator[tuple[str, tuple[Edit, ...]]]:
    if isinstance(node, nodes.GetAttr):
        edit = Edit(node.source.path, node.end - len(node.name), node.end, "input")
        yield "read input, which the plan knows, in place of output", (edit,)
    elif isinstance(node, nodes.Call) and not loses_comment(node, *node.arguments):
        first, *others = node.arguments
        if not any(isinstance(each, Unknown) for each in samples(plan, module, node)):
            return
        if node.name == "tolist":
            if _is_only_iterated(module, node):
                yield "drop tolist(), which loses the keys that the set has", replace_expr(module, node, Code.of(first))
        elif _cannot_fail(Tracer(plan), Term(first, Scope(module))):
            yield "drop try(), whose result is unknown if any part is", replace_expr(module, node, Code.of(first))
        elif isinstance(first, nodes.GetAttr) and len(others) == 1 and _is_object(plan, module, first.base):
            has = Code(f"contains(keys({first.base.text}), {quoted(first.name)})")
            code = conditional(has, Code.of(first), Code.of(others[0]))
            yield (
                "test for the attribute in place of try(), whose result is unknown if any part is",
                replace_expr(module, node, code),
            )


def _is_only_iterated(module: Module, node: nodes.Call) -> bool:
    """A loop over a set has its elements for keys, where one over a list has their positions."""
    parent = module.ancestors(node)[0]
    return not (isinstance(parent, nodes.For) and parent.collection is node and parent.key_name)


def _is_object(plan: Plan, module: Module, expr: nodes.Expr) -> bool:
    reference = as_reference(expr)
    variable = reference and module.declarations.get(reference.address)
    may_be_null = isinstance(variable, nodes.Block) and is_null(variable.expr("default"))
    return not may_be_null and all(isinstance(each, Map) for each in samples(plan, module, expr))


def _cannot_fail(tracer: Tracer, term: Term) -> bool:
    """Whether it reads only what is declared, whatever a caller passes."""
    try:
        term = tracer.normalized(term)
    except Underivable:
        return False
    if found := term.block():
        return not is_repeated(found[0]) and len(found[1]) == 1 if found[1] else True
    if term.root not in ("var", "local"):
        return False
    holder = term._replace(steps=term.steps[:1])
    variable = term.scope.module.variables.get(str(term.steps[0]))
    is_object = type_name(holder.declared_type()) == "object" and variable and not is_null(variable.expr("default"))
    return not term.steps[1:] or bool(is_object and not term.steps[2:] and term.declared_type())
