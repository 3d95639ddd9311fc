"""The files as they would be after some fixes, before anything is written."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from tflint_py.fix.align import realigned
from tflint_py.fix.edits import Edit, Fix, digest, in_order
from tflint_py.model.overlay import Overlay, Unreadable
from tflint_py.syntax.source import BOM, Source

_LINE_END = re.compile(r"\r?\n")


class Draft:
    """It is never changed: applying fixes gives a new one. Its keys are paths with their links followed.

    `originals` holds each file as it was first read. All the drafts of a run share it, so that a file which changes
    meanwhile is noticed before it is replaced.
    """

    def __init__(
        self,
        overlay: Overlay | None = None,
        originals: dict[str, bytes] | None = None,
        changed: dict[str, bytes] | None = None,
    ) -> None:
        self._overlay = overlay or Overlay()
        self.originals = {} if originals is None else originals
        self.changed = changed or {}
        self._sources: dict[str, Source] = {}

    def source(self, path: str) -> Source:
        """Raises Unreadable or UnicodeDecodeError."""
        if path not in self._sources:
            real = os.path.realpath(path)
            if real not in self.originals:
                self.originals[real] = self._overlay.read(real)
            self._sources[path] = Source(path, self.changed.get(real, self.originals[real]).decode())
        return self._sources[path]

    def outdated(self, fix: Fix) -> str | None:
        """A file that is no longer what the fix was made for, if there is one."""
        for path, expected in fix.basis:
            try:
                if digest(self.source(path)) != expected:
                    return path
            except (Unreadable, UnicodeDecodeError):
                return path
        return None

    def after(self, fixes: Sequence[Fix]) -> Draft:
        """The fixes must be neither outdated nor overlapping. Raises ParseError if they break a file."""
        changed = dict(self.changed)
        layouts = {edit.path: fix.layout for fix in fixes for edit in fix.edits}
        for path, edits in by_file(fixes).items():
            source = self.source(path)
            text = realigned(path, source.text, edited(source, edits), layouts[path])
            changed[os.path.realpath(path)] = (BOM * source.has_bom + text).encode()
        changed = {path: data for path, data in changed.items() if data != self.originals[path]}
        return Draft(self._overlay, self.originals, changed)


def by_file(fixes: Iterable[Fix]) -> dict[str, list[Edit]]:
    edits = in_order(edit for fix in fixes for edit in fix.edits)
    return {path: list(group) for path, group in groupby(edits, key=lambda edit: edit.path)}


def edited(source: Source, edits: Iterable[Edit]) -> str:
    """The edits are in order."""
    pieces, done, newline = [], 0, source.newline
    for edit in edits:
        pieces += [source.text[done : edit.start], _LINE_END.sub(newline, edit.text)]
        done = edit.end
    return "".join([*pieces, source.text[done:]])
