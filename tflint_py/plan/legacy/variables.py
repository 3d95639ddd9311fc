"""Input variables, which are strings, lists or maps."""

from __future__ import annotations

from tflint_py.plan.errors import EvalError
from tflint_py.plan.legacy.arguments import constant
from tflint_py.plan.legacy.kinds import Kind, kind, stored
from tflint_py.plan.scope import Scope
from tflint_py.plan.values import Map, Opaque, Seq, Unknown, Value
from tflint_py.syntax.nodes import Block, Literal

_DECLARED: dict[object, Kind] = {"string": Kind.STRING, "list": Kind.LIST, "map": Kind.MAP}


def variable_value(block: Block, given: Value | None, scope: Scope, in_root: bool = False) -> Value:
    """A map given to a root adds to the default; a module's caller replaces it."""
    name = f"var.{block.labels[0]}"
    default_node, type_node = block.expr("default"), block.expr("type")
    default = None if default_node is None else stored(constant(default_node))
    wanted = Kind.STRING if default is None else kind(default)
    if type_node is not None:
        declared = _DECLARED.get(type_node.value if isinstance(type_node, Literal) else None)
        if declared is None:
            raise EvalError(f'on 0.11 the type of {name} must be "string", "list" or "map"')
        if default is not None and wanted not in (declared, Kind.ANY):
            raise EvalError(f"the default of {name} must be {declared.value}, but it is {wanted.value}")
        wanted = declared
    if given is None:
        return Opaque(wanted.type, frozenset([name]), label=name) if default is None else default

    value = stored(given)
    if wanted is Kind.MAP and not in_root and isinstance(value, Seq) and len(value.items) == 1:
        value = value.items[0] if kind(value.items[0]) is Kind.MAP else value
    if isinstance(value, Opaque):
        return Opaque(wanted.type, value.inputs, value.suspect, value.label)
    if not isinstance(value, Unknown) and wanted not in (kind(value), Kind.ANY):
        raise EvalError(f"{name} must be {wanted.value}, but it is given {kind(value).value}")
    if in_root and isinstance(value, Map) and isinstance(default, Map):
        return Map(default.items | value.items)
    return value
