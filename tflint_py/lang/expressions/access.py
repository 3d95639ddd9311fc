"""References, attributes, indexes and splats."""

from __future__ import annotations

from fractions import Fraction

from tflint_py.lang.expressions.dispatch import evaluate, evaluates
from tflint_py.lang.scope import Scope
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Expr, GetAttr, Index, Literal, Name, Splat, SplatItem, Unseen
from tflint_py.syntax.source import Span
from tflint_py.values.causes import NO_CAUSE, Cause, Reason, naming
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC, NUMBER, STRING, UNSEEN, Type, list_of
from tflint_py.values.unify import parts_of, unify
from tflint_py.values.unknowns import Site, sample, settled
from tflint_py.values.value import (
    FAILED,
    HIDDEN,
    TRACED,
    Absent,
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
    unmark,
)

_SPLAT_ITEM = "*"
_PICKS = "it picks an element, so the element is unknown too"
_NAMESPACES = ("data", "ephemeral", "resource")
_LONGER = frozenset({*_NAMESPACES, "module"})


@evaluates(Name, SplatItem)
def _name(node: Name | SplatItem, scope: Scope) -> Value:
    return scope.names.get(node.name if isinstance(node, Name) else _SPLAT_ITEM, HIDDEN)


@evaluates(Unseen)
def _unseen(node: Unseen, scope: Scope) -> Value:
    return HIDDEN


@evaluates(GetAttr)
def _get_attr(node: GetAttr, scope: Scope) -> Value:
    base = node.base
    if type(base) is Name:
        value = scope.names.get(base.name)
        if value is None:
            return scope.environment.resolve(base.name, node.name, node, scope)
    elif type(base) is GetAttr and type(head := base.base) is Name and head.name not in _LONGER:
        value = _get_attr(base, scope)
    elif (shortcut := _longer_reference(node, scope)) is not None:
        return shortcut
    else:
        value = evaluate(base, scope)
    if type(value) is Map and (found := value.items.get(node.name)) is not None:
        return found
    return value if value is FAILED else _attribute(value, node, scope)


def _attribute(value: Value, node: GetAttr, scope: Scope) -> Value:
    """The common cases of `_step`, at less cost."""
    if type(value) is Opaque and value.type is UNSEEN and value.suspect is None:
        scope.possible_failures += 1
        return Opaque(UNSEEN, value.inputs, None, value.label and f"{value.label}.{node.name}")
    if type(value) is Unknown and (part := value.type.attributes.get(node.name)):
        return Unknown(part, value.cause)
    if scope.is_trying and (type(value) is Null or (type(value) is Map and value.rest is None)):
        return scope.fail(node, "")
    return _step(value, node.name, node, scope)


def _longer_reference(node: GetAttr, scope: Scope) -> Value | None:
    """`data.a.b` is one name, and `module.a.b` must not evaluate the other outputs, which may depend on this one."""
    indexed = node.base if type(node.base) is Index else None
    head = indexed.base if indexed else node.base
    if type(head) is not GetAttr or type(head.base) is not Name or head.base.name in scope.names:
        return None
    if head.base.name in _NAMESPACES and not indexed:
        kind = f"{head.base.name}.{head.name}".removeprefix("resource.")
        return scope.environment.resolve(kind, node.name, node, scope)
    if head.base.name != "module":
        return None
    return scope.environment.module_output(head.name, evaluate(indexed.key, scope) if indexed else None, node, scope)


@evaluates(Index)
def _index(node: Index, scope: Scope) -> Value:
    value, key = evaluate(node.base, scope), evaluate(node.key, scope)
    if type(value) is Map and type(key) is str and (found := value.items.get(key)) is not None:
        return found
    if type(value) is Seq and type(key) is int and value.kind != "set" and 0 <= key < len(value.items):
        return value.items[key]
    return _step(value, key, node, scope)


def _step(value: Value, key: Value, node: GetAttr | Index, scope: Scope) -> Value:
    sensitive = False
    if type(value) is Sensitive or type(key) is Sensitive:
        sensitive, value, key = _keeps_mark(value, key, scope), unmark(value), unmark(key)
    if isinstance(value, Map) and type(key) is str and (hint := _why_absent(value, key)) is not None:
        message = f"{_display_text(node.base)} has no {_describe_key(node)}{hint if isinstance(node, GetAttr) else ''}"
        return scope.fail(Span(node.source, node.base.end, node.end), message, DiagnosticKind.SCHEMA)
    try:
        result = _element(value, key, node, scope.at(node))
    except EvalError as error:
        return scope.fail(Span(node.source, node.base.end, node.end), error.message)
    if isinstance(value, Opaque) or isinstance(key, Opaque) or (isinstance(value, Map) and value.rest is not None):
        scope.possible_failures += 1
    return mark(result, sensitive)


