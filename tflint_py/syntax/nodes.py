"""The syntax tree. Nodes compare by identity and are never changed after the parse."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from tflint_py.syntax.source import Source, Span

__all__ = [
    "Argument",
    "Binary",
    "Block",
    "Body",
    "Call",
    "Conditional",
    "Expr",
    "File",
    "For",
    "GetAttr",
    "Index",
    "Interpolation",
    "Literal",
    "Name",
    "Node",
    "ObjectExpr",
    "Parens",
    "Splat",
    "SplatItem",
    "Template",
    "TemplateFor",
    "TemplateIf",
    "TupleExpr",
    "Unary",
    "Unseen",
    "unwrap",
]


@dataclass(slots=True, eq=False, repr=False)
class Node(Span):
    """Any part of a tree."""

    source: Source
    start: int
    end: int

    def children(self) -> Sequence[Node]:
        return ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in source order."""
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children()))


class Expr(Node):
    __slots__ = ()


@dataclass(slots=True, eq=False, repr=False)
class Literal(Expr):
    """A constant, a string without interpolation, a bare object key, or a run of text in a template.

    A number written with a point or an exponent is a Fraction, even a whole one.
    """

    value: str | int | Fraction | bool | None


@dataclass(slots=True, eq=False, repr=False)
class Template(Expr):
    """A quoted string or heredoc with interpolations or directives; strip markers and indentation are applied."""

    parts: list[Expr]

    def children(self) -> Sequence[Node]:
        return self.parts


@dataclass(slots=True, eq=False, repr=False)
class Interpolation(Expr):
    """`${expr}` as a part of a template."""

    expr: Expr

    def children(self) -> Sequence[Node]:
        return (self.expr,)


@dataclass(slots=True, eq=False, repr=False)
class TemplateIf(Expr):
    """`%{ if }` as a part of a template."""

    condition: Expr
    then: list[Expr]
    otherwise: list[Expr]

    def children(self) -> Sequence[Node]:
        return (self.condition, *self.then, *self.otherwise)


@dataclass(slots=True, eq=False, repr=False)
class TemplateFor(Expr):
    """`%{ for }` as a part of a template."""

    key_name: str | None
    value_name: str
    collection: Expr
    parts: list[Expr]

    def children(self) -> Sequence[Node]:
        return (self.collection, *self.parts)


@dataclass(slots=True, eq=False, repr=False)
class Name(Expr):
    """The first word of a reference, such as `var`."""

    name: str


@dataclass(slots=True, eq=False, repr=False)
class GetAttr(Expr):
    """`base.name`."""

    base: Expr
    name: str

    def children(self) -> Sequence[Node]:
        return (self.base,)


@dataclass(slots=True, eq=False, repr=False)
class Index(Expr):
    """`base[key]`, or `base.0` when `dotted`."""

    base: Expr
    key: Expr
    dotted: bool

    def children(self) -> Sequence[Node]:
        return (self.base, self.key)


class Unseen(Expr):
    """An expression in generated text, of which a part is known only when Terragrunt runs."""

    __slots__ = ()


class SplatItem(Expr):
    """The `[*]` or `.*` of a splat, which stands for each element in turn."""

    __slots__ = ()


@dataclass(slots=True, eq=False, repr=False)
class Splat(Expr):
    """`base[*].a`, or `base.*.a` when `dotted`. `each` is the traversal, built on a SplatItem."""

    base: Expr
    each: Expr
    dotted: bool

    def children(self) -> Sequence[Node]:
        return (self.base, self.each)


@dataclass(slots=True, eq=False, repr=False)
class Call(Expr):
    """`name(arguments)`; `expands` when the last one is followed by `...`. The name keeps any `provider::x::`."""

    name: str
    arguments: list[Expr]
    expands: bool

    def children(self) -> Sequence[Node]:
        return self.arguments


@dataclass(slots=True, eq=False, repr=False)
class Unary(Expr):
    """`!operand` or `-operand`."""

    operator: str
    operand: Expr

    def children(self) -> Sequence[Node]:
        return (self.operand,)


@dataclass(slots=True, eq=False, repr=False)
class Binary(Expr):
    """`left operator right`."""

    operator: str
    left: Expr
    right: Expr

    def children(self) -> Sequence[Node]:
        return (self.left, self.right)


@dataclass(slots=True, eq=False, repr=False)
class Conditional(Expr):
    """`condition ? then : otherwise`."""

    condition: Expr
    then: Expr
    otherwise: Expr

    def children(self) -> Sequence[Node]:
        return (self.condition, self.then, self.otherwise)


@dataclass(slots=True, eq=False, repr=False)
class Parens(Expr):
    """`(expr)`."""

    expr: Expr

    def children(self) -> Sequence[Node]:
        return (self.expr,)


@dataclass(slots=True, eq=False, repr=False)
class TupleExpr(Expr):
    """`[a, b]`."""

    items: list[Expr]

    def children(self) -> Sequence[Node]:
        return self.items


@dataclass(slots=True, eq=False, repr=False)
class ObjectExpr(Expr):
    """`{ key = value }`."""

    items: list[tuple[Expr, Expr]]

    def children(self) -> Sequence[Node]:
        return [node for item in self.items for node in item]


@dataclass(slots=True, eq=False, repr=False)
class For(Expr):
    """A `for` expression. It builds an object when it has a `key`; `groups` is the `...` after the value."""

    key_name: str | None
    value_name: str
    collection: Expr
    key: Expr | None
    value: Expr
    condition: Expr | None
    groups: bool

    def children(self) -> Sequence[Node]:
        return [node for node in (self.collection, self.key, self.value, self.condition) if node is not None]


@dataclass(slots=True, eq=False, repr=False)
class Argument(Node):
    """`name = expr`."""

    name: str
    expr: Expr

    def children(self) -> Sequence[Node]:
        return (self.expr,)


@dataclass(slots=True, eq=False, repr=False)
class Body(Node):
    """What a block or a file holds."""

    arguments: dict[str, Argument]
    blocks: list[Block]

    def children(self) -> Sequence[Node]:
        return sorted([*self.arguments.values(), *self.blocks], key=lambda node: node.start)

    def blocks_of(self, block_type: str) -> list[Block]:
        return [block for block in self.blocks if block.type == block_type] if self.blocks else []

    def expr(self, name: str) -> Expr | None:
        argument = self.arguments.get(name)
        return argument.expr if argument else None


@dataclass(slots=True, eq=False, repr=False)
class Block(Body):
    """`type "label" { ... }`, from its first word to its closing brace."""

    type: str
    labels: list[str]
    header_end: int

    @property
    def header(self) -> Span:
        """The type and the labels."""
        return Span(self.source, self.start, self.header_end)


@dataclass(slots=True, eq=False, repr=False)
class File(Body):
    """A whole file. A comment's span has its markers and no line end."""

    comments: list[Span]


def unwrap(expr: Expr) -> Expr:
    """The expression inside any parentheses and any `"${...}"` that holds nothing else."""
    while True:
        if type(expr) is Parens or type(expr) is Interpolation:
            expr = expr.expr
        elif type(expr) is Template and len(expr.parts) == 1 and isinstance(expr.parts[0], Interpolation):
            expr = expr.parts[0]
        else:
            return expr
