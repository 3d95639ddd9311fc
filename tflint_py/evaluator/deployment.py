"""A root: a module that is planned by itself, with its target and its variable values."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from tflint_py.model.file_names import variable_file_names
from tflint_py.model.files import Unreadable
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module, Problem, text_of
from tflint_py.model.target import Target
from tflint_py.syntax.nodes import Argument, Block, File

if TYPE_CHECKING:
    from tflint_py.discovery.repository import Repository


class RootSpec(NamedTuple):
    """What the user said about a root. `declared` is whether they named it as one."""

    folder: str
    target: Target | None = None
    var_files: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    declared: bool = False


class Root:
    def __init__(
        self, spec: RootSpec, target: Target, module: Module, loader: Loader, repository: Repository | None = None
    ) -> None:
        self._repository = repository
        self.spec = spec
        self.target = target
        self.module = module
        self.loader = loader
        automatic = variable_file_names(loader.files.names(spec.folder) or [])
        paths = [*(os.path.join(spec.folder, name) for name in automatic), *spec.var_files]
        trees = [loader.variable_file(path, module.is_legacy) for path in paths]
        self.variable_files = [tree for tree in trees if isinstance(tree, File)]
        self.problems = [tree for tree in trees if isinstance(tree, Problem)]
        self.values: dict[str, Argument | str] = {}
        """Each variable's strongest setting: an argument in a variable file, or the text of a flag."""
        for file in self.variable_files:
            self.values |= file.arguments
        self.values |= spec.variables
        self._callees: dict[tuple[Module, Block, tuple[str, ...]], Module | None] = {}

    @property
    def may_be_library(self) -> bool:
        """Whether it is a root only because nothing calls it, so that its defaults may never be planned alone."""
        return not (self.spec.declared or self.module.has_backend)

    def callee(self, caller: Module, call: Block, path: tuple[str, ...]) -> Module | None:
        """The module that a call leads to, if we have it. `path` is the names of the calls from the root to it."""
        folder = caller.local_folder(call)
        key = (caller, call, () if folder else path)
        if key not in self._callees:
            folder = folder or self._downloaded(call, path)
            found = self.loader.module(self.loader.files.real(folder), self.target.has) if folder else None
            self._callees[key] = found
        return self._callees[key]

    def calls_to(self, callee: Module) -> list[tuple[Module, Block]]:
        """Every call of a module in the repository, whichever root reaches it, with the module that holds it."""
        return self._repository.calls_to(callee, self.target) if self._repository else []

    def roots_of(self, module: Module) -> list[Root]:
        """Every root in the repository that reaches a module, with this one's target."""
        repository = self._repository
        folders = repository.roots_for([module.folder]) if repository else []
        return [root for folder in folders if repository and (root := repository.root(RootSpec(folder, self.target)))]

    def calls(self) -> Iterator[tuple[Module, Block, Module | None]]:
        """Each call in each module that this root reaches, once, with the module that it leads to."""
        seen = {self.module}
        pending: list[tuple[Module, tuple[str, ...]]] = [(self.module, ())]
        for caller, path in pending:
            for name, call in caller.calls.items():
                callee = self.callee(caller, call, (*path, name))
                yield caller, call, callee
                if callee and callee not in seen:
                    seen.add(callee)
                    pending.append((callee, (*path, name)))

    @cached_property
    def modules(self) -> list[Module]:
        """The root's module and each one that it reaches."""
        return list(dict.fromkeys([self.module, *(callee for *_, callee in self.calls() if callee)]))

    def _downloaded(self, call: Block, path: tuple[str, ...]) -> str | None:
        source = text_of(call, "source") or ""
        for entry in self._manifest:
            recorded, key = str(entry.get("Source")), str(entry.get("Key"))
            same_call = key == ".".join(path) or (self.module.is_legacy and f".{path[-1]};" in key)
            if same_call and _same_source(source, recorded):
                parts = (str(entry.get(part) or "").replace("\\", "/") for part in ("Dir", "Root"))
                return os.path.normpath(os.path.join(self.spec.folder, *parts))
        return None

    @cached_property
    def _manifest(self) -> list[dict[str, object]]:
        try:
            text = self.loader.files.read(os.path.join(self.spec.folder, ".terraform", "modules", "modules.json"))
            return [dict(entry) for entry in json.loads(text)["Modules"]]
        except (Unreadable, ValueError, KeyError, TypeError):
            return []


def is_downloaded(path: str) -> bool:
    return f"{os.sep}.terraform{os.sep}" in path


def _same_source(written: str, recorded: str) -> bool:
    """The engine records a source in full: it adds a registry's host, or a scheme and `.git`."""

    def core(source: str) -> str:
        return source.removeprefix("git::").replace(".git", "").replace(":", "/").lower()

    return core(recorded).endswith(core(written))
