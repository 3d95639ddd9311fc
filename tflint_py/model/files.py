"""Reads a repository through an overlay, and records which files each result depends on."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cache, partial
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, TypeVar, cast

from tflint_py.model.file_names import is_source_name
from tflint_py.model.git import is_left_out
from tflint_py.model.overlay import MAX_FILE_SIZE, MAX_STATE_SIZE, Listing, Overlay, Unreadable
from tflint_py.model.paths import LEAVES, git_top, is_checked_out, is_within

Dependency = tuple[str, str]
"""A kind of look-up, such as "read" or "names", and its path."""

_Result = TypeVar("_Result")
_CONTENTS = ("read", "data", "state")


class _Group(str):
    """Stands for many dependencies, where each root would else list them all. Its text is a digest of their names."""

    members: tuple[Dependency, ...]


class Tracked(NamedTuple):
    """A result, with its dependencies and a digest of what they gave."""

    result: Any
    dependencies: tuple[Dependency, ...]
    digest: bytes

    def depends_on(self, path: str) -> bool:
        return any(
            each == path or (kind.endswith("tree") and is_within(path, each)) for kind, each in self.dependencies
        )


class Files:
    """Paths are absolute. Each look-up is made once, until `update` says that it may have changed."""

    def __init__(self, top: str, overlay: Overlay | None = None) -> None:
        self.top = top
        self._checkout = git_top(top) or top
        self.overlay = overlay or Overlay()
        self.opened_at = time.time_ns()
        self._summaries: dict[str, Callable[[], object]] = {}
        self._answers: dict[Dependency, Any] = {}
        self._digests: dict[Dependency, bytes] = {}
        self._used: set[Dependency] = set()
        self._groups: set[Dependency] = set()
        self._trackers = 0
        self._real_folder = cache(self._resolve)
        self._memo: dict[Hashable, tuple[Any, set[Dependency]]] = {}

    def read(self, path: str, kind: Literal["read", "data", "state"] = "read") -> bytes:
        """Raises Unreadable. What a function reads is `data`. A `state` may be far larger than any other file."""
        if self.leaves(path):
            raise Unreadable(f"it is behind {LEAVES}")
        content: bytes | str = self._look_up(kind, path)
        if isinstance(content, str):
            raise Unreadable(content)
        return content

    def is_file(self, path: str) -> bool:
        return bool(self._look_up("is_file", path))

    def names(self, folder: str) -> list[str] | None:
        return cast("list[str] | None", self._look_up("names", folder))

    def tree(self, folder: str) -> list[str]:
        return cast("list[str]", self._look_up("tree", folder))

    def linked_tree(self, folder: str) -> list[str] | None:
        """As `tree`, through the links to folders. None if one of them leaves the repository or leads in a circle."""
        return cast("list[str] | None", self._look_up("linked_tree", folder))

    def is_left_out(self, path: str) -> bool:
        """Whether a sparse checkout has left a file or folder off the disk."""
        return bool(self._look_up("left_out", path))

    def listing(self, ask_git: bool) -> Listing:
        return cast("Listing", self._look_up("unignored_listing" if ask_git else "listing", self.top))

    def link_targets(self, folder: str) -> list[str]:
        return cast("list[str]", self._look_up("link_targets", folder))

    def real(self, path: str) -> str:
        """The path with its links followed."""
        return cast("str", self._look_up("real", path))

    def is_inside(self, path: str) -> bool:
        return "\0" not in path and is_checked_out(self.real(path), self.top)

    def leaves(self, path: str) -> bool:
        """Whether a path in the repository leads out of it through a link. Nothing is read there."""
        if "\0" in path or not is_within(path, self._checkout):
            return False
        return (real := self.real(path)) != path and not is_checked_out(real, self._checkout)

    def once(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        """Keep a result that depends on files. Whatever uses it again inherits its dependencies."""
        if key not in self._memo:
            self._memo[key] = self._record(compute)
        result, used = self._memo[key]
        if self._trackers:
            self._used |= used
        return cast("_Result", result)

    def once_for_many(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        """The same for a search of many files that many roots use. They inherit one dependency in all."""
        if key not in self._memo:
            result, used = self._record(compute, is_inherited=False)
            group = _Group(blake2b(ascii(members := tuple(sorted(used))).encode(), digest_size=16).hexdigest())
            group.members = members
            self._memo[key] = result, {("group", group)}
            self._groups.add(("group", group))
        return self.once(key, compute)

    def summary(self, name: str, compute: Callable[[], _Result]) -> Callable[[], _Result]:
        """A look-up of our own. Its users depend on its answer, which is plain data, and not on the files behind it."""
        self._summaries[name] = compute
        return partial(self._look_up, "summary", name)

    def depend_on(self, dependencies: Iterable[Dependency]) -> None:
        self._used.update(dependencies)

    def track(self, compute: Callable[[], object]) -> Tracked:
        result, used = self._record(compute)
        dependencies = tuple(used)
        return Tracked(result, dependencies, self._digest(dependencies))

    def tracked_so_far(self, result: object, but_for: Iterable[str]) -> Tracked:
        """Inside `track`: a result that depends on all that has been looked up, but for the code in these files."""
        dependencies = tuple(self._used.difference(("read", path) for path in but_for))
        return Tracked(result, dependencies, self._digest(dependencies))

    def is_current(self, tracked: Tracked) -> bool:
        self._used.update(tracked.dependencies)
        return self._digest(tracked.dependencies) == tracked.digest

    def update(self, overlay: Overlay, changed: Collection[str], lists_same: bool = False) -> bool:
        """Forget what depends on these files or folders, or on a listing that is no longer the same.

        With `lists_same`, they are files whose content alone has changed. Returns whether any look-up now differs.
        """
        self.overlay = overlay
        if not lists_same:
            self._real_folder.cache_clear()
        may_differ = self._holds if lists_same else self._may_differ
        summaries = {
            each: answer for name in self._summaries if (answer := self._answers.get(each := ("summary", name)))
        }
        self._digests = {each: digest for each, digest in self._digests.items() if each[0] not in ("group", "summary")}
        before = {each: digest for each, digest in self._digests.items() if may_differ(each, changed)}
        for dependency in before:
            del self._digests[dependency]
            self._answers.pop(dependency, None)
            self._look_up(*dependency)
        stale = {each for each, digest in before.items() if self._digests[each] != digest}
        self._forget(stale)
        for dependency in summaries:
            del self._answers[dependency]
        stale_summaries = {each for each, answer in summaries.items() if self._look_up(*each) != answer}
        self._forget(stale_summaries)
        self._used.clear()
        return bool(stale or stale_summaries)

    def _forget(self, stale: set[Dependency]) -> None:
        """Every group goes too, since its members are many."""
        if stale:
            stale, self._groups = stale | self._groups, set()
            self._memo = {key: entry for key, entry in self._memo.items() if stale.isdisjoint(entry[1])}

    def _holds(self, dependency: Dependency, files: Collection[str]) -> bool:
        return dependency[0] in _CONTENTS and self._followed(dependency[1]) in files

    def _may_differ(self, dependency: Dependency, changed: Collection[str]) -> bool:
        kind, path = dependency
        if kind != "real" and kind not in _CONTENTS:
            return True
        real = self._followed(path)
        return any(is_within(path, each) or is_within(real, each) for each in changed)

    def _followed(self, path: str) -> str:
        return self._answers.get(("real", path)) or (path if "\0" in path else os.path.realpath(path))

    def _record(self, compute: Callable[[], _Result], is_inherited: bool = True) -> tuple[_Result, set[Dependency]]:
        outer, self._used = self._used, set()
        self._trackers += 1
        try:
            return compute(), self._used
        finally:
            self._trackers -= 1
            if is_inherited:
                outer |= self._used
            self._used = outer

    def _digest(self, dependencies: tuple[Dependency, ...]) -> bytes:
        for dependency in dependencies:
            if dependency in self._digests:
                continue
            if isinstance(path := dependency[1], _Group):
                self._digests[dependency] = self._digest(path.members)
            elif dependency[0] == "summary":
                self._digests[dependency] = blake2b(ascii(self._look_up(*dependency)).encode()).digest()
            else:
                self._look_up(*dependency)
        return blake2b(b"".join(map(self._digests.__getitem__, dependencies))).digest()

    def _look_up(self, kind: str, path: str) -> Any:
        dependency = kind, path
        self._used.add(dependency)
        if dependency in self._answers:
            return self._answers[dependency]
        answer: Any
        if kind == "summary":
            answer = self._answers[dependency] = self._record(self._summaries[path], is_inherited=False)[0]
            return answer
        if kind == "linked_tree":
            answer = self.overlay.linked_tree(path, self._checkout)
        else:
            answer = self._resolve(path) if kind == "real" else _LOOK_UPS[kind](self.overlay, path)
        content = answer if isinstance(answer, bytes) else ascii(answer).encode()
        self._digests.setdefault(dependency, blake2b(content, digest_size=16).digest())
        # Functions may read a whole web site, which is too much to keep.
        if kind not in _CONTENTS or (kind == "read" and is_source_name(path)):
            self._answers[dependency] = answer
        return answer

    def _resolve(self, path: str) -> str:
        """`os.path.realpath`, which would look at every folder above each file again."""
        folder, name = os.path.split(path)
        if name in ("", ".", "..") or not folder or os.path.islink(path):
            return os.path.realpath(path)
        return f"{self._real_folder(folder).rstrip(os.sep)}{os.sep}{name}"


def _content(overlay: Overlay, path: str, most_bytes: int = MAX_FILE_SIZE) -> bytes | str:
    """A file's bytes, or why it cannot be used."""
    try:
        return overlay.read(path, most_bytes)
    except Unreadable as error:
        return str(error)


_LOOK_UPS: dict[str, Callable[[Overlay, str], object]] = {
    "read": _content,
    "data": _content,
    "state": partial(_content, most_bytes=MAX_STATE_SIZE),
    "is_file": Overlay.is_file,
    "names": Overlay.names,
    "tree": Overlay.tree,
    "left_out": lambda _, path: is_left_out(path),
    "listing": partial(Overlay.listing, ask_git=False),
    "unignored_listing": partial(Overlay.listing, ask_git=True),
    "link_targets": Overlay.link_targets,
}
