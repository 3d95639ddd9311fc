"""The one door to the disk, so that all that a result rests on can be known."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar, cast

from tflint_py.model.file_names import is_source_name, module_folders

MAX_FILE_SIZE = 4 * 2**20

Question = tuple[str, str]
"""What was asked of the disk, and about which path."""
_Result = TypeVar("_Result")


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


class Proven(NamedTuple):
    """A result, with the questions that it rests on and a digest of their answers."""

    result: Any
    questions: tuple[Question, ...]
    digest: bytes

    def rests_on(self, path: str) -> bool:
        return any(each == path or (kind == "tree" and is_within(path, each)) for kind, each in self.questions)


class Files:
    """Reads files for one repository. Paths are absolute. `drafts` stand in for files, by their real paths."""

    def __init__(self, top: str, drafts: Mapping[str, bytes] | None = None) -> None:
        self.top = top
        self.drafts = drafts or {}
        self._answers: dict[Question, Any] = {}
        self._digests: dict[Question, bytes] = {}
        self._asked: set[Question] = set()
        self._watchers = 0
        self._kept: dict[Hashable, tuple[Any, set[Question]]] = {}

    def read(self, path: str) -> bytes:
        content: bytes | str = self._ask("read", path)
        if isinstance(content, str):
            raise Unreadable(content)
        return content

    def is_file(self, path: str) -> bool:
        return bool(self._ask("is_file", path))

    def names(self, folder: str) -> list[str] | None:
        """The sorted names of the configuration and variable files in a folder; None if there is no such folder."""
        return cast("list[str] | None", self._ask("names", folder))

    def tree(self, folder: str) -> list[str]:
        """Every file at any depth under a folder, relative to it and with `/`."""
        return cast("list[str]", self._ask("tree", folder))

    def module_folders(self, ask_git: bool) -> list[str]:
        return cast("list[str]", self._ask("tracked_folders" if ask_git else "folders", self.top))

    def link_targets(self, folder: str) -> list[str]:
        return cast("list[str]", self._ask("link_targets", folder))

    def real(self, path: str) -> str:
        """The path with its links followed."""
        return cast("str", self._ask("real", path))

    def is_inside(self, path: str) -> bool:
        return "\0" not in path and is_within(self.real(path), self.top)

    def once(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        """Keep a result that rests on the disk. Whoever uses it again is taken to have asked the same questions."""
        if key not in self._kept:
            self._kept[key] = self._watch(compute)
        result, asked = self._kept[key]
        if self._watchers:
            self._asked |= asked
        return cast("_Result", result)

    def prove(self, compute: Callable[[], object]) -> Proven:
        result, asked = self._watch(compute)
        questions = tuple(asked)
        return Proven(result, questions, self._digest(questions))

    def still_gives(self, proven: Proven) -> bool:
        self._asked.update(proven.questions)
        return self._digest(proven.questions) == proven.digest

    def _watch(self, compute: Callable[[], _Result]) -> tuple[_Result, set[Question]]:
        outer, self._asked = self._asked, set()
        self._watchers += 1
        try:
            return compute(), self._asked
        finally:
            self._watchers -= 1
            outer |= self._asked
            self._asked = outer

    def _digest(self, questions: tuple[Question, ...]) -> bytes:
        for question in questions:
            if question not in self._digests:
                self._ask(*question)
        return blake2b(b"".join(map(self._digests.__getitem__, questions))).digest()

    def _ask(self, kind: str, path: str) -> Any:
        question = kind, path
        self._asked.add(question)
        if question in self._answers:
            return self._answers[question]
        draft = self.drafts.get(os.path.realpath(path)) if self.drafts and kind == "read" else None
        answer = _LOOK[kind](path) if draft is None else draft
        content = answer if isinstance(answer, bytes) else ascii(answer).encode()
        self._digests.setdefault(question, blake2b(content, digest_size=16).digest())
        # Functions may read a whole web site, which is too much to keep.
        if kind != "read" or is_source_name(path):
            self._answers[question] = answer
        return answer


def _content(path: str) -> bytes | str:
    """A file's bytes, or why it cannot be used."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            return "it is not a regular file"
        if status.st_size > MAX_FILE_SIZE:
            return f"it is larger than the limit of {MAX_FILE_SIZE >> 20} MiB"
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except (OSError, ValueError) as error:
        return getattr(error, "strerror", None) or str(error)


def _names(folder: str) -> list[str] | None:
    try:
        with os.scandir(folder) as entries:
            return sorted(entry.name for entry in entries if is_source_name(entry.name) and not os.path.isdir(entry))
    except (OSError, ValueError):
        return None


def _tree(folder: str) -> list[str]:
    found = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if name != ".git"]
        prefix = "" if parent == folder else relative(parent, folder) + "/"
        found += [prefix + name for name in names]
    return sorted(found)


def _link_targets(folder: str) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            return sorted(os.path.realpath(entry.path) for entry in entries if entry.is_symlink())
    except OSError:
        return []


_LOOK: dict[str, Callable[[str], object]] = {
    "read": _content,
    "is_file": os.path.isfile,
    "names": _names,
    "tree": _tree,
    "folders": partial(module_folders, ask_git=False),
    "tracked_folders": partial(module_folders, ask_git=True),
    "link_targets": _link_targets,
    "real": os.path.realpath,
}
