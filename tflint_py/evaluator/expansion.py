"""How `count`, `for_each` and `enabled` turn a block into instances."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from tflint_py.lang.expressions.loops import pairs, representatives
from tflint_py.values.causes import NO_CAUSE, Cause, Reason
from tflint_py.values.convert import convert
from tflint_py.values.errors import MAX_INSTANCES, EvalError, LimitExceeded
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN
from tflint_py.values.unknowns import Site, cause_of, inputs_of, suspected
from tflint_py.values.value import (
    HIDDEN,
    NULL,
    OPAQUE,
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
    kind_of,
    type_of,
    unmark,
)

Key = int | str | None
Names = dict[str, Value]


class Expansion(NamedTuple):
    """The instances of a block, each with the names that it binds.

    If we cannot see how many there are, `unseen` is set and there is one representative, with no key.
    `cause` says why the engine cannot tell either: certainly so, unless `unseen` is set.
    """

    by: str | None
    instances: Sequence[tuple[Key, Names]]
    unseen: Opaque | None = None
    cause: Cause | None = None
    has_failed: bool = False

    def gather(self, objects: list[Value]) -> Value:
        """The value of the whole block, from that of each instance."""
        if self.has_failed:
            return HIDDEN
        if not objects and self.by in _NO_INSTANCES:
            return _NO_INSTANCES[self.by]
        whole: Value = objects[0] if objects else NULL
        if self.by == "count":
            whole = Seq(objects)
        elif self.by == "for_each":
            keys = ("*" if key is None else str(key) for key, _ in self.instances)
            whole = Map(dict(zip(keys, objects, strict=True)))
        return Opaque(UNSEEN, self.unseen.inputs, whole) if self.unseen else whole


_NO_INSTANCES: dict[str | None, Value] = {"count": Seq([]), "for_each": Map({})}
SINGLE = Expansion(None, [(None, {})])
_COUNTS = Expansion("count", []), Expansion("count", [(0, {"count": Map({"index": 0})})])


def key_text(key: Key) -> str:
    """A key as an address spells it."""
    return "" if key is None else f"[{json.dumps(key, ensure_ascii=False)}]".replace("${", "$${").replace("%{", "%%{")


def expand(by: str, value: Value, site: Site) -> Expansion:
    """Raises EvalError if the engine refuses the value for any reason but its being unknown."""
    if by == "count" and type(value) is int and value in (0, 1):
        return _COUNTS[value]
    if by == "for_each":
        return _for_each(value, site)
    if by == "enabled" and isinstance(value, Sensitive):
        raise EvalError("it is sensitive, and the plan would show whether there is an instance")
    value = unmark(value)
    if isinstance(value, Null):
        raise EvalError("it is null")
    value = convert(value, NUMBER if by == "count" else BOOL, site)
    if isinstance(value, Unknown):
        return _unknown(by, value.cause)
    if isinstance(value, Opaque):
        names: Names = {"count": Map({"index": Opaque(NUMBER, value.inputs)})} if by == "count" else {}
        example = None if value.suspect is None else unmark(suspected(value))
        return Expansion(by, [(None, names)], value, example.cause if isinstance(example, Unknown) else None)
    if by == "enabled":
        return Expansion(by, SINGLE.instances if value else [])
    if not isinstance(value, int) or value < 0:
        raise EvalError("it is negative" if isinstance(value, int) else "it is not a whole number")
    if value >= 2**63:
        raise EvalError("it does not fit in 64 bits")
    _check_size(value)
    return Expansion(by, [(index, {"count": Map({"index": index})}) for index in range(value)])


def after_error(by: str, value: Value) -> Expansion:
    """After `expand` has raised. A value of the wrong type may be unknown as well, and the engine may say either."""
    value = unmark(value)
    is_unknown = isinstance(value, Unknown) or (kind_of(value) == "set" and flags_of(value) & UNKNOWN)
    return _unknown(by, cause_of(value)) if is_unknown else failed(by)


def failed(by: str) -> Expansion:
    return Expansion(by, [], has_failed=True)


def _unknown(by: str, cause: Cause) -> Expansion:
    return Expansion(by, [], cause=None if cause is NO_CAUSE else cause, has_failed=True)


def _check_size(size: int) -> None:
    if size > MAX_INSTANCES:
        raise LimitExceeded(f"it makes more than {MAX_INSTANCES:,} instances")


def _for_each(value: Value, site: Site) -> Expansion:
    if isinstance(value, Sensitive):
        raise EvalError("it is sensitive, and the keys would show in the plan; if they may, use nonsensitive()")
    if isinstance(value, Null):
        raise EvalError("it is null")
    if isinstance(value, Seq) and value.is_loose:
        value = Opaque(UNSEEN, inputs_of(value))
    kind = kind_of(value)
    wrong_type = kind not in ("map", "object", "set", "dynamic", "unseen")
    if isinstance(value, Unknown) and not (wrong_type and site.has.for_each_type_before_unknown):
        return _unknown("for_each", value.cause)
    if wrong_type:
        advice = "; toset() makes a set of it" if kind in ("list", "tuple") else ""
        raise EvalError(f"it must be a map or a set of strings, but it is a {kind}{advice}")
    if isinstance(value, Opaque):
        return _unseen_keys(value, site)
    assert isinstance(value, (Seq, Map))
    if isinstance(value, Map) and value.rest is not None:
        return _unseen_keys(HIDDEN, site)
    if isinstance(value, Seq) and (instead := _irregular_set(value, site)):
        return instead
    _check_size(len(value.items))
    instances = [(str(key), {"each": Map({"key": key, "value": item})}) for key, item in pairs(value)]
    return Expansion("for_each", instances)  # type: ignore[arg-type]


def _irregular_set(keys: Seq, site: Site) -> Expansion | None:
    """The expansion of a set, unless its elements are plain keys."""
    element = keys.type.element
    if keys.flags & UNKNOWN:
        if element is DYNAMIC and not site.has.for_each_unknown_before_elements:
            raise EvalError("this release checks the set before it knows the elements' type; tostring() gives them one")
        cause = cause_of(keys)
        if cause.reason is not Reason.SET:
            cause = site.step(Reason.KEY, "the elements of a set are its keys", keys)
        return _unknown("for_each", cause)
    if element is not STRING and not element.is_open and (keys.items or site.has.for_each_refuses_empty_set):
        raise EvalError(f"a set must hold strings, but this one holds {type_of(keys).element.kind} values")
    if any(isinstance(item, Null) for item in keys.items):
        raise EvalError("the set holds null")
    if keys.flags & OPAQUE or any(type(item) is not str for item in keys.items):
        return _unseen_keys(Opaque(keys.type, inputs_of(keys), suspected(keys)), site)
    return None


def _unseen_keys(value: Opaque, site: Site) -> Expansion:
    cause = None
    if value.suspect is not None:
        try:
            cause = _for_each(suspected(value), site).cause
        except EvalError:
            cause = None
    examples = representatives(Opaque(value.type, value.inputs) if cause else value)
    _, item = next((pair for pair in examples if flags_of(pair[1]) & TRACED), examples[0])
    each = Map({"key": Opaque(STRING, value.inputs), "value": item})
    return Expansion("for_each", [(None, {"each": each})], value, cause)


def import_instances(keys: Value) -> list[Names]:
    """The names in each instance of an `import` block, whose `for_each` may be a list."""
    keys = unmark(keys)
    items = pairs(keys) if isinstance(keys, (Seq, Map)) else representatives(keys) if isinstance(keys, Opaque) else []
    return [{"each": Map({"key": key, "value": item})} for key, item in items]
