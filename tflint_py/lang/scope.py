"""The state of evaluating one argument: its names, its failures, and the module around it."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple, Protocol

from tflint_py.lang.call_site import CallSite
from tflint_py.model.features import Features
from tflint_py.syntax.nodes import Binary, GetAttr
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_ITERATIONS, LimitExceeded
from tflint_py.values.unknowns import Site
from tflint_py.values.value import FAILED, Value


class Fault(Enum):
    """The kinds of thing that the engine refuses."""

    EXPRESSION = "expression"
    BOOL_ARITHMETIC = "bool arithmetic"
    REFERENCE = "reference"
    DECLARATION = "declaration"
    MODULE_CALL = "module call"
    COUNT = "count"
    FOR_EACH = "for_each"
    CONDITION = "condition"


class Failure(NamedTuple):
    """Something that the engine refuses, placed where the engine places it."""

    fault: Fault
    message: str
    span: Span
    related: tuple[tuple[Span, str], ...] = ()


class Surroundings(Protocol):
    """What an expression can reach outside itself."""

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        """The value of `kind.name`, where kind is `var`, `module`, a resource type, `data.TYPE` and so on."""

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value | None:
        """One output of one instance of a call, without evaluating the rest. None if there is no such shortcut."""

    def call_site(self, span: Span) -> CallSite: ...

    def compared(self, node: Binary, left: Value, right: Value) -> None:
        """Take note of the operands of `==` or `!=`."""


class Scope:
    """Like the engine, evaluation carries on after a failure, and a branch that is not taken drops its failures.

    `doubts` counts operations that may have failed for all we can see, which is what `try` needs to know.
    """

    __slots__ = ("doubts", "failures", "has", "iterations", "names", "surroundings")

    def __init__(self, surroundings: Surroundings, has: Features, names: dict[str, Value]) -> None:
        self.surroundings = surroundings
        self.has = has
        self.names = names
        self.failures: list[Failure] = []
        self.doubts = 0
        self.iterations = 0

    def at(self, span: Span) -> Site:
        return Site(self.has, span)

    def fail(self, span: Span, message: str, fault: Fault = Fault.EXPRESSION) -> Value:
        self.failures.append(Failure(fault, message, span))
        return FAILED

    def take_failures(self, start: int) -> list[Failure]:
        """Remove and return the failures after the first `start`."""
        taken = self.failures[start:]
        del self.failures[start:]
        return taken

    def count_iterations(self, number: int) -> None:
        self.iterations += number
        if self.iterations > MAX_ITERATIONS:
            raise LimitExceeded(f"its loops take more than {MAX_ITERATIONS:,} turns")
