"""A repository: its modules, who calls whom, and which of them are roots."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from tflint_py.discovery.inputs import read_inputs
from tflint_py.discovery.spec import RootSpec
from tflint_py.discovery.target import detect_target
from tflint_py.evaluator.deployment import Deployment
from tflint_py.model.file_names import is_config_name
from tflint_py.model.files import Files, Tracked
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module
from tflint_py.model.paths import git_top
from tflint_py.model.target import LEGACY, Target
from tflint_py.model.tree import ModuleCall, ModuleTree
from tflint_py.sources.remote_modules import RemoteModules
from tflint_py.syntax.nodes import File
from tflint_py.syntax.source import Source

# Each begins with plain text, which is searched for far faster than one pattern for all three.
_MAY_LINK = [
    *map(re.compile, (r'source"?\s*[=:]\s*"\.', r'backend(?:"\s*:|[ \t]+"|[ \t]+\w+\s*\{)', r'cloud"?\s*[{:]'))
]


class Links(NamedTuple):
    """All that finding the roots needs from one folder."""

    callees: tuple[str, ...]
    has_backend: bool


class Repository:
    """Folders are absolute, with their links followed. `skips` says which paths the user has excluded.

    `known_links` may be filled from an earlier run, which saves parsing each folder that has not changed since.
    """

    def __init__(self, files: Files, skips: Callable[[str], bool] = lambda path: False, ask_git: bool = True) -> None:
        self.files = files
        self.loader = Loader(files)
        self.asks_git = ask_git and git_top(files.top) is not None
        self.known_links: dict[str, Tracked] = {}
        self._skips = skips

    @property
    def folders(self) -> list[str]:
        """Every folder that holds a module."""
        return self.files.once("folders", lambda: [*filterfalse(self._skips, self.files.module_folders(self.asks_git))])

    def holding(self, path: str) -> list[str]:
        """The modules that have a link to a file."""
        return self.files.once("holders", self._find_holders).get(path, [])

    def links(self, folder: str) -> Links:
        return self.files.once(("links", folder), partial(self._recall_links, folder))

    def reached_from(self, folders: Iterable[str]) -> list[str]:
        """These folders and each one that they call, directly or not."""
        return _closure(folders, lambda folder: self.links(folder).callees)

    def reaching(self, folders: Iterable[str]) -> list[str]:
        """These folders and each one that calls them, directly or not."""
        callers = self._callers
        return _closure(folders, lambda folder: callers.get(folder, ()))

    def roots_for(self, folders: Iterable[str], declared: Iterable[str] = ()) -> list[str]:
        """The roots that reach these folders. A ring of modules that no root reaches gets one of its own."""
        candidates = sorted(self.reaching(folders))
        named, called = set(declared), self._callers
        roots = [each for each in candidates if each in named or each not in called or self.links(each).has_backend]
        reached = set(self.reached_from(roots))
        for folder in candidates:
            if folder not in reached:
                roots.append(folder)
                reached.update(self.reached_from([folder]))
        return sorted(roots)

    def calls_to(self, callee: Module, target: Target) -> list[ModuleCall]:
        """Every call of a module in the repository. Excluded callers count too."""
        every = self.files.once("all callers", lambda: self._find_callers(self.files.module_folders(self.asks_git)))
        callers = filter(None, (self.loader.module(each, target.has) for each in every.get(callee.folder, ())))
        return [
            ModuleCall(caller, call, callee)
            for caller in callers
            for call in caller.calls.values()
            if (folder := caller.local_folder(call)) and self.files.real(folder) == callee.folder
        ]

    def deployment(self, spec: RootSpec) -> Deployment | None:
        """None if the root's folder is gone."""
        if self.files.names(spec.folder) is None:
            return None
        target = spec.target or self._detect_target(spec.folder)
        module = self.loader.module(spec.folder, target.has)
        if module is None:
            return None
        tree = ModuleTree(module, self.loader, target.has, RemoteModules(self.files, spec.folder, target))
        inputs = read_inputs(self.loader, spec, module.is_legacy)
        return Deployment(tree, target, inputs, may_be_library=not (spec.declared or module.has_backend))

    def remote_modules(self, spec: RootSpec) -> RemoteModules:
        """What a deployment needs from elsewhere, as far as the modules that we have tell."""
        deployment = self.deployment(spec)
        if deployment and deployment.tree.modules and isinstance(deployment.tree.downloads, RemoteModules):
            return deployment.tree.downloads
        return RemoteModules(self.files, spec.folder, LEGACY)

    def _detect_target(self, folder: str) -> Target:
        return detect_target(self.loader, [*filter(None, map(self.loader.outline, self.reached_from([folder])))])

    def _recall_links(self, folder: str) -> Links:
        known = self.known_links.get(folder)
        if not (known and self.files.is_current(known)):
            known = self.known_links[folder] = self.files.track(partial(self._read_links, folder))
        links: Links = known.result
        return links

    def _read_links(self, folder: str) -> Links:
        module = Module(folder, self._linking_files(folder), [], is_legacy=False)
        callees = filter(None, map(module.local_folder, [*module.blocks("module"), *module.calls.values()]))
        return Links(tuple(dict.fromkeys(map(self.files.real, callees))), module.has_backend)

    @property
    def _callers(self) -> dict[str, list[str]]:
        return self.files.once("callers", lambda: self._find_callers(self.folders))

    def _find_callers(self, folders: list[str]) -> dict[str, list[str]]:
        callers: dict[str, list[str]] = {}
        for folder in folders:
            for callee in self.links(folder).callees:
                callers.setdefault(callee, []).append(folder)
        return callers

    def _find_holders(self) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for folder in self.folders:
            for path in self.files.link_targets(folder):
                holders.setdefault(path, []).append(folder)
        return holders

    def _linking_files(self, folder: str) -> dict[str, File]:
        """The files that may hold a local call or a backend. The others need no parse to find the roots."""
        found = {}
        for name in filter(is_config_name, self.files.names(folder) or ()):
            path = os.path.join(folder, name)
            source = self.loader.source(path)
            if isinstance(source, Source) and any(pattern.search(source.text) for pattern in _MAY_LINK):
                trees = (self.loader.config_file(path, legacy) for legacy in (False, True))
                if tree := next((tree for tree in trees if isinstance(tree, File)), None):
                    found[name] = tree
        return found


def _closure(start: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(start))
    seen = set(found)
    for folder in found:
        fresh = [each for each in neighbours(folder) if each not in seen]
        seen.update(fresh)
        found += fresh
    return found