def _why_absent(value: Map, key: str) -> str | None:
    return value.rest.why(key) if isinstance(value.rest, Absent) and key not in value.items else None


def _keeps_mark(value: Value, key: Value, scope: Scope) -> bool:
    if isinstance(unmark(value), Unknown) or isinstance(unmark(key), Unknown):
        return isinstance(value, Sensitive) and scope.has.unknowns_keep_marks
    return isinstance(value, Sensitive) or kind_of(value) in ("list", "map", "tuple")


def _element(value: Value, key: Value, node: GetAttr | Index, site: Site) -> Value:
    if isinstance(value, Null):
        raise EvalError(f"{_display_text(node.base)} is null, so it has no {_describe_key(node)}")
    if isinstance(key, Null):
        raise EvalError("the key is null")
    if isinstance(key, Unknown) and key.type.is_open:
        return Unknown(key.type, site.step(Reason.KEY, _PICKS, key))
    kind = kind_of(value)
    if kind in ("list", "tuple") and isinstance(node, Index):
        key = convert(key, NUMBER, site)
    elif kind in ("map", "object"):
        key = convert(key, STRING, site)
    elif kind not in ("dynamic", "unseen"):
        raise EvalError(f"{_display_text(node.base)} is a {kind}, so it has no {_describe_key(node)}")
    if isinstance(value, Opaque):
        return _opaque_element(value, key, node, site)
    if isinstance(key, Unknown):
        element = type_of(value).element if kind in ("list", "map") else DYNAMIC
        return Unknown(UNSEEN if type_of(value) is UNSEEN else element, site.step(Reason.KEY, _PICKS, key))
    if isinstance(value, Unknown):
        if kind == "object" and isinstance(node, Index) and not site.has.index_of_unknown_object:
            return Unknown(DYNAMIC, value.cause)
        return Unknown(_element_type(value.type, key, node), value.cause)
    assert isinstance(value, (Seq, Map))
    if isinstance(key, Opaque):
        return _any_element(value, key, node, site)
    if isinstance(value, Map):
        found = value.get(str(key))
        if found is None:
            hint = did_you_mean(node.name, value.items) if isinstance(node, GetAttr) else ""
            raise EvalError(f"{_display_text(node.base)} has no {_describe_key(node)}{hint}")
        if found is value.rest and isinstance(found, Opaque) and isinstance(found.suspect, Unknown) and not found.stamp:
            named = found.suspect.because(naming(found.suspect.cause, node.name if isinstance(node, GetAttr) else "*"))
            return Opaque(found.type, found.inputs, named)
        return found
    return value.items[_position(key, len(value.items), node)]


def _position(key: Value, length: int, node: GetAttr | Index) -> int:
    if isinstance(key, Fraction) or not isinstance(key, int):
        raise EvalError("the index is not a whole number")
    if not 0 <= key < length:
        holds = {0: "is empty", 1: "has one element"}.get(length, f"has {length} elements")
        raise EvalError(f"the index is out of range: {_display_text(node.base)} {holds}")
    return key


def _element_type(container: Type, key: Value, node: GetAttr | Index) -> Type:
    if container.is_open or container.is_collection:
        return container.element
    if isinstance(key, (Opaque, Unknown)):
        return UNSEEN
    if container.kind == "tuple":
        return container.elements[_position(key, len(container.elements), node)]
    if key not in container.attributes:
        hint = did_you_mean(node.name, container.attributes) if isinstance(node, GetAttr) else ""
        raise EvalError(f"{_display_text(node.base)} has no {_describe_key(node)}{hint}")
    return container.attributes[str(key)]


