"""Terragrunt's own functions. One that would run a command, decrypt or ask a cloud gives a value that we cannot see."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple, Protocol

from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.functions.json_text import encode
from tflint_py.lang.standalone import Disk, DiskSite, constant
from tflint_py.model.features import Features
from tflint_py.model.loader import Loader
from tflint_py.model.paths import git_top, is_within, relative, upwards
from tflint_py.syntax.nodes import File
from tflint_py.syntax.source import Span
from tflint_py.values.types import STRING, UNSEEN, list_of
from tflint_py.values.unknowns import inputs_of
from tflint_py.values.value import OPAQUE, Map, Opaque, Seq, Value, flags_of

_COMMANDS = {
    "vars": "apply console destroy import plan push refresh",
    "input": "apply import init plan refresh",
    "locking": "apply destroy import plan refresh taint untaint",
    "parallelism": "apply plan destroy",
}


class Folders(NamedTuple):
    """Where a file is evaluated from.

    `config` is the folder of the unit, or of the file that `read_terragrunt_config` reads. `included` are those of the
    files that it includes, by the name of the block; while one of them is evaluated, that one alone.
    """

    unit: str
    config: str
    included: dict[str, str]


class Host(Protocol):
    """The evaluation of one unit."""

    loader: Loader

    def assumed(self, name: str, value: Value) -> Value:
        """A value that holds only if nobody has set another."""

    def read_config(self, path: str) -> Value: ...


class TerragruntSite(DiskSite):
    __slots__ = ("folders", "host")

    def __init__(self, has: Features, span: Span, disk: Disk, host: Host, folders: Folders) -> None:
        super().__init__(has, span, disk)
        self.host = host
        self.folders = folders

    def call_other(self, name: str, arguments: list[Value]) -> Value:
        unseen = Opaque(UNSEEN, inputs_of(*arguments) or frozenset([f"{name}()"]))
        function = _FUNCTIONS.get(name)
        if not function or not all(isinstance(each, str) for each in arguments[:1]):
            return unseen
        try:
            return function(self, *arguments)
        except (Unsure, TypeError):  # The second is a wrong number of arguments.
            return unseen

    def path(self, written: str) -> str:
        """Raises Unsure for a file outside the repository."""
        path = os.path.normpath(os.path.join(self.folders.config, written))
        if not self.host.loader.files.is_inside(path):
            raise Unsure
        return path

    def included(self, name: str | None) -> str:
        included = self.folders.included
        if len(included) < 2:
            return next(iter(included.values()), self.folders.config)
        if name not in included:
            raise Unsure
        return included[name]

    def top(self) -> str:
        if not (top := git_top(self.folders.unit)):
            raise Unsure
        return top


def _slashed(path: str) -> str:
    return path.replace(os.sep, "/")


def _find_in_parent_folders(site: TerragruntSite, name: str = "terragrunt.hcl", fallback: Value | None = None) -> Value:
    files = site.host.loader.files
    for folder in [*upwards(site.folders.config)][1:]:
        path = os.path.normpath(os.path.join(folder, name))
        if is_within(folder, files.top) and files.is_inside(path):  # noqa: SIM102
            if files.is_file(path) or files.names(path) is not None:
                return _slashed(path)
    # It may be a file of secrets that git ignores.
    if fallback is None:
        raise Unsure
    return fallback


def _get_env(site: TerragruntSite, name: str, default: Value | None = None) -> Value:
    if default is None or flags_of(default) & OPAQUE:
        return Opaque(STRING, frozenset([f'get_env("{name}")']))
    text = default if isinstance(default, str) else encode(default)
    value = site.host.assumed(f'the default of get_env("{name}")', text)
    return Opaque(STRING, value.inputs) if isinstance(value, Opaque) else value


def _read_config(site: TerragruntSite, written: str, default: Value | None = None) -> Value:
    files, path = site.host.loader.files, site.path(written)
    if files.names(path) is not None:
        path = os.path.join(path, "terragrunt.hcl")
    if files.is_file(path):
        return site.host.read_config(path)
    if default is None:
        raise Unsure
    return default


def _read_variables(site: TerragruntSite, written: str) -> Value:
    file = site.host.loader.variable_file(site.path(written), legacy=False)
    if not isinstance(file, File):
        raise Unsure
    return encode(Map({name: constant(each.expr, site.has) for name, each in file.arguments.items()}), True)


def _commands(names: str) -> Callable[[TerragruntSite], Value]:
    return lambda _: Seq(names.split(), list_of(STRING))


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "find_in_parent_folders": _find_in_parent_folders,
    "get_env": _get_env,
    "read_terragrunt_config": _read_config,
    "read_tfvars_file": _read_variables,
    "mark_as_read": lambda _, path: path,
    "get_terraform_command": lambda _: "plan",
    "get_terragrunt_dir": lambda site: _slashed(site.folders.config),
    "get_original_terragrunt_dir": lambda site: _slashed(site.folders.unit),
    "get_parent_terragrunt_dir": lambda site, name=None: _slashed(site.included(name)),
    "path_relative_to_include": lambda site, name=None: relative(site.folders.config, site.included(name)),
    "path_relative_from_include": lambda site, name=None: relative(site.included(name), site.folders.config),
    "get_repo_root": lambda site: _slashed(site.top()),
    "get_path_from_repo_root": lambda site: relative(site.folders.config, site.top()),
    "get_path_to_repo_root": lambda site: relative(site.top(), site.folders.config),
    **{f"get_terraform_commands_that_need_{what}": _commands(names) for what, names in _COMMANDS.items()},
}
