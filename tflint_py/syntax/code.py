"""Expressions as text, with the parentheses that they need when they are combined."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

from tflint_py.syntax import nodes

CONDITIONAL, OR, AND, EQUALITY, ORDER, SUM, PRODUCT, UNARY, TERM = range(9)
_BINDING = {"||": OR, "&&": AND, "==": EQUALITY, "!=": EQUALITY, "+": SUM, "-": SUM}
_BINDING |= dict.fromkeys(("<", ">", "<=", ">="), ORDER)


class Code(NamedTuple):
    """An expression in the native syntax."""

    text: str
    binds: int = TERM
    """The precedence of its outermost operator, from 0 for `? :` up. The default suits a single term."""

    @classmethod
    def of(cls, expr: nodes.Expr) -> Code:
        """The code of a node. In a JSON file that must be a literal or lie inside a `${ }`."""
        text = expr.text
        if expr.source.is_json and not text.startswith('"'):
            text = json.loads(f'"{text}"', strict=False)
        return cls(text, binding(expr))

    def at_least(self, binds: int) -> str:
        """The text, in parentheses if its precedence is lower than this."""
        return f"({self.text})" if self.binds < binds else self.text

    def negated(self) -> Code:
        return {TRUE: FALSE, FALSE: TRUE}.get(self) or Code(f"!{self.at_least(UNARY)}", UNARY)


TRUE, FALSE, ZERO, ONE = map(Code, ("true", "false", "0", "1"))


def binary(operator: str, *operands: Code) -> Code:
    """The operands with a binary operator between them."""
    binds = _BINDING.get(operator, PRODUCT)
    texts = (each.at_least(binds + (position > 0)) for position, each in enumerate(operands))
    return Code(f" {operator} ".join(texts), binds) if operands[1:] else operands[0]


def conditional(condition: Code, then: Code, otherwise: Code) -> Code:
    """`condition ? then : otherwise`, or something shorter that means the same."""
    if condition in (TRUE, FALSE) or then == otherwise:
        return otherwise if condition == FALSE else then
    if then in (TRUE, FALSE) and otherwise in (TRUE, FALSE):
        return condition if then == TRUE else condition.negated()
    return Code(f"{condition.at_least(OR)} ? {then.at_least(OR)} : {otherwise.at_least(OR)}", CONDITIONAL)


def quoted(text: str, is_legacy: bool = False) -> str:
    """A string literal that holds exactly this text."""
    escaped = re.sub(
        r"\\(.)", lambda m: {"b": "\\u0008", "f": "\\u000c"}.get(m[1], m[0]), json.dumps(text, ensure_ascii=False)
    )
    return escaped.replace("${", "$${") if is_legacy else escaped.replace("${", "$${").replace("%{", "%%{")


def binding(expr: nodes.Expr) -> int:
    """The precedence of an expression's outermost operator."""
    if isinstance(expr, nodes.Binary):
        return _BINDING.get(expr.operator, PRODUCT)
    return CONDITIONAL if isinstance(expr, nodes.Conditional) else UNARY if isinstance(expr, nodes.Unary) else TERM
