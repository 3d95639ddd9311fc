"""Functions on maps and objects."""

from __future__ import annotations

from tflint_py.lang.functions.arguments import (
    INDEXED,
    MAPPINGS,
    SOME_LIST,
    SOME_MAP,
    STRINGS,
    Unsure,
    as_mapping,
    as_sequence,
    at_argument,
    one_of,
    require,
    require_seen,
    seen_type,
    texts,
)
from tflint_py.lang.functions.framework import RAW, Marks, Param, function, pure
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC, STRING, UNSEEN, Type, list_of, map_of, object_of, tuple_of
from tflint_py.values.unknowns import Site, inputs_of
from tflint_py.values.value import UNKNOWN, Map, Null, Opaque, Seq, Unknown, Value, flags_of, kind_of, loosened, type_of

_NO_SUCH_KEY = "the map has no such key, and there is no default"


def _sorted_keys(mapping: Map) -> list[str]:
    if mapping.rest is not None:
        raise Unsure
    return sorted(mapping.items)


def _listing(mapping: Map, items: list[Value] | list[str], element: Type | None = None) -> Seq:
    """A map's keys or values are a list, and an object's are a tuple."""
    if mapping.kind == "map":
        return Seq(items, list_of(element or mapping.type.element))
    return Seq(items, UNSEEN if mapping.is_loose else None)


def _keys_type(site: Site, mapping: Value) -> Type:
    return (
        STRINGS if require(mapping, 0, MAPPINGS) == "map" else tuple_of(STRING for _ in seen_type(mapping).attributes)
    )


@function("keys", Param(unknown=True, marks=Marks.OUTER, like=SOME_MAP), returns=_keys_type)
def keys(site: Site, value: Value) -> Value:
    if not isinstance(value, Unknown):
        mapping = as_mapping(value, 0)
        return _listing(mapping, _sorted_keys(mapping), STRING)
    unknown = Unknown(STRINGS, value.cause)
    if value.type is UNSEEN:
        return Opaque(UNSEEN, suspect=unknown)
    return unknown if require(value, 0, MAPPINGS) == "map" else Seq(sorted(value.type.attributes))


def _values_type(site: Site, mapping: Value) -> Type:
    if require(mapping, 0, MAPPINGS) == "map":
        return list_of(type_of(mapping).element)
    return tuple_of(seen_type(mapping).attributes.values())


@function("values", Param(marks=Marks.OUTER, like=SOME_MAP), returns=_values_type)
def values(site: Site, value: Value) -> Seq:
    mapping = as_mapping(value, 0)
    return _listing(mapping, [mapping.items[key] for key in _sorted_keys(mapping)])


def _check_defaults(defaults: tuple[Value, ...]) -> None:
    if len(defaults) > 1:
        raise EvalError(f"lookup takes 2 or 3 arguments, not {len(defaults) + 2}")


def _lookup_type(site: Site, mapping: Value, key: Value, *defaults: Value) -> Type:
    _check_defaults(defaults)
    if require(mapping, 0, MAPPINGS) == "map":
        for default in defaults:
            at_argument(2, convert, default, type_of(mapping).element, site)
        return type_of(mapping).element
    attributes = seen_type(mapping).attributes
    require_seen(key)
    if not isinstance(key, str):
        return DYNAMIC
    if key in attributes:
        return attributes[key]
    if isinstance(mapping, Opaque):
        raise Unsure
    if not defaults:
        raise EvalError(_NO_SUCH_KEY, 0)
    return type_of(defaults[0])


@function(
    "lookup",
    Param(marks=Marks.OUTER, like=SOME_MAP, whole=lambda has: not has.lookup_in_partly_known),
    Param(STRING, marks=Marks.OUTER, opaque=True),
    rest=RAW,
    returns=_lookup_type,
    not_null=False,
)
def lookup(site: Site, value: Value, key: str | Opaque, *defaults: Value) -> Value:
    _check_defaults(defaults)
    mapping = as_mapping(value, 0)
    default = defaults[0] if defaults else None
    if default is not None and mapping.kind == "map":
        default = at_argument(2, convert, default, mapping.type.element, site)
    if isinstance(key, Opaque):
        return one_of([each for each in (*mapping.items.values(), mapping.rest, default) if each is not None], key)
    found = mapping.items.get(key)
    if found is not None:
        return found
    if mapping.rest is not None:
        return Opaque(UNSEEN, inputs_of(mapping.rest), mapping.rest)
    if default is None:
        raise EvalError(_NO_SUCH_KEY, 0)
    return loosened(default) if mapping.is_loose else default


