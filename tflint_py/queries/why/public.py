"""A plan that is given no secret, so that whatever it knows may be shown.

A mark alone would not do: `nonsensitive` drops it, and so do some functions and outputs of old releases.
"""

from __future__ import annotations

import re
from typing import Any

from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.model.blocks import address_of
from tflint_py.syntax.nodes import Argument, Block, Expr
from tflint_py.values.types import BOOL
from tflint_py.values.value import HIDDEN, Map, Null, Sensitive, Seq, Value, type_of

_SECRET_NAME = re.compile(
    r"(?i)(pass(word|wd|phrase)?|secret|token|credential|(private|api|access|secret|license)[_-]?key)s?"
    r"([_-]?(value|string|pem|wo|b64|base64))?$"
)


class PublicInstance(PlanInstance):
    def _compute(self, address: str, declaration: Block | Argument) -> Value:
        if isinstance(declaration, Block) and declaration.type in ("variable", "output"):
            flags = filter(None, map(declaration.expr, ("sensitive", "ephemeral")))
            if any(flag.text.strip('"') != "false" for flag in flags):
                return HIDDEN
        if isinstance(declaration, Block) and declaration.type == "ephemeral":
            return HIDDEN
        is_value = isinstance(declaration, Argument) or declaration.type in ("variable", "output")
        name = (address_of(declaration) or "") if isinstance(declaration, Block) else declaration.name
        return without_secrets(super()._compute(address, declaration), name if is_value else "")

    def evaluate(self, expr: Expr, *arguments: Any, **named: Any) -> Value:
        return without_secrets(super().evaluate(expr, *arguments, **named), getattr(expr, "name", ""))


def without_secrets(value: Value, name: str) -> Value:
    """Many secrets are not declared as such, so text also counts as one by the name that it has."""
    if isinstance(value, Sensitive) or (type(value) is str and "PRIVATE KEY" in value):
        return HIDDEN
    if isinstance(value, Map):
        is_secret = _SECRET_NAME.search(name)
        items = {key: without_secrets(item, name if is_secret else key) for key, item in value.items.items()}
        is_same = all(item is value.items[key] for key, item in items.items())
        return value if is_same else Map(items, rest=value.rest)
    if isinstance(value, Seq):
        parts = [without_secrets(item, name) for item in value.items]
        return value if all(new is old for new, old in zip(parts, value.items, strict=True)) else Seq(parts)
    is_plain = isinstance(value, Null) or type_of(value) is BOOL
    return HIDDEN if not is_plain and _SECRET_NAME.search(name) else value
