"""Which instances `import` blocks name. The plan reads those, so their attributes are known."""

from __future__ import annotations

import re

from tflint_py.evaluator.expansion import key_text
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Expr, GetAttr, Index, Literal, Name, unwrap

_ANY_KEY = r'\[(?:[0-9]+|"(?:[^"\\]|\\.)*"|\*)\]'


class Imports:
    def __init__(self, module: Module | None) -> None:
        targets = filter(None, (block.expr("to") for block in module.blocks("import"))) if module else ()
        self._patterns = [re.compile(_pattern(unwrap(target))) for target in targets]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def may_name(self, address: str) -> bool:
        """`address` is that of one instance; `[*]` stands for a key that we cannot see."""
        return any(pattern.fullmatch(address) for pattern in self._patterns)


def _pattern(target: Expr) -> str:
    if isinstance(target, GetAttr) and target.base.text == "resource":
        return re.escape(target.name)
    if isinstance(target, GetAttr):
        return rf"{_pattern(target.base)}\.{re.escape(target.name)}"
    if isinstance(target, Index):
        key = target.key.value if isinstance(target.key, Literal) else None
        spelled = rf"(?:{re.escape(key_text(key))}|\[\*\])" if isinstance(key, (str, int)) else _ANY_KEY
        return _pattern(target.base) + spelled
    return re.escape(target.name) if isinstance(target, Name) else ".*"
