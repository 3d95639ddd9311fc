"""Functions on lists and tuples."""

from __future__ import annotations

from tflint_py.lang.functions import text
from tflint_py.lang.functions.arguments import (
    INDEXED,
    MAPPINGS,
    SEQUENCES,
    SOME_LIST,
    STRINGS,
    Unsure,
    as_sequence,
    at_argument,
    length_is_unknown,
    lost,
    one_of,
    require,
    require_seen,
    seen_type,
    texts,
    whole_number,
)
from tflint_py.lang.functions.framework import NUMERIC, Marks, Param, function, pure
from tflint_py.values.convert import convert
from tflint_py.values.errors import MAX_VALUE_SIZE, EvalError, LimitExceeded
from tflint_py.values.numbers import Number, rounded
from tflint_py.values.sets import identity
from tflint_py.values.types import DYNAMIC, NUMBER, STRING, UNSEEN, Type, list_of, tuple_of
from tflint_py.values.unify import parts_of, unify
from tflint_py.values.unknowns import Site, cause_of, inputs_of, sample, settled
from tflint_py.values.value import (
    NOT_KNOWN,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    elements,
    flags_of,
    kind_of,
    mark,
    type_of,
)

_MAX_RANGE = 1024
_LIST = Param(marks=Marks.OUTER, like=SOME_LIST)


def _with_items(original: Seq, items: list[Value]) -> Seq:
    """A sequence of the same kind as `original` with these items; a set becomes a list."""
    if original.kind == "tuple":
        return Seq(items, UNSEEN if original.is_loose else None)
    return Seq(items, list_of(original.type.element))


def _length_type(site: Site, value: Value) -> Type:
    if not type_of(value).is_open:
        require(value, 0, ("string", *SEQUENCES, *MAPPINGS))
    return NUMBER


@function("length", Param(unknown=True, untyped=True, marks=Marks.OUTER), returns=_length_type)
def length(site: Site, value: Value) -> Value:
    if isinstance(value, Map):
        if value.rest is not None:
            raise Unsure
        return len(value.items)
    if isinstance(value, Seq):
        if not (value.flags and length_is_unknown(value, site)):
            return len(value.items)
        return _bounded(Unknown(NUMBER, cause_of(value)), 1, len(value.items), site)
    if isinstance(value, str):
        return len(text.characters(value))
    _length_type(site, value)
    assert isinstance(value, Unknown)
    result = Unknown(NUMBER, value.cause, vague=value.vague)
    if value.type.is_open:
        # An object or a tuple has a length even while it is unknown.
        return result if value.type is DYNAMIC else Opaque(NUMBER, suspect=result)
    if value.type is STRING:
        return _bounded(result, len(text.characters(value.prefix)), None, site)
    return _bounded(result, value.low or 0, value.high, site) if value.type.is_collection else len(parts_of(value.type))


def _bounded(unknown: Unknown, low: Number | None, high: Number | None, site: Site) -> Value:
    if site.has.refinements:
        unknown.not_null, unknown.low, unknown.high = True, low, high
    return settled(unknown)


def _position(site: Site, kind: str, count: int, index: Number) -> int:
    position = whole_number(index, 1)
    if not count:
        raise EvalError("element cannot read from an empty list", 0)
    wraps = site.has.negative_element_of_list if kind == "list" else site.has.negative_element_of_tuple
    if position < 0 and not wraps:
        if position % count == 0 and (site.has.negative_element_of_list or not site.has.negative_element_refused):
            return 0
        raise EvalError("the index must not be negative in this release", 1)
    return position % count


def _element_type(site: Site, sequence: Value, index: Value) -> Type:
    if require(sequence, 0, INDEXED) == "list":
        return type_of(sequence).element
    members = seen_type(sequence).elements
    require_seen(index)
    return members[_position(site, "tuple", len(members), index)] if isinstance(index, Number) else DYNAMIC


@function("element", _LIST, Param(NUMBER, opaque=True), returns=_element_type, not_null=False)
def element(site: Site, value: Value, index: Number | Opaque) -> Value:
    sequence = as_sequence(value, 0)
    if isinstance(index, Opaque):
        return one_of(sequence.items, index)
    kind = "list" if sequence.is_loose else sequence.kind
    return sequence.items[_position(site, kind, len(sequence.items), index)]


