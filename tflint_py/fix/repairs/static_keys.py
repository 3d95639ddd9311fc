"""Shows a `for_each` with keys that the plan knows. It is never applied, since new keys are new addresses."""

from __future__ import annotations

from tflint_py.fix.edits import Fix, Tier
from tflint_py.fix.repairs.assertion import free_name
from tflint_py.model.expressions import literal_of
from tflint_py.model.references import references
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock, calls_above
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code
from tflint_py.values.value import Seq

_KEEPS_ELEMENTS = ("toset", "tolist", "distinct", "compact", "sort")
_MOVE = ", and move any instances that exist"


def static_keys(plan: Plan, block: PlannedBlock) -> Fix | None:
    *calls, _ = path = [*reversed(calls_above(block)), block]
    scope = Scope(path[0].module)
    for call, inside in zip(calls, path[1:], strict=True):
        scope = scope.entering(inside.module, call.block)
    try:
        return _rewrite(Tracer(plan), block, Term(block.argument("for_each").expr, scope))
    except (Underivable, RecursionError):
        return None


def _has_known_length(block: PlannedBlock, term: Term) -> bool:
    """Whether a value is a list whose length the plan knows."""
    _, scope, steps = term
    blocks = (each for each in (block, *calls_above(block)) if (each.caller and each.caller.block) is scope.call)
    value = (found := next(blocks, None)) and not steps and found.evaluate(term.expr)
    return isinstance(value, Seq) and value.kind != "set"


def _rewrite(tracer: Tracer, block: PlannedBlock, keys: Term) -> Fix | None:
    origin = tracer.origin(keys)
    loop = origin.expr
    if isinstance(loop, nodes.For) and loop.key and not origin.steps:
        if loop.condition and tracer.may_be_unknown(origin.inside(loop, loop.condition)):
            return None
        index = loop.key_name or "index"
        opening = f"for {index}, {loop.value_name} in {_one_line(loop.collection)}"
        test = f" if {_one_line(loop.condition)}" if loop.condition else ""
        if not _suggest_keys(tracer, origin.part(loop.collection))[0]:
            rewritten = f"{{ {opening} : {index} => {_one_line(loop.value)}{test} }}"
            is_list = _has_known_length(block, origin.part(loop.collection))
            return _shown("key each element by its position", rewritten) if is_list else None
        keys = origin.part(loop.collection)
    elif origin.function == "zipmap" and origin.arguments:
        keys = origin.arguments[0]
    names, variables, listed = _suggest_keys(tracer, keys)
    if names and len(variables) < 2:
        return _by_names(names, variables)
    if listed and _has_known_length(block, listed):
        return _shown("key each id by its position", f"{{ for index, id in {_one_line(listed.expr)} : index => id }}")
    if variables:
        return _by_names({"KEY": "ID"}, variables[:1])
    return None


def _suggest_keys(tracer: Tracer, term: Term) -> tuple[dict[str, str], list[Term], Term | None]:
    """A key for each element of a list literal, the variables it is passed through, and the list inside `toset`."""
    variables, listed = [], None
    while True:
        term = tracer.normalized(term)
        variables += [term] if term.root == "var" and term.scope.call else []
        if term.function in _KEEPS_ELEMENTS and term.arguments and not term.steps:
            term = term.arguments[0]
            listed = listed if variables else term
        elif source := tracer.source(term):
            term = source
        else:
            break
    names: dict[str, str] = {}
    for item in term.expr.items if isinstance(term.expr, nodes.TupleExpr) and not term.steps else ():
        used = [each.address.rpartition(".")[2] for each in references(item)]
        if literal_of(item) != "":
            names[free_name([*used, "fixed"], names)] = _one_line(item)
    return names, variables, listed


def _by_names(names: dict[str, str], variables: list[Term]) -> Fix:
    written = f"{{ {', '.join(f'{name} = {code}' for name, code in names.items())} }}"
    if not variables or variables[0].steps[1:] or not (call := variables[0].scope.call):
        return _shown("use a map with keys that you choose", written)
    name = variables[0].steps[0]
    lines = [f'variable "{name}" {{ type = map(string) }}', f"for_each = var.{name}", f"# in module.{call.labels[0]}"]
    return Fix(
        f"take a map with keys that the caller chooses{_MOVE}",
        Tier.SHOWN,
        example="\n".join([*lines, f"{name} = {written}"]),
    )


def _shown(title: str, code: str) -> Fix:
    return Fix(title + _MOVE, Tier.SHOWN, example=f"for_each = {code}")


def _one_line(expr: nodes.Expr) -> str:
    return " ".join(Code.of(nodes.unwrap(expr)).text.split())
