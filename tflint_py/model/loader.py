"""Reads folders into modules, parsing each file once."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

from tflint_py.model.features import Features
from tflint_py.model.file_names import config_names
from tflint_py.model.files import Files, Unreadable, is_within
from tflint_py.model.module import Module, Problem
from tflint_py.syntax.nodes import File
from tflint_py.syntax.parse import parse_config, parse_variables
from tflint_py.syntax.source import ParseError, RepeatedArgument, Source, Span, TooComplex


class Loader:
    def __init__(self, files: Files) -> None:
        self.files = files
        self._trees: dict[tuple[str, bool], File | Problem] = {}

    def module(self, folder: str, has: Features) -> Module | None:
        """The module that a release sees in a folder, or None if there is no such folder."""
        return self._module(folder, not has.hcl2, has.tofu_files)

    def outline(self, folder: str) -> Module | None:
        """The module before its target is known: each file is read in whichever dialect it is valid."""
        return self._module(folder, None, tofu_files=True)

    def config_file(self, path: str, legacy: bool) -> File | Problem:
        return self._tree(path, legacy, parse_config)

    def variable_file(self, path: str, legacy: bool) -> File | Problem:
        return self._tree(path, legacy, parse_variables)

    def source(self, path: str) -> Source | Problem:
        """A file's text. A file that is linked into several modules is one source, under its own name."""
        return self.files.once(("source", path), partial(self._read, path))

    def _read(self, path: str) -> Source | Problem:
        real = self.files.real(path)
        is_link = real != path and is_within(real, self.files.top) and self.files.is_file(real)
        if is_link and real.endswith(".json") == path.endswith(".json"):
            return self.source(real)
        try:
            return Source(path, self.files.read(path).decode())
        except Unreadable as error:
            return Problem(path, f"cannot read the file: {error}")
        except UnicodeDecodeError as error:
            before = Source(path, error.object[: error.start].decode())
            message = f"the file is not UTF-8 (byte 0x{error.object[error.start]:02x}): save it as UTF-8"
            return Problem(path, message, Span(before, len(before.text), len(before.text)))

    def _tree(self, path: str, legacy: bool, parse: Callable[..., File]) -> File | Problem:
        source = self.source(path)
        if isinstance(source, Problem):
            return source
        key = (source.path, legacy)
        if key not in self._trees:
            try:
                self._trees[key] = parse(source, legacy=legacy)
            except TooComplex as error:
                self._trees[key] = Problem(source.path, f"line {error.span.line}: {error.message}")
            except ParseError as error:
                self._trees[key] = Problem(source.path, error.message, error.span, isinstance(error, RepeatedArgument))
        return self._trees[key]

    def _module(self, folder: str, legacy: bool | None, tofu_files: bool) -> Module | None:
        listed = self.files.names(folder)
        if listed is None:
            return None
        names = tuple(config_names(listed, tofu_files))
        return self.files.once(("module", folder, legacy, names), partial(self._assemble, folder, legacy, names))

    def _assemble(self, folder: str, legacy: bool | None, names: tuple[str, ...]) -> Module | None:
        trees = {name: self.config_file(os.path.join(folder, name), bool(legacy)) for name in names}
        broken = [name for name, tree in trees.items() if isinstance(tree, Problem)]
        if legacy is None:
            if not broken:
                return self._module(folder, False, tofu_files=True)
            trees |= {name: self.config_file(os.path.join(folder, name), True) for name in broken}
        files = {name: tree for name, tree in trees.items() if isinstance(tree, File)}
        problems = [tree for tree in trees.values() if isinstance(tree, Problem)]
        return Module(folder, files, problems, bool(legacy))