def _concat_type(site: Site, *sequences: Value) -> Type:
    types = [type_of(each) for each in sequences]
    if all(each.kind == "list" for each in types) and (shared := unify(types)):
        return shared
    members: list[Type] = []
    for index, (sequence, each) in enumerate(zip(sequences, types, strict=True)):
        if each.is_open:
            continue
        if require(sequence, index, INDEXED) == "tuple":
            members += each.elements
        elif isinstance(sequence, Unknown):
            return DYNAMIC
        elif isinstance(sequence, Seq):
            members += [each.element] * len(sequence.items)
    if any(each.is_open for each in types) or any(isinstance(each, Opaque) for each in sequences):
        raise Unsure
    return tuple_of(members)


@function("concat", rest=_LIST, returns=_concat_type)
def concat(site: Site, *values: Value) -> Seq:
    if not values:
        raise EvalError("concat takes at least one argument")
    sequences = [as_sequence(value, index) for index, value in enumerate(values)]
    shared = None
    if all(each.kind == "list" for each in sequences):
        if shared := unify(each.type for each in sequences):
            converted = [at_argument(index, convert, each, shared, site) for index, each in enumerate(sequences)]
            sequences = [each for each in converted if isinstance(each, Seq)]
    elif all(each.kind == "list" or each.is_loose for each in sequences):
        shared = UNSEEN
    if sum(each.size for each in sequences) > MAX_VALUE_SIZE:
        raise LimitExceeded(f"a value has more than {MAX_VALUE_SIZE:,} elements")
    return Seq([item for each in sequences for item in each.items], shared)


@pure(
    "compact",
    Param(STRINGS, whole=True),
    returns=STRINGS,
    why="compact drops empty strings, so the length is unknown too",
)
def compact(strings: Seq) -> Seq:
    return Seq([item for item in strings.items if isinstance(item, str) and item], STRINGS)


@function(
    "distinct",
    Param(list_of(DYNAMIC), whole=True),
    returns=lambda _, values: type_of(values),
    why="distinct drops duplicates, so the length is unknown too",
)
def distinct(site: Site, values: Seq) -> Seq:
    return Seq(list({identity(item): item for item in values.items}.values()), values.type)


@function("sort", Param(STRINGS, unknown=True), returns=STRINGS)
def sort(site: Site, strings: Seq | Unknown) -> Value:
    if isinstance(strings, Unknown):
        return strings
    if strings.flags & UNKNOWN:
        result = lost(STRINGS, site, "sort needs every element to put them in order", strings)
        return _bounded(result, len(strings.items), len(strings.items), site)
    require_seen(strings)
    return Seq(sorted(texts(strings, 0)), STRINGS)


def _reverse_type(site: Site, sequence: Value) -> Type:
    is_tuple = require(sequence, 0, SEQUENCES) == "tuple"
    return tuple_of(reversed(seen_type(sequence).elements)) if is_tuple else list_of(type_of(sequence).element)


@function("reverse", _LIST, returns=_reverse_type)
def reverse(site: Site, value: Value) -> Seq:
    sequence = as_sequence(value, 0, SEQUENCES)
    if sequence.kind == "set" and len(sequence.items) > 1:
        require_seen(sequence)
    return _with_items(sequence, list(reversed(sequence.items)))


def _slice_bounds(count: int | None, start: Value, end: Value) -> slice | None:
    bounds = []
    for index, bound in enumerate((start, end), 1):
        if isinstance(bound, Number):
            bounds.append(whole_number(bound, index))
            if bound < 0 or (count is not None and bound > count):
                raise EvalError("the index must be between 0 and the length of the list", index)
    if len(bounds) == 2 and bounds[0] > bounds[1]:
        raise EvalError("the start must not be after the end", 1)
    return slice(*bounds) if len(bounds) == 2 else None


def _slice_type(site: Site, sequence: Value, start: Value, end: Value) -> Type:
    if require(sequence, 0, INDEXED) == "list":
        _slice_bounds(len(sequence.items) if isinstance(sequence, Seq) else None, start, end)
        return type_of(sequence)
    members = seen_type(sequence).elements
    bounds = _slice_bounds(len(members), start, end)
    if not (isinstance(start, Unknown) or isinstance(end, Unknown)):
        require_seen(start, end)
    return tuple_of(members[bounds]) if bounds else DYNAMIC


