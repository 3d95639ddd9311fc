"""What the bodies of functions share: checks of their arguments, and results that are not known."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ParamSpec, TypeVar

from tflint_py.values.causes import Reason
from tflint_py.values.errors import MAX_STRING_LENGTH, EvalError, LimitExceeded
from tflint_py.values.numbers import Number
from tflint_py.values.sets import has_unknown_length
from tflint_py.values.types import DYNAMIC, STRING, UNSEEN, Type, list_of, map_of
from tflint_py.values.unknowns import Site, cause_of, inputs_of, suspected
from tflint_py.values.value import OPAQUE, TRACED, Map, Opaque, Seq, Unknown, Value, flags_of, kind_of, type_of

MAX_NESTING = 100
"""Levels in a JSON or YAML document."""

STRINGS = list_of(STRING)
SOME_LIST = list_of(UNSEEN)
SOME_MAP = map_of(UNSEEN)
INDEXED = ("list", "tuple")
SEQUENCES = ("list", "set", "tuple")
MAPPINGS = ("map", "object")

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Unsure(Exception):
    """We cannot tell what the engine makes of these arguments, so the result is Opaque."""


def at_argument(index: int, operation: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Run an operation, and blame its failure on an argument."""
    try:
        return operation(*args, **kwargs)
    except EvalError as error:
        raise EvalError(error.message, index) from None


def named(function: str, message: str) -> str:
    """An error message prefixed with the function's name, unless it already names the function."""
    has_name = message.removeprefix("on 0.11 ").startswith((f"{function} ", f"{function}("))
    return message if has_name or f"function named {function}" in message else f"{function}: {message}"


def require(value: Value, index: int, kinds: tuple[str, ...]) -> str:
    """The kind of an argument, which must be one of these."""
    kind = kind_of(value)
    if kind in kinds:
        return kind
    if kind in ("dynamic", "unseen"):
        raise Unsure
    raise EvalError(f"a {' or '.join(kinds)} is required, but this is of type {kind}", index)


def as_sequence(value: Value, index: int, kinds: tuple[str, ...] = INDEXED) -> Seq:
    require(value, index, kinds)
    assert isinstance(value, Seq)
    return value


def as_mapping(value: Value, index: int) -> Map:
    require(value, index, MAPPINGS)
    assert isinstance(value, Map)
    return value


def seen_type(value: Value) -> Type:
    """A value's type. Raises Unsure if even its outer kind is not known to us."""
    result = type_of(value)
    if result is UNSEEN or (result is DYNAMIC and isinstance(value, Opaque)):
        raise Unsure
    return result


def whole_number(number: Number, index: int) -> int:
    """A number that the engine reads as a 64-bit integer."""
    if number.denominator != 1 or not -(2**63) <= number < 2**63:
        raise EvalError("a whole number is required", index)
    return int(number)


def texts(strings: Seq, index: int) -> list[str]:
    """The elements of a wholly known list of strings, none of which may be null."""
    items = [item for item in strings.items if isinstance(item, str)]
    if len(items) != len(strings.items):
        raise EvalError("an element is null", index)
    return items


def require_seen(*values: Value) -> None:
    if any(flags_of(value) & OPAQUE for value in values):
        raise Unsure


def length_is_unknown(sequence: Seq, site: Site) -> bool:
    if has_unknown_length(sequence, site):
        return True
    if sequence.kind == "set" and len(sequence.items) > 1:
        require_seen(sequence)
    return False


def check_length(characters: int) -> None:
    if characters > MAX_STRING_LENGTH:
        raise LimitExceeded(f"a string has more than {MAX_STRING_LENGTH:,} characters")


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitExceeded(f"a document is nested more than {MAX_NESTING} deep")


def lost(type: Type, site: Site, why: str, *sources: Value) -> Unknown:
    """The Unknown result of a function whose arguments are partly unknown, with a trace step that says why."""
    return Unknown(type, site.step(Reason.FUNCTION, why, *sources))


def one_of(candidates: Sequence[Value], chooser: Opaque) -> Value:
    """The result when an Opaque selects one of the candidates."""
    types = set(map(type_of, candidates))
    shared = types.pop() if len(types) == 1 else UNSEEN
    unknowns = [each for each in candidates if isinstance(each, Unknown)]
    if unknowns and len(unknowns) == len(candidates):
        refined = any(each.not_null or each.vague or each.prefix or each.low is not None for each in unknowns)
        return Unknown(shared, cause_of(*unknowns), vague=refined)
    suspect = next((suspected(each) for each in candidates if flags_of(each) & TRACED), None)
    if chooser.suspect is not None:
        suspect = Unknown(shared, cause_of(suspected(chooser)))
    return Opaque(UNSEEN if shared.has_dynamic else shared, inputs_of(chooser, *candidates), suspect)
