"""How a function is declared, and what happens to unknown, opaque, null and sensitive arguments before it runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.functions.arguments import Unsure, at_argument
from tflint_py.lang.functions.text import normalized
from tflint_py.model.features import Features
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.types import DYNAMIC, NUMBER, STRING, UNSEEN, Type, unseen_for_any
from tflint_py.values.unknowns import Site, cause_of, inputs_of, settled, speculate
from tflint_py.values.value import (
    NOT_KNOWN,
    OPAQUE,
    SENSITIVE,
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
    type_of,
    unmark,
    unmark_deep,
)

Flag = bool | Callable[[Features], bool]
_Body = TypeVar("_Body", bound=Callable[..., Value])
_NATIVE: dict[Type, frozenset[type]] = {
    STRING: frozenset([str]),
    NUMBER: frozenset([int]),
    DYNAMIC: frozenset([str, int, bool]),
}


class Marks(Enum):
    DEEP = "a sensitive part anywhere makes the result sensitive"
    OUTER = "only a mark on the whole argument does; marked elements stay as they are"
    OUTER_UNLESS_NULL = "the same, but a null is passed over with its mark"
    OWN = "the body deals with marks"


class Param:
    """A parameter. `null`, `unknown`, `untyped` and `opaque` each let that kind of argument reach the body.

    `whole` keeps the body from running until every part is known. `like` is the type assumed for an untyped Opaque.
    """

    __slots__ = ("checked", "like", "marks", "native", "null", "opaque", "type", "unknown", "untyped", "whole")

    def __init__(
        self,
        type: Type = DYNAMIC,
        *,
        null: Flag = False,
        unknown: Flag = False,
        untyped: Flag = False,
        opaque: bool = False,
        whole: Flag = False,
        marks: Marks = Marks.DEEP,
        like: Type | None = None,
    ) -> None:
        self.type = type
        self.null = null
        self.unknown = unknown
        self.untyped = untyped
        self.opaque = opaque
        self.whole = whole
        self.marks = marks
        self.like = like
        self.checked = SENSITIVE | (0 if whole is False else NOT_KNOWN)
        """The flags that keep a collection from going straight to the body."""
        self.native = _NATIVE.get(type, frozenset()) | ({Null} if null is True and untyped is True else set())
        """The classes of the values that go straight to the body."""
        if type is DYNAMIC and whole is False:
            self.native |= {Unknown} if unknown is True and untyped is True else set()
            self.native |= {Opaque} if opaque else set()


TEXT = Param(STRING)
NUMERIC = Param(NUMBER)
ANYTHING = Param(null=True, unknown=True, untyped=True, opaque=True)
RAW = Param(null=True, unknown=True, untyped=True, opaque=True, marks=Marks.OWN)


def _holds(flag: Flag, has: Features) -> bool:
    return flag if isinstance(flag, bool) else flag(has)


@dataclass(slots=True)
class Function:
    """A built-in function. `returns` gives the result's type when the body cannot run, and raises type errors.

    `why` is the trace message for when an unknown element or string makes the whole result unknown.
    """

    name: str
    body: Callable[..., Value]
    params: tuple[Param, ...]
    rest: Param | None
    returns: Type | Callable[..., Type]
    not_null: Flag
    why: str

    def __call__(self, arguments: list[Value], site: CallSite) -> Value:
        params = self.params if len(arguments) == len(self.params) else self._params_for(len(arguments))
        for index, value in enumerate(arguments):
            param = params[index]
            if type(value) not in param.native and not (
                param.type is DYNAMIC and (type(value) is Map or type(value) is Seq) and not value.flags & param.checked
            ):
                return self._call_with_checks(params, arguments, site)
        return self._run(params, arguments, site)

    def _params_for(self, count: int) -> tuple[Param, ...]:
        wanted = len(self.params)
        if self.rest is None or count < wanted:
            amount = f"{'at least ' if self.rest else ''}{wanted} argument{'' if wanted == 1 else 's'}"
            raise EvalError(f"{self.name} takes {amount}, not {count}", wanted if count > wanted else None)
        return self.params + (self.rest,) * (count - wanted)

    def _call_with_checks(self, params: Sequence[Param], arguments: list[Value], site: CallSite) -> Value:
        values, marked = [], set()
        for index, (param, value) in enumerate(zip(params, arguments, strict=True)):
            if param.type is not DYNAMIC:
                value = at_argument(index, convert, value, param.type, site)
            if flags_of(value) & SENSITIVE and param.marks is not Marks.OWN:
                if param.marks is Marks.DEEP or not site.has.functions_keep_marks_in_place:
                    marked.add(Marks.DEEP)
                    value = unmark_deep(value)
                elif isinstance(value, Sensitive):
                    value = value.value
                    if param.marks is Marks.OUTER or not isinstance(value, Null):
                        marked.add(Marks.OUTER)
            values.append(value)
        if skipped := self._skipped(params, values, site):
            return mark(skipped[0], Marks.DEEP in marked and site.has.unknowns_keep_marks)
        wholes, flags = [], 0
        for param, value in zip(params, values, strict=True):
            if param.whole and _holds(param.whole, site.has):
                wholes.append(value)
                flags |= flags_of(value)
            elif isinstance(value, Opaque) and not param.opaque:
                flags |= OPAQUE
        if flags & UNKNOWN:
            why = self.why or f"{self.name} needs every element, so its result is unknown too"
            cause = site.step(Reason.FUNCTION, why, *wholes)
            result = self._unknown(self._type(params, values, site), values, cause, site)
        elif flags & OPAQUE:
            result = self._opaque(params, values, site)
        else:
            result = self._run(params, values, site)
        if not marked:
            return result
        # `length` hands a string on to another function, which is skipped if that is unknown.
        is_handed_on = self.name == "length" and isinstance(values[0], Unknown) and values[0].type.kind == "string"
        return mark(result, site.has.unknowns_keep_marks or not is_handed_on)

    def _skipped(self, params: Sequence[Param], values: list[Value], site: CallSite) -> tuple[Value] | None:
        """The result, if the engine does not run the function on these arguments."""
        has, blocking, untyped = site.has, [], False
        for index, (param, value) in enumerate(zip(params, map(unmark, values), strict=True)):
            if not isinstance(value, (Null, Unknown)):
                continue
            if isinstance(value, Null) and not _holds(param.null, has):
                if _may_be_untyped(params[:index], values[:index], has):
                    return (Opaque(UNSEEN, inputs_of(*values)),)
                raise EvalError("the argument must not be null", index)
            if value.type.is_open and not _holds(param.untyped, has):
                if isinstance(value, Unknown) and value.type is DYNAMIC:
                    return (Unknown(DYNAMIC, cause_of(value), vague=value.vague),)
                if isinstance(value, Null) and has.untyped_null_skips_call:
                    why = f"in this release, {self.name} of a null with no type is unknown"
                    unknown = Unknown(DYNAMIC, Cause(Reason.FUNCTION, site.span, why))
                    return (unknown if value.type is DYNAMIC else Opaque(UNSEEN),)
                untyped |= value.type is DYNAMIC
            if isinstance(value, Unknown) and not _holds(param.unknown, has):
                blocking.append(value)
        if not blocking:
            return None
        result = DYNAMIC if untyped else self._type(params, values, site)
        if result.is_primitive or not all(value.type.is_primitive for value in blocking):
            cause = cause_of(*blocking, *values)
        else:
            why = self.why or f"{self.name} takes it as an argument, so the whole result is unknown"
            cause = site.step(Reason.FUNCTION, why, *blocking, *values)
        return (Unknown(DYNAMIC, cause) if untyped else self._unknown(result, values, cause, site),)

    def _run(self, params: Sequence[Param], values: list[Value], site: CallSite) -> Value:
        try:
            result = self.body(site, *values)
        except Unsure:
            return self._opaque(params, values, site)
        except RecursionError:
            raise LimitExceeded(f"an argument of {self.name} is nested too deeply") from None
        if type(result) is str:
            return normalized(result)
        return self._refined(result, site) if type(result) is Unknown or type(result) is Sensitive else result

    def _refined(self, result: Value, site: CallSite) -> Value:
        if isinstance(result, Sensitive):
            return mark(self._refined(result.value, site))
        if not (isinstance(result, Unknown) and site.has.refinements and _holds(self.not_null, site.has)):
            return result
        if result.type is DYNAMIC:
            return result
        result = result.because(result.cause)
        if result.type is UNSEEN:
            result.vague = True
            return result
        result.not_null = True
        return settled(result)

    def _type(self, params: Sequence[Param], values: list[Value], site: CallSite) -> Type:
        if isinstance(self.returns, Type):
            return self.returns
        try:
            return self.returns(site, *map(unmark, values))
        except Unsure:
            return UNSEEN
        except EvalError:
            if _may_be_untyped(params, values, site.has):
                return UNSEEN
            raise

    def _unknown(self, result: Type, values: list[Value], cause: Cause, site: CallSite) -> Value:
        vague = result is DYNAMIC and self.returns is not DYNAMIC and any(type_of(v).has_unseen for v in values)
        return self._refined(Unknown(result, cause, vague=vague), site)

    def _opaque(self, params: Sequence[Param], values: list[Value], site: CallSite) -> Value:
        shaped = [
            Opaque(param.like, value.inputs, value.suspect)
            if param.like and isinstance(value, Opaque) and value.type.is_open
            else value
            for param, value in zip(params, values, strict=True)
        ]
        result = unseen_for_any(self._type(params, values, site))
        return speculate(result, shaped, lambda examples: self(examples, site))


def _may_be_untyped(params: Sequence[Param], values: Sequence[Value], has: Features) -> bool:
    """Whether the engine may have returned early at an untyped argument, before it found any error."""
    return any(
        not _holds(param.untyped, has) and isinstance(value, (Opaque, Unknown)) and value.type.is_open
        for param, value in zip(params, map(unmark, values), strict=True)
    )


FUNCTIONS: dict[str, Function] = {}


def function(
    name: str,
    *params: Param,
    returns: Type | Callable[..., Type],
    rest: Param | None = None,
    not_null: Flag = True,
    why: str = "",
) -> Callable[[_Body], _Body]:
    """Declare a function whose body takes the call site and then the arguments."""

    def register(body: _Body) -> _Body:
        FUNCTIONS[name] = Function(name, body, params, rest, returns, not_null, why)
        return body

    return register


def pure(
    name: str, *params: Param, returns: Type = STRING, rest: Param | None = None, not_null: Flag = True, why: str = ""
) -> Callable[[_Body], _Body]:
    """Declare a function whose body takes the arguments alone."""

    def register(body: _Body) -> _Body:
        FUNCTIONS[name] = Function(name, lambda _, *values: body(*values), params, rest, returns, not_null, why)
        return body

    return register


def impure(name: str) -> Callable[..., Value]:
    """The body of a function that the engine puts off until apply."""

    def body(site: Site, *arguments: Value) -> Unknown:
        return Unknown(STRING, Cause(Reason.IMPURE, site.span, f"{name}() is known only during apply"))

    return body
