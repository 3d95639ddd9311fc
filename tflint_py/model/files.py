"""The one door to the disk, so that all that a result rests on can be known."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Mapping

MAX_FILE_SIZE = 10 * 2**20


class Unreadable(Exception):
    """A file cannot be used. The message says why, without the path."""


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def relative(path: str, base: str) -> str:
    """A path with `/`, relative unless it lies on another drive."""
    try:
        return os.path.relpath(path, base).replace(os.sep, "/")
    except ValueError:
        return path.replace(os.sep, "/")


def upwards(folder: str) -> Iterator[str]:
    """A folder and each one above it."""
    yield folder
    while (parent := os.path.dirname(folder)) != folder:
        yield (folder := parent)


def git_top(folder: str) -> str | None:
    return next((each for each in upwards(folder) if os.path.exists(os.path.join(each, ".git"))), None)


class Files:
    """Reads files for one repository. Paths are absolute. `drafts` stand in for files, by their real paths."""

    def __init__(self, top: str, drafts: Mapping[str, bytes] | None = None) -> None:
        self.top = top
        self.drafts = drafts

    def read(self, path: str) -> bytes:
        try:
            if self.drafts and (draft := self.drafts.get(self.real(path))) is not None:
                return draft
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            if status.st_size > MAX_FILE_SIZE:
                raise Unreadable(f"it is larger than the limit of {MAX_FILE_SIZE >> 20} MiB")
            with open(path, "rb") as file:
                return file.read()
        except (OSError, ValueError) as error:
            raise Unreadable(getattr(error, "strerror", None) or str(error)) from None

    def is_file(self, path: str) -> bool:
        return os.path.isfile(path)

    def names(self, folder: str) -> list[str] | None:
        """The sorted names in a folder, less its subfolders; None if there is no such folder."""
        try:
            with os.scandir(folder) as entries:
                return sorted(entry.name for entry in entries if not os.path.isdir(entry))
        except (OSError, ValueError):
            return None

    def link_targets(self, folder: str) -> list[str]:
        try:
            with os.scandir(folder) as entries:
                return [self.real(entry.path) for entry in entries if entry.is_symlink()]
        except OSError:
            return []

    def tree(self, folder: str) -> list[str]:
        """Every file at any depth under a folder, relative to it and with `/`."""
        found = []
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = [name for name in subfolders if name != ".git"]
            prefix = "" if parent == folder else os.path.relpath(parent, folder).replace(os.sep, "/") + "/"
            found += [prefix + name for name in names]
        return sorted(found)

    def real(self, path: str) -> str:
        """The path with its links followed."""
        return os.path.realpath(path)

    def is_inside(self, path: str) -> bool:
        return "\0" not in path and is_within(self.real(path), self.top)
