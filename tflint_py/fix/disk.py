"""Puts fixed files on the disk: each one whole, and those that belong together all or none."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress

from tflint_py.fix.draft import Draft


class NotWritten(Exception):
    """No file of the group was replaced, on account of `path`."""

    def __init__(self, path: str, reason: str, is_fault: bool = False) -> None:
        super().__init__(reason)
        self.path = path
        self.is_fault = is_fault


def groups(linked: Iterable[Iterable[str]]) -> list[list[str]]:
    """The files that must be written together, given the files of each fix."""
    found: list[set[str]] = []
    for paths in map(set, linked):
        joined = paths.union(*(group for group in found if group & paths))
        found = [*(group for group in found if not group & paths), joined]
    return sorted(map(sorted, found))


def write_together(draft: Draft, paths: Iterable[str]) -> None:
    """Raises NotWritten.

    The new text and a copy of the old are on the disk before the first rename, so going back needs no free space.
    """
    paths = [path for path in paths if path in draft.changed]
    path = ""
    with ExitStack() as cleanup:
        try:
            staged, kept = {}, {}
            for path in paths:
                staged[path] = _stage(path, draft.changed[path], cleanup)
                if len(paths) > 1:
                    kept[path] = _stage(path, draft.originals[path], cleanup)
            for path in paths:
                _check_untouched(path, draft.originals[path])
            with ExitStack() as undo:
                for path in paths:
                    undo.callback(_restore, path, staged[path], kept.get(path))
                    os.replace(staged[path], path)
                undo.pop_all()
        except OSError as error:
            raise NotWritten(path, error.strerror or str(error), is_fault=True) from None


def _check_untouched(path: str, original: bytes) -> None:
    with open(path, "rb") as file:
        if file.read() != original:
            raise NotWritten(path, "it has changed since it was read")
        if os.fstat(file.fileno()).st_nlink > 1:
            raise NotWritten(path, "it has hard links, which replacing it would cut")


def _stage(path: str, data: bytes, cleanup: ExitStack) -> str:
    # The engine ignores a name that begins with a dot, in case a kill leaves this behind.
    handle, staged = tempfile.mkstemp(prefix=".tflint-py-", suffix=".tmp", dir=os.path.dirname(path))
    cleanup.callback(_remove, staged)
    with open(handle, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    old, new = os.stat(path), os.stat(staged)
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        with suppress(PermissionError):
            shutil.chown(staged, old.st_uid, old.st_gid)
    shutil.copymode(path, staged)
    return staged


def _restore(path: str, staged: str, kept: str | None) -> None:
    if kept and not os.path.exists(staged):
        os.replace(kept, path)


def _remove(path: str) -> None:
    with suppress(OSError):
        os.remove(path)
