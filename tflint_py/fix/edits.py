"""A fix is data: edits, possibly across files, and how safe they are."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from tflint_py.syntax.source import Span


class Tier(Enum):
    SAFE = "safe"
    """It keeps the plan and the module's interface as they are."""
    UNSAFE = "unsafe"
    """It changes an interface or repairs behaviour."""
    SHOWN = "shown"
    """It is printed and never applied."""


class Edit(NamedTuple):
    """New text for a range of a file. Offsets count code points, after any BOM."""

    path: str
    start: int
    end: int
    text: str

    @classmethod
    def replace(cls, span: Span, text: str) -> Edit:
        return cls(span.source.path, span.start, span.end, text)


class Fix(NamedTuple):
    """`example` is the rewrite to show, for a fix that has no edits."""

    title: str
    tier: Tier
    edits: tuple[Edit, ...] = ()
    example: str = ""
