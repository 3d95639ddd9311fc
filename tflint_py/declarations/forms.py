"""The ways in which the engine reads an argument without evaluating it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tflint_py.lang.standalone import constant
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import Features
from tflint_py.model.references import Reference, as_reference
from tflint_py.syntax import nodes
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import ParseError, Source, Span
from tflint_py.values.value import Map, Null, Opaque, Seq, kind_of

Faults = Iterator[Diagnostic]
_TRANSPARENT = (
    nodes.TupleExpr,
    nodes.ObjectExpr,
    nodes.Template,
    nodes.Interpolation,
    nodes.GetAttr,
    nodes.Index,
    nodes.Parens,
    nodes.Splat,
)
_NOT_A_NAME = re.compile(r"^[0-9-]|^$|[\0-,./:-@\[-^`{-\x7f]")
NAME_RULE = "a name starts with a letter or _, and holds only letters, digits, _ and -"


def fault(place: Span, message: str, kind: DiagnosticKind = DiagnosticKind.DECLARATION) -> Diagnostic:
    return Diagnostic(kind, message, place.header if isinstance(place, nodes.Block) else place)


def is_name(text: str) -> bool:
    return not _NOT_A_NAME.search(text)


def not_constant(expr: nodes.Expr) -> nodes.Name | nodes.Call | None:
    """Operators are passed over, since the engine forgives a branch that is not taken."""
    pending: list[nodes.Node] = [expr]
    for node in pending:
        if isinstance(node, (nodes.Name, nodes.Call)):
            return node
        if isinstance(node, _TRANSPARENT):
            pending += node.children()
    return None


def why_not(kind: str, expr: nodes.Expr, has: Features) -> str | None:
    """Why an expression is not a constant "string" or "bool", as words that follow the argument's name."""
    if type(expr) is not nodes.Literal and not_constant(expr):
        return "must be a constant, with no reference or function"
    value = expr.value if isinstance(expr, nodes.Literal) else constant(expr, has)
    if kind == "string":
        return "must be a string" if value is None or isinstance(value, (Null, Seq, Map)) else None
    is_bool = isinstance(value, (bool, Opaque)) or value in ("true", "false", "1", "0")
    return None if is_bool else "must be true or false"


def is_number_or_bool(expr: nodes.Expr | None, has: Features) -> bool:
    return isinstance(expr, (nodes.Literal, nodes.Unary)) and kind_of(constant(expr, has)) in ("number", "bool")


def bare(expr: nodes.Expr, has: Features) -> nodes.Expr:
    """Older releases do not notice parentheses."""
    while isinstance(expr, nodes.Parens) and not has.parentheses_noticed:
        expr = expr.expr
    return expr


def traversal(expr: nodes.Expr, has: Features, may_be_quoted: bool = False) -> Reference | None:
    """The names and constant keys that an expression is. The engine reads null, true and false as names here."""
    expr = bare(expr, has)
    text = expr.value if isinstance(expr, nodes.Literal) else None
    if may_be_quoted and isinstance(text, str):
        try:
            return traversal(parse_expression(Source("", text)), has)
        except ParseError:
            return None
    if found := re.fullmatch(
        r'"?((?:null|true|false)(?:\.[\w-]+)*)"?' if expr.source.is_json else r"((?:null|true|false)(?:\.[\w-]+)*)",
        expr.text,
    ):
        return Reference(tuple(found[1].split(".")), expr)
    return as_reference(expr)


def entries(expr: nodes.Expr, has: Features) -> list[nodes.Expr] | None:
    """None unless it is a list that is written out."""
    expr = bare(expr, has)
    return expr.items if isinstance(expr, nodes.TupleExpr) else None


def all_blocks(files: dict[str, nodes.File], *types: str) -> Iterator[nodes.Block]:
    """The top-level blocks of these types as they are written, and the data sources inside `check` blocks."""
    for file in files.values():
        for block in file.blocks:
            if block.type in types:
                yield block
            if block.type == "check" and "data" in types:
                yield from block.blocks_of("data")
