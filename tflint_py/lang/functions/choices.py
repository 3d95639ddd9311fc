"""Functions that search or choose among values."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from tflint_py.lang.functions.arguments import (
    INDEXED,
    SEQUENCES,
    SOME_LIST,
    Unsure,
    as_sequence,
    length_is_unknown,
    lost,
    require,
    require_seen,
    seen_type,
)
from tflint_py.lang.functions.framework import ANYTHING, Param, function
from tflint_py.values.convert import convert, takes_untyped
from tflint_py.values.equality import equals
from tflint_py.values.errors import EvalError
from tflint_py.values.sets import identity
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN, Type, list_of
from tflint_py.values.unify import unify
from tflint_py.values.unknowns import Site, cause_of, inputs_of, suspected
from tflint_py.values.value import NULL, UNKNOWN, Null, Opaque, Seq, Unknown, Value, flags_of, type_of

_SEARCHED = Param(like=SOME_LIST)


def _choose_from_opaque(type: Type, first: Opaque, later: Sequence[Value], choose: Callable[..., Value]) -> Opaque:
    """The result when the first candidate is opaque. Its suspect comes from that candidate's, or from later ones."""
    try:
        suspect = choose(*later) if first.suspect is None else choose(suspected(first), *later)
    except (EvalError, Unsure):
        suspect = None
    return Opaque(UNSEEN if type.has_dynamic else type, inputs_of(first, *later), suspect)


def _coalesce_type(site: Site, *values: Value) -> Type:
    types = [UNSEEN if isinstance(value, Opaque) and value.type.is_open else type_of(value) for value in values]
    # If one argument is a string, the others are converted to strings or rejected.
    shared = unify([each for each in types if each is not UNSEEN] if STRING in types else types)
    typed = [each for each in types if each is not DYNAMIC]
    if typed and takes_untyped(types, site.has) and all(each.is_collection for each in typed):
        shared = unify(typed)
    if shared is None:
        raise EvalError("all arguments must have the same type" if values else "coalesce takes at least one argument")
    return shared


@function("coalesce", rest=ANYTHING, returns=_coalesce_type)
def coalesce(site: Site, *values: Value) -> Value:
    shared = _coalesce_type(site, *values)
    for position, value in enumerate(values):
        if isinstance(value, Opaque):
            return _choose_from_opaque(shared, value, values[position + 1 :], lambda *rest: coalesce(site, *rest))
        if isinstance(value, Unknown):
            # Conversion can reveal a length.
            shaped = convert(value, shared, site) if shared.is_collection else value
            return Unknown(shared, value.cause) if isinstance(shaped, Unknown) else shaped
        if isinstance(value, Null) or (value == "" and shared is STRING):
            continue
        if shared is UNSEEN and type_of(value).is_primitive:
            raise Unsure
        return convert(value, shared, site)
    raise EvalError("every argument is null or an empty string")


def _coalescelist_type(site: Site, *values: Value) -> Type:
    for index, value in enumerate(values):
        if isinstance(value, Unknown):
            return DYNAMIC
        if isinstance(value, Opaque) or type_of(value) is UNSEEN:
            break
        if isinstance(value, Null) and value.type is DYNAMIC:
            raise EvalError("a list or tuple is required, but this is null", index)
        require(value, index, INDEXED)
    types = set(map(type_of, values))
    return types.pop() if len(types) == 1 else UNSEEN


@function("coalescelist", rest=ANYTHING, returns=_coalescelist_type)
def coalescelist(site: Site, *values: Value) -> Value:
    shared = _coalescelist_type(site, *values)
    for position, value in enumerate(values):
        if isinstance(value, Opaque):
            return _choose_from_opaque(shared, value, values[position + 1 :], lambda *rest: coalescelist(site, *rest))
        if isinstance(value, Unknown):
            return Unknown(DYNAMIC, value.cause)
        if isinstance(value, Null):
            if not site.has.coalescelist_skips_null:
                raise EvalError("the argument must not be null in this release", position)
        elif as_sequence(value, position).items:
            return value
    raise EvalError("every list is null or empty" if values else "coalescelist takes at least one argument")


def _undecided(type: Type, answers: Sequence[Value]) -> Value:
    """The result of undecided tests: Unknown if all of them are unknown, Opaque if any is opaque."""
    cause = cause_of(*map(suspected, answers))
    if all(isinstance(answer, Unknown) for answer in answers):
        return Unknown(type, cause)
    return Opaque(type, inputs_of(*answers), Unknown(type, cause) if any(map(_is_suspect, answers)) else None)


def _is_suspect(value: Value) -> bool:
    return bool(flags_of(suspected(value)) & UNKNOWN)


