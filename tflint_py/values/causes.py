"""Why a value is unknown: a graph of steps that leads back to the resources."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum

from tflint_py.syntax.source import Span

ANY_ATTRIBUTE = ".* "
"""Follows a resource's address in a message about the attributes that our index lacks."""


class Reason(Enum):
    """What a step did to the value. It determines the advice and the fix."""

    RESOURCE = "a provider sets it during apply"
    PROBABLY_RESOURCE = "a provider probably sets it during apply"
    INPUT = "a caller is imagined to pass a new id"
    IMPURE = "a function gives it only during apply"
    DEFERRED = "a data source is read during apply"
    PASSED = "a variable, local or output hands it on"
    ASSUMED = "it takes a path that depends on an input we cannot see"
    SET = "a set holds it"
    COMPARED = "it is compared"
    CHOSEN = "it chooses between two results"
    FILTERED = "it filters a for expression"
    KEY = "it is used as a key"
    TRIED = "try or can looks at it"
    FUNCTION = "a function needs all of its argument"


class Cause:
    """One step in the trace of an unknown value. A step with no place only joins its parents.

    For a resource, `subject` is the address to apply first. For an assumption, it is the assumed condition.
    """

    __slots__ = ("message", "parents", "place", "reason", "subject")

    def __init__(
        self, reason: Reason, place: Span | None, message: str, parents: tuple[Cause, ...] = (), subject: str = ""
    ) -> None:
        self.reason = reason
        self.place = place
        self.message = message
        self.parents = parents
        self.subject = subject

    def path(self) -> list[Cause]:
        """One chain of steps, from an origin to this one."""
        chain = [self]
        while chain[-1].parents:
            chain.append(chain[-1].parents[0])
        return [step for step in reversed(chain) if step.place]

    def ancestors(self) -> Iterator[Cause]:
        seen, pending = {self}, [self]
        while pending:
            step = pending.pop()
            yield step
            fresh = [parent for parent in step.parents if parent not in seen]
            seen.update(fresh)
            pending.extend(reversed(fresh))

    def resources(self) -> list[str]:
        """The addresses of the resources that the value waits for."""
        origins = (Reason.RESOURCE, Reason.PROBABLY_RESOURCE)
        return list(dict.fromkeys(s.subject for s in self.ancestors() if s.reason in origins and s.subject))


NO_CAUSE = Cause(Reason.PASSED, None, "")
"""The cause of the placeholder that the engine uses for the result of a failed operation."""


def joined(causes: Iterable[Cause]) -> Cause:
    distinct = dict.fromkeys(causes)
    distinct.pop(NO_CAUSE, None)
    return Cause(Reason.PASSED, None, "", (*distinct,)) if len(distinct) > 1 else next(iter(distinct), NO_CAUSE)


def naming(cause: Cause, attribute: str) -> Cause:
    """The same chain, once it is known which attribute its origin speaks of."""
    message, parents = cause.message.replace(ANY_ATTRIBUTE, f".{attribute} "), cause.parents
    if message == cause.message:
        parents = (*(naming(each, attribute) for each in parents[:1]), *parents[1:])
    return Cause(cause.reason, cause.place, message, parents, cause.subject)
