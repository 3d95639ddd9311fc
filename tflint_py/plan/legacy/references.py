"""What a name such as `var.a` or `aws_instance.web.*.id` stands for."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from tflint_py.plan.legacy.kinds import Kind, kind, stored
from tflint_py.plan.legacy.run import Refused, whole
from tflint_py.plan.scope import Fault, Scope
from tflint_py.plan.types import NUMBER, STRING, UNSEEN
from tflint_py.plan.unknowns import Site, cause_of, inputs_of
from tflint_py.plan.values import (
    HIDDEN,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Seq,
    Unknown,
    Value,
    elements,
    kind_of,
    unmark_deep,
)
from tflint_py.syntax.nodes import Expr, GetAttr, Index, Name, Splat

_FLAGS: dict[Value, Value] = {"true": "1", "false": "0"}


def steps(node: Expr) -> list[tuple[str, Expr]]:
    """Each word of a dotted name, with the node that ends there."""
    if isinstance(node, Splat):
        return steps(node.base) + steps(node.each)
    if isinstance(node, (GetAttr, Index)):
        return [*steps(node.base), (node.name if isinstance(node, GetAttr) else node.key.text, node)]
    return [(node.name if isinstance(node, Name) else "*", node)]


def reference(node: Expr, scope: Scope) -> Value:
    path = steps(node)
    words = [word for word, _ in path]
    root = words[0]
    if root == "self":
        return HIDDEN
    length = 3 if root in ("data", "module") else 2
    has_attribute = root not in ("var", "local", "module", "count", "path", "terraform")
    head = path[length - 1][1] if len(path) >= length + has_attribute else None
    if not isinstance(head, GetAttr):
        raise Refused(node, f"{node.text} is not a whole reference", Fault.REFERENCE)
    if len(path) > length and not has_attribute:
        if root == "module":
            return HIDDEN
        raise Refused(node, f"0.11 takes no attribute of {head.text}: use [...] or lookup", Fault.REFERENCE)

    if root == "module":
        output = scope.surroundings.module_output(words[1], None, head, scope)
        value = HIDDEN if output is None else stored(output)
    else:
        name = "workspace" if words == ["terraform", "env"] else head.name
        value = scope.surroundings.resolve(".".join(words[: length - 1]), name, head, scope)
        if has_attribute:
            value = _of_resource(unmark_deep(value), words[length:], node, scope.at(node))
        elif root != "count":
            value = stored(value)
    if root in ("local", "module"):
        # Only a variable keeps the known elements beside an unknown one.
        value = whole(value, scope.at(node))
    if isinstance(value, Opaque) and not value.inputs and root in ("module", "data"):
        return Opaque(value.type, frozenset([head.text]), value.suspect)
    return value


def _of_resource(resource: Value, words: list[str], node: Expr, site: Site) -> Value:
    position = words[0] if len(words) > 1 and (words[0] == "*" or words[0].isdecimal()) else None
    field = words if position is None else words[1:]
    if isinstance(resource, Opaque):
        if field == ["count"] and position != "*":
            return Opaque(NUMBER, resource.inputs)
        example = resource.suspect
        if example is not None:
            example = _of_resource(example, words if position == "*" else field, node, site)
        return Opaque(Kind.LIST.type if position == "*" else UNSEEN, resource.inputs, example)
    instances = resource.items if isinstance(resource, Seq) else [resource]
    if position == "*":
        return _splat(instances, field)
    if field == ["count"]:
        return len(instances)
    if int(position or 0) >= len(instances) or (position is None and len(instances) > 1):
        amount = {0: "no instance", 1: "one instance"}.get(len(instances), f"{len(instances)} instances")
        raise Refused(node, f"{node.text} names no instance: the resource has {amount}", Fault.REFERENCE)
    return _attribute(instances[int(position or 0)], field)


def _splat(instances: Sequence[Value], field: list[str]) -> Value:
    items = [_attribute(instance, field) for instance in instances]
    if any(kind(item) is Kind.ANY for item in items) and not any(isinstance(item, Unknown) for item in items):
        # The engine leaves out an instance that lacks the attribute.
        return Opaque(Kind.LIST.type, inputs_of(*items), Seq(items))
    return Seq(items)


def _attribute(value: Value, field: list[str]) -> Value:
    """Providers keep flat text, so `tags.Name` and `ports.0` are names. What they may lack is hidden from us."""
    for depth, word in enumerate(field):
        if isinstance(value, Unknown):
            # Under an unknown map there are no names at all.
            return HIDDEN if kind_of(value) == "map" else value
        if isinstance(value, Opaque):
            return Opaque(
                UNSEEN, value.inputs, None if value.suspect is None else _attribute(value.suspect, field[depth:])
            )
        if depth and isinstance(value, (Seq, Map)) and value.flags & UNKNOWN and _is_flat(value):
            return Unknown(UNSEEN, cause_of(value)) if isinstance(value, Seq) and value.kind != "set" else HIDDEN
        if isinstance(value, Map):
            rest = ".".join(field[depth:])
            if rest in value.items:
                return _kept(value.items[rest])
            found = value.get(word)
        elif isinstance(value, Seq) and value.kind != "set" and word.isdecimal() and int(word) < len(value.items):
            found = value.items[int(word)]
        else:
            found = None
        if found is None:
            return HIDDEN
        value = found
    return _kept(value)


def _is_flat(value: Seq | Map) -> bool:
    return value.kind != "object" and not any(isinstance(item, (Seq, Map)) for item in elements(value))


def _kept(value: Value) -> Value:
    """An attribute as it comes back from the provider, which drops what is empty."""
    if isinstance(value, Null) or value == "" or (isinstance(value, (Seq, Map)) and not value.items):
        return HIDDEN
    if isinstance(value, (bool, Fraction)):
        # The spelling depends on the provider's type for it.
        return Opaque(STRING)
    if not isinstance(value, (Seq, Map)):
        return stored(value)
    if any(isinstance(item, (Seq, Map, Null)) for item in elements(value)):
        return Opaque(kind(value).type, inputs_of(value), stored(value))
    if value.flags & UNKNOWN:
        return Unknown(UNSEEN, cause_of(value))
    if isinstance(value, Map):
        if any("." in key for key in value.items):
            # Such a key comes back as a nested map.
            return Opaque(Kind.MAP.type, inputs_of(value))
        return Map({key: stored(_FLAGS.get(item, item)) for key, item in value.items.items()})
    if value.kind == "set" and len(value.items) > 1:
        # A set is in the order of the provider's own hashes.
        return Seq([Opaque(STRING, inputs_of(value))] * len(value.items))
    return Seq([stored(_FLAGS.get(item, item)) for item in value.items])
