"""Type constraints as a `variable` block writes them, with the defaults of `optional()`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from tflint_py.syntax.nodes import Call, Expr, Literal, Name, ObjectExpr, TupleExpr, unwrap
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, UNSEEN, Type, collection_of, object_of, tuple_of
from tflint_py.values.unknowns import Site, inputs_of, is_not_null
from tflint_py.values.value import UNKNOWN, Map, Null, Opaque, Sensitive, Seq, Unknown, Value, mark

_KEYWORDS = {"string": STRING, "number": NUMBER, "bool": BOOL, "any": DYNAMIC}
_KEYWORDS |= {kind: collection_of(kind, DYNAMIC) for kind in ("list", "map")}
_EVERY_ELEMENT = None


class Constraint(NamedTuple):
    """`parts` holds only the attributes, positions or element that have a default somewhere inside."""

    type: Type
    defaults: dict[str, Value] = {}
    parts: dict[str | int | None, Constraint] = {}

    def apply(self, value: Value, site: Site) -> Value:
        """The value with its defaults filled in, as the type. Raises EvalError."""
        return convert(self._with_defaults(value, site), self.type, site)

    def _with_defaults(self, value: Value, site: Site) -> Value:
        if not (self.defaults or self.parts):
            return value
        if isinstance(value, Sensitive):
            return mark(self._with_defaults(value.value, site))
        if isinstance(value, Opaque) and value.suspect is not None:
            return Opaque(value.type, value.inputs, self._with_defaults(value.suspect, site), value.label)
        if isinstance(value, Seq):
            filled = Seq([self._part(index, item, site) for index, item in enumerate(value.items)])
            unsure = value.kind == "set" and value.flags & UNKNOWN and self.type.kind != "set"
            return Opaque(UNSEEN, inputs_of(value), filled) if unsure else filled
        if not isinstance(value, Map):
            return value
        items = {name: self._part(name, item, site) for name, item in value.items.items()}
        for name, default in self.defaults.items():
            item = items.get(name, value.rest)
            if item is None or isinstance(item, Null):
                items[name] = self._part(name, default, site)
            elif isinstance(item, Unknown) and site.has.refinements and is_not_null(default):
                items[name] = item if item.type is DYNAMIC else replace(item, not_null=True)
        return Map(items, rest=value.rest)

    def _part(self, key: str | int, item: Value, site: Site) -> Value:
        part = self.parts.get(key) or self.parts.get(_EVERY_ELEMENT)
        return part._with_defaults(item, site) if part else item


ANY = Constraint(DYNAMIC)
_UNREADABLE = Constraint(UNSEEN)
_BY_KEYWORD = {word: Constraint(each) for word, each in _KEYWORDS.items()}


def read_constraint(expr: Expr, constant: Callable[[Expr], Value], site: Site) -> Constraint:
    """A constraint that we cannot parse gets the type UNSEEN, so nothing is concluded from it."""

    def read(node: Expr) -> Constraint:
        node = unwrap(node)
        if isinstance(node, (Name, Literal)):
            return _BY_KEYWORD.get(node.name if isinstance(node, Name) else str(node.value), _UNREADABLE)
        if not isinstance(node, Call) or len(node.arguments) != 1:
            return _UNREADABLE
        inner = node.arguments[0]
        if node.name in ("list", "set", "map"):
            element = read(inner)
            return Constraint(collection_of(node.name, element.type), {}, _having_defaults({_EVERY_ELEMENT: element}))
        if node.name == "tuple" and isinstance(inner, TupleExpr):
            parts = [read(item) for item in inner.items]
            return Constraint(tuple_of(part.type for part in parts), {}, _having_defaults(dict(enumerate(parts))))
        return read_object(inner) if node.name == "object" and isinstance(inner, ObjectExpr) else _UNREADABLE

    def read_object(node: ObjectExpr) -> Constraint:
        parts: dict[str | int | None, Constraint] = {}
        defaults: dict[str, Value] = {}
        optional = set()
        for key, attribute in node.items:
            if not isinstance(key, Literal):
                return _UNREADABLE
            name, given = str(key.value), []
            if isinstance(attribute, Call) and attribute.name == "optional" and attribute.arguments:
                optional.add(name)
                attribute, *given = attribute.arguments
            parts[name] = read(attribute)
            if given:
                try:
                    defaults[name] = convert(constant(given[0]), parts[name].type, site)
                except EvalError:
                    return _UNREADABLE
        types = {str(name): part.type for name, part in parts.items()}
        return Constraint(object_of(types, frozenset(optional)), defaults, _having_defaults(parts))

    return read(expr)


def _having_defaults(parts: dict[str | int | None, Constraint]) -> dict[str | int | None, Constraint]:
    return {key: part for key, part in parts.items() if part.defaults or part.parts}
