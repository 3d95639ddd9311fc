"""The functions of 0.11 on lists and maps."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from tflint_py.lang.functions import json_text, text
from tflint_py.lang.functions.arguments import Unsure, check_length
from tflint_py.lang.legacy.framework import function
from tflint_py.lang.legacy.kinds import Kind, Operand, converted, fits, kind, stored
from tflint_py.values.errors import EvalError
from tflint_py.values.value import Map, Seq, Value

TEXT, INT, LIST, MAP, ANY = Kind.STRING, Kind.INT, Kind.LIST, Kind.MAP, Kind.ANY
_WHOLE = "on 0.11 one unknown element makes the whole {} unknown"


def _items(value: Value) -> Sequence[Value]:
    if not isinstance(value, Seq):
        raise Unsure
    return value.items


def _entries(value: Value) -> dict[str, Value]:
    if not isinstance(value, Map):
        raise Unsure
    return value.items


def _text(name: str, item: Value) -> Value:
    if kind(item) not in (TEXT, ANY):
        raise EvalError(f"on 0.11 {name} takes only elements that are strings")
    return stored(converted(item, TEXT))


def texts(name: str, items: Iterable[Value]) -> list[str]:
    checked = [_text(name, item) for item in items]
    known = [item for item in checked if isinstance(item, str)]
    if len(known) < len(checked):
        raise Unsure
    return known


def _require_same_kind(name: str, items: list[Value]) -> list[Value]:
    if len({kind(item) for item in items} - {ANY}) > 1:
        raise EvalError(f"on 0.11 {name} takes only elements of one type")
    return items


def _storable(name: str, value: Operand) -> Value:
    if kind(value) not in (TEXT, LIST, MAP, ANY):
        raise EvalError(f"on 0.11 {name} takes a string, list or map, not {kind(value).value}")
    return stored(value)


@function("list", rest=ANY, returns=LIST, sees_opaque=True, why=_WHOLE.format("list"))
def make_list(*items: Operand) -> Seq:
    return Seq(_require_same_kind("list", [_storable("list", item) for item in items]))


@function("map", rest=ANY, returns=MAP, sees_opaque=True, why=_WHOLE.format("map"))
def make_map(*arguments: Operand) -> Map:
    if len(arguments) % 2:
        raise EvalError("map takes an even number of arguments")
    if any(kind(key) not in (TEXT, ANY) for key in arguments[::2]):
        raise EvalError("each key of a map must be a string")
    keys = texts("map", map(stored, arguments[::2]))
    if len(set(keys)) < len(keys):
        raise EvalError("a key is given twice")
    # The engine treats an empty list as an empty map here.
    items = [Map({}) if isinstance(item, Seq) and not item.items else stored(item) for item in arguments[1::2]]
    return Map(dict(zip(keys, _require_same_kind("map", items), strict=True)))


@function("length", ANY, returns=INT, sees_opaque=True)
def length(subject: Operand) -> int:
    value = _storable("length", subject)
    if isinstance(value, str):
        return len(value.encode())
    return len(_entries(value) if kind(value) is MAP else _items(value))


@function("element", LIST, TEXT, sees_opaque=True)
def element(sequence: Value, index: Value) -> Value:
    if not (items := _items(sequence)):
        raise EvalError("element takes no empty list")
    [digits] = texts("element", [index])
    match = re.fullmatch("([+-]?)0*([0-9]{1,19})", digits)
    if not match or not fits(position := int(match[1] + match[2])) or position < 0:
        raise EvalError("the index must be a whole number that is not negative")
    return _text("element", items[position % len(items)])


@function("lookup", MAP, TEXT, rest=TEXT, sees_opaque=True)
def lookup(mapping: Value, key: Value, *default: Value) -> Value:
    if len(default) > 1:
        raise EvalError("lookup takes at most three arguments")
    found = _entries(mapping).get(texts("lookup", [key])[0], *default)
    if found is None:
        raise EvalError("the map has no such key, and there is no default")
    return _text("lookup", found)


@function("concat", LIST, rest=LIST, returns=LIST, sees_opaque=True)
def concat(*lists: Value) -> Seq:
    return Seq(_require_same_kind("concat", [item for each in lists for item in _items(each)]))


@function("coalescelist", LIST, rest=LIST, returns=LIST, sees_opaque=True)
def coalescelist(*lists: Value) -> Value:
    if len(lists) < 2:
        raise EvalError("coalescelist takes at least two arguments")
    return next((each for each in lists if _items(each)), Seq([]))


@function("slice", LIST, INT, INT, returns=LIST, sees_opaque=True)
def slice_list(sequence: Value, start: Value, end: Value) -> Seq:
    if not isinstance(start, int) or not isinstance(end, int):
        raise Unsure
    if not 0 <= start <= end <= len(_items(sequence)):
        raise EvalError("the slice is not within the list")
    return Seq(_items(sequence)[start:end])


@function("chunklist", LIST, INT, returns=LIST)
def chunklist(sequence: Seq, size: int) -> Seq:
    if size < 0:
        raise EvalError("the size must not be negative")
    items = sequence.items
    return Seq([Seq(items[start : start + size]) for start in range(0, len(items), size)] if size else [sequence])


def _flattened(sequence: Value) -> Iterator[Value]:
    for item in _items(sequence):
        yield from _flattened(item) if kind(item) in (LIST, ANY) else (item,)


@function("index", LIST, TEXT, returns=INT)
def index(sequence: Seq, wanted: str) -> int:
    if wanted not in sequence.items:
        raise EvalError("the list has no such element")
    return sequence.items.index(wanted)


@function("join", TEXT, rest=LIST)
def join(separator: str, *lists: Seq) -> str:
    if not lists:
        raise EvalError("join takes at least one list")
    parts = [part for each in lists for part in texts("join", each.items)]
    check_length(sum(map(len, parts)) + len(separator) * len(parts))
    return separator.join(parts)


@function("matchkeys", LIST, LIST, LIST, returns=LIST)
def matchkeys(values: Seq, keys: Seq, wanted: Seq) -> Seq:
    if len(values.items) != len(keys.items):
        raise EvalError("the values and the keys differ in number")
    pairs = zip(keys.items, values.items, strict=True)
    return Seq([value for key, value in pairs if any(len({*texts("matchkeys", (key, w))}) == 1 for w in wanted.items)])


@function("zipmap", LIST, LIST, returns=MAP, sees_opaque=True)
def zipmap(keys: Value, values: Value) -> Map:
    if len(_items(keys)) != len(_items(values)):
        raise EvalError("the keys and the values differ in number")
    return Map(dict(zip(texts("zipmap", _items(keys)), _items(values), strict=True)))


@function("merge", MAP, rest=MAP, returns=MAP, sees_opaque=True)
def merge(*maps: Value) -> Map:
    return Map({key: item for each in maps for key, item in _entries(each).items()})


@function("values", MAP, returns=LIST, sees_opaque=True)
def map_values(mapping: Value) -> Seq:
    entries = _entries(mapping)
    return Seq([_text("values", entries[key]) for key in sorted(entries)])


@function("transpose", MAP, returns=MAP)
def transpose(mapping: Map) -> Map:
    groups: dict[str, list[Value]] = {}
    for key in sorted(mapping.items):
        if kind(mapping.items[key]) is not LIST:
            raise EvalError("transpose takes a map of lists")
        for item in texts("transpose", _items(mapping.items[key])):
            groups.setdefault(item, []).append(key)
    return Map({item: Seq(keys) for item, keys in groups.items()})


@function("split", TEXT, TEXT, returns=LIST, why="split cuts an unknown string, so the number of parts is unknown too")
def split(separator: str, string: str) -> Seq:
    return Seq(text.split(separator, string))


function("keys", MAP, returns=LIST, sees_opaque=True)(lambda mapping: Seq(sorted(_entries(mapping))))
function("flatten", LIST, returns=LIST, sees_opaque=True)(lambda sequence: Seq(list(_flattened(sequence))))
function("contains", LIST, TEXT, returns=Kind.BOOL)(lambda sequence, wanted: wanted in sequence.items)
function("compact", LIST, returns=LIST)(
    lambda sequence: Seq([item for item in texts("compact", sequence.items) if item])
)
function("sort", LIST, returns=LIST)(lambda sequence: Seq(sorted(texts("sort", sequence.items))))
function("jsonencode", ANY)(lambda value: json_text.encode(_storable("jsonencode", value)))


@function("distinct", LIST, rest=LIST, returns=LIST)
def distinct(sequence: Seq, *more: Seq) -> Seq:
    if more:
        raise EvalError("distinct takes one argument")
    return Seq(list(dict.fromkeys(texts("distinct", sequence.items))))
