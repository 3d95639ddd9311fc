"""Helpers for Unknown and Opaque results: propagating causes, refinements and suspects (see `Opaque`)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from tflint_py.model.features import Features
from tflint_py.syntax.source import Span
from tflint_py.values.causes import NO_CAUSE, Cause, Reason, joined
from tflint_py.values.errors import EvalError
from tflint_py.values.types import Type
from tflint_py.values.value import (
    OPAQUE,
    SUSPECT,
    TRACED,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    flags_of,
    mark,
)

_NEVER_COMBINES = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'"


class Site:
    """Where an operation happens, and in which release."""

    __slots__ = ("has", "span")

    def __init__(self, has: Features, span: Span) -> None:
        self.has = has
        self.span = span

    def step(self, reason: Reason, message: str, *sources: Value) -> Cause:
        """A new trace step at this site, whose parents are the causes of every Unknown in the sources."""
        cause = cause_of(*sources)
        return cause if cause is NO_CAUSE else Cause(reason, self.span, message, (cause,))


def leaves(value: Value, flag: int) -> Iterator[Value]:
    """The Unknown or the Opaque values inside a value, by the flag given."""
    pending = [value]
    while pending:
        item = pending.pop()
        if not getattr(item, "flags", 0) & flag:
            continue
        if type(item) is Sensitive:
            pending.append(item.value)
        elif type(item) is Map:
            pending += reversed(item.items.values())
        elif type(item) is Seq:
            pending += reversed(item.items)
        else:
            yield item


def cause_of(*values: Value) -> Cause:
    """The causes of every Unknown in the values, joined."""
    causes = []
    for value in values:
        if type(value) is Unknown:
            causes.append(value.cause)
        elif flags_of(value) & UNKNOWN:
            causes += [leaf.cause for leaf in leaves(value, UNKNOWN) if isinstance(leaf, Unknown)]
    return causes[0] if len(causes) == 1 else joined(causes)


def inputs_of(*values: Value) -> frozenset[str]:
    """What every Opaque in the values depends on."""
    inputs: frozenset[str] = frozenset()
    for value in values:
        if not flags_of(value) & OPAQUE:
            continue
        for leaf in (value,) if isinstance(value, Opaque) else leaves(value, OPAQUE):
            if isinstance(leaf, Opaque) and not leaf.inputs <= inputs:
                inputs = inputs | leaf.inputs if inputs else leaf.inputs
    return inputs


def traced(value: Value, reason: Reason, place: Span, message: str, subject: str = "") -> Value:
    """The value with one more step on the cause of each Unknown in it."""
    return _traced(value, (reason, place, message, subject)) if flags_of(value) & TRACED else value


def _traced(value: Value, step: tuple[Reason, Span, str, str]) -> Value:
    if type(value) is Unknown:
        reason, place, message, subject = step
        is_placeholder = value.cause is NO_CAUSE
        return value if is_placeholder else value.because(Cause(reason, place, message, (value.cause,), subject))
    if type(value) is Map or type(value) is Seq:
        return value.mapped(lambda item: _traced(item, step) if getattr(item, "flags", 0) & TRACED else item)
    if isinstance(value, Opaque) and value.suspect is not None:
        return Opaque(value.type, value.inputs, _traced(value.suspect, step), value.label)
    return mark(_traced(value.value, step)) if type(value) is Sensitive else value


def settled(unknown: Unknown) -> Value:
    """Collapses an Unknown to a number or a fixed-length collection, if its refinements allow only one."""
    if not unknown.not_null or unknown.low is None or unknown.low != unknown.high:
        return unknown
    kind, length = unknown.type.kind, int(unknown.low)
    if kind == "number":
        return unknown.low
    if kind == "list" or (kind == "set" and length < 2):
        return Seq([Unknown(unknown.type.element, unknown.cause)] * length, unknown.type)
    return Map({}, unknown.type) if kind == "map" and length == 0 else unknown


def is_not_null(value: Value) -> bool:
    """Whether the engine certainly knows that the value is not null."""
    return value.not_null if isinstance(value, Unknown) else not isinstance(value, (Null, Opaque))


def safe_prefix(text: str) -> str:
    """The prefix that the engine keeps as a refinement. It drops a last character that could combine with the next."""
    return text if text[-1:] in _NEVER_COMBINES else text[:-1]


def sample(opaque: Opaque, like: Type | None = None) -> Value:
    """An example value for an Opaque: its suspect, a container of opaque elements, or else the Opaque itself."""
    if opaque.suspect is not None:
        return opaque.suspect
    shape = like if like and opaque.type.is_open else opaque.type
    if shape.kind in ("list", "set"):
        return Seq([Opaque(shape.element, opaque.inputs)], shape)
    if shape.kind == "map":
        return Map({"*": Opaque(shape.element, opaque.inputs)}, shape)
    if shape.kind == "object":
        return Map({name: Opaque(part, opaque.inputs) for name, part in shape.attributes.items()})
    return opaque


def suspected(value: Value) -> Value:
    """The value with each Opaque in it replaced by its suspect, where it has one."""
    if not flags_of(value) & SUSPECT:
        return value
    if isinstance(value, Opaque) and value.suspect is not None:
        return suspected(value.suspect)
    if isinstance(value, Sensitive):
        return mark(suspected(value.value))
    return value.mapped(suspected) if isinstance(value, (Seq, Map)) else value


def speculate(result: Type, operands: Sequence[Value], operation: Callable[[list[Value]], Value]) -> Opaque:
    """The Opaque result of an operation on opaque operands. Running it on example values gives the suspect."""
    inputs = inputs_of(*operands)
    if not any(flags_of(operand) & TRACED for operand in operands):
        return Opaque(result, inputs)
    examples = [suspected(sample(item) if isinstance(item, Opaque) else item) for item in operands]
    if all(new is old for new, old in zip(examples, operands, strict=True)):
        return Opaque(result, inputs)
    try:
        return Opaque(result, inputs, operation(examples))
    except EvalError:
        return Opaque(result, inputs)
