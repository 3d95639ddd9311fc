"""Evaluates a unit's `terragrunt.hcl` with all that it includes and reads."""

from __future__ import annotations

import os
from typing import NamedTuple

from tflint_py.discovery.terragrunt.blocks import read_config
from tflint_py.discovery.terragrunt.config import Config
from tflint_py.discovery.terragrunt.file_scope import FileScope
from tflint_py.discovery.terragrunt.functions import Folders
from tflint_py.model.diagnostic import Diagnostic, Notice
from tflint_py.model.file_names import UNIT_NAME
from tflint_py.model.loader import Loader
from tflint_py.syntax.nodes import Block, File
from tflint_py.values.types import UNSEEN
from tflint_py.values.value import HIDDEN, NULL, Map, Opaque, Seq, Value

MAX_FILES = 200


class Unit(NamedTuple):
    """`assumptions` name the defaults of `get_env` and the mock outputs that it has.

    It `is_whole` if we could read its own file and each include.
    """

    folder: str
    config: Config
    files: list[File]
    included: list[str]
    diagnostics: list[Diagnostic]
    notices: list[Notice]
    assumptions: list[str]
    is_whole: bool
    assumes: bool

    @property
    def var_files(self) -> list[tuple[str, bool]]:
        """Those of `extra_arguments`, each with whether it must exist. A relative one is in the working folder."""
        return [each for arguments in self.config.arguments.values() for each in arguments.var_files]

    @property
    def is_skipped(self) -> bool:
        return self.config.settings.get("skip") is True


def read_unit(loader: Loader, folder: str, assumes: bool = False) -> Unit:
    """With `assumes`, each default of `get_env` and each mock output stands in for the value that we cannot see."""

    def read() -> Unit:
        reader = _Reader(loader, folder, assumes)
        config, _ = reader.merged(os.path.join(folder, UNIT_NAME), is_unit=True)
        diagnostics = {(each.place.source, each.place.start): each for each in reader.diagnostics}
        found = [*diagnostics.values()], [*dict.fromkeys(reader.notices)], [*dict.fromkeys(reader.assumptions)]
        return Unit(folder, config, [*dict.fromkeys(reader.files)], reader.included, *found, reader.is_whole, assumes)

    return loader.files.once(("unit", folder, assumes), read)


def plannable_unit(loader: Loader, folder: str) -> Unit:
    """The unit with nothing assumed, unless that leaves us without its source or an include."""
    unit = read_unit(loader, folder)
    is_blind = not unit.is_whole or (unit.config.source and unit.config.source.address is None)
    return read_unit(loader, folder, assumes=True) if is_blind and unit.assumptions else unit