@function("slice", _LIST, NUMERIC, NUMERIC, returns=_slice_type)
def slice_(site: Site, value: Value, start: Number, end: Number) -> Seq:
    sequence = as_sequence(value, 0)
    _slice_bounds(len(sequence.items), start, end)
    return _with_items(sequence, list(sequence.items[int(start) : int(end)]))


@function(
    "chunklist",
    Param(list_of(DYNAMIC), marks=Marks.OUTER),
    Param(NUMBER, marks=Marks.OUTER),
    returns=lambda _, values, size: list_of(type_of(values)),
)
def chunklist(site: Site, values: Seq, size: Number) -> Seq:
    step = whole_number(size, 1) or len(values.items) or 1
    if step < 0:
        raise EvalError("the size must not be negative", 1)
    chunks = [Seq(values.items[start : start + step], values.type) for start in range(0, len(values.items), step)]
    return Seq(chunks, list_of(values.type))


class _Flattener:
    """Collects the elements, and the values that make the result unknown. An Opaque is replaced by an example."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.items: list[Value] = []
        self.certain: list[Value] = []
        self.possible: list[Value] = []
        self.guessed = self.sensitive = False

    def visit(self, container: Seq | Map, in_example: bool = False) -> None:
        if isinstance(container, Seq) and container.flags and length_is_unknown(container, self.site):
            (self.possible if in_example else self.certain).append(container)
            return
        for item in elements(container):
            if isinstance(item, (str, Map)):
                self.items.append(item)
            else:
                self.add(item, in_example)

    def add(self, item: Value, in_example: bool) -> None:
        kind = kind_of(item.value if isinstance(item, Sensitive) else item)
        if isinstance(item, Sensitive) and (kind in SEQUENCES or kind == "unseen") and not isinstance(item.value, Null):
            self.sensitive, item = True, item.value
        if isinstance(item, Seq):
            self.visit(item, in_example)
        elif isinstance(item, Opaque) and (kind in SEQUENCES or item.type.is_open):
            self.guessed = True
            shape = sample(item)
            self.items.append(item) if shape is item else self.add(shape, True)
        elif isinstance(item, Unknown) and kind == "unseen":
            self.guessed = True
            self.possible.append(item)
        elif isinstance(item, Unknown) and (
            kind in SEQUENCES or (kind == "dynamic" and self.site.has.flatten_sees_untyped)
        ):
            (self.possible if in_example else self.certain).append(item)
        elif isinstance(item, Null) and kind in SEQUENCES and not self.site.has.flatten_keeps_null_list:
            if in_example or self.certain or self.guessed:
                raise Unsure
            raise EvalError("flatten cannot take a null list in this release", 0)
        else:
            self.items.append(item)


@function("flatten", _LIST, returns=DYNAMIC)
def flatten(site: Site, value: Value) -> Value:
    if isinstance(value, Map) and flags_of(value) & NOT_KNOWN:
        raise Unsure
    flattener = _Flattener(site)
    flattener.visit(as_sequence(value, 0, SEQUENCES))
    why = "flatten meets a value of unknown length, so the whole result is unknown"
    blockers = flattener.certain or flattener.possible
    result: Value = lost(DYNAMIC, site, why, *blockers) if blockers else Seq(flattener.items)
    if flattener.guessed and not flattener.certain:
        result = Opaque(UNSEEN, inputs_of(value), result)
    return mark(result, flattener.sensitive)


@pure("range", rest=NUMERIC, returns=list_of(NUMBER))
def range_(*numbers: Number) -> Seq:
    if not 1 <= len(numbers) <= 3:
        raise EvalError(f"range takes 1 to 3 arguments, not {len(numbers)}")
    number, end = numbers[:2] if len(numbers) > 1 else (0, numbers[0])
    step = numbers[2] if len(numbers) == 3 else -1 if end < number else 1
    direction = -1 if step < 0 else 1
    if (end - number) * direction < 0:
        raise EvalError("the step leads away from the end", 1)
    items: list[Value] = []
    while (end - number) * direction > 0:
        if len(items) == _MAX_RANGE:
            raise EvalError(f"range gives at most {_MAX_RANGE} numbers")
        items.append(number)
        number = rounded(number + step)
    return Seq(items, list_of(NUMBER))
