"""What git knows of a repository's files."""

from __future__ import annotations

import os

from tflint_py.model.file_names import is_source_name


def unignored_files(folder: str) -> list[str] | None:
    """The files under a folder that git does not ignore, relative to it. None if git cannot tell."""
    return _paths(folder, "ls-files -z --cached --others --exclude-standard")


def staged_deletions() -> tuple[str, ...]:
    """The configuration and variable files under the working folder that the next commit deletes or moves away."""
    paths = _paths(".", "diff -z --cached --name-only --relative --no-renames --diff-filter=D") or ()
    return tuple(path for path in paths if (is_source_name(path) or path.endswith(".hcl")) and "/." not in f"/{path}")


def run_git(folder: str, *arguments: str) -> bytes | None:
    """Its output, or None if it fails."""
    import subprocess

    # A repository's own settings could name a program for fsmonitor to run.
    command = ["git", "-c", "core.fsmonitor=false", *arguments]
    try:
        return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def _paths(folder: str, arguments: str) -> list[str] | None:
    output = run_git(folder, *arguments.split())
    return None if output is None else os.fsdecode(output).split("\0")