class _Reader:
    def __init__(self, loader: Loader, folder: str, assumes: bool) -> None:
        self.loader = loader
        self.files: list[File] = []
        self.included: list[str] = []
        self.diagnostics: list[Diagnostic] = []
        self.notices: list[Notice] = []
        self.assumptions: list[str] = []
        self.is_whole = True
        self._folder = folder
        self._assumes = assumes
        self._read: dict[str, Value] = {}

    def assumed(self, name: str, value: Value) -> Value:
        self.assumptions.append(name)
        return value if self._assumes else Opaque(UNSEEN, frozenset([name]))

    def read_config(self, path: str) -> Value:
        if path not in self._read:
            self._read[path] = HIDDEN  # For a file that reads itself.
            config, scope = self.merged(path, is_unit=False)
            self._read[path] = _as_value(config, scope) if scope else HIDDEN
        return self._read[path]

    def merged(self, path: str, is_unit: bool) -> tuple[Config, FileScope | None]:
        """A file over those that it includes, of which the later are the stronger."""
        folder = os.path.dirname(path)
        if not (file := self._parsed(path)):
            self.is_whole &= not is_unit
            return Config(has_unseen_inputs=True), None
        scope = FileScope(file, self, Folders(self._folder, folder, {}))
        parents = [(block, self._include(scope, block, is_unit)) for block in file.blocks_of("include")]
        scopes = [*(parent for _, parent in parents if parent), scope]
        for block, parent in parents:
            if parent:
                scope.folders.included["".join(block.labels)] = parent.disk.folder
        # A file may use the dependencies of any other that it is merged with.
        dependencies: dict[str, Value] = {}
        for each in scopes:
            each.dependencies = dependencies
        for each in scopes[:-1]:
            dependencies |= self._dependencies(each, dependencies)
        self._expose(scope, parents)
        dependencies |= self._dependencies(scope, dependencies)
        config = read_config(scope)
        for block, parent in reversed(parents):
            strategy = scope.setting(block, "merge_strategy", "shallow")
            if strategy != "no_merge":
                below = read_config(parent) if parent else Config(has_unseen_inputs=True)
                config = below.under(config, is_deep=strategy == "deep")
        return config, scope

    def _expose(self, scope: FileScope, parents: list[tuple[Block, FileScope | None]]) -> None:
        for block, parent in parents:
            if parent and scope.setting(block, "expose", False) is True:
                scope.includes["".join(block.labels)] = _as_value(read_config(parent), parent)

    def _include(self, scope: FileScope, block: Block, is_unit: bool) -> FileScope | None:
        written, folder = scope.setting(block, "path", NULL), scope.folders.config
        path = os.path.normpath(os.path.join(folder, written)) if isinstance(written, str) else None
        if path and self.loader.files.is_inside(path):
            self.included += [path] * is_unit
            if file := self._parsed(path):
                return FileScope(file, self, Folders(self._folder, folder, {"": os.path.dirname(path)}))
        else:
            message = "not followed: we cannot see which file this includes, and so its inputs and generated files"
            self.notices.append(Notice(block.source.path, block.line, message))
        self.is_whole &= not is_unit
        return None

    def _parsed(self, path: str) -> File | None:
        if len(self.files) >= MAX_FILES:
            self.notices.append(Notice(self._folder, 0, f"not followed: the unit reads more than {MAX_FILES} files"))
            return None
        # Terragrunt's JSON form has blocks of its own, which our reader of JSON does not know.
        parsed = (
            Notice(path, 0, "not checked: it is JSON")
            if path.endswith(".json")
            else self.loader.config_file(path, False)
        )
        if isinstance(parsed, File):
            self.files.append(parsed)
            return parsed
        if isinstance(parsed, Notice):
            self.notices.append(parsed)
        else:
            self.diagnostics.append(parsed)
        return None

    def _dependencies(self, scope: FileScope, inherited: dict[str, Value]) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for block in scope.file.blocks_of("dependency"):
            name = "".join(block.labels)
            mocks = scope.setting(block, "mock_outputs", NULL)
            allowed = scope.setting(block, "mock_outputs_allowed_terraform_commands", Seq([]))
            unseen = Opaque(UNSEEN, frozenset([f"dependency.{name}"]))
            # How two blocks of one name are merged depends on the include, so neither's mocks are used.
            is_allowed = isinstance(allowed, Seq) and (not allowed.items or "plan" in allowed.items)
            found[name] = unseen
            if isinstance(mocks, Map) and is_allowed and name not in inherited:
                outputs = self.assumed(f"the mock outputs of dependency.{name}", Map(mocks.items, rest=unseen))
                found[name] = Map({"outputs": outputs}, rest=unseen)
        return found


def _as_value(config: Config, scope: FileScope) -> Value:
    """A configuration as `read_terragrunt_config` and an exposed include give it."""
    inputs = Map({name: each.value for name, each in config.inputs.items()})
    source = config.source.address if config.source and not config.source.is_one_of else None
    generated = {
        name: Map(
            {"path": each.name, "contents": each.text, "if_exists": "overwrite" if each.replaces else "skip"},
            rest=HIDDEN,
        )
        if each.name and each.text is not None and not each.has_gaps
        else Map({"path": each.name or HIDDEN}, rest=HIDDEN)
        for name, each in config.generated.items()
        if each and name != "remote_state"
    }
    parts: dict[str, Value] = {
        "locals": scope.all_locals() if scope.locals else HIDDEN,
        "inputs": HIDDEN if config.has_unseen_inputs or not config.inputs else inputs,
        "terraform": Map({"source": source or HIDDEN}, rest=HIDDEN),
        "generate": Map({**generated}),
        "dependency": Map(dict(scope.dependencies), rest=HIDDEN),
    }
    return Map(parts, rest=HIDDEN)
