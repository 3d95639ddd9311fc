"""Cached results by key, in several files, so that a check of one root reads and writes few of them."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Callable

from tflint_py import cache_folder
from tflint_py.model.files import Tracked

_FOLDERS_A_PART = 500
# Past this, a part keeps only what the latest run used.
_MOST_ENTRIES_A_PART = 10_000


class Shelf:
    """With no name, it is kept only in memory. `folders` counts those of the repository."""

    def __init__(self, name: str | None, folders: Callable[[], int]) -> None:
        self._name = name
        self._folders = folders
        self._count = 0
        self._parts: dict[str, dict[str, Tracked]] = {}
        self._used: set[str] = set()
        self._changed: set[str] = set()

    def get(self, key: str, /) -> Tracked | None:
        self._used.add(key)
        return self._parts[self._load(key)].get(key)

    def __setitem__(self, key: str, tracked: Tracked) -> None:
        if self.get(key) is not tracked:
            self._changed.add(name := self._load(key))
            self._parts[name][key] = tracked

    def save(self) -> bool:
        """Whether anything was written."""
        changed, self._changed = self._changed, set()
        for name in changed if self._name else ():
            if len(part := self._parts[name]) > _MOST_ENTRIES_A_PART:
                part = self._parts[name] = {key: part[key] for key in self._used.intersection(part)}
            cache_folder.write(name, pickle.dumps(part, pickle.HIGHEST_PROTOCOL))
        return bool(changed and self._name)

    def _load(self, key: str) -> str:
        self._count = self._count or 1 << (self._folders() // _FOLDERS_A_PART).bit_length()
        name = f"{self._name}-{zlib.crc32(ascii(key).encode()) % self._count}-of-{self._count}"
        if name not in self._parts:
            data = self._name and cache_folder.read(name)
            self._parts[name] = pickle.loads(data) if data else {}
        return name
