"""The disk, with some files replaced, added or removed in memory, such as a draft fix or an unsaved buffer."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import filterfalse
from typing import NamedTuple

from tflint_py.model.file_names import CONFIG_ENDINGS, UNIT_NAME, is_source_name, is_variable_name
from tflint_py.model.git import nested_repositories, unignored_files
from tflint_py.model.paths import is_checked_out, is_within, relative

MAX_FILE_SIZE = 4 * 2**20
MAX_STATE_SIZE = 256 * 2**20
MAX_LINKED_FOLDERS = 1_000


class Unreadable(Exception):
    """A file cannot be used. The message says why, without the path."""


class Listing(NamedTuple):
    """`folders` are those that hold configuration or a `terragrunt.hcl`."""

    folders: list[str]
    variable_files: list[str]
    unreadable: list[str]
    nested: list[str]
    """Submodules, and other repositories inside this one. Git lists none of their files."""


class Overlay:
    """`contents` are by absolute path with links followed. None removes a file."""

    def __init__(self, contents: Mapping[str, bytes | None] | None = None) -> None:
        self.contents = dict(contents or {})

    def read(self, path: str, most_bytes: int = MAX_FILE_SIZE) -> bytes:
        """Raises Unreadable."""
        try:
            if (key := self._key(path)) is not None:
                content = self.contents[key]
                if content is None:
                    raise Unreadable("No such file or directory")
                check_size(len(content), most_bytes)
                return content
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise Unreadable("it is not a regular file")
            check_size(status.st_size, most_bytes)
            with open(path, "rb", buffering=0) as file:
                return file.read()
        except (OSError, ValueError) as error:
            raise Unreadable(getattr(error, "strerror", None) or str(error)) from None

    def is_file(self, path: str) -> bool:
        key = self._key(path)
        return os.path.isfile(path) if key is None else self.contents[key] is not None

    def is_folder(self, path: str) -> bool:
        return os.path.isdir(path) or bool(self._changes(path)[0])

    def exists(self, path: str) -> bool:
        return os.path.exists(path) or self._key(path) is not None or self.is_folder(path)

    def names(self, folder: str) -> list[str] | None:
        """The sorted names of the configuration and variable files in a folder; None if there is no such folder."""
        added, removed = self._changes(folder)
        try:
            with os.scandir(folder) as entries:
                found = {entry.name for entry in entries if is_source_name(entry.name) and not _is_folder(entry)}
        except (OSError, ValueError):
            if not added:
                return None
            found = set()
        return sorted((found - removed).union(name for name in added if "/" not in name and is_source_name(name)))

    def tree(self, folder: str) -> list[str]:
        """Every file at any depth under a folder, relative to it and with `/`."""
        return sorted(self._applied(folder, _walk(folder, skips=".git".__eq__)))

    def linked_tree(self, folder: str, top: str) -> list[str] | None:
        found, links, pending = [], 0, [("", frozenset([os.path.realpath(folder)]))]
        for prefix, above in pending:
            with suppress(OSError), os.scandir(os.path.join(folder, prefix)) as entries:
                for entry in entries:
                    if not _is_folder(entry):
                        found.append(prefix + entry.name)
                    elif entry.name == ".git":
                        continue
                    elif not entry.is_symlink():
                        pending.append((f"{prefix}{entry.name}/", above))
                    else:
                        real, links = os.path.realpath(entry), links + 1
                        if not is_checked_out(real, top) or real in above or links > MAX_LINKED_FOLDERS:
                            return None
                        pending.append((f"{prefix}{entry.name}/", above | {real}))
        return sorted(self._applied(folder, found))

    def listing(self, top: str, ask_git: bool) -> Listing:
        """What lies under a folder, less hidden folders and what git ignores."""
        unreadable: list[str] = []
        listed = unignored_files(top, unreadable) if ask_git else None
        nested = [] if listed is None else nested_repositories(top, listed)
        listed = _walk(top, lambda name: name.startswith("."), unreadable) if listed is None else listed
        parents, variable_files, base = dict[str, None](), set(), os.path.join(top, "")
        # In the order given, which is nearly sorted.
        for path in self._applied(top, listed) if self.contents else listed:
            if "/." in path or path[:1] == ".":
                continue
            parent, _, name = path.rpartition("/")
            if name.endswith(CONFIG_ENDINGS) or name == UNIT_NAME:
                parents[parent] = None
            elif is_variable_name(name):
                variable_files.add(base + path.replace("/", os.sep))
        folders = [base + parent.replace("/", os.sep) if parent else top for parent in parents]
        return Listing(sorted(folders), sorted(variable_files), sorted(unreadable), nested)

    def link_targets(self, folder: str) -> list[str]:
        try:
            with os.scandir(folder) as entries:
                return sorted(os.path.realpath(entry.path) for entry in entries if entry.is_symlink())
        except OSError:
            return []

    def _key(self, path: str) -> str | None:
        real = os.path.realpath(path) if self.contents and "\0" not in path else None
        return real if real in self.contents else None

    def _changes(self, folder: str) -> tuple[set[str], set[str]]:
        """The files under a folder that are added to the disk's, and those that are removed."""
        real = os.path.realpath(folder) if self.contents and "\0" not in folder else None
        inside = [path for path in self.contents if real and path != real and is_within(path, real)]
        added = {relative(p, real or "") for p in inside if self.contents[p] is not None and not os.path.lexists(p)}
        return added, {relative(path, real or "") for path in inside if self.contents[path] is None}

    def _applied(self, folder: str, listed: Iterable[str]) -> Iterable[str]:
        added, removed = self._changes(folder)
        return filterfalse(removed.__contains__, dict.fromkeys([*listed, *added]))


def check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise Unreadable(f"it is larger than the limit of {most_bytes >> 20} MiB")


def _is_folder(entry: os.DirEntry[str]) -> bool:
    """Only a link costs a system call."""
    return os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()


def _walk(folder: str, skips: Callable[[str], bool], unreadable: list[str] | None = None) -> list[str]:
    found, errors = [], list[OSError]()
    for parent, subfolders, names in os.walk(folder, onerror=errors.append):
        subfolders[:] = [name for name in subfolders if not skips(name)]
        prefix = "" if parent == folder else relative(parent, folder) + "/"
        found += [prefix + name for name in names]
    if unreadable is not None:
        unreadable += (str(each.filename) for each in errors if isinstance(each, PermissionError))
    return found
