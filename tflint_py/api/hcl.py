"""Writes HCL. Each function that edits returns the `edits` of a `Fix`, in the syntax and indentation of the file."""

from tflint_py.fix.writer.blocks import Keyword, NewBlock, Setting, add_block, add_blocks_after, set_arguments
from tflint_py.fix.writer.expressions import loses_comment, replace_expr
from tflint_py.fix.writer.removal import remove
from tflint_py.syntax.code import FALSE, ONE, TRUE, ZERO, Code, binary, conditional, quoted

__all__ = [
    "FALSE",
    "ONE",
    "TRUE",
    "ZERO",
    "Code",
    "Keyword",
    "NewBlock",
    "Setting",
    "add_block",
    "add_blocks_after",
    "binary",
    "conditional",
    "loses_comment",
    "quoted",
    "remove",
    "replace_expr",
    "set_arguments",
]
