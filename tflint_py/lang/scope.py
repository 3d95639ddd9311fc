"""The state of evaluating one argument: its names, its diagnostics, and the module around it."""

from __future__ import annotations

from typing import Protocol

from tflint_py.lang.call_site import CallSite
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import Features
from tflint_py.syntax.nodes import Binary, GetAttr
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_ITERATIONS, LimitExceeded
from tflint_py.values.unknowns import Site
from tflint_py.values.value import FAILED, Map, Seq, Value, type_of

Comparisons = dict[tuple[Binary, object, object], tuple[Value, Value]]
"""The operands of each `==` and `!=`, one pair of each kind."""


class Environment(Protocol):
    """What an expression can reach outside itself."""

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        """The value of `kind.name`, where kind is `var`, `module`, a resource type, `data.TYPE` and so on."""

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value | None:
        """One output of one instance of a call, without evaluating the rest. None if there is no such shortcut."""

    def call_site(self, span: Span) -> CallSite: ...


class Scope:
    """Like the engine, evaluation carries on after a failure, and a branch that is not taken drops its diagnostics.

    `possible_failures` counts the operations on opaque values. The engine may fail on those, which `try` must know.
    """

    __slots__ = (
        "compared",
        "diagnostics",
        "environment",
        "has",
        "is_trying",
        "iterations",
        "missing_files",
        "names",
        "possible_failures",
        "reads",
    )

    def __init__(self, environment: Environment, has: Features, names: dict[str, Value]) -> None:
        self.environment = environment
        self.has = has
        self.names = names
        self.diagnostics: list[Diagnostic] = []
        self.possible_failures = 0
        self.iterations = 0
        self.is_trying = False
        """Whether this is inside `try` or `can`, where a failure needs no message."""
        self.missing_files: dict[Span, set[str]] | None = None
        """The paths that are not there, by the argument that names them. With None, such a file is merely opaque."""
        self.reads: dict[str, Value] | None = None
        """The declarations that it has read, while the result is known to rest on no more than those."""
        self.compared: Comparisons = {}

    def note_comparison(self, node: Binary, left: Value, right: Value) -> None:
        self.compared.setdefault((node, _comparison_key(left), _comparison_key(right)), (left, right))

    def at(self, span: Span) -> Site:
        return Site(self.has, span)

    def fail(self, span: Span, message: str, kind: DiagnosticKind = DiagnosticKind.EXPRESSION) -> Value:
        self.diagnostics.append(Diagnostic(kind, message, span))
        return FAILED

    def take_diagnostics(self, start: int) -> list[Diagnostic]:
        """Remove and return the diagnostics after the first `start`."""
        taken = self.diagnostics[start:]
        del self.diagnostics[start:]
        return taken

    def count_iterations(self, number: int) -> None:
        self.iterations += number
        if self.iterations > MAX_ITERATIONS:
            raise LimitExceeded(f"its loops take more than {MAX_ITERATIONS:,} iterations")


def _comparison_key(value: Value) -> object:
    """The rules on comparisons treat operands with the same key alike, so one of each is kept."""
    if type(value) is str:
        return value in ("true", "false"), value[-1:].isdigit()
    if type(value) is Seq or type(value) is Map:
        return value.kind
    return type(value), getattr(value, "type", None) or type_of(value)
