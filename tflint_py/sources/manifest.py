"""The modules that `terraform get` has left beside a root."""

from __future__ import annotations

import json
import os
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tflint_py.model.files import Files
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import LEAVES, is_within, relative

if TYPE_CHECKING:
    from tflint_py.model.tree import CallPath


class Record(NamedTuple):
    """`top` is the folder of the whole download. It is None where the engine only linked an absolute path."""

    source: str
    version: str
    folder: str
    top: str | None


def data_folder_name() -> str:
    return os.environ.get("TF_DATA_DIR") or ".terraform"


class Manifest:
    def __init__(self, files: Files, root_folder: str, is_legacy: bool) -> None:
        self._files = files
        self._root_folder = root_folder
        self._is_legacy = is_legacy
        self.problem = ""
        """Why the engine's record of its downloads cannot be used."""
        self._folder = os.path.normpath(os.path.join(root_folder, data_folder_name(), "modules"))

    def records(self, path: CallPath) -> list[Record]:
        """What was downloaded for a call of this name, and is still there. The call may have changed since."""
        found = []
        for entry in self._entries:
            key, source, version, *parts = (
                str(entry.get(k) or "") for k in ("Key", "Source", "Version", "Dir", "Root")
            )
            if key == ".".join(path) or (self._is_legacy and f".{path[-1]};" in key):
                folder = os.path.join(self._root_folder, *(part.replace("\\", "/") for part in parts))
                if self._files.leaves(folder := os.path.normpath(folder)):
                    self.problem = f"its download is behind {LEAVES}"
                elif self._files.names(folder) is not None:
                    found.append(Record(source, version, self._files.real(folder), self._top_of(folder)))
        return found

    def holds(self, path: str) -> bool:
        return is_within(path, self._files.real(self._folder))

    def _top_of(self, folder: str) -> str | None:
        real, downloads = self._files.real(folder), self._files.real(self._folder)
        return os.path.join(downloads, relative(real, downloads).partition("/")[0]) if self.holds(real) else None

    @cached_property
    def _entries(self) -> list[dict[str, object]]:
        path = os.path.join(self._folder, "modules.json")
        try:
            entries = [dict(entry) for entry in json.loads(self._files.read(path))["Modules"]]
        except Unreadable as error:
            self.problem = f"modules.json cannot be read: {error}" if self._files.is_file(path) else ""
            return []
        except (ValueError, KeyError, TypeError, RecursionError):
            self.problem = "modules.json is damaged"
            return []
        if any("\0" in str(value) for entry in entries for value in entry.values()):
            self.problem = "modules.json is damaged: it holds a NUL character"
            return []
        return entries
