"""Which files are configuration, and which folders of a repository hold modules."""

from __future__ import annotations

import os
from collections.abc import Iterator

_TERRAFORM = (".tf", ".tf.json")
_TOFU = (".tofu", ".tofu.json")


def is_config_name(name: str) -> bool:
    return name.endswith(_TERRAFORM + _TOFU) and not name.startswith(".")


def is_source_name(name: str) -> bool:
    return name.endswith((*_TERRAFORM, *_TOFU, ".tfvars", ".tfvars.json"))


def is_tofu_name(name: str) -> bool:
    return name.endswith(_TOFU)


def is_override_name(name: str) -> bool:
    stem = name.removesuffix(".json").rpartition(".")[0]
    return stem == "override" or stem.endswith("_override")


def config_names(names: list[str], tofu_files: bool) -> list[str]:
    """The files of a folder that the engine loads. A `.tofu` file hides the `.tf` file of the same stem."""
    names = [name for name in names if is_config_name(name)]
    if not tofu_files:
        return [name for name in names if not is_tofu_name(name)]
    hidden = {".tf".join(name.rsplit(".tofu", 1)) for name in names if is_tofu_name(name)}
    return [name for name in names if name not in hidden]


def variable_file_names(names: list[str]) -> list[str]:
    """The variable files that the engine loads by itself, the weakest first."""
    automatic = [name for name in names if name.endswith((".auto.tfvars", ".auto.tfvars.json"))]
    return [name for name in ("terraform.tfvars", "terraform.tfvars.json") if name in names] + automatic


def module_folders(folder: str, *, ask_git: bool) -> list[str]:
    """The folders at or under this one that hold configuration, less hidden ones and those that git ignores."""
    listed = _listed_by_git(folder, "ls-files -z --cached --others --exclude-standard") if ask_git else None
    found = set()
    for path in _walk(folder) if listed is None else listed:
        *parents, name = path.split("/")
        if is_config_name(name) and not any(parent.startswith(".") for parent in parents):
            found.add(os.path.join(folder, *parents))
    return sorted(found)


def staged_deletions() -> tuple[str, ...]:
    """The configuration and variable files under the working folder that the next commit deletes or moves away."""
    paths = _listed_by_git(".", "diff -z --cached --name-only --relative --no-renames --diff-filter=D") or ()
    return tuple(path for path in paths if is_source_name(path) and "/." not in f"/{path}")


def _listed_by_git(folder: str, arguments: str) -> list[str] | None:
    import subprocess

    # A repository's own settings could name a program for fsmonitor to run.
    command = ["git", "-c", "core.fsmonitor=false", *arguments.split()]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout).split("\0")


def _walk(folder: str) -> Iterator[str]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        prefix = "" if parent == folder else os.path.relpath(parent, folder).replace(os.sep, "/") + "/"
        yield from (prefix + name for name in names)
