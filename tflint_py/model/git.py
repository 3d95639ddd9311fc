"""What git knows of a repository's files."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from tflint_py.model.paths import git_top

if TYPE_CHECKING:
    from subprocess import CompletedProcess


def unignored_files(folder: str, unreadable: list[str]) -> list[str] | None:
    """The files under a folder that git does not ignore, relative to it. None if git cannot tell.

    The folders that git cannot open are added to `unreadable`.
    """
    done = _run(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    if done is None:
        return None
    names = re.findall(r"could not open directory '(.*)/': Permission denied", os.fsdecode(done.stderr))
    unreadable += (os.path.join(git_top(folder) or folder, name) for name in names if "/." not in f"/{name}")
    return os.fsdecode(done.stdout).split("\0")


def nested_repositories(top: str, listed: list[str]) -> list[str]:
    """Git lists an untracked one with a final slash, and a submodule as if it were a file."""
    names = [name for name in listed if name.endswith("/")]
    if ".gitmodules" in listed:
        entries = _paths(top, "ls-files", "-z", "--stage")
        names += (entry.partition("\t")[2] for entry in entries if entry.startswith("160000"))
    return sorted(os.path.normpath(os.path.join(top, name)) for name in names if "/." not in f"/{name}")


def is_left_out(path: str) -> bool:
    """Whether a sparse checkout has left a file, or the files of a folder, off the disk."""
    top = "\0" not in path and git_top(os.path.dirname(path))
    # Most repositories have no such file, and need no question to git. A linked work tree keeps it elsewhere.
    if not top or not (
        os.path.isfile(dot_git := os.path.join(top, ".git")) or os.path.exists(f"{dot_git}/info/sparse-checkout")
    ):
        return False
    return any(
        entry.startswith("S ") for entry in _paths(top, "--literal-pathspecs", "ls-files", "-z", "-t", "--", path)
    )


def changed_files(refs: tuple[str, str] | None) -> tuple[list[str], list[str]]:
    """Under the working folder: the files that a change deletes or moves away, and the others that it touches.

    With no `refs` it is the staged change.
    """
    change = ("--end-of-options", "...".join(refs), "--") if refs else ("--cached",)
    fields = _paths(".", "diff", "-z", "--name-status", "--relative", "--no-renames", *change)
    pairs = [*zip(fields[::2], fields[1::2], strict=False)]
    return [path for status, path in pairs if status == "D"], [path for status, path in pairs if status != "D"]


def run_git(folder: str, *arguments: str) -> bytes | None:
    """Its output, or None if it fails."""
    done = _run(folder, *arguments)
    return done.stdout if done else None


def _run(folder: str, *arguments: str) -> CompletedProcess[bytes] | None:
    import subprocess

    # A repository's own settings could name a program for fsmonitor to run.
    command, in_english = ["git", "-c", "core.fsmonitor=false", *arguments], {**os.environ, "LANGUAGE": "en"}
    try:
        return subprocess.run(
            command, cwd=folder, env=in_english, stdin=subprocess.DEVNULL, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return None


def _paths(folder: str, *arguments: str) -> list[str]:
    return os.fsdecode(run_git(folder, *arguments) or b"").split("\0")