def _merge_type(site: Site, *mappings: Value) -> Type:
    if not site.has.merge_of_partly_known:
        return DYNAMIC
    for index, mapping in enumerate(mappings):
        if type_of(mapping) is DYNAMIC and not isinstance(mapping, Opaque):
            return DYNAMIC
        if not type_of(mapping).is_open:
            require(mapping, index, MAPPINGS)
    types = set(map(type_of, mappings))
    if len(types) == 1:
        return seen_type(mappings[0])
    if any(isinstance(mapping, Unknown) and mapping.type.kind == "map" for mapping in mappings):
        return DYNAMIC
    attributes: dict[str, Type] = {}
    for mapping in mappings:
        if isinstance(mapping, Opaque):
            raise Unsure
        if isinstance(mapping, Map) and mapping.kind == "map":
            attributes.update(dict.fromkeys(mapping.items, mapping.type.element))
        elif not isinstance(mapping, Null):
            attributes.update(seen_type(mapping).attributes)
    return object_of(attributes)


@function(
    "merge",
    rest=Param(
        null=lambda has: has.merge_of_partly_known,
        untyped=True,
        whole=lambda has: not has.merge_of_partly_known,
        marks=Marks.OUTER_UNLESS_NULL,
        like=SOME_MAP,
    ),
    returns=_merge_type,
)
def merge(site: Site, *values: Value) -> Value:
    items: dict[str, Value] = {}
    rest, after_untyped = None, False
    for index, value in enumerate(values):
        if not isinstance(value, Map):
            # The engine stops checking argument types after an untyped null.
            if isinstance(value, Null) and (after_untyped or value.type.is_open):
                after_untyped = True
            elif after_untyped and isinstance(value, Seq) and (value.kind == "set" or not value.items):
                raise Unsure
            else:
                require(value, index, MAPPINGS)
            continue
        if value.rest is not None:
            rest = Opaque(UNSEEN, suspect=value.rest)
            items = {name: Opaque(UNSEEN, inputs_of(item), item) for name, item in items.items()}
        items.update(value.items)
    only_nulls = all(isinstance(value, Null) for value in values)
    if only_nulls and (not site.has.merge_of_nulls_is_empty or (values and kind_of(values[0]) == "object")):
        raise Unsure
    return Map(items, _merged_type(values, site), rest)


def _merged_type(values: tuple[Value, ...], site: Site) -> Type | None:
    """A map if every argument is the same type of map, else an object."""
    if not site.has.merge_of_partly_known or not values:
        return None
    for value in values:
        if kind_of(value) not in ("map", "unseen") and not (isinstance(value, Map) and value.is_loose):
            return None
    types = set(map(type_of, values))
    return UNSEEN if any(each.has_unseen for each in types) else types.pop() if len(types) == 1 else None


def _zipmap_type(site: Site, names: Value, values: Value) -> Type:
    if require(values, 1, INDEXED) == "list":
        return map_of(type_of(values).element)
    if flags_of(names) & UNKNOWN:
        return DYNAMIC
    require_seen(names)
    assert isinstance(names, Seq)
    members = seen_type(values).elements
    return object_of(dict(zip(_zipped_keys(names, len(members)), members, strict=True)))


def _zipped_keys(names: Seq, count: int) -> list[str]:
    if len(names.items) != count:
        raise EvalError(f"there are {len(names.items)} keys but {count} values")
    return texts(names, 0)


@function(
    "zipmap",
    Param(STRINGS, whole=True),
    Param(marks=Marks.OUTER, like=SOME_LIST),
    returns=_zipmap_type,
    why="zipmap makes it a key, so the whole map is unknown",
)
def zipmap(site: Site, names: Seq, value: Value) -> Map:
    sequence = as_sequence(value, 1)
    items = dict(zip(_zipped_keys(names, len(sequence.items)), sequence.items, strict=True))
    return Map(
        items, map_of(sequence.type.element) if sequence.kind == "list" else UNSEEN if sequence.is_loose else None
    )


@pure(
    "transpose",
    Param(map_of(STRINGS), whole=True),
    returns=map_of(STRINGS),
    why="transpose makes it a key, so the whole map is unknown",
)
def transpose(lists: Map) -> Map:
    owners: dict[str, list[Value]] = {}
    for key in sorted(lists.items):
        strings = lists.items[key]
        if not isinstance(strings, Seq):
            raise EvalError("a list is null", 0)
        for string in texts(strings, 0):
            owners.setdefault(string, []).append(key)
    return Map({string: Seq(found, STRINGS) for string, found in owners.items()}, map_of(STRINGS))
