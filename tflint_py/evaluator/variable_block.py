"""What a `variable` block declares."""

from __future__ import annotations

from functools import cached_property

from tflint_py.lang.constraints import ANY, Constraint, read_constraint
from tflint_py.lang.standalone import constant
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import Features
from tflint_py.syntax.nodes import Block
from tflint_py.values.convert import resolved
from tflint_py.values.errors import EvalError
from tflint_py.values.types import UNSEEN
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, TRACED, Null, Opaque, Value, flags_of, type_of, unmark


class Variable:
    """It is read once, however many callers there are."""

    def __init__(self, block: Block, has: Features) -> None:
        self.block = block
        self.name = block.labels[0]
        self.site = Site(has, block.arguments.get("type") or block.header)
        self.is_sensitive = self._setting("sensitive") in (True, "true")
        self.is_nullable = self._setting("nullable") not in (False, "false")
        self._taken: tuple[Value | None, Value] = None, HIDDEN

    @cached_property
    def constraint(self) -> Constraint:
        written = self.block.expr("type")
        return read_constraint(written, lambda expr: constant(expr, self.site.has), self.site) if written else ANY

    @cached_property
    def default(self) -> Value | None:
        written = self._setting("default")
        if written is not None and self._is_retyped:
            return HIDDEN
        try:
            return None if written is None else self.constraint.apply(written, self.site)
        except EvalError:
            return HIDDEN

    @property
    def _is_retyped(self) -> bool:
        """An override of the type alone takes the default as the first type has converted it, and we lack that type."""
        declared, default = self.block.expr("type"), self.block.expr("default")
        return bool(declared and default and declared.source not in (self.block.source, default.source))

    def wrong_default(self) -> Diagnostic | None:
        """The engine refuses it while it loads the module, whether or not a caller sets the variable."""
        expr = self.block.expr("default")
        if expr is None or self.default is not HIDDEN:
            return None
        written = constant(expr, self.site.has)
        # No first type can have made a collection of a plain value, or the reverse.
        if self._is_retyped and type_of(written).is_primitive == self.constraint.type.is_primitive:
            return None
        try:
            self.constraint.apply(written, self.site)
        except EvalError as error:
            return Diagnostic(DiagnosticKind.DECLARATION, f"the default does not fit the type: {error.message}", expr)
        return None

    @cached_property
    def unseen(self) -> Opaque:
        address = f"var.{self.name}"
        return Opaque(resolved(UNSEEN, self.constraint.type), frozenset([address]), label=address)

    def take(self, given: Value) -> Value:
        """What the module sees when it is given a value. Raises EvalError."""
        if given is not self._taken[0]:
            taken = self.constraint.apply(given, self.site)
            if flags_of(given) & TRACED:
                return self._or_default(taken)
            # The same object for the same argument lets the callee reuse its results.
            self._taken = given, taken
        return self._or_default(self._taken[1])

    def _or_default(self, value: Value) -> Value:
        if self.is_nullable or not isinstance(unmark(value), Null):
            return value
        if self.default is None:
            raise EvalError("it is null, and the variable is not nullable and has no default")
        return self.default

    def _setting(self, name: str) -> Value | None:
        expr = self.block.expr(name)
        return constant(expr, self.site.has) if expr else None
