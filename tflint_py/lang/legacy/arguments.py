"""The value of a whole argument: the lists, maps and literals around the strings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tflint_py.lang.legacy.interpolation import interpolate
from tflint_py.lang.legacy.kinds import Kind, kind, parse_int
from tflint_py.lang.legacy.run import is_certainly_known, unseen
from tflint_py.lang.scope import Scope
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.syntax.nodes import Expr, GetAttr, Literal, Name, ObjectExpr, TupleExpr
from tflint_py.values.errors import EvalError
from tflint_py.values.types import NUMBER, UNSEEN
from tflint_py.values.unknowns import inputs_of
from tflint_py.values.value import HIDDEN, UNKNOWN, Map, Opaque, Seq, Unknown, Value


def evaluate(node: Expr, scope: Scope) -> Value:
    """Unquoted bools and numbers stay as written, and `[...]` is not flattened: both are converted on use."""
    if isinstance(node, TupleExpr):
        entries = [inner for item in node.items for inner in (item.items if isinstance(item, TupleExpr) else (item,))]
        # How far deeper brackets are flattened depends on the kind of block.
        return _spliced([HIDDEN if isinstance(entry, TupleExpr) else evaluate(entry, scope) for entry in entries])
    if isinstance(node, ObjectExpr):
        return _map(node, partial(evaluate, scope=scope))
    return constant(node) if isinstance(node, Literal) else interpolate(node, scope)


def constant(node: Expr) -> Value:
    """A default or a value in a tfvars file, where nothing is interpolated and lists may nest."""
    if isinstance(node, TupleExpr):
        return Seq([constant(item) for item in node.items])
    if isinstance(node, ObjectExpr):
        return _map(node, _constant_in_map)
    return node.value if isinstance(node, Literal) and node.value is not None else HIDDEN


def _constant_in_map(node: Expr) -> Value:
    # Here nested lists are flattened in a default, but not in a tfvars file.
    is_nested = isinstance(node, TupleExpr) and any(isinstance(item, TupleExpr) for item in node.items)
    return Opaque(Kind.LIST.type) if is_nested else constant(node)


def _spliced(items: list[Value]) -> Value:
    """Flattens nested lists by one level."""
    result = Seq([each for item in items for each in (item.items if isinstance(item, Seq) else (item,))])
    if not any(isinstance(item, Opaque) and kind(item) in (Kind.LIST, Kind.ANY) for item in items):
        return result
    if result.flags & UNKNOWN:
        # A loose list (see `Seq`) certainly contains an unknown, but we cannot tell at which index.
        return Seq(result.items, UNSEEN)
    return unseen(Kind.LIST, inputs_of(result), result, not is_certainly_known(result))


def _map(node: ObjectExpr, value_of: Callable[[Expr], Value]) -> Value:
    pairs = [(value_of(key), value_of(value)) for key, value in node.items]
    items: dict[str, Value] = {}
    for key, value in pairs:
        if not isinstance(key, str):
            everything = Seq([part for pair in pairs for part in pair])
            return unseen(Kind.MAP, inputs_of(everything), Map({"*": everything}), not is_certainly_known(everything))
        # Whether repeated lists and maps are merged depends on how they are written.
        items[key] = Opaque(kind(value).type) if key in items and isinstance(value, (Seq, Map)) else value
    return Map(items)


def count_value(node: Expr, scope: Scope) -> Value:
    for part in node.walk():
        if isinstance(part, GetAttr) and isinstance(part.base, Name) and part.base.name in ("count", "path", "self"):
            return scope.fail(part, f"on 0.11 count cannot refer to {part.text}", DiagnosticKind.COUNT)
    value = evaluate(node, scope)
    if isinstance(value, Unknown):
        return value
    if isinstance(value, Opaque):
        return Opaque(NUMBER, value.inputs, value.suspect, value.label)
    try:
        number: Value | None = parse_int(value) if isinstance(value, str) else value
    except EvalError:
        if value in ("true", "false"):
            return scope.fail(
                node, "count must be a whole number, but it is a bool: use `? 1 : 0`", DiagnosticKind.COUNT
            )
        number = None
    if type(number) is not int:
        return scope.fail(node, "count must be a whole number", DiagnosticKind.COUNT)
    return number if number >= 0 else scope.fail(node, "count must not be negative", DiagnosticKind.COUNT)