def _opaque_element(value: Opaque, key: Value, node: GetAttr | Index, site: Site) -> Value:
    element = _element_type(UNSEEN if value.type.is_open else value.type, key, node)
    if isinstance(key, Unknown):
        return Unknown(element, site.step(Reason.KEY, _PICKS, key))
    example = unmark(value.suspect) if value.suspect is not None else None
    if isinstance(example, Map) and "*" in example.items and key not in example.items:
        example = example.items["*"]
    elif example is not None:
        try:
            example = _element(example, 0 if isinstance(example, Seq) else key, node, site)
        except EvalError:
            example = None
    if isinstance(key, Opaque):
        return Opaque(element, value.inputs | key.inputs, example if key.suspect is None else key.suspect)
    label = f"{value.label}.{key}" if value.label and isinstance(node, GetAttr) else ""
    return Opaque(element, value.inputs, example, label)


def _any_element(value: Seq | Map, key: Opaque, node: GetAttr | Index, site: Site) -> Value:
    types = {value.type} if value.is_loose else set(parts_of(value.type))
    element = types.pop() if len(types) == 1 else UNSEEN
    if isinstance(key.suspect, Unknown):
        return Opaque(element, key.inputs, _element(value, key.suspect, node, site))
    return Opaque(element, key.inputs, next((item for item in elements(value) if flags_of(item) & TRACED), None))


def _display_text(node: Expr) -> str:
    return node.text if node.end - node.start <= 60 and "\n" not in node.text else "the value"


def _describe_key(node: GetAttr | Index) -> str:
    if isinstance(node, GetAttr):
        return f'attribute "{node.name}"'
    return f"element {node.key.text}" if isinstance(node.key, Literal) else f"element for {_display_text(node.key)}"


@evaluates(Splat)
def _splat(node: Splat, scope: Scope) -> Value:
    source = evaluate(node.base, scope)
    plain = unmark(source)
    is_undecided = kind_of(plain) == "dynamic" or (isinstance(plain, Unknown) and not plain.type.is_collection)
    keeps_mark = scope.has.unknowns_keep_marks or not (is_undecided or isinstance(plain, Null))
    return mark(_splat_over(plain, node, scope), isinstance(source, Sensitive) and keeps_mark)


def _splat_over(source: Value, node: Splat, scope: Scope) -> Value:
    def each(item: Value) -> Value:
        outer = scope.names
        scope.names = {**outer, _SPLAT_ITEM: item}
        result = evaluate(node.each, scope)
        scope.names = outer
        return result

    kind = kind_of(source)
    is_sequence = kind in ("list", "set", "tuple")
    if isinstance(source, Null):
        if source.type.is_open and not scope.has.splat_of_null_is_empty:
            unknown = Unknown(DYNAMIC, Cause(Reason.FUNCTION, node, "in this release, a splat of null is unknown"))
            return unknown if source.type is DYNAMIC else HIDDEN
        return scope.fail(node.base, f"{_display_text(node.base)} is a null {kind}") if is_sequence else Seq([])
    if isinstance(source, Opaque):
        scope.possible_failures += 1
        start, example = len(scope.diagnostics), sample(source)
        suspect = None if example is source else _splat_over(example, node, scope)
        scope.take_diagnostics(start)
        typed = kind in ("list", "set") and isinstance(node.each, SplatItem)
        return Opaque(list_of(source.type.element) if typed else UNSEEN, source.inputs, suspect)
    if isinstance(source, Unknown):
        if kind in ("list", "set"):
            result = Unknown(list_of(type_of(each(Unknown(source.type.element, source.cause)))), source.cause)
            if scope.has.refinements:
                result.not_null, result.vague = True, source.vague
                result.low, result.high = source.low, source.high
            return settled(result)
        if kind == "tuple":
            shape = Seq([each(Unknown(part, source.cause)) for part in source.type.elements])
            return Unknown(shape.type, source.cause, scope.has.refinements)
        unknown = Unknown(source.type if source.type.is_open else DYNAMIC, source.cause)
        if kind == "dynamic":
            return unknown
        is_wrapped = source.not_null or not scope.has.splat_of_unknown_is_unknown
        if kind != "unseen":
            single = Seq([each(source)])
            if is_wrapped:
                return single
        return Opaque(UNSEEN, suspect=unknown) if is_wrapped or source.vague else unknown
    if not isinstance(source, Seq):
        return Seq([each(source)])
    scope.count_iterations(len(source.items))
    items = [each(item) for item in source.items]
    if kind == "tuple":
        return Seq(items, UNSEEN if source.is_loose else None)
    if not items:
        return Seq([], list_of(type_of(each(Unknown(source.type.element, NO_CAUSE)))))
    return Seq(items, list_of(unify(map(type_of, items)) or UNSEEN))
