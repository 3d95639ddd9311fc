"""Rewrites a comparison of two different types into the one that its author meant."""

from __future__ import annotations

import re

from tflint_py.api import Comparison, Fix, Tier, Value, kind_of, literal_of, nodes
from tflint_py.api.hcl import FALSE, TRUE, ZERO, Code, binary, conditional, loses_comment, replace_expr

from .._analysis.bools import may_guard_null

SPELLINGS = {"bool": re.compile("true|false"), "number": re.compile(r"-?[0-9]+(\.[0-9]+)?")}
_TRUTHS = {True: True, "true": True, "1": True, False: False, "false": False, "0": False}


def intended(comparison: Comparison, kinds: tuple[str, str]) -> Fix | None:
    """`kinds` are those of two operands that never equal each other."""
    node = comparison.node
    side = int(_is_literal(node.left) and not _is_literal(node.right))
    tested, other = (node.left, node.right)[side], (node.right, node.left)[side]
    if comparison.module.is_legacy:
        found = _legacy(comparison, tested, other)
    else:
        found = _typed(comparison, tested, other, side, (kinds[side], kinds[1 - side]))
    if found is None or loses_comment(node, node.left, node.right):
        return None
    title, code = found
    return Fix(title, Tier.UNSAFE, replace_expr(comparison.module, node, code))


def _is_literal(expr: nodes.Expr) -> bool:
    return isinstance(nodes.unwrap(expr), (nodes.Literal, nodes.TupleExpr, nodes.ObjectExpr))


def _wrap_in_call(name: str, expr: nodes.Expr) -> Code:
    return Code(name + Code.of(expr).text if isinstance(expr, nodes.Parens) else f"{name}({Code.of(expr).text})")


def _as_bool(expr: nodes.Expr) -> bool | None:
    value = literal_of(expr)
    return _TRUTHS.get(value) if isinstance(value, (str, int)) else None


def _legacy(comparison: Comparison, tested: nodes.Expr, other: nodes.Expr) -> tuple[str, Code] | None:
    """0.11 converts a condition to a bool, and the right side of a comparison to the type of the left."""
    node, truth = comparison.node, _as_bool(other)
    if truth is None:
        return None
    parent = next(each for each in comparison.module.ancestors(node) if not isinstance(each, nodes.Parens))
    is_logical = isinstance(parent, (nodes.Binary, nodes.Unary)) and parent.operator in ("&&", "||", "!")
    if is_logical or (isinstance(parent, nodes.Conditional) and parent.condition.contains(node)):
        code = Code.of(tested)
        return "test the value itself", code if truth == (node.operator == "==") else code.negated()
    return "put the bool on the left", binary(node.operator, TRUE if truth else FALSE, Code.of(tested))


def _typed(
    comparison: Comparison, tested: nodes.Expr, other: nodes.Expr, side: int, kinds: tuple[str, str]
) -> tuple[str, Code] | None:
    operator, written = comparison.node.operator, nodes.unwrap(other)
    may_be_null = may_guard_null(tested, comparison.module, set())
    if isinstance(written, (nodes.TupleExpr, nodes.ObjectExpr)) and kinds[0] in ("list", "set", "map"):
        if written.items:
            return f"convert with to{kinds[0]}()", binary(
                operator, Code.of(tested), _wrap_in_call(f"to{kinds[0]}", other)
            )
        code = binary(operator, _wrap_in_call("length", tested), ZERO)
        unless = binary("==", Code.of(tested), Code("null"))
        return "compare its length with 0", conditional(
            unless, TRUE if operator == "!=" else FALSE, code
        ) if may_be_null else code
    kind = next((each for each in SPELLINGS if each in kinds), None)
    if kind is None or not {*kinds} <= {"string", *SPELLINGS}:
        return None
    values: list[Value] = [value for each in comparison.seen for value in (each.left, each.right)]
    if not all(SPELLINGS[kind].fullmatch(value) for value in values if isinstance(value, str)):
        return None
    if not isinstance(written, nodes.Literal):
        sides = (
            _wrap_in_call(f"to{kind}", each) if has == "string" else Code.of(each)
            for each, has in zip((tested, other), kinds, strict=True)
        )
        return (f"convert with to{kind}()", binary(operator, *sides)) if "string" in kinds else None
    declared = {kind_of((each.left, each.right)[side]) for each in comparison.seen if each.declared}
    if kinds[0] == "number" and kind == "bool":
        return None
    title, code = f"convert with to{kind}()", _wrap_in_call(f"to{kind}", tested)
    if kind in declared:
        title, code = f"compare it with a {kind}", Code.of(tested)
    if kind == "number":
        return title, binary(
            operator, code, Code(written.value) if isinstance(written.value, str) else Code.of(written)
        )
    if (truth := _as_bool(written)) is None:
        return None
    if may_be_null:
        return title, binary(operator, code, TRUE if truth else FALSE)
    return "test the bool itself" if kind in declared else title, code if truth == (
        operator == "=="
    ) else code.negated()
