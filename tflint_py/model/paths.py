"""Absolute paths, and how they lie to each other."""

from __future__ import annotations

import os
from collections.abc import Iterator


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