@function(
    "contains",
    _SEARCHED,
    Param(opaque=True, null=lambda has: has.contains_null, untyped=lambda has: has.contains_null),
    returns=BOOL,
)
def contains(site: Site, value: Value, wanted: Value) -> Value:
    sequence = as_sequence(value, 0, SEQUENCES)
    if type(wanted) is str and not sequence.flags:
        return wanted in sequence.items
    if isinstance(wanted, Opaque):
        answers = [equals(wanted, item, site) for item in sequence.items]
        if not site.has.contains_sees_unknown or wanted.suspect is not None or not answers:
            raise Unsure
        return _undecided(BOOL, answers)
    answers = []
    for item in sequence.items:
        answer = equals(wanted, item, site)
        # Old releases count an unknown comparison as a match.
        if answer is True or (isinstance(answer, Unknown) and not site.has.contains_sees_unknown):
            return True
        if answer is not False:
            answers.append(answer)
    if answers and not site.has.contains_sees_unknown:
        return Opaque(BOOL, inputs_of(*answers))
    return _undecided(BOOL, answers) if answers else False


@function("index", _SEARCHED, Param(), returns=NUMBER)
def index(site: Site, value: Value, wanted: Value) -> Value:
    for position, item in enumerate(as_sequence(value, 0).items):
        answer = equals(item, wanted, site)
        if answer is not False:
            return position if answer is True else _undecided(NUMBER, [answer])
    raise EvalError("the list does not hold the item")


@function("alltrue", Param(list_of(BOOL)), returns=BOOL)
def alltrue(site: Site, flags: Seq) -> Value:
    answers: list[Value] = []
    for flag in flags.items:
        if flag is True:
            continue
        if isinstance(flag, (Opaque, Unknown)):
            answers.append(flag)
        if not isinstance(flag, Opaque):
            return _undecided(BOOL, answers) if answers else False
    return _undecided(BOOL, answers) if answers else True


@function("anytrue", Param(list_of(BOOL)), returns=BOOL)
def anytrue(site: Site, flags: Seq) -> Value:
    if any(flag is True for flag in flags.items):
        return True
    answers = [flag for flag in flags.items if flags_of(flag)]
    return _undecided(BOOL, answers) if answers else False


def _one_type(site: Site, sequence: Value) -> Type:
    if require(sequence, 0, SEQUENCES) != "tuple":
        return type_of(sequence).element
    members = seen_type(sequence).elements
    if len(members) > 1:
        raise EvalError("one takes no element or one, but there are more", 0)
    return members[0] if members else DYNAMIC


@function("one", _SEARCHED, returns=_one_type, not_null=False)
def one(site: Site, value: Value) -> Value:
    sequence = as_sequence(value, 0, SEQUENCES)
    if length_is_unknown(sequence, site):
        return Unknown(sequence.type.element, cause_of(sequence))
    if len(sequence.items) > 1:
        raise EvalError("one takes no element or one, but there are more", 0)
    if sequence.items:
        return sequence.items[0]
    return NULL if sequence.kind == "tuple" and not sequence.is_loose else Null(sequence.type.element)


def _key_type(keys: Value, wanted: Value) -> Type:
    shared = unify([type_of(keys), type_of(wanted)])
    if shared is None:
        raise EvalError("the keys and the keys to search for must have the same type")
    return shared


def _matchkeys_type(site: Site, values: Value, keys: Value, wanted: Value) -> Type:
    _key_type(keys, wanted)
    return type_of(values)


@function("matchkeys", *[Param(list_of(DYNAMIC))] * 3, returns=_matchkeys_type)
def matchkeys(site: Site, values: Seq, keys: Seq, wanted: Seq) -> Value:
    shared = _key_type(keys, wanted)
    if len(values.items) != len(keys.items):
        raise EvalError(f"there are {len(keys.items)} keys but {len(values.items)} values")
    if not wanted.items:
        return Seq([], values.type)
    if (values.flags | keys.flags) & UNKNOWN:
        return lost(values.type, site, "matchkeys needs every key and value, so the length is unknown", values, keys)
    require_seen(values, keys, wanted)
    if shared.has_unseen:
        raise Unsure
    keys, wanted = (as_sequence(convert(each, shared, site), 1) for each in (keys, wanted))
    sought = {identity(each) for each in wanted.items if not flags_of(each)}
    # The engine gives an empty list once a search meets an unknown key.
    for key in keys.items if wanted.flags else ():
        answers = (equals(key, each, site) for each in wanted.items)
        answer = next((each for each in answers if each is not False), False)
        if isinstance(answer, Opaque):
            raise Unsure
        if isinstance(answer, Unknown):
            return Seq([], values.type)
    kept = [item for item, key in zip(values.items, keys.items, strict=True) if identity(key) in sought]
    return Seq(kept, values.type)
