"""Text to trees. Every function here raises ParseError, or its subclass TooComplex, and nothing else.

`legacy` means Terraform 0.11. Each syntax is imported when first needed, since most runs need one or none.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from tflint_py.syntax.limits import check_tree_depth, too_nested
from tflint_py.syntax.nodes import Expr, File, Node
from tflint_py.syntax.source import ParseError, Source

_Tree = TypeVar("_Tree", bound=Node)


def parse_config(source: Source, *, legacy: bool = False) -> File:
    """A .tf or .tofu file, in the JSON syntax if its path ends in .json."""
    return _within_limits(source, lambda _: _parse_file(source, legacy, variables=False))


def parse_variables(source: Source, *, legacy: bool = False) -> File:
    """A .tfvars or .tfvars.json file."""
    file = _within_limits(source, lambda _: _parse_file(source, legacy, variables=True))
    if file.blocks:
        raise ParseError("expected `=` after the name: a variables file holds no blocks", file.blocks[0].header)
    return file


def parse_expression(source: Source) -> Expr:
    from tflint_py.syntax.hcl2 import parser as hcl2

    return _within_limits(source, hcl2.parse_expression)


def parse_template(source: Source, *, legacy: bool = False) -> Expr:
    """A whole file as one template."""
    if legacy:
        from tflint_py.syntax.hcl1 import hil_parser as hil

        return _within_limits(source, hil.parse_template)
    from tflint_py.syntax.hcl2 import parser as hcl2

    return _within_limits(source, hcl2.parse_template)


def _parse_file(source: Source, legacy: bool, variables: bool) -> File:
    is_json = source.is_json
    if not is_json and not legacy:
        from tflint_py.syntax.hcl2 import parser as hcl2

        return hcl2.parse_file(source)
    from tflint_py.syntax.structure import CONFIG, VARIABLES

    shape = VARIABLES if variables else CONFIG
    # Terraform 0.11 goes by the content, not the name.
    if is_json or source.text.lstrip().startswith("{"):
        from tflint_py.syntax.json.parser import parse_json

        return parse_json(source, shape, legacy=legacy)
    from tflint_py.syntax.hcl1.parser import parse_hcl1

    return parse_hcl1(source, shape)


def _within_limits(source: Source, parse: Callable[[Source], _Tree]) -> _Tree:
    try:
        tree = parse(source)
    except RecursionError:
        raise too_nested(source, 0) from None
    check_tree_depth(tree)
    return tree
