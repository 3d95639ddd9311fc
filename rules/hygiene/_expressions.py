"""Finds expressions by their kind, and tells how one may be rewritten."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from tflint_py.api import Module, nodes

_Node = TypeVar("_Node", bound=nodes.Node)
_STEPS = (nodes.GetAttr, nodes.Index, nodes.Splat)
_BRACKETED = (nodes.Call, nodes.For, nodes.ObjectExpr, nodes.Parens, nodes.Template, nodes.TupleExpr)
_BY_KIND: WeakKeyDictionary[Module, dict[type, list[tuple[Any, nodes.Node]]]] = WeakKeyDictionary()


def with_parents(module: Module, kind: type[_Node]) -> list[tuple[_Node, nodes.Node]]:
    """Each node of one kind in a module, with the node above it. All the rules share one walk."""
    if module not in _BY_KIND:
        found = _BY_KIND[module] = defaultdict(list)
        parents: list[nodes.Node] = [*module.files.values()]
        for parent in parents:
            for child in parent.children():
                if type(child) is not nodes.Literal:
                    found[type(child)].append((child, parent))
                    parents.append(child)
    return _BY_KIND[module][kind]


def native(module: Module, kind: type[_Node]) -> Iterator[_Node]:
    """Each node of one kind outside the JSON files."""
    return (node for node, _ in with_parents(module, kind) if not node.source.is_json)


def is_base(expr: nodes.Expr, parent: nodes.Node) -> bool:
    """Whether an attribute, an index or a splat is applied to the expression."""
    return isinstance(parent, _STEPS) and parent.base is expr


def binds_loosely(expr: nodes.Expr) -> bool:
    """Whether an index written after the expression would apply to only a part of it."""
    return isinstance(expr, (nodes.Binary, nodes.Conditional, nodes.Splat, nodes.Unary))


def breaks_line(expr: nodes.Expr) -> bool:
    """Whether the expression may rely on brackets around it to go on over a line end."""
    return "\n" in expr.text and not isinstance(expr, _BRACKETED)


def can_drop_around(whole: nodes.Expr, *kept: nodes.Expr) -> bool:
    """Whether `whole` can be rebuilt from these parts: no comment lies between them, and none ends in a heredoc."""
    edges = [whole.start, *(edge for part in kept for edge in (part.start, part.end)), whole.end]
    dropped = "".join(whole.source.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    has_heredoc = any(node.text.startswith("<<") for part in kept for node in part.walk() if node.end == part.end)
    return not has_heredoc and "#" not in dropped and "/" not in dropped
