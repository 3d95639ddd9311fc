"""What expressions refer to, read from the syntax alone."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import NamedTuple

from tflint_py.syntax.nodes import (
    Block,
    Body,
    Call,
    Expr,
    For,
    GetAttr,
    Index,
    Literal,
    Name,
    Node,
    TemplateFor,
    unwrap,
)

CONTEXT_NAMES = frozenset({"count", "each", "path", "self", "terraform", "tofu"})
_THREE_STEPS = ("data", "ephemeral", "resource")
_NO_NAMES: frozenset[str] = frozenset()
# Arguments that hold a keyword or an address rather than an expression, by the type of their block.
_NOT_EXPRESSIONS = {
    "resource": ("provider",),
    "data": ("provider",),
    "ephemeral": ("provider",),
    "import": ("provider", "to"),
    "module": ("providers",),
    "variable": ("type",),
    "output": ("type",),
    "lifecycle": ("ignore_changes",),
    "action_trigger": ("events", "actions", "on_failure"),
    "provisioner": ("when", "on_failure"),
    "dynamic": ("iterator",),
}
# The engine's own nested blocks, by their parent. A provider may use the same names anywhere else.
_NESTED = {
    **dict.fromkeys(("data", "ephemeral", "module", "removed", "resource"), ("lifecycle", "provisioner")),
    "check": ("data",),
    "lifecycle": ("action_trigger",),
}


class Reference(NamedTuple):
    """A name and the attributes and constant keys after it. Keys are wrapped in a tuple: `a.b[0]` is a, b, (0,)."""

    steps: tuple[str | tuple[object], ...]
    node: Expr

    @property
    def root(self) -> str:
        return str(self.steps[0])

    @property
    def address_length(self) -> int:
        return 3 if self.steps[0] in _THREE_STEPS else 2

    @property
    def address(self) -> str:
        """What it names in its module, such as `var.a`, `module.a` or `data.a.b`."""
        steps = self.steps
        if len(steps) > 1 and type(steps[1]) is str and steps[0] not in _THREE_STEPS:
            return f"{steps[0]}.{steps[1]}"
        names = steps[steps[0] == "resource" : self.address_length]
        return ".".join(name for name in names if isinstance(name, str))

    @property
    def rest(self) -> tuple[str | tuple[object], ...]:
        return self.steps[self.address_length :]

    @property
    def output(self) -> str | None:
        """The output named by a reference to a module."""
        return next((step for step in self.rest[:2] if isinstance(step, str)), None)


def as_reference(expr: Expr) -> Reference | None:
    """The reference that an expression is, if it is nothing more."""
    steps: list[str | tuple[object]] = []
    node = expr
    while True:
        if type(node) is GetAttr:
            steps.append(node.name)
        elif type(node) is Index and type(node.key) is Literal:
            steps.append((node.key.value,))
        else:
            return Reference((node.name, *reversed(steps)), expr) if type(node) is Name else None
        node = node.base


def references(node: Node) -> list[Reference]:
    """Every reference in an expression or a block, less the names that `for` and `dynamic` bind."""
    found: list[Reference] = []
    _collect((node,), _NO_NAMES, found)
    return found


def holds_expression(block: Block, name: str) -> bool:
    """Whether an argument has a value, and is no keyword or list of addresses."""
    return name not in _NOT_EXPRESSIONS.get(block.type, ()) and name != "depends_on"


def depends_on(body: Body) -> list[Reference]:
    """The entries of `depends_on`, quoted or not."""
    expr = body.expr("depends_on")
    entries = [unwrap(item) for item in expr.children() if isinstance(item, Expr)] if expr else []
    found = [
        Reference(tuple(str(entry.value).split(".")), entry) if isinstance(entry, Literal) else as_reference(entry)
        for entry in entries
    ]
    return [reference for reference in found if reference]


def iterator_name(dynamic: Block) -> str:
    named = dynamic.expr("iterator")
    if isinstance(named, Literal):
        return str(named.value)
    return named.name if isinstance(named, Name) else "".join(dynamic.labels[:1])


def _collect(
    nodes: Iterable[Node], bound: frozenset[str], found: list[Reference], own: Container[str] | None = None
) -> None:
    """`own` are the types of block that are the engine's own here. At the top, all are."""
    for node in nodes:
        if type(node) is Literal:
            continue
        if type(node) is GetAttr and type(node.base) is Name:
            if node.base.name not in bound:
                found.append(Reference((node.base.name, node.name), node))
        elif (type(node) is GetAttr or type(node) is Name or type(node) is Index) and (reference := as_reference(node)):
            if reference.steps[0] not in bound:
                found.append(reference)
        elif type(node) is For or type(node) is TemplateFor:
            collection, *inner = node.children()
            _collect((collection,), bound, found)
            _collect(inner, bound | {node.value_name, node.key_name or node.value_name}, found)
        elif type(node) is Call:
            _collect(node.arguments[:1] if node.name in ("convert", "core::convert") else node.arguments, bound, found)
        elif type(node) is Block:
            kind = node.type if own is None or node.type in own or node.type == "dynamic" else ""
            skipped = _NOT_EXPRESSIONS.get(kind, ())
            inside = bound | {iterator_name(node)} if node.type == "dynamic" else bound
            for name, argument in node.arguments.items():
                if name not in skipped and type(argument.expr) is not Literal:
                    _collect((argument.expr,), bound if name == "for_each" else inside, found)
            if node.blocks:
                _collect(node.blocks, inside, found, _NESTED.get(kind, ()))
        else:
            _collect(node.children(), bound, found)
