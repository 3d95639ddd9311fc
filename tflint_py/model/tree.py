"""A root module and all the modules that it calls."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from tflint_py.model.diagnostic import Diagnostic, Notice, path_of
from tflint_py.model.features import Features
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module, Origin
from tflint_py.model.paths import LEAVES, is_within, relative
from tflint_py.syntax.nodes import Block, File

CallPath = tuple[str, ...]
"""The names of the module calls from the root down."""


class ModuleCall(NamedTuple):
    """A `module` block."""

    caller: Module
    block: Block
    callee: Module | None
    """None if the module is not there, or not downloaded."""


class Download(NamedTuple):
    """It has no origin if it is only a link to the user's own code."""

    folder: str
    origin: Origin | None


class Missing(NamedTuple):
    """Why we lack a module's code, and how to get it. `source` holds no credentials."""

    source: str
    reason: str
    can_fetch: bool = False


class UnfollowedCall(NamedTuple):
    """A call of a module whose code we do not have."""

    name: str
    """Such as `module.eks`, or `module.eks.module.kms` for a call inside a downloaded module."""
    block: Block
    """The `module` block in the user's own code that leads to it."""
    source: str
    """The address and version that it asks for."""
    reason: str
    """Why it is not followed, and how to have it followed."""
    can_fetch: bool


class Downloads(Protocol):
    """Where the modules of one root are that a checkout does not hold."""

    def locate(self, call: Block, path: CallPath) -> Download | Missing:
        """For a call whose source is not a local path."""

    def absent(self, folder: str) -> Missing | None:
        """Why a local folder with no module in it may hold one on another machine."""

    def holds(self, path: str) -> bool:
        """Whether a file lies among the downloads."""


class WorkingCopy(Protocol):
    """The copy of a root's files that Terragrunt plans."""

    def holds(self, path: str) -> bool:
        """Whether a path lies in what is copied."""

    def locate(self, path: str) -> str | None:
        """Where a path of the copy is on the disk, if it is in one place."""


class _Reached(NamedTuple):
    """`names` lead from `own_block`, the last call in the user's own code, down to this call."""

    call: ModuleCall
    missing: Missing | None
    own_block: Block
    names: CallPath


