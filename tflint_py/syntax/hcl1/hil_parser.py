"""The actions of hil.lark, which build the nodes of Terraform 0.11's `${...}` language."""

from __future__ import annotations

from collections.abc import Mapping

from tflint_py.syntax import actions
from tflint_py.syntax.driver import Parser
from tflint_py.syntax.embedded import RawString, Reader
from tflint_py.syntax.hcl1.hil_lexer import lex_hil
from tflint_py.syntax.literals import number_literal
from tflint_py.syntax.nodes import Expr, GetAttr, Index, Literal, Name, Template
from tflint_py.syntax.source import Source, Span
from tflint_py.syntax.structure import Reading
from tflint_py.syntax.traversals import Step, traverse


def string(source: Source, start: int, parts: list[Expr], end: int) -> Expr:
    if not parts:
        return Literal(source, start, end, "")
    if len(parts) == 1 and isinstance(parts[0], Literal):
        return Literal(source, start, end, parts[0].value)
    return Template(source, start, end, parts)


def reference(source: Source, name: Span) -> Expr:
    root, *words = name.text.split(".")
    end = name.start + len(root)
    base = Name(source, name.start, end, root)
    # A resource may be named by digits alone.
    address_length = 2 if root == "data" else 0 if root == "self" else 1
    steps: list[Step] = []
    has_splat = False
    for word in words:
        dot, end = end, end + len(word) + 1
        if word == "*" and not has_splat:
            has_splat = True
            steps.append((None, dot, end, None, True))
        elif word.isascii() and word.isdecimal() and len(steps) >= address_length:
            steps.append((Index, dot, end, number_literal(source, dot + 1, end), True))
        else:
            steps.append((GetAttr, dot, end, word, True))
    return traverse(base, steps)


def indexed_reference(source: Source, name: Span, _: int, key: Expr, closer: int) -> Expr:
    return Index(source, name.start, closer + 1, reference(source, name), key, False)


_PARSER = Parser("hcl1/hil", vars(actions) | globals())


def parse_template(source: Source) -> Expr:
    expr: Expr = _PARSER.parse(source, lex_hil)
    return expr


def _template(raw: RawString) -> Expr:
    return raw.template(parse_template)


READERS: Mapping[Reading, Reader] = {
    "text": RawString.literal,
    "reference": RawString.literal,
    "attribute": _template,
    "template": _template,
}
