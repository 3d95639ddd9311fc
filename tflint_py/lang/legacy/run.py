"""The state of evaluating one string.

The engine checks the types of the whole string first. It then evaluates from left to right, untaken branches too, and
stops at the first unknown. So a wrong type fails wherever it stands, and a wrong value only before that unknown.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tflint_py.lang.functions.arguments import Unsure, named
from tflint_py.lang.legacy.kinds import Kind, Operand, converted, kind
from tflint_py.lang.scope import Scope
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.syntax.nodes import Call, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC
from tflint_py.values.unknowns import Site, cause_of, inputs_of, leaves, suspected
from tflint_py.values.value import OPAQUE, SUSPECT, UNKNOWN, Map, Opaque, Seq, Unknown, Value, flags_of


class Term(NamedTuple):
    """An evaluated node. `kind` is what the type check found; `reached` says that the engine gets this far."""

    node: Expr
    kind: Kind
    value: Operand
    reached: bool


class DiagnosticError(Exception):
    """Ends the evaluation of a string, since 0.11 stops at its first error."""

    def __init__(self, span: Span, message: str, kind: DiagnosticKind = DiagnosticKind.EXPRESSION) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(kind, message, span)


def whole(value: Value, site: Site) -> Value:
    """The value, but wholly unknown if a part of it is."""
    if not isinstance(value, (Seq, Map)) or not value.flags & UNKNOWN:
        return value
    why = f"on 0.11 one unknown element makes the whole {'list' if isinstance(value, Seq) else 'map'} unknown"
    return Unknown(DYNAMIC, site.step(Reason.FUNCTION, why, value))


def _is_input(value: Value) -> bool:
    return (
        isinstance(value, Opaque)
        and value.suspect is None
        and bool(value.inputs)
        and all(name.startswith(("var.", "terraform.")) for name in value.inputs)
    )


def is_certainly_known(value: Value) -> bool:
    """Whether every Opaque in the value depends only on root inputs, which are known during a plan."""
    return all(map(_is_input, leaves(value, OPAQUE)))


def unseen(found: Kind, inputs: frozenset[str], suspect: Value | None, doubtful: bool, label: str = "") -> Opaque:
    """An opaque result. If it may be unknown, it drops inputs that would make `is_certainly_known` accept it."""
    result = Opaque(found.type, inputs, suspect, label)
    return Opaque(found.type) if doubtful and _is_input(result) else result


class Run:
    """`doubtful` means that an opaque operand may be unknown, so the engine may stop before it reaches an error."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.stopped = False
        self.doubtful = False
        self.inputs: frozenset[str] = frozenset()
        self.suspect: Unknown | None = None

    def term(self, node: Expr, found: Kind, value: Operand) -> Term:
        self.stopped |= isinstance(value, Unknown)
        return Term(node, found, value, not self.stopped)

    def read(self, node: Expr, value: Value) -> Term:
        """The term for a reference's value."""
        if flags_of(value) & OPAQUE:
            self.inputs |= inputs_of(value)
            self.doubtful |= not is_certainly_known(value)
        if isinstance(value, Opaque) and isinstance(value.suspect, Unknown):
            self.used(node, value)
        return self.term(node, kind(value), value)

    def used(self, node: Expr, value: Value) -> Value:
        """The value as an operand that must be wholly known. Records the first suspect that would be unknown."""
        site = self.scope.at(node)
        if flags_of(value) & SUSPECT and not self.suspect:
            assumed = whole(suspected(value), site)
            self.suspect = assumed if isinstance(assumed, Unknown) else None
        return whole(value, site)

    def check(self, term: Term, wanted: Kind, role: str) -> None:
        if term.kind.converts_to(wanted):
            return
        if term.kind is Kind.BOOL and wanted in (Kind.INT, Kind.FLOAT):
            raise DiagnosticError(term.node, "a bool is used as a number", DiagnosticKind.BOOL_ARITHMETIC)
        raise DiagnosticError(term.node, f"{role} must be {wanted.value}, but it is {term.kind.value}")

    def cast(self, term: Term, wanted: Kind, role: str) -> Operand:
        self.check(term, wanted, role)
        try:
            return converted(term.value, wanted)
        except (EvalError, Unsure) as error:
            if term.reached and isinstance(error, EvalError):
                if term.value in ("true", "false"):
                    raise DiagnosticError(
                        term.node, 'the text "true" or "false" is used as a number', DiagnosticKind.BOOL_ARITHMETIC
                    ) from None
                raise DiagnosticError(term.node, f"{role} is wrong: {error.message}") from None
            return Opaque(wanted.type)

    def unknown(self, node: Expr, found: Kind, operands: Sequence[Operand]) -> Term | None:
        """The result of an operation on these, if one of them is unknown in any part."""
        values = [self.used(node, each) for each in operands if isinstance(each, (Unknown, Opaque, Seq, Map))]
        if not any(isinstance(value, Unknown) for value in values):
            return None
        return self.term(node, found, Unknown(DYNAMIC, cause_of(*values)))

    def untyped(self, node: Expr, terms: Sequence[Term]) -> Term:
        """The result where the type check gives up, at an operand of unknown type."""
        result = self.unknown(node, Kind.UNKNOWN, [term.value for term in terms])
        return result or self.term(node, Kind.UNKNOWN, Opaque(Kind.ANY.type))

    def apply(self, node: Expr, found: Kind, operands: Sequence[Operand], operation: Callable[..., Operand]) -> Term:
        """Run an operation that needs all of its operands."""
        return self.unknown(node, found, operands) or self.attempt(node, found, lambda: operation(*operands))

    def attempt(self, node: Expr, found: Kind, operation: Callable[[], Operand]) -> Term:
        try:
            return self.term(node, found, operation())
        except (EvalError, Unsure) as error:
            if isinstance(error, EvalError) and not self.stopped:
                raise DiagnosticError(
                    node, named(node.name, error.message) if type(node) is Call else error.message
                ) from None
            return self.term(node, found, Opaque(found.type, self.inputs))
