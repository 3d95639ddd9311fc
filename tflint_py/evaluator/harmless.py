"""Outputs that cannot fail, and so need no evaluation until something reads them. A module may have hundreds."""

from __future__ import annotations

from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.model.blocks import repetition
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import Block, Call, Literal, ObjectExpr, TupleExpr


def outputs_that_may_fail(instance: ModuleInstance) -> dict[str, Block]:
    module, has = instance.module, instance.has
    if instance.walk.skipped.in_plan.issuperset(module.outputs.values()):
        return {}
    if not has.try_function:
        return module.outputs
    others, passed_on = instance.walk.shared.once((module, has, "outputs"), lambda: _sorted(module, has))
    for call, names in passed_on.items():
        if (callee := instance.callee(call)) and not names <= callee.outputs.keys():
            return module.outputs
    return others


def always_falls_back(output: Block) -> bool:
    """As `try(a.b[0].id, null)` does."""
    value = output.expr("value") if _is_plain(output) else None
    if not (type(value) is Call and value.name == "try" and value.arguments and not value.expands):
        return False
    *attempts, last = value.arguments
    is_constant = type(last) is Literal or (isinstance(last, (TupleExpr, ObjectExpr)) and not last.items)
    return is_constant and all(map(as_reference, attempts))


def _is_plain(output: Block) -> bool:
    return not output.blocks and "type" not in output.arguments


def _sorted(module: Module, has: Features) -> tuple[dict[str, Block], dict[str, set[str]]]:
    """The outputs that may fail, and those of each call that the rest only pass on."""
    others, passed_on = {}, dict[str, set[str]]()
    for name, output in module.outputs.items():
        reference = as_reference(value) if (value := output.expr("value")) and _is_plain(output) else None
        match reference and reference.steps:
            case ("module", str(call), str(theirs)) if call in module.calls and not repetition(module.calls[call], has):
                passed_on.setdefault(call, set()).add(theirs)
            case _ if not always_falls_back(output):
                others[name] = output
    return others, passed_on
