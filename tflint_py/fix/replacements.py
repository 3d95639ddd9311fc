"""One fix as replacements by line and column, for a program that applies it with no help from us."""

from __future__ import annotations

import io
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from tflint_py.fix.align import shared_start
from tflint_py.fix.draft import Draft
from tflint_py.fix.edits import Fix
from tflint_py.syntax.source import ParseError, Source


class Replacement(NamedTuple):
    """Lines and columns are those of the file as it is. The text has the file's line ends."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


def replacements(disk: Draft, fix: Fix) -> dict[str, list[Replacement]]:
    """By file, with the alignment of the neighbours. There are none if the fix does not fit the files."""
    try:
        fixed = disk if disk.outdated(fix) else disk.after([fix])
    except ParseError:
        return {}
    found = {path: [*between(disk.source(path), fixed.source(path))] for path, _ in fix.basis if fixed.changed}
    return {path: changes for path, changes in found.items() if changes}


def between(old: Source, new: Source) -> Iterator[Replacement]:
    before, after = (io.StringIO(source.text).readlines() for source in (old, new))
    same = len(shared_start(before, after))
    starts = [0, *accumulate(map(len, before))][same:]
    before, after = before[same:], after[same:]
    same = len(shared_start(before[::-1], after[::-1]))
    matcher = SequenceMatcher(None, before[: len(before) - same], after[: len(after) - same], autojunk=False)
    for kind, first, last, new_first, new_last in matcher.get_opcodes():
        if kind != "equal":
            gone, text = "".join(before[first:last]), "".join(after[new_first:new_last])
            head = len(shared_start(gone, text).rstrip("\r"))
            tail = len(shared_start(gone[head:][::-1], text[head:][::-1]))
            start, end = old.position(starts[first] + head), old.position(starts[last] - tail)
            yield Replacement(*start, *end, text[head : len(text) - tail])
