"""Evaluation with no module around it: constants, template files, and what functions may read from the disk."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Scope
from tflint_py.model.features import Features
from tflint_py.model.files import Files
from tflint_py.model.overlay import Unreadable
from tflint_py.model.references import Reference, references
from tflint_py.syntax.nodes import Expr, GetAttr, Literal
from tflint_py.syntax.parse import parse_expression, parse_template
from tflint_py.syntax.source import ParseError, Source, Span
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, Value

_MAX_TEMPLATE_DEPTH = 20
_LONGEST_KEPT = 100_000


def constant(expr: Expr | str, has: Features) -> Value:
    """The value of an expression that may refer to nothing, or of its text; hidden if it fails."""
    if type(expr) is Literal and isinstance(expr.value, (str, int)):
        return expr.value
    try:
        expr = parse_expression(Source("", expr)) if isinstance(expr, str) else expr
    except ParseError:
        return HIDDEN
    scope = Scope(_NoModule(DiskSite(has, expr, None)), has, {})
    try:
        value = evaluate(expr, scope)
    except LimitExceeded:
        return HIDDEN
    return HIDDEN if scope.diagnostics else value


def fails(expr: Expr, has: Features) -> bool:
    """Whether the engine raises an error for an expression that may refer to nothing."""
    scope = Scope(_NoModule(DiskSite(has, expr, None)), has, {})
    with suppress(LimitExceeded):
        evaluate(expr, scope)
    return bool(scope.diagnostics)


class Disk(NamedTuple):
    """What functions may read. Relative paths start at `folder`."""

    files: Files
    folder: str
    locate: Callable[[str], str | None]
    """Where a path is on the disk, if it may be read."""

    def resolve(self, path: str) -> str | None:
        return self.locate(os.path.normpath(os.path.join(self.folder, path)))


class DiskSite(CallSite):
    """With no disk, no file can be seen."""

    __slots__ = ("depth", "disk")

    def __init__(self, has: Features, span: Span, disk: Disk | None, depth: int = 0) -> None:
        self.has = has
        self.span = span
        self.disk = disk
        self.depth = depth

    def read_file(self, path: str) -> bytes | None:
        try:
            return self.disk.files.read(full, "data") if self.disk and (full := self.disk.resolve(path)) else None
        except Unreadable:
            return None

    def locate_missing(self, path: str) -> str | None:
        full = self.disk and not path.startswith("~") and self.disk.resolve(path)
        if not (self.disk and full):
            return None
        files = self.disk.files
        if files.is_file(full) or files.names(full) is not None or files.is_left_out(full):
            return None
        # What a link leads to may be made later.
        return None if files.real(full) in files.link_targets(os.path.dirname(full)) else full

    def file_exists(self, path: str) -> bool | None:
        return self.disk.files.is_file(full) if self.disk and (full := self.disk.resolve(path)) else None

    def list_files(self, folder: str) -> list[str] | None:
        return self.disk.files.linked_tree(full) if self.disk and (full := self.disk.resolve(folder)) else None

    def render(self, template: str, variables: dict[str, Value]) -> Value:
        if self.depth > _MAX_TEMPLATE_DEPTH:
            raise LimitExceeded(f"templates call each other more than {_MAX_TEMPLATE_DEPTH} deep")
        # The messages name a line and no more, since a finding never prints a file's content.
        try:
            tree, used = (_parsed if len(template) > _LONGEST_KEPT else _parsed_once)(template)
        except ParseError as error:
            if type(error) is not ParseError:
                raise LimitExceeded("a template is nested too deeply") from None
            raise EvalError(f"the template has a syntax error on its line {error.span.line}") from None
        for reference in used:
            if reference.root not in variables:
                raise EvalError(f"line {reference.node.line} of the template uses a variable that is not passed", 1)
        site = DiskSite(self.has, self.span, self.disk, self.depth + 1)
        scope = _TemplateScope(_NoModule(site), self.has, variables)
        value = evaluate(tree, scope)
        if scope.diagnostics:
            raise EvalError(f"the template fails on its line {scope.diagnostics[0].place.line}")
        return value


def _parsed(template: str) -> tuple[Expr, list[Reference]]:
    """With the first use of each variable."""
    tree, first = parse_template(Source("", template)), dict[str, Reference]()
    for reference in references(tree):
        first.setdefault(reference.root, reference)
    return tree, [*first.values()]


_parsed_once = lru_cache(maxsize=512)(_parsed)


class _NoModule:
    def __init__(self, site: DiskSite) -> None:
        self._site = site

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        return HIDDEN

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value | None:
        return HIDDEN

    def call_site(self, span: Span) -> CallSite:
        return self._site


class _TemplateScope(Scope):
    """Each step inside a template is placed at the call that renders it."""

    __slots__ = ()

    def at(self, span: Span) -> Site:
        return self.environment.call_site(span)
