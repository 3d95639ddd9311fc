"""The modules that `terraform get` has left beside a root."""

from __future__ import annotations

import json
import os
from functools import cached_property

from tflint_py.model.blocks import text_of
from tflint_py.model.files import Files
from tflint_py.model.module import Origin
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_within
from tflint_py.model.tree import CallPath
from tflint_py.syntax.nodes import Block


class Manifest:
    def __init__(self, files: Files, root_folder: str, is_legacy: bool) -> None:
        self._files = files
        self._root_folder = root_folder
        self._is_legacy = is_legacy
        self._data_folder = os.path.join(root_folder, ".terraform")

    def locate(self, call: Block, path: CallPath) -> tuple[str, Origin | None] | None:
        source = text_of(call, "source") or ""
        for entry in self._entries:
            recorded, key = str(entry.get("Source")), str(entry.get("Key"))
            same_call = key == ".".join(path) or (self._is_legacy and f".{path[-1]};" in key)
            if same_call and _same_source(source, recorded):
                parts = (str(entry.get(part) or "").replace("\\", "/") for part in ("Dir", "Root"))
                folder = os.path.normpath(os.path.join(self._root_folder, *parts))
                # The engine links a source that is an absolute path, and does not copy it.
                is_copy = self.holds(self._files.real(folder))
                return folder, Origin(source, str(entry.get("Version") or "")) if is_copy else None
        return None

    def holds(self, path: str) -> bool:
        return is_within(path, self._files.real(self._data_folder))

    @cached_property
    def _entries(self) -> list[dict[str, object]]:
        try:
            text = self._files.read(os.path.join(self._data_folder, "modules", "modules.json"))
            return [dict(entry) for entry in json.loads(text)["Modules"]]
        except (Unreadable, ValueError, KeyError, TypeError):
            return []


def _same_source(written: str, recorded: str) -> bool:
    """The engine records a source in full: it adds a registry's host, or a scheme and `.git`."""

    def core(source: str) -> str:
        return source.removeprefix("git::").replace(".git", "").replace(":", "/").lower()

    return core(recorded).endswith(core(written))
