"""The folder that Terragrunt runs the engine in: the unit's source, with its own and its generated files laid over."""

from __future__ import annotations

import os
import re
from fnmatch import fnmatchcase
from functools import partial
from typing import NamedTuple

from tflint_py.discovery.terragrunt.blocks import GAP
from tflint_py.discovery.terragrunt.config import Generated
from tflint_py.discovery.terragrunt.unit import Unit
from tflint_py.evaluator.deployment import GeneratedText
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Notice
from tflint_py.model.file_names import config_names, is_config_name
from tflint_py.model.files import Files
from tflint_py.model.loader import Loader, Parsed
from tflint_py.model.module import Module, Origin
from tflint_py.model.paths import is_within, relative
from tflint_py.sources.address import split_subfolder
from tflint_py.syntax.nodes import Block, File, Unseen
from tflint_py.syntax.parse import parse_config, parse_variables
from tflint_py.syntax.source import ParseError, Source
from tflint_py.values.value import Seq

_ONLY_SETTINGS = r"provider|backend|version|state"


class Copy(NamedTuple):
    """`top` is the folder that Terragrunt copies, and `folder` the module in it. With no source, nothing is copied."""

    folder: str
    top: str | None = None
    origin: Origin | None = None


def local_copy(unit: Unit, files: Files) -> Copy | None:
    """None if the source is remote, or we cannot see it."""
    source = unit.config.source
    if source is None:
        return Copy(unit.folder)
    address = (source.address or "").removeprefix("file://")
    if not address or re.search(r"::|://|^git@|^[\w-]+(\.[\w-]+)+(:\d+)?/", address) or "\0" in address:
        return None
    top, subfolder = split_subfolder(address.partition("?")[0])
    top = os.path.normpath(os.path.join(unit.folder, top))
    return Copy(files.real(os.path.normpath(os.path.join(top, subfolder.lstrip("/")))), files.real(top))


class WorkingFolder:
    def __init__(self, loader: Loader, unit: Unit, copy: Copy) -> None:
        self.copy = copy
        self._loader = loader
        self._unit = unit
        listed = unit.config.settings.get("exclude_from_copy") if copy.top else None
        excluded = [str(each).removeprefix("**/") for each in listed.items] if isinstance(listed, Seq) else []
        self.paths = {
            name: os.path.join(folder, name)
            for folder in (copy.folder, unit.folder)
            for name in loader.files.names(folder) or ()
            if not any(fnmatchcase(name, pattern) for pattern in excluded)
        }
        """The configuration and variable files that are on the disk, by name."""
        self.generated: dict[str, Generated] = {}
        self._nameless: list[Generated] = []
        for each in filter(None, unit.config.generated.values()):
            name = each.name and os.path.normpath(each.name).replace(os.sep, "/")
            if name is None:
                self._nameless.append(each)
            elif each.replaces or (name not in self.paths and name not in self.generated):
                self.generated[name] = each
                self.paths.pop(name, None)

    def module(self, legacy: bool, tofu_files: bool, trusts_names: bool = True) -> Module:
        """With `trusts_names`, a generated file that we cannot see is left out if it is named as one of providers."""
        names = config_names(sorted(name for name in (*self.paths, *self.generated) if "/" not in name), tofu_files)
        trusted = self.only_settings(legacy) if trusts_names else []
        trees = {name: self.parsed(name, legacy) for name in names if name not in trusted}
        skipped = [tree for tree in trees.values() if not isinstance(tree, File)]
        skipped += map(_unseen, self._nameless)
        skipped += self._unit.notices if not self._unit.is_whole else ()
        if not self._unit.is_whole and not skipped:
            skipped.append(Notice(self._unit.folder, 0, "only partly checked, since a Terragrunt file does not parse"))
        files = {name: tree for name, tree in trees.items() if isinstance(tree, File)}
        # Units with the same files share one module, and so all that is known of it.
        key = self.copy, legacy, tuple(files.items()), tuple(skipped)
        return self._loader.files.once(key, partial(Module, self.copy.folder, files, skipped, legacy, self.copy.origin))

    def added_names(self) -> list[str]:
        """The files that the source itself does not have."""
        own = [name for name, path in self.paths.items() if os.path.dirname(path) != self.copy.folder]
        return [*own, *(name for name in self.generated if "/" not in name)]

    def only_settings(self, legacy: bool) -> list[str]:
        """The generated files that we cannot see, and that by their names declare nothing that code refers to."""
        names = (name for name in self.generated if is_config_name(name) and re.search(_ONLY_SETTINGS, name))
        return [name for name in names if isinstance(self.parsed(name, legacy), Notice)]

    def parsed(self, name: str, legacy: bool) -> Parsed:
        is_config = is_config_name(name)
        read = self._loader.config_file if is_config else self._loader.variable_file
        if name in self.paths:
            return read(self.paths[name], legacy)
        generated = self.generated[name]
        if generated.copy_of and generated.copy_of.endswith(".json") == name.endswith(".json"):
            return read(generated.copy_of, legacy)
        if generated.text is None:
            return _unseen(generated)
        path = os.path.join(self.copy.folder, name)
        parse = partial(_parse, Source(path, generated.text), legacy, is_config)
        tree = self._loader.files.once((path, generated.text, legacy), parse)
        return _unseen(generated) if generated.has_gaps and not isinstance(tree, File) else tree

    def generated_texts(self) -> dict[str, GeneratedText]:
        """By the path that the file has in a tree."""
        texts = {}
        for name, each in self.generated.items():
            texts[os.path.join(self.copy.folder, name)] = GeneratedText(name, each.place, each.has_gaps)
            texts |= {each.copy_of: GeneratedText(name, None, False)} if each.copy_of else {}
        return texts

    def holds(self, path: str) -> bool:
        return self.copy.top is None or is_within(path, self.copy.top)

    def locate(self, path: str) -> str | None:
        """Where a path of the working folder is on the disk. None if it is generated, or is in two places."""
        files, folder = self._loader.files, self.copy.folder
        if not is_within(path, folder):
            return path
        name = relative(path, folder)
        if any(name in (each, ".") or each.startswith(f"{name}/") for each in self.generated):
            return None
        own = os.path.normpath(os.path.join(self._unit.folder, name))
        if own == path or files.is_file(own) or (files.names(own) is not None and files.names(path) is None):
            return own
        return None if files.names(own) is not None else path


def _unseen(generated: Generated) -> Notice:
    message = f"not checked: we cannot see the text of the generated {generated.name or 'files'}"
    return Notice(generated.place.source.path, generated.place.line, message)


def _parse(source: Source, legacy: bool, is_config: bool) -> Parsed:
    try:
        file = parse_config(source, legacy=legacy) if is_config else parse_variables(source, legacy=legacy)
    except ParseError as error:
        return Diagnostic(DiagnosticKind.SYNTAX, error.message, error.span)
    bodies = [node for node in file.walk() if isinstance(node, (File, Block))] if GAP in source.text else []
    for body in bodies:
        if any(GAP in name for name in (*body.arguments, *getattr(body, "labels", ()))):
            return Diagnostic(DiagnosticKind.SYNTAX, "a name is not known", body)
        for argument in body.arguments.values():
            if GAP in argument.text:
                argument.expr = Unseen(source, argument.expr.start, argument.expr.end)
    return file
