"""The actions of hcl2.lark, which build the nodes of the native syntax."""

from __future__ import annotations

from typing import Any

from tflint_py.syntax import actions
from tflint_py.syntax.actions import Items, call, object_key, set_argument
from tflint_py.syntax.driver import Parser
from tflint_py.syntax.hcl2 import lexer as hcl2_lexer
from tflint_py.syntax.limits import MAX_FUNCTION_NAME_LENGTH
from tflint_py.syntax.nodes import (
    Argument,
    Block,
    Body,
    Expr,
    File,
    For,
    GetAttr,
    Index,
    Literal,
    Name,
    TemplateFor,
    TemplateIf,
)
from tflint_py.syntax.source import ParseError, Source, Span, TooComplex
from tflint_py.syntax.traversals import Step, traverse

Loop = tuple[str | None, str, Expr]


def add_argument(source: Source, body: Body, name: Span, _: int, expr: Expr, _end: int) -> Body:
    start = name.start
    set_argument(body, Argument(source, start, expr.end, source.text[start : name.end], expr))
    return body


def add_block(source: Source, body: Body, block: Block, _: int) -> Body:
    body.blocks.append(block)
    return body


def open_block(source: Source, name: Span) -> Block:
    return Block(source, name.start, name.end, {}, [], name.text, [], name.end)


def add_bare_label(source: Source, block: Block, label: Span) -> Block:
    block.labels.append(label.text)
    block.header_end = label.end
    return block


def add_label(source: Source, block: Block, label: Literal) -> Block:
    block.labels.append(str(label.value))
    block.header_end = label.end
    return block


def close_block(source: Source, block: Block, closer: int) -> Block:
    block.end = closer + 1
    return block


def empty_block(source: Source, block: Block, _: int, closer: int) -> Block:
    return close_block(source, block, closer)


def one_line_block(source: Source, block: Block, _: int, name: Span, equals: int, expr: Expr, closer: int) -> Block:
    add_argument(source, block, name, equals, expr, closer)
    return close_block(source, block, closer)


def attribute_step(source: Source, dot: int, name: Span) -> Step:
    return GetAttr, dot, name.end, name.text, True


def dotted_index_step(source: Source, dot: int, number: Literal) -> Step:
    if "." in number.text:
        raise ParseError("two indexes cannot be chained with dots: expected brackets, as in `a[0][1]`", number)
    return Index, dot, number.end, number, True


def dotted_splat_step(source: Source, dot: int, star: int) -> Step:
    return None, dot, star + 1, None, True


def index_step(source: Source, start: int, key: Expr, closer: int) -> Step:
    return Index, start, closer + 1, key, False


def splat_step(source: Source, start: int, _: int, closer: int) -> Step:
    return None, start, closer + 1, None, False


def traversal(source: Source, base: Expr, steps: list[Step]) -> Expr:
    return traverse(base, steps)


def qualified_name(source: Source, prefix: Expr, _: int, name: Span) -> Name:
    written = prefix.name if isinstance(prefix, Name) else prefix.text
    if len(written) > MAX_FUNCTION_NAME_LENGTH:
        raise TooComplex(f"the function's name is longer than {MAX_FUNCTION_NAME_LENGTH} characters", prefix)
    return Name(source, prefix.start, name.end, f"{written}::{name.text}")


def expanding_call(source: Source, function: Span, opener: int, arguments: list[Expr], _: int, closer: int) -> Expr:
    node = call(source, function, opener, arguments, closer)
    node.expands = True
    return node


def first_item(source: Source, key: Expr, assign: int, value: Expr) -> Items:
    return add_item(source, [], 0, key, assign, value)


def add_item(source: Source, items: Items, _: int, key: Expr, _assign: int, value: Expr) -> Items:
    items.append((object_key(key), value))
    return items


def value_loop(source: Source, value: Span, _: int, collection: Expr) -> Loop:
    return None, value.text, collection


def key_value_loop(source: Source, key: Span, _: int, value: Span, _in: int, collection: Expr) -> Loop:
    return key.text, value.text, collection


def tuple_for(source: Source, start: int, _: int, loop: Loop, _colon: int, value: Expr, *tail: Any) -> For:
    """The tail is the condition, if any, and the closing bracket."""
    return For(source, start, tail[-1] + 1, *loop, None, value, tail[0] if len(tail) > 1 else None, False)


def object_for(source: Source, start: int, _: int, loop: Loop, colon: int, key: Expr, _to: int, *rest: Any) -> For:
    node = tuple_for(source, start, _, loop, colon, *rest)
    node.key = key
    return node


def grouping_for(source: Source, *symbols: Any) -> For:
    node = object_for(source, *symbols[:7], *symbols[8:])
    node.groups = True
    return node


def add_if(
    source: Source, parts: list[Expr], start: int, condition: Expr, _: int, then: list[Expr], _endif: int, closer: int
) -> list[Expr]:
    parts.append(TemplateIf(source, start, closer + 1, condition, then, []))
    return parts


def add_if_else(source: Source, parts: list[Expr], start: int, condition: Expr, *rest: Any) -> list[Expr]:
    _, then, _, _, otherwise, _, closer = rest
    parts.append(TemplateIf(source, start, closer + 1, condition, then, otherwise))
    return parts


def add_for(
    source: Source, parts: list[Expr], start: int, loop: Loop, _: int, body: list[Expr], _endfor: int, closer: int
) -> list[Expr]:
    parts.append(TemplateFor(source, start, closer + 1, *loop, body))
    return parts


_PARSER = Parser("hcl2/hcl2", vars(actions) | globals())


def parse_file(source: Source) -> File:
    file: File = _PARSER.parse(source, hcl2_lexer.lex_file)
    return file


def parse_expression(source: Source) -> Expr:
    expr: Expr = _PARSER.parse(source, hcl2_lexer.lex_expression)
    return expr


def parse_template(source: Source) -> Expr:
    expr: Expr = _PARSER.parse(source, hcl2_lexer.lex_template)
    return expr
