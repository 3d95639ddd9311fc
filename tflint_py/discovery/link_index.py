"""The links of the folders whose timestamps have not changed. In a large repository, reading each costs too much."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable
from itertools import compress
from operator import ne

from tflint_py.discovery.links import Links
from tflint_py.model.file_names import is_config_name
from tflint_py.model.files import Files, Tracked
from tflint_py.model.paths import is_within, upwards

# Two writes within one tick of a file system's clock leave one timestamp, and the coarsest tick is FAT's.
_SETTLING_NANOSECONDS = 2 * 10**9


class LinkIndex:
    """It leaves out a Terragrunt unit, and a folder whose answer passes through a symbolic link.

    `saved` is read only with the first `drop_changed`, which runs while git lists the files.
    """

    def __init__(self, saved: bytes = b"") -> None:
        self._saved = saved
        self._links: dict[str, Links] = {}
        self._stamps: dict[str, int] = {}
        self._not_symbolic: set[str] = set()
        self.has_grown = False

    def __len__(self) -> int:
        return len(self._links)

    def clear(self) -> None:
        self._links, self._stamps, self._not_symbolic = {}, {}, set()

    def to_bytes(self) -> bytes:
        return self._saved or pickle.dumps((self._links, self._stamps, self._not_symbolic), pickle.HIGHEST_PROTOCOL)

    def drop_changed(self) -> bool:
        """Returns whether there was any."""
        if self._saved:
            (self._links, self._stamps, self._not_symbolic), self._saved = pickle.loads(self._saved), b""
        changed = [*compress(self._stamps, map(ne, self._stamps.values(), map(_stamp, self._stamps)))]
        for path in changed:
            del self._stamps[path]
            self._links.pop(path, None)
            if is_config_name(os.path.basename(path)):
                self._links.pop(os.path.dirname(path), None)
        if any(map(os.path.islink, self._not_symbolic.difference(self._stamps))):
            self.clear()
        return bool(changed)

    def links(self, files: Files) -> dict[str, Links]:
        """Less the folders that are not as on the disk."""
        found = self._links.copy()
        for path in files.overlay.contents:
            found.pop(os.path.dirname(path), None)
        return found

    def add(self, files: Files, folder: str, tracked: Tracked) -> None:
        if tracked.result.unit or files.overlay.contents or files.link_targets(folder):
            return
        read = [path for kind, path in tracked.dependencies if kind == "read"]
        followed = {folder, *(path for kind, path in tracked.dependencies if kind == "real")}.difference(read)
        # A folder that is moved here keeps the times of all that it holds.
        above = (each for each in upwards(folder) if each == folder or not is_within(files.top, each))
        if all(files.real(path) == path for path in followed) and _have_settled([*above, *read], files.opened_at):
            self._links[folder] = tracked.result
            self._stamps.update((path, _stamp(path)) for path in (folder, *read))
            self._not_symbolic.update(each for path in followed for each in upwards(path))
            self.has_grown = True


def _stamp(path: str) -> int:
    try:
        status = os.lstat(path)
    except OSError:
        return 0
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def _have_settled(paths: Iterable[str], now: int) -> bool:
    try:
        return all(
            max(each.st_mtime_ns, each.st_ctime_ns) < now - _SETTLING_NANOSECONDS for each in map(os.lstat, paths)
        )
    except OSError:
        return False
