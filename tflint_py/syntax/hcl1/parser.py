"""The actions of hcl1.lark. HCL1 does not tell blocks from maps, so Terraform's structure decides."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from tflint_py.syntax import actions
from tflint_py.syntax.driver import Parser
from tflint_py.syntax.embedded import RawString, Reader, key_text
from tflint_py.syntax.hcl1.hil_parser import READERS
from tflint_py.syntax.hcl1.lexer import lex_hcl1
from tflint_py.syntax.nodes import Argument, Block, Body, Expr, File, ObjectExpr, TupleExpr
from tflint_py.syntax.source import Source
from tflint_py.syntax.structure import CONFIG, Shape


class Entry(NamedTuple):
    """`key = value`, or `key key... { }`."""

    keys: list[Expr]
    value: Expr
    assigned: bool


@dataclass(slots=True, eq=False, repr=False)
class Entries(Expr):
    """Braces that may be a block or a map. It never appears in a finished tree."""

    entries: list[Entry]


def file(source: Source, root: File, found: list[Entry] | None = None) -> tuple[File, list[Entry]]:
    return root, found or []


def unfinished_file(source: Source, root: File, *symbols: Any) -> tuple[File, list[Entry]]:
    """Terraform 0.11 ignores a last `key =` that has no value."""
    return file(source, root, *symbols[:-2])


def assignment(source: Source, key: Expr, _: int, value: Expr) -> Entry:
    return Entry([key], value, True)


def section(source: Source, keys: list[Expr], value: Expr) -> Entry:
    return Entry(keys, value, False)


def empty_entries(source: Source, start: int, closer: int) -> Entries:
    return Entries(source, start, closer + 1, [])


def entries(source: Source, start: int, found: list[Entry], closer: int) -> Entries:
    return Entries(source, start, closer + 1, found)


def open_list(source: Source, start: int) -> TupleExpr:
    return TupleExpr(source, start, start, [])


def add_element(source: Source, node: TupleExpr, element: Expr) -> TupleExpr:
    node.items.append(element)
    return node


def close_list(source: Source, node: TupleExpr, closer: int) -> TupleExpr:
    node.end = closer + 1
    return node


_PARSER = Parser("hcl1/hcl1", vars(actions) | globals())


def parse_hcl1(source: Source, shape: Shape) -> File:
    parsed: tuple[File, list[Entry]] = _PARSER.parse(source, lex_hcl1)
    root, found = parsed
    _fill(root, found, shape)
    return root


def _fill(body: Body, found: list[Entry], shape: Shape) -> None:
    for keys, value, assigned in found:
        name = key_text(keys[0])
        if isinstance(value, Entries) and (inner := _block_shape(name, assigned, shape)):
            labels = [key_text(key) for key in keys[1:]]
            block = Block(body.source, keys[0].start, value.end, {}, [], name, labels, keys[-1].end)
            _fill(block, value.entries, inner)
            body.blocks.append(block)
        else:
            expr = _keyed(keys[1:], value, READERS[shape.reading(name)])
            _set_argument(body, Argument(body.source, keys[0].start, value.end, name, expr))


def _block_shape(name: str, assigned: bool, shape: Shape) -> Shape | None:
    if name in shape.blocks and not (assigned and shape.blocks[name].labels):
        return shape.blocks[name]
    if not assigned and (shape.open or shape is CONFIG):
        return Shape(default=shape.default, open=True)
    return None


def _set_argument(body: Body, argument: Argument) -> None:
    """Any name but a local's may be repeated: maps are merged, and otherwise the last value wins."""
    earlier = body.arguments.get(argument.name)
    if isinstance(body, Block) and body.type == "locals":
        actions.set_argument(body, argument)
    elif earlier and isinstance(earlier.expr, ObjectExpr) and isinstance(argument.expr, ObjectExpr):
        earlier.expr.items += argument.expr.items
        earlier.end = earlier.expr.end = argument.end
    else:
        body.arguments[argument.name] = argument


def _keyed(keys: list[Expr], value: Expr, read: Reader) -> Expr:
    """`a "b" { }` is short for `a = { b = { } }`."""
    expr = _value(value, read)
    for key in reversed(keys):
        expr = ObjectExpr(key.source, key.start, value.end, [(_value(key, read), expr)])
    return expr


def _value(value: Expr, read: Reader) -> Expr:
    if isinstance(value, RawString):
        return read(value)
    if isinstance(value, Entries):
        items = [(_value(keys[0], read), _keyed(keys[1:], item, read)) for keys, item, _ in value.entries]
        return ObjectExpr(value.source, value.start, value.end, items)
    if isinstance(value, TupleExpr):
        value.items = [_value(item, read) for item in value.items]
    return value
