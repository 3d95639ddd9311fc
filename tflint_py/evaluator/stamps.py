"""Recognises an opaque value in two commits: it is the same if it is computed in the same way from the same values.

Only a `Drawn` stamp can show that two values differ. Any other mistake here hides a change, and never invents one.
"""

from __future__ import annotations

from hashlib import blake2b

from tflint_py.evaluator.drawn import Drawn, drawn_of, drawn_text
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Scope
from tflint_py.model.references import as_reference, references
from tflint_py.syntax.nodes import (
    Call,
    Expr,
    For,
    GetAttr,
    Interpolation,
    Literal,
    Node,
    ObjectExpr,
    Template,
    TemplateFor,
    TupleExpr,
    unwrap,
)
from tflint_py.values.errors import LimitExceeded
from tflint_py.values.value import HIDDEN, OPAQUE, Map, Null, Opaque, Sensitive, Seq, Unknown, Value, flags_of, mark

_FIELDS = ("name", "operator", "value", "key_name", "value_name", "groups", "expands")
_PLAIN = (str, int, bool, type(None))


def digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=12).hexdigest()


class Stamper:
    def __init__(self) -> None:
        # Each entry holds its value, so that the id is not used again.
        self._prints: dict[int, tuple[Value, str, bool]] = {}

    def result(self, value: Value, expr: Expr, scope: Scope) -> Value:
        """The value of an expression, with a stamp on each opaque part that lacks one."""
        if self._print(value)[1]:
            return value
        if not scope.has.hcl2:
            return self.stamped(value, digest(expr.text))
        # Element by element, so that a change to one leaves the stamps of the others.
        expr = unwrap(expr)
        if isinstance(expr, TupleExpr) and isinstance(value, Seq) and len(expr.items) == len(value.items):
            return Seq([self.result(*pair, scope) for pair in zip(value.items, expr.items, strict=True)])
        written = (
            {getattr(key, "value", None): item for key, item in expr.items} if isinstance(expr, ObjectExpr) else {}
        )
        if isinstance(value, Map) and written.keys() == value.items.keys():
            return Map({key: self.result(item, written[key], scope) for key, item in value.items.items()})
        return self.stamped(value, self._drawn(expr, scope) or self._structure(expr, scope, frozenset()))

    def _drawn(self, expr: Expr, scope: Scope) -> Drawn | None:
        def part(node: Expr) -> Value:
            inner = node.expr if isinstance(node, Interpolation) else node
            return self.result(_quietly(inner, scope), inner, scope)

        if isinstance(expr, Template) and all(isinstance(each, (Literal, Interpolation)) for each in expr.parts):
            return drawn_text([*map(part, expr.parts)])
        is_recased = isinstance(expr, Call) and expr.name in ("upper", "lower")
        found = [drawn_of(part(each)) for each in expr.children() if isinstance(each, Expr)] if is_recased else []
        drawn = found[0] if len(found) == 1 else None
        return Drawn(f"\0{self._structure(expr, scope, frozenset())}\0", drawn.pattern, False) if drawn else None

    def stamped(self, value: Value, origin: str) -> Value:
        if not flags_of(value) & OPAQUE or self._print(value)[1]:
            return value
        if isinstance(value, Opaque):
            copy = Opaque(value.type, value.inputs, value.suspect, value.label)
            copy.stamp = origin
            return copy
        if isinstance(value, Sensitive):
            return mark(self.stamped(value.value, origin))
        if isinstance(value, Map):
            items = {key: self.stamped(item, f"{origin}.{key}") for key, item in value.items.items()}
            return Map(items, value.type if value.kind == "map" or value.is_loose else None, value.rest)
        assert isinstance(value, Seq)
        positions = iter(range(len(value.items)))
        return value.mapped(lambda item: self.stamped(item, f"{origin}.{next(positions)}"))

    def fingerprint(self, value: Value) -> str:
        return self._print(value)[0]

    def _print(self, value: Value) -> tuple[str, bool]:
        """A digest of a value, and whether each opaque part of it has a stamp."""
        if isinstance(value, Opaque):
            return value.stamp, bool(value.stamp)
        if isinstance(value, Sensitive):
            return self._print(value.value)
        if not isinstance(value, (Seq, Map)):
            return "null" if isinstance(value, Null) else "unknown" if isinstance(value, Unknown) else repr(value), True
        if id(value) not in self._prints:
            pairs = (
                sorted(value.items.items(), key=lambda pair: pair[0])
                if isinstance(value, Map)
                else enumerate(value.items)
            )
            parts = [(key, *self._print(item)) for key, item in pairs]
            self._prints[id(value)] = value, digest(parts), all(part[2] for part in parts)
        return self._prints[id(value)][1:]

    def _term(self, node: Node, scope: Scope, bound: frozenset[str]) -> str:
        """What a part of an expression comes to: its value where that is recognisable, else how it is computed."""
        node = unwrap(node) if isinstance(node, Expr) else node
        is_free = isinstance(node, Expr) and not (bound and any(each.root in bound for each in references(node)))
        if isinstance(node, Expr) and is_free:
            text, is_whole = self._print(_quietly(node, scope))
            if is_whole:
                return text
        return self._structure(node, scope, bound)

    def _structure(self, node: Node, scope: Scope, bound: frozenset[str]) -> str:
        reference = as_reference(node) if isinstance(node, GetAttr) else None
        # Evaluating less than an address, or a whole module, could run into the value that is being worked out.
        if reference and len(reference.steps) <= reference.address_length + (reference.root == "module"):
            value = None if reference.root in bound else _quietly(reference.node, scope)
            return digest(reference.steps, value is not None and self.fingerprint(value))
        if isinstance(node, (For, TemplateFor)):
            bound |= {node.value_name, node.key_name or node.value_name}
        fields = [each for name in _FIELDS if isinstance(each := getattr(node, name, None), _PLAIN)]
        parts = [self._term(child, scope, bound) for child in node.children()]
        if isinstance(node, Call) and node.name == "templatefile" and node.arguments:
            path = _quietly(node.arguments[0], scope)
            parts.append(digest(isinstance(path, str) and scope.environment.call_site(node).read_file(path)))
        return digest(type(node).__name__, fields, parts)


def _quietly(expr: Expr, scope: Scope) -> Value:
    inner = Scope(scope.environment, scope.has, scope.names)
    try:
        value = evaluate(expr, inner)
    except LimitExceeded:
        return HIDDEN
    return HIDDEN if inner.diagnostics else value