class ModuleTree:
    """`lacks_root` says why we do not have the root's own code."""

    def __init__(
        self,
        root: Module,
        loader: Loader,
        has: Features,
        downloads: Downloads,
        copy: WorkingCopy | None = None,
        lacks_root: UnfollowedCall | None = None,
    ) -> None:
        self.root = root
        self.loader = loader
        self.downloads = downloads
        self._has = has
        self._copy = copy
        self._lacks_root = lacks_root
        self._follows_floating = True
        self._files: Mapping[str, File] = {}
        self._edited: dict[Module, Module] = {}
        self._callees: dict[tuple[Module, Block, CallPath], tuple[Module | None, Missing | None]] = {}

    def without_floating(self) -> ModuleTree:
        """The same tree, less the modules of which the engine may get another version."""
        root = self.root
        if root.origin and root.origin.is_floating:
            root = Module(root.folder, {}, [], root.is_legacy)
        tree = ModuleTree(root, self.loader, self._has, self.downloads, self._copy)
        tree._follows_floating = False
        return tree

    def with_files(self, files: Mapping[str, File]) -> ModuleTree:
        """The same tree, with other content in some files, by their paths."""
        tree = ModuleTree(self.root, self.loader, self._has, self.downloads, self._copy, self._lacks_root)
        tree._files = files
        tree.root = tree._with_files(self.root)
        return tree

    def _with_files(self, module: Module) -> Module:
        if module not in self._edited:
            files = {name: self._files.get(each.source.path, each) for name, each in module.files.items()}
            skipped: list[Diagnostic | Notice] = [*module.diagnostics, *module.notices]
            is_same = files == module.files
            self._edited[module] = (
                module if is_same else Module(module.folder, files, skipped, module.is_legacy, module.origin)
            )
        return self._edited[module]

    def callee(self, caller: Module, call: Block, path: CallPath) -> Module | None:
        """The module that a call leads to, if we have it. `path` ends with the call's own name."""
        return self._resolved(caller, call, path)[0]

    def calls(self) -> Iterator[ModuleCall]:
        """Each call in each module, once."""
        return (each.call for each in self._reached.values())

    def first_callee(self, caller: Module, call: Block) -> Module | None:
        """The module that a call leads to on the shortest path from the root."""
        reached = self._reached.get((caller, call))
        return reached.call.callee if reached else self.callee(caller, call, (call.labels[0],))

    @property
    def unfollowed(self) -> list[UnfollowedCall]:
        return [*filter(None, [self._lacks_root])] + [
            UnfollowedCall(".".join(f"module.{name}" for name in names), block, *missing)
            for _, missing, block, names in self._reached.values()
            if missing
        ]

    def calls_out_of_copy(self) -> Iterator[Block]:
        """The calls of local folders that Terragrunt does not copy."""
        for caller, call, _ in self.calls() if self._copy else ():
            folder = caller.origin is self.root.origin and caller.local_folder(call)
            if folder and self._copy and not self._copy.holds(folder):
                yield call

    def origins_under(self, own_block: Block) -> list[Origin]:
        """The downloads that a call in the user's own code leads to, directly or not."""
        callees = (each.call.callee for each in self._reached.values() if each.own_block is own_block)
        return list(dict.fromkeys(callee.origin for callee in callees if callee and callee.origin))

    @cached_property
    def _reached(self) -> dict[tuple[Module, Block], _Reached]:
        reached, seen = {}, {self.root}
        pending: list[tuple[Module, CallPath, _Reached | None]] = [(self.root, (), None)]
        for caller, path, above in pending:
            for name, call in caller.calls.items():
                callee, missing = self._resolved(caller, call, (*path, name))
                own_block, names = (above.own_block, above.names) if above and caller.origin else (call, ())
                reached[caller, call] = _Reached(ModuleCall(caller, call, callee), missing, own_block, (*names, name))
                if callee and callee not in seen:
                    seen.add(callee)
                    pending.append((callee, (*path, name), reached[caller, call]))
        return reached

    def _resolved(self, caller: Module, call: Block, path: CallPath) -> tuple[Module | None, Missing | None]:
        local = caller.local_folder(call)
        key = (caller, call, () if local else path)
        if key not in self._callees:
            callee, missing = self._local(caller, local) if local else self._remote(call, path)
            self._callees[key] = self._with_files(callee) if callee and self._files else callee, missing
        return self._callees[key]

    def _local(self, caller: Module, folder: str) -> tuple[Module | None, Missing | None]:
        # What is laid over the root does not reach into the downloads that it calls.
        copy = self._copy if caller.origin is self.root.origin else None
        if copy and not copy.holds(folder):
            return None, None
        if not (on_disk := copy.locate(folder) if copy else folder):
            return None, Missing("", "Terragrunt puts the folder together from several places")
        if self.loader.files.leaves(on_disk):
            return None, Missing(relative(on_disk, self.loader.files.top), f"it is behind {LEAVES}")
        real, origin = self.loader.files.real(on_disk), caller.origin if on_disk == folder else None
        # The engine refuses a path that leaves a download.
        if origin and not is_within(real, origin.folder):
            return None, None
        callee = self.loader.module(real, self._has, origin)
        missing = None if origin or (callee and callee.files) else self.downloads.absent(real)
        return None if missing else callee, missing

    def _remote(self, call: Block, path: CallPath) -> tuple[Module | None, Missing | None]:
        found = self.downloads.locate(call, path) if "source" in call.arguments else None
        if not isinstance(found, Download):
            return None, found
        if found.origin and found.origin.is_floating and not self._follows_floating:
            return None, None
        return self.loader.module(found.folder, self._has, found.origin), None

    @cached_property
    def modules(self) -> list[Module]:
        """The root first."""
        return list(dict.fromkeys([self.root, *(call.callee for call in self.calls() if call.callee)]))

    @property
    def own_modules(self) -> list[Module]:
        return [module for module in self.modules if module.origin is None]

    def is_downloaded(self, path: str) -> bool:
        """Whether a file is somebody else's, so that it is neither reported nor fixed."""
        return path in self._downloaded_files or self.downloads.holds(path)

    def locate_file(self, path: str) -> str | None:
        """Where a file is that a function may read: in the repository, or in a download that the root uses."""
        files = self.loader.files
        if "\0" in path:
            return None
        # A path that leaves the root's folder may be an absolute one, which does not lead into the copy.
        found = self._copy.locate(path) if self._copy and is_within(path, self.root.folder) else path
        if found is None or files.is_inside(found):
            return found
        origins = (module.origin for module in self.modules if module.origin)
        return found if any(is_within(files.real(found), origin.folder) for origin in origins) else None

    @cached_property
    def _downloaded_files(self) -> set[str]:
        theirs = {
            path
            for module in self.modules
            if module.origin
            for path in _paths(module)
            if is_within(path, module.origin.folder)
        }
        return theirs and theirs.difference(*map(_paths, self.own_modules))


def _paths(module: Module) -> list[str]:
    return [*(file.source.path for file in module.files.values()), *map(path_of, module.diagnostics)]
