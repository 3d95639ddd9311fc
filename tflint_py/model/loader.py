"""Reads folders into modules, parsing each file once."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial

from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Notice
from tflint_py.model.features import Features
from tflint_py.model.file_names import config_names, is_config_name, is_variable_name
from tflint_py.model.files import Files
from tflint_py.model.module import Module, Origin
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_checked_out
from tflint_py.syntax.nodes import File
from tflint_py.syntax.parse import parse_config, parse_variables
from tflint_py.syntax.source import ParseError, RepeatedArgument, Source, Span, TooComplex

_COMMENTS = r"(?m)(^|[ \t])(#|//).*|(?s:/\*.*?\*/)"
_TEMPLATE_MARKS = r"#\{[\w.-]+\}|<%|\{\{-? *[.\w]|= *(__\w+__|\$\{?\(?[A-Za-z_])"
_ENCRYPTED = {
    b"\0GITCRYPT": "git-crypt",
    b"$ANSIBLE_VAULT;": "Ansible Vault",
    b"U2FsdGVkX1": "OpenSSL",
    b"age-encryption.org/": "age",
    b"-----BEGIN AGE ": "age",
    b"-----BEGIN PGP MESSAGE": "GnuPG",
}

Parsed = File | Diagnostic | Notice
"""A file's tree; or why the engine refuses the file; or why we cannot read it, though the engine may."""


class Loader:
    def __init__(self, files: Files) -> None:
        self.files = files

    def module(self, folder: str, has: Features, origin: Origin | None = None) -> Module | None:
        """The module that a release sees in a folder, or None if there is no such folder."""
        return self._module(folder, not has.hcl2, has.tofu_files, origin)

    def outline(self, folder: str) -> Module | None:
        """The module before its target is known: each file is read in whichever syntax it is valid."""
        return self._module(folder, None, tofu_files=True)

    def config_file(self, path: str, legacy: bool) -> Parsed:
        return self._tree(path, legacy, parse_config)

    def variable_file(self, path: str, legacy: bool) -> Parsed:
        return self._tree(path, legacy, parse_variables)

    def source(self, path: str) -> Source | Diagnostic | Notice:
        """A file's text. A file that is linked into several modules is one source, under its own name."""
        return self.files.once(("source", path), partial(self._read, path))

    def _read(self, path: str) -> Source | Diagnostic | Notice:
        real = self.files.real(path)
        is_link = real != path and is_checked_out(real, self.files.top) and self.files.is_file(real)
        if is_link and real.endswith(".json") == path.endswith(".json"):
            return self.source(real)
        try:
            content = self.files.read(path)
            if why := _not_plain(path, content):
                return Notice(path, 0, f"not checked: {why}, so its values are unseen")
            return Source(path, content.decode())
        except Unreadable as error:
            return Notice(path, 0, f"not checked: cannot read the file: {error}")
        except UnicodeDecodeError as error:
            # The engines pass over any bytes in a comment.
            text = content.decode(errors="replace")
            if "\N{REPLACEMENT CHARACTER}" not in re.sub(_COMMENTS, "", text) and not path.endswith(".json"):
                return Source(path, text)
            before = Source(path, error.object[: error.start].decode())
            message = f"the file is not UTF-8 (byte 0x{error.object[error.start]:02x}): save it as UTF-8"
            return Diagnostic(DiagnosticKind.SYNTAX, message, Span(before, len(before.text), len(before.text)))

    def _tree(self, path: str, legacy: bool, parse: Callable[..., File]) -> Parsed:
        source = self.source(path)
        if not isinstance(source, Source):
            return source
        return self.files.once((parse, source.path, legacy), partial(self._parse, source.path, legacy, parse))

    def _parse(self, path: str, legacy: bool, parse: Callable[..., File]) -> Parsed:
        try:
            return _unless_swallowed(parse(self.source(path), legacy=legacy))
        except TooComplex as error:
            return Notice(path, 0, f"not checked: line {error.span.line}: {error.message}")
        except ParseError as error:
            if not is_config_name(os.path.basename(path)) and re.search(_TEMPLATE_MARKS, error.span.source.text):
                return Notice(path, 0, "not checked: it is a template that another tool fills in")
            kind = DiagnosticKind.REPEATED_ARGUMENT if isinstance(error, RepeatedArgument) else DiagnosticKind.SYNTAX
            return Diagnostic(kind, error.message, error.span)

    def _module(
        self, folder: str, legacy: bool | None, tofu_files: bool, origin: Origin | None = None
    ) -> Module | None:
        listed = self.files.names(folder)
        if listed is None:
            return None
        key = folder, legacy, tuple(config_names(listed, tofu_files)), origin
        return self.files.once(key, partial(self._assemble, *key))

    def _assemble(
        self, folder: str, legacy: bool | None, names: tuple[str, ...], origin: Origin | None
    ) -> Module | None:
        trees = {name: self.config_file(os.path.join(folder, name), bool(legacy)) for name in names}
        broken = [name for name, tree in trees.items() if not isinstance(tree, File)]
        if legacy is None:
            if not broken:
                return self._module(folder, False, tofu_files=True)
            trees |= {name: self.config_file(os.path.join(folder, name), True) for name in broken}
        files = {name: tree for name, tree in trees.items() if isinstance(tree, File)}
        skipped = [tree for tree in trees.values() if not isinstance(tree, File)]
        return Module(folder, files, skipped, bool(legacy), origin)


def _unless_swallowed(file: File) -> Parsed:
    """A comment runs to the next LF, so in a file whose lines end in CR alone it hides all that follows."""
    hiding = (each for each in file.comments if not each.text.startswith("/*") and "\r" in each.text.rstrip())
    if "\r" in file.source.text and (comment := next(hiding, None)):
        why = "its lines end in CR alone, so the engine takes them all for this comment; save it with LF or CRLF"
        return Notice(file.source.path, comment.line, f"not checked: {why}")
    return file


def _not_plain(path: str, content: bytes) -> str | None:
    """Why the engine is given other content than a checkout holds."""
    if content.startswith((*_ENCRYPTED,)):
        return f"{next(tool for start, tool in _ENCRYPTED.items() if content.startswith(start))} has encrypted it"
    if is_variable_name(path) and b'"sops"' in content and b"ENC[AES256_GCM," in content:
        return "SOPS has encrypted it"
    return "Git LFS has not downloaded it" if content.startswith(b"version https://git-lfs") else None
