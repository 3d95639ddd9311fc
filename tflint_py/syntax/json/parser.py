"""Reads a JSON value as the blocks and arguments that the native syntax would give."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from tflint_py.syntax import actions
from tflint_py.syntax.driver import Parser
from tflint_py.syntax.embedded import RawString, Reader, key_text, read_strings
from tflint_py.syntax.hcl2 import parser as hcl2
from tflint_py.syntax.json.lexer import lex_json, lex_legacy_json
from tflint_py.syntax.nodes import Argument, Block, Body, Expr, File, Literal, ObjectExpr, TupleExpr
from tflint_py.syntax.source import ParseError, Source, TooComplex
from tflint_py.syntax.structure import VARIABLES, Reading, Shape

_PARSER = Parser("json/json", vars(actions))


def _reference(string: RawString) -> Expr:
    try:
        return string.parsed(hcl2.parse_expression)
    except TooComplex:
        raise
    except ParseError:
        # Some releases accept a string that is not an expression, as in `"ignore_changes": ["*"]`.
        return string.literal()


def parse_json(source: Source, shape: Shape, *, legacy: bool) -> File:
    root = _PARSER.parse(source, lex_legacy_json if legacy else lex_json)
    file = File(source, 0, len(source.text), {}, [], [])
    if shape is VARIABLES and not isinstance(root, ObjectExpr):
        raise ParseError("expected an object with a property for each variable", root)
    _Builder(legacy).fill(file, root, shape)
    return file


def _is_null(value: Expr) -> bool:
    return isinstance(value, Literal) and value.value is None


def _properties(value: Expr) -> Iterator[tuple[Expr, Expr]]:
    """An array of objects is allowed wherever an object is."""
    if _is_null(value):
        return
    for item in value.items if isinstance(value, TupleExpr) else [value]:
        if not isinstance(item, ObjectExpr):
            raise ParseError("expected an object, or an array of objects", item)
        yield from item.items


class _Builder:
    def __init__(self, legacy: bool) -> None:
        self.legacy = legacy
        self.readers: Mapping[Reading, Reader] = {
            "text": RawString.literal,
            "template": lambda string: string.template(hcl2.parse_template),
            "reference": _reference,
            "attribute": _reference,
        }
        if legacy:
            from tflint_py.syntax.hcl1.hil_parser import READERS

            self.readers = READERS

    def fill(self, body: Body, value: Expr, shape: Shape) -> None:
        for key, item in _properties(value):
            name = key_text(key)
            if name in shape.blocks:
                body.blocks += self.blocks(name, [], key, item, shape.blocks[name])
            elif name != "//":
                if isinstance(body, Block) and body.type == "required_providers" and isinstance(item, ObjectExpr):
                    item.items = [
                        (
                            field,
                            self.read(setting, "reference" if key_text(field) == "configuration_aliases" else "text"),
                        )
                        for field, setting in item.items
                    ]
                expr = self.read(item, shape.reading(name))
                self.add_argument(body, Argument(body.source, key.start, item.end, name, expr), shape)

    def read(self, value: Expr, reading: Reading) -> Expr:
        expr = read_strings(value, self.readers[reading])
        if reading == "reference" and isinstance(expr, ObjectExpr):
            expr.items = [(actions.object_key(key), to) for key, to in expr.items]
        return expr

    def add_argument(self, body: Body, argument: Argument, shape: Shape) -> None:
        earlier = body.arguments.get(argument.name)
        if earlier and shape.open and all(map(_may_be_blocks, (earlier.expr, argument.expr))):
            # A repeated property is another nested block of the provider's schema.
            if not isinstance(earlier.expr, TupleExpr):
                earlier.expr = TupleExpr(body.source, earlier.expr.start, earlier.end, _as_blocks(earlier.expr))
            earlier.expr.items += _as_blocks(argument.expr)
            earlier.end = earlier.expr.end = argument.end
        elif self.legacy:
            body.arguments[argument.name] = argument
        else:
            actions.set_argument(body, argument)

    def blocks(self, block_type: str, labels: list[str], key: Expr, value: Expr, shape: Shape) -> Iterator[Block]:
        if len(labels) < shape.labels:
            properties = list(_properties(value))
            if not properties and not self.legacy:
                raise ParseError(f"expected a property whose name is a label of the `{block_type}` block", value)
            for label, item in properties:
                yield from self.blocks(block_type, [*labels, key_text(label)], label, item, shape)
        elif not _is_null(value):
            for index, item in enumerate(value.items if isinstance(value, TupleExpr) else [value]):
                # The key is the header of the first block only, so that no two blocks overlap.
                start, header_end = (item.start, item.start + 1) if index else (key.start, key.end)
                block = Block(key.source, start, item.end, {}, [], block_type, labels.copy(), header_end)
                self.fill(block, item, shape)
                yield block


def _may_be_blocks(value: Expr) -> bool:
    return isinstance(value, ObjectExpr | TupleExpr) or _is_null(value)


def _as_blocks(value: Expr) -> list[Expr]:
    if isinstance(value, TupleExpr):
        return value.items
    return [] if _is_null(value) else [value]
