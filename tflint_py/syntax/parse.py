"""Text to trees. Every function here raises ParseError, or its subclass TooComplex, and nothing else."""

from __future__ import annotations

from tflint_py.syntax import hcl2, hcl2_lexer
from tflint_py.syntax.limits import check_tree_depth
from tflint_py.syntax.nodes import Expr, File
from tflint_py.syntax.source import ParseError, Source


def parse_config(source: Source, *, legacy: bool = False) -> File:
    file: File = hcl2.PARSER.parse(source, hcl2_lexer.lex_file)
    check_tree_depth(file)
    return file


def parse_variables(source: Source, *, legacy: bool = False) -> File:
    file = parse_config(source)
    if file.blocks:
        raise ParseError("expected `=`: a variables file holds no blocks", file.blocks[0].header)
    return file


def parse_expression(source: Source) -> Expr:
    expr: Expr = hcl2.PARSER.parse(source, hcl2_lexer.lex_expression)
    check_tree_depth(expr)
    return expr


def parse_template(source: Source, *, legacy: bool = False) -> Expr:
    expr: Expr = hcl2.PARSER.parse(source, hcl2_lexer.lex_template)
    check_tree_depth(expr)
    return expr
