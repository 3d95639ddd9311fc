"""A root module and all the modules that it calls."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, Protocol

from tflint_py.model.diagnostic import path_of
from tflint_py.model.features import Features
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module, Origin
from tflint_py.syntax.nodes import Block

CallPath = tuple[str, ...]
"""The names of the module calls from the root down."""


class ModuleCall(NamedTuple):
    """A `module` block."""

    caller: Module
    block: Block
    callee: Module | None
    """None if the module is not there, or not downloaded."""


class Downloads(Protocol):
    """Where the remote modules of one root are."""

    def locate(self, call: Block, path: CallPath) -> tuple[str, Origin | None] | None:
        """The folder that a call leads to. It has no origin if it is only a link to the user's own code."""

    def holds(self, path: str) -> bool:
        """Whether a file lies among the downloads."""


class ModuleTree:
    def __init__(self, root: Module, loader: Loader, has: Features, downloads: Downloads) -> None:
        self.root = root
        self.loader = loader
        self._has = has
        self._downloads = downloads
        self._callees: dict[tuple[Module, Block, CallPath], Module | None] = {}

    def callee(self, caller: Module, call: Block, path: CallPath) -> Module | None:
        """The module that a call leads to, if we have it. `path` ends with the call's own name."""
        local = caller.local_folder(call)
        key = (caller, call, () if local else path)
        if key not in self._callees:
            # A local call inside a downloaded module stays in the same download.
            found = (local, caller.origin) if local else self._downloads.locate(call, path)
            self._callees[key] = found and self.loader.module(self.loader.files.real(found[0]), self._has, found[1])
        return self._callees[key]

    def calls(self) -> Iterator[ModuleCall]:
        """Each call in each module, once."""
        seen = {self.root}
        pending: list[tuple[Module, CallPath]] = [(self.root, ())]
        for caller, path in pending:
            for name, call in caller.calls.items():
                callee = self.callee(caller, call, (*path, name))
                yield ModuleCall(caller, call, callee)
                if callee and callee not in seen:
                    seen.add(callee)
                    pending.append((callee, (*path, name)))

    @cached_property
    def modules(self) -> list[Module]:
        """The root first."""
        return list(dict.fromkeys([self.root, *(call.callee for call in self.calls() if call.callee)]))

    @property
    def own_modules(self) -> list[Module]:
        return [module for module in self.modules if module.origin is None]

    def is_downloaded(self, path: str) -> bool:
        """Whether a file is somebody else's, so that it is neither reported nor fixed."""
        return path in self._downloaded_files or self._downloads.holds(path)

    @cached_property
    def _downloaded_files(self) -> set[str]:
        theirs = {path for module in self.modules if module.origin for path in _paths(module)}
        return theirs and theirs.difference(*map(_paths, self.own_modules))


def _paths(module: Module) -> list[str]:
    return [*(file.source.path for file in module.files.values()), *map(path_of, module.diagnostics)]
