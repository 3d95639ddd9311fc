"""Where a block is reported, and what its plain arguments say."""

import re
from collections.abc import Iterable, Iterator

from tflint_py.api import Module, Span, nodes

_OPENER = re.compile(r"[\[{]")


def head(declaration: nodes.Block | nodes.Argument) -> Span:
    """A local, or the header of a block. In JSON that is the bracket which opens the block's body."""
    if isinstance(declaration, nodes.Argument):
        return declaration
    source, header = declaration.source, declaration.header
    if header.source.is_json and header.text != "{" and (opener := _OPENER.search(source.text, header.end)):
        return Span(source, *opener.span())
    return header


def settings(module: Module, block_type: str) -> list[nodes.Block]:
    """The blocks of one type inside `terraform` blocks, those of override files last."""
    blocks = dict.fromkeys([*module.primary_blocks("terraform"), *module.blocks("terraform")])
    return [inner for block in blocks for inner in block.blocks_of(block_type)]


def undescribed(blocks: Iterable[nodes.Block]) -> Iterator[nodes.Block]:
    return (block for block in blocks if is_blank(block.expr("description")))


def is_blank(expr: nodes.Expr | None) -> bool:
    return expr is None or (isinstance(expr, nodes.Literal) and expr.value in ("", None))
