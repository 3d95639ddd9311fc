"""Absolute paths, and how they lie to each other."""

from __future__ import annotations

import os
from collections.abc import Iterator

LEAVES = "a link that leaves the repository"


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def relative(path: str, base: str) -> str:
    """A path with `/`, relative unless it lies on another drive."""
    # Most paths need none of the tidying of `relpath`, which is slow.
    if os.sep == "/" and path.startswith(f"{base}/") and base and "/." not in path and "//" not in f"{path}/":
        return path[len(base) + 1 :]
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


def is_checked_out(path: str, top: str) -> bool:
    """Whether a path with no links lies in a repository. Its `.git` holds credentials and hooks, and does not count."""
    return is_within(path, top) and f"{os.sep}.git{os.sep}" not in f"{path[len(top.rstrip(os.sep)) :]}{os.sep}"


def leaving_link(path: str) -> str | None:
    """A link on the way to a path that lies in a repository and leads out of it.

    Outside git the working folder stands for the repository.
    """
    here = os.path.realpath(os.getcwd())
    for link in filter(os.path.islink, upwards(os.path.abspath(path))):
        folder = os.path.realpath(os.path.dirname(link))
        top = git_top(folder) or (here if is_within(folder, here) else None)
        if top and not is_checked_out(os.path.realpath(link), top):
            return link
    return None
