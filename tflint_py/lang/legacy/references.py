"""What a name such as `var.a` or `aws_instance.web.*.id` stands for."""

from __future__ import annotations

from collections.abc import Sequence

from tflint_py.lang.legacy.attributes import attribute
from tflint_py.lang.legacy.kinds import Kind, kind, stored
from tflint_py.lang.legacy.run import DiagnosticError, whole
from tflint_py.lang.scope import Scope
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.syntax.nodes import Expr, GetAttr, Index, Name, Splat
from tflint_py.values.types import NUMBER, UNSEEN
from tflint_py.values.unknowns import Site, inputs_of
from tflint_py.values.value import FAILED, HIDDEN, Opaque, Seq, Unknown, Value, unmark_deep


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
        raise DiagnosticError(node, f"{node.text} is not a whole reference", DiagnosticKind.REFERENCE)
    if len(path) > length and not has_attribute:
        if root == "module":
            return HIDDEN
        raise DiagnosticError(
            node, f"0.11 takes no attribute of {head.text}: use [...] or lookup", DiagnosticKind.REFERENCE
        )

    if root == "module":
        output = scope.environment.module_output(words[1], None, head, scope)
        value = HIDDEN if output is None else stored(output)
    else:
        name = "workspace" if words == ["terraform", "env"] else head.name
        value = scope.environment.resolve(".".join(words[: length - 1]), name, head, scope)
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
    if resource is FAILED:
        return FAILED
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
        raise DiagnosticError(
            node, f"{node.text} names no instance: the resource has {amount}", DiagnosticKind.REFERENCE
        )
    return attribute(instances[int(position or 0)], field)


def _splat(instances: Sequence[Value], field: list[str]) -> Value:
    items = [attribute(instance, field) for instance in instances]
    if any(kind(item) is Kind.ANY for item in items) and not any(isinstance(item, Unknown) for item in items):
        # The engine leaves out an instance that lacks the attribute.
        return Opaque(Kind.LIST.type, inputs_of(*items), Seq(items))
    return Seq(items)
