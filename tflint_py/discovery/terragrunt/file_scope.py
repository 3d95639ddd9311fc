"""Evaluates the expressions of one Terragrunt file."""

from __future__ import annotations

import os
from typing import Protocol

from tflint_py.discovery.terragrunt.functions import Folders, Host, TerragruntSite
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Scope
from tflint_py.lang.standalone import Disk
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Notice
from tflint_py.model.features import TERRAFORM
from tflint_py.model.target import newest_allowed
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Body, Expr, File, GetAttr
from tflint_py.syntax.source import Span
from tflint_py.values.errors import TOO_DEEP, LimitExceeded
from tflint_py.values.types import UNSEEN
from tflint_py.values.value import HIDDEN, UNKNOWN, Map, Opaque, Value, flags_of, unmark_deep


class UnitHost(Host, Protocol):
    diagnostics: list[Diagnostic]
    notices: list[Notice]


class FileScope:
    """`dependencies` and `includes` are filled in as they become known. Any other name is one that we cannot see."""

    def __init__(self, file: File, host: UnitHost, folders: Folders) -> None:
        self.file = file
        self.host = host
        self.folders = folders
        self.has = newest_allowed(TERRAFORM, ()).has
        self.locals = {name: each for block in file.blocks_of("locals") for name, each in block.arguments.items()}
        self.includes: dict[str, Value] = {}
        self.dependencies: dict[str, Value] = {}
        files = host.loader.files
        self.disk = Disk(files, os.path.dirname(file.source.path), lambda path: path if files.is_inside(path) else None)
        self._values: dict[str, Value] = {}

    def value(self, expr: Expr, is_quiet: bool = False) -> Value:
        """After a failure it is hidden. `is_quiet` is for what Terragrunt may never evaluate."""
        scope = Scope(self, self.has, {})
        try:
            value = unmark_deep(evaluate(expr, scope))
        except (LimitExceeded, RecursionError) as error:
            why = error if isinstance(error, LimitExceeded) else TOO_DEEP
            self.host.notices.append(Notice(expr.source.path, expr.line, f"not followed: {why}"))
            return HIDDEN
        self.host.diagnostics += () if is_quiet else scope.diagnostics
        # Terragrunt has no apply to wait for: it knows even uuid() and timestamp().
        return HIDDEN if scope.diagnostics or flags_of(value) & UNKNOWN else value

    def setting(self, body: Body, name: str, default: Value) -> Value:
        expr = body.expr(name)
        return self.value(expr) if expr else default

    def local(self, name: str) -> Value:
        if name not in self._values:
            self._values[name] = HIDDEN
            self._values[name] = self.value(self.locals[name].expr)
        return self._values[name]

    def all_locals(self) -> Map:
        return Map({name: self.local(name) for name in self.locals})

    # The Environment of its expressions.

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        if kind == "local" and name in self.locals:
            return self.local(name)
        if kind == "local":
            hint = did_you_mean(f"local.{name}", (f"local.{each}" for each in self.locals))
            return scope.fail(node, f"there is no local.{name} in this file{hint}", DiagnosticKind.REFERENCE)
        if kind == "include" and isinstance(bare := self.includes.get(""), Map):
            return bare.items.get(name, HIDDEN)
        known = {"include": self.includes, "dependency": self.dependencies}.get(kind, {})
        return known.get(name, Opaque(UNSEEN, frozenset([f"{kind}.{name}"])))

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value | None:
        return HIDDEN

    def call_site(self, span: Span) -> TerragruntSite:
        return TerragruntSite(self.has, span, self.disk, self.host, self.folders)
