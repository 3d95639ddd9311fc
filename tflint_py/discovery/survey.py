"""The links of every folder in a repository, at the least cost: by timestamps, else by digests, else by a parse."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from operator import attrgetter
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from tflint_py.discovery.link_index import LinkIndex
from tflint_py.discovery.links import Links
from tflint_py.model.files import Files, Tracked

if TYPE_CHECKING:
    from tflint_py.model.loader import Loader

Reader = Literal["read_links", "declared_variables", "variables_set"]
"""A function of `link_readers`, which is imported only if an answer is not known."""


class Store(Protocol):
    def get(self, key: str, /) -> Tracked | None: ...

    def __setitem__(self, key: str, tracked: Tracked, /) -> None: ...


class Survey(NamedTuple):
    """The links of each folder, and the folders that hold a symbolic link to each file."""

    folders: list[str]
    links: dict[str, Links]
    holders: dict[str, list[str]]

    def __repr__(self) -> str:
        """Short, since it is digested."""
        return repr((sum(map(attrgetter("digest"), self.links.values())), self.holders))


class Surveyor:
    """`known` and `index` may come from an earlier run. `inherited` is only read."""

    def __init__(
        self, files: Files, loader: Callable[[], Loader], skips: Callable[[str], bool], asks_git: bool
    ) -> None:
        self.known: Store = {}
        self.inherited: Store = {}
        self.index: LinkIndex | None = None
        self.prepare_for_work: Callable[[], object] = lambda: None
        """Is called in another thread while git lists the files, if some code is likely to need a check."""
        self._files, self._loader, self._skips, self._asks_git = files, loader, skips, asks_git
        self.survey = self._files.summary("survey", self._make_survey)

    def link_finder(self) -> Callable[[str], Links]:
        """For asking of many folders. What uses it depends on the whole survey."""
        surveyed = self.survey().links
        return lambda folder: surveyed.get(folder) or self.recalled("read_links", folder)

    def recalled(self, reader: Reader, path: str) -> Any:
        return self._tracked(reader, path).result

    def kept(self, key: str, compute: Callable[[], object]) -> Tracked:
        """The answer of an earlier run if it still holds, and else a new one."""
        known = self.known.get(key) or self.inherited.get(key)
        if not (known and self._files.is_current(known)):
            known = self.known[key] = self._files.track(compute)
        return known

    def _tracked(self, reader: Reader, path: str) -> Tracked:
        def read() -> object:
            from tflint_py.discovery import link_readers

            return getattr(link_readers, reader)(self._loader(), path)

        key = f"{reader} {path}"
        return self._files.once(key, partial(self.kept, key, read))

    def _make_survey(self) -> Survey:
        index = LinkIndex() if self.index is None else self.index

        def check_index() -> None:
            if index.drop_changed() or self.index is None:
                self.prepare_for_work()

        # Git lists the folders meanwhile.
        (checking := Thread(target=check_index, daemon=True)).start()
        folders = [*filterfalse(self._skips, self._files.listing(self._asks_git).folders)]
        checking.join()
        if len(index) > 2 * len(folders):
            index.clear()
        known, holders = index.links(self._files), dict[str, list[str]]()
        for folder in [*filterfalse(known.__contains__, folders)]:
            known[folder] = (tracked := self._tracked("read_links", folder)).result
            for path in self._files.link_targets(folder):
                holders.setdefault(path, []).append(folder)
            if self.index is not None:
                self.index.add(self._files, folder, tracked)
        return Survey(folders, dict(zip(folders, map(known.__getitem__, folders), strict=True)), holders)
