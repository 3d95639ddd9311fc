"""`for` expressions."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.lang.expressions.constructors import without_keys
from tflint_py.lang.expressions.dispatch import convert_operand, evaluate, evaluates
from tflint_py.lang.scope import Scope
from tflint_py.syntax.nodes import For, TemplateFor
from tflint_py.values.causes import NO_CAUSE, Reason
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN
from tflint_py.values.unknowns import inputs_of, sample
from tflint_py.values.value import FAILED, Map, Null, Opaque, Sensitive, Seq, Unknown, Value, kind_of, mark, unmark


def pairs(collection: Seq | Map) -> list[tuple[Value, Value]]:
    """The keys and values, in the engine's order."""
    if isinstance(collection, Map):
        return [(name, collection.items[name]) for name in sorted(collection.items)]
    return [(item, item) for item in collection.items] if collection.kind == "set" else [*enumerate(collection.items)]


def representatives(collection: Opaque) -> list[tuple[Value, Value]]:
    """Example keys and values for an opaque collection."""
    example = unmark(sample(collection))
    kind = collection.type.kind
    key = Opaque(STRING if kind == "map" else NUMBER if kind == "list" else UNSEEN, collection.inputs)
    if not isinstance(example, (Seq, Map)) or not example.items:
        return [(key, Opaque(UNSEEN, collection.inputs))]
    return [(name if example.kind == "set" else key, item) for name, item in pairs(example)]


def iterable(value: Value, node: For | TemplateFor, scope: Scope) -> Seq | Map | Unknown | Opaque:
    """The collection to iterate over. If it is an Unknown, that is also the loop's result."""
    kind = kind_of(value)
    if isinstance(value, Null) or kind in ("string", "number", "bool"):
        scope.fail(node.collection, f"for cannot run over {'null' if isinstance(value, Null) else f'a {kind}'}")
        return FAILED
    if isinstance(value, Map) and value.rest is not None:
        return Opaque(UNSEEN)
    if isinstance(value, Unknown):
        return Unknown(DYNAMIC, value.cause)
    assert isinstance(value, (Seq, Map, Opaque))
    return value


def iterations(node: For | TemplateFor, items: list[tuple[Value, Value]], scope: Scope) -> Iterator[None]:
    """Bind the loop's names to each key and value in turn."""
    scope.count_iterations(len(items))
    outer = scope.names
    names = scope.names = dict(outer)
    for key, value in items:
        if node.key_name:
            names[node.key_name] = key
        names[node.value_name] = value
        yield
    scope.names = outer


@evaluates(For)
def _for(node: For, scope: Scope) -> Value:
    given = evaluate(node.collection, scope)
    collection = iterable(unmark(given), node, scope)
    result: Value = collection
    if node.condition and _checks_filter_alone(unmark(given), scope) and not _filter_is_valid(node, scope):
        return FAILED
    if isinstance(collection, Opaque):
        scope.possible_failures += 1
        if isinstance(collection.suspect, Unknown):
            result = Opaque(UNSEEN, collection.inputs, Unknown(DYNAMIC, collection.suspect.cause))
        else:
            start = len(scope.diagnostics)
            example = _build(node, representatives(collection), scope)
            result = Opaque(UNSEEN, collection.inputs, None if scope.take_diagnostics(start) else example)
    elif not isinstance(collection, Unknown):
        result = _build(node, pairs(collection), scope)
    if isinstance(result, Unknown) and not (scope.has.unknowns_keep_marks and kind_of(given) != "dynamic"):
        return result
    return mark(result, isinstance(given, Sensitive))


def _checks_filter_alone(collection: Value, scope: Scope) -> bool:
    """Whether to check the filter by itself.

    The engine first evaluates it with unknown loop variables. That only matters if no iteration evaluates it too.
    """
    if isinstance(collection, Unknown):
        return scope.has.filter_of_unknown_checked and not collection.type.is_open
    return isinstance(collection, (Seq, Map)) and not collection.items


def _filter_is_valid(node: For, scope: Scope) -> bool:
    start, anything = len(scope.diagnostics), Unknown(DYNAMIC, NO_CAUSE)
    for _ in iterations(node, [(anything, anything)], scope):
        assert node.condition
        convert_operand(evaluate(node.condition, scope), BOOL, node.condition, "the filter", scope)
    return len(scope.diagnostics) == start


def _build(node: For, items: list[tuple[Value, Value]], scope: Scope) -> Value:
    values: list[Value] = []
    groups: dict[str, list[Value]] = {}
    unkeyed: list[tuple[Value, Value]] = []
    undecided_filters: list[Value] = []
    sensitive = False
    for _ in iterations(node, items, scope):
        included: Value = True
        if node.condition and type(included := evaluate(node.condition, scope)) is not bool:
            sensitive |= isinstance(included, Sensitive)
            included = convert_operand(included, BOOL, node.condition, "the filter", scope)
            if type(included) is not bool:
                undecided_filters.append(included)
        if included is False or isinstance(included, Unknown):
            continue
        start = len(scope.diagnostics)
        key = evaluate(node.key, scope) if node.key else ""
        if node.key and type(key) is not str:
            sensitive |= isinstance(key, Sensitive)
            key = convert_operand(key, STRING, node.key, "the key", scope)
        value = FAILED if isinstance(key, Unknown) else evaluate(node.value, scope)
        if not node.key:
            values.append(value)
        elif type(key) is not str:
            unkeyed.append((key, Seq([value]) if node.groups else value))
        elif key in groups and not node.groups and not undecided_filters:
            scope.fail(node.key, "two elements give the same key; write ... after the value to group them")
        else:
            groups.setdefault(key, []).append(value)
        if included is not True and scope.take_diagnostics(start):
            scope.possible_failures += 1

    result: Value = Seq(values)
    if node.key:
        keyed = {key: Seq(group) if node.groups else group[0] for key, group in groups.items()}
        result = without_keys(keyed, unkeyed, scope.at(node.key)) if unkeyed else Map(keyed)
    if undecided_filters and node.condition:
        result = _filtered(result, undecided_filters, node, scope)
    return mark(result, sensitive and (scope.has.unknowns_keep_marks or not isinstance(result, Unknown)))


def _filtered(result: Value, filters: list[Value], node: For, scope: Scope) -> Value:
    """The result when the filter is unknown or opaque for some element."""

    def unknown(*sources: Value) -> Unknown:
        why = "it decides which elements the for keeps, so the whole result is unknown"
        return Unknown(DYNAMIC, scope.at(node.condition or node).step(Reason.FILTERED, why, *sources))

    if any(isinstance(each, Unknown) for each in filters):
        return unknown(*filters)
    suspects = [each.suspect for each in filters if isinstance(each, Opaque) and each.suspect is not None]
    return Opaque(UNSEEN, inputs_of(*filters), unknown(*suspects) if suspects else result)
