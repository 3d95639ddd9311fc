"""What the engine refuses, and what we could not check."""

from __future__ import annotations

from enum import Enum
from typing import Literal, NamedTuple

from tflint_py.syntax.source import Span


class DiagnosticKind(Enum):
    """What a diagnostic is about."""

    EXPRESSION = "expression"
    BOOL_ARITHMETIC = "bool arithmetic"
    REFERENCE = "reference"
    DECLARATION = "declaration"
    MODULE_CALL = "module call"
    COUNT = "count"
    FOR_EACH = "for_each"
    CONDITION = "condition"
    SYNTAX = "syntax"
    REPEATED_ARGUMENT = "repeated argument"
    SCHEMA = "schema"
    SECRET = "secret"
    MISSING_FILE = "missing file"
    PROVIDER = "provider"
    REFACTORING = "refactoring"


class Unlikely(str):
    """A condition that we expect never to hold, such as a library being planned alone."""


class Diagnostic(NamedTuple):
    """An error that the engine raises, at the place where it raises it."""

    kind: DiagnosticKind
    message: str
    place: Span
    related: tuple[tuple[Span, str], ...] = ()
    """Other places that matter, each with a message."""
    conditions: tuple[str, ...] = ()
    """What must be true for the engine to get here, and depends on values that we cannot see."""
    instance: str = ""
    """The address of the module instance. It is empty for the root, and for an error that every instance has."""
    callers: tuple[tuple[Span, str], ...] = ()
    """The module calls that lead here, from the root down."""
    caveat: str = ""
    """Why the engine may accept it after all, such as a release of a provider that we have not seen."""
    replacement: tuple[Span, str] | None = None
    """The text that was probably meant, and what it replaces."""

    @property
    def doubt(self) -> str | None:
        """The conditions as a clause that begins with "if", or None if the plan certainly fails."""
        return f"if {' and '.join(self.conditions)}" if self.conditions else None

    @property
    def level(self) -> Literal["error", "warning", "note"]:
        """The level at which the built-in rules report it."""
        if not (self.conditions or self.caveat):
            return "error"
        return "note" if any(isinstance(each, Unlikely) for each in (*self.conditions, self.caveat)) else "warning"


class Notice(NamedTuple):
    """Something that was not checked, and why. The line is 0 for a whole file or folder."""

    path: str
    line: int
    message: str


def path_of(cause: Diagnostic | Notice) -> str:
    return cause.path if isinstance(cause, Notice) else cause.place.source.path


class BadPrior(Exception):
    """The commit or the state that is said to be applied cannot be used. The message says why, and what to do."""
