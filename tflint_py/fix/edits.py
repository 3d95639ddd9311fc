"""A fix is data: edits, possibly across files, and how safe they are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from tflint_py.syntax.source import Source, Span


class Tier(Enum):
    SAFE = "safe"
    """It keeps the plan and the module's interface as they are."""
    UNSAFE = "unsafe"
    """It changes an interface or repairs behaviour."""
    SHOWN = "shown"
    """It is printed and never applied."""


class Layout(Enum):
    """How the target's `fmt` lays code out."""

    LEGACY = "0.11"
    SPACED_NEGATION = "! x"
    CURRENT = "!x"


class Edit(NamedTuple):
    """New text for a range of a file. Offsets count code points, after any BOM.

    Write line ends as `\\n` and one space before `=`: applying it takes the file's line ends and aligns the neighbours.
    """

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
    basis: tuple[tuple[str, int], ...] = ()
    """Each edited file, with the digest of the text that the edits are for. The checker sets this."""
    layout: Layout = Layout.CURRENT
    """The checker sets this."""
    new_keys: tuple[tuple[str, str, str], ...] = ()
    """Each block that gets other keys: its folder, its address, and the old key as code in terms of `each`.

    The fix is only shown unless the checker finds that this destroys nothing.
    """

    def shown(self) -> Fix:
        """What is left to say when the edits cannot be made."""
        return Fix(self.title, Tier.SHOWN, example=self.example)


def digest(source: Source) -> int:
    return crc32(source.text.encode())


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Equal edits count once, and insertions at one point keep their order."""
    return sorted(dict.fromkeys(edits), key=lambda edit: edit[:3])


def overlap(edits: Iterable[Edit]) -> bool:
    return any(first.path == second.path and second.start < first.end for first, second in pairwise(in_order(edits)))


def united(fixes: Sequence[Fix | None]) -> Fix | None:
    """The one fix for a place, from the fix for each path to it. It has edits only if it repairs every path."""
    offered = [fix for fix in fixes if fix]
    if len(fixes) == 1 or not offered:
        return fixes[0]
    if shown := next((fix for fix in offered if fix.tier is Tier.SHOWN), None):
        return shown
    edits = tuple(dict.fromkeys(edit for fix in offered for edit in fix.edits))
    if len(offered) < len(fixes) or overlap(edits):
        return offered[0].shown() if offered[0].example else None
    basis = tuple(dict.fromkeys(file for fix in offered for file in fix.basis))
    return next((fix for fix in offered if fix.tier is Tier.UNSAFE), offered[0])._replace(edits=edits, basis=basis)
