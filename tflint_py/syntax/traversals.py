"""Attaches attribute, index and splat steps to a value, giving each splat the steps that it covers."""

from __future__ import annotations

from typing import Any

from tflint_py.syntax.nodes import Expr, GetAttr, Index, Splat, SplatItem
from tflint_py.syntax.source import ParseError, Span

# The node to make (None for a splat), its start and end, the name or key, and whether it is written with a dot.
Step = tuple[type[GetAttr] | type[Index] | None, int, int, Any, bool]


def traverse(node: Expr, steps: list[Step]) -> Expr:
    """`[*]` covers every later step; `.*` covers only the dotted steps that follow it."""
    source = node.source
    open_splats: list[tuple[Expr, bool]] = []

    def close(each: Expr) -> Expr:
        base, dotted = open_splats.pop()
        return Splat(source, base.start, each.end, base, each, dotted)

    for kind, start, end, operand, dotted in steps:
        if open_splats and open_splats[-1][1]:
            if not dotted:
                node = close(node)
            elif kind is None:
                raise ParseError("a `.*` cannot follow another: expected `[*]`", Span(source, start, end))
        if kind is GetAttr:
            node = GetAttr(source, node.start, end, node, operand)
        elif kind is Index:
            node = Index(source, node.start, end, node, operand, dotted)
        else:
            open_splats.append((node, dotted))
            node = SplatItem(source, start, end)
    while open_splats:
        node = close(node)
    return node
