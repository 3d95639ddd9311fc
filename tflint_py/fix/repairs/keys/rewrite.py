"""Rewrites a collection as a map of the same elements, under keys that the plan knows.

Each element is keyed by the first of these that it has: the key of the instance that it comes from, the name of its
resource, an attribute that names it, its position. A string that the plan knows stays its own key.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from tflint_py.fix.edits import Edit
from tflint_py.fix.repairs.assertion import free_name
from tflint_py.fix.repairs.count_variables import Chain, CountVariables
from tflint_py.fix.repairs.keys.maps import (
    NAMING_ATTRIBUTES,
    Entry,
    Key,
    Piece,
    Source,
    Whole,
    chosen,
    element_name,
    key_text,
    label_for,
    loop_text,
    map_of,
    merged_loop,
    name_for,
)
from tflint_py.fix.writer.expressions import key_name, text_after
from tflint_py.model.expressions import is_null, literal_of, type_name
from tflint_py.model.module import Module
from tflint_py.model.references import references
from tflint_py.queries.for_repairs import samples
from tflint_py.queries.symbolic.measures import BLANK, NULL, Measure, presence_test
from tflint_py.queries.symbolic.tracer import INEXPRESSIBLE, Term, Tracer, Underivable, is_repeated
from tflint_py.syntax import nodes
from tflint_py.syntax.code import FALSE, OR, TERM, TRUE, Code, binding, quoted
from tflint_py.values.value import TRACED, Map, Opaque, Seq, Unknown, Value, flags_of, kind_of

ELEMENT = "\1"
"""Stands for an element of the new map, in the code of what it used to be."""

_PADDING = re.compile(r"  += $")
_SAME_ELEMENTS = ("toset", "tolist", "tomap", "distinct", "sort", "reverse")


class Packing(Enum):
    """What the new map holds for each key and value of an old map."""

    VALUE = "the value, from which the key can be told"
    KEY = "the key, since the value is not read"
    BOTH = "an object of both"


class Shape(NamedTuple):
    """What is asked of a collection. With no `packing` it is a list or a set."""

    packing: Packing | None = None
    prefix: Key = ()
    is_flat: bool = False
    absent: frozenset[str] = frozenset()
    of_strings: bool = True


class Rewriter:
    """It stays inside one expression. `earlier` are edits that the code it copies must have."""

    def __init__(self, tracer: Tracer, chains: Mapping[Module, Chain], earlier: Sequence[Edit]) -> None:
        self.tracer = tracer
        self.edits = [*earlier]
        self.old_keys: set[Code] = set()
        """For each part of an old map, its key in terms of ELEMENT."""
        self._chains = chains
        self._earlier = earlier

    def referred(self, term: Term, shape: Shape) -> str | None:
        """A reference to the map, if what this reference names has been rewritten."""
        return None

    def code(self, term: Term, shape: Shape) -> Code:
        return map_of(self._pieces(term, shape))

    def replace(self, module: Module, expr: nodes.Expr, code: Code) -> None:
        """The code takes the place of the earlier edits inside the expression, too."""
        file = module.file_of(expr)
        if not file or any(expr.contains(each) and each.text.strip() not in code.text for each in file.comments):
            raise Underivable
        whole = Edit.replace(expr, code.text)
        # `fmt` does not align a value of several lines.
        if "\n" in code.text and (
            padding := _PADDING.search(expr.source.text, expr.source.line_starts[expr.line - 1], expr.start)
        ):
            whole = whole._replace(start=padding.start(), text=f" = {code.text}")
        inside = (
            each
            for each in self._earlier
            if each.path == whole.path and expr.start <= each.start <= each.end <= expr.end
        )
        gone = {*inside}
        self.edits = [*(each for each in self.edits if each not in gone), whole]

    def text(self, expr: nodes.Expr) -> str:
        text = text_after(expr, self._earlier).replace("\r\n", "\n")
        if expr.source.is_json or "<<" in text:
            raise Underivable
        return text

    def _is_edited(self, expr: nodes.Expr) -> bool:
        return text_after(expr, self._earlier) != expr.text

    def _pieces(self, term: Term, shape: Shape) -> list[Piece]:
        expr = nodes.unwrap(term.expr)
        term = term.part(expr)
        if _is_empty(expr):
            return []
        if isinstance(expr, nodes.Conditional):
            return self._choice(term, expr, shape)
        if isinstance(expr, nodes.ObjectExpr) and shape.packing:
            return [self._pair(term.part(key), value, shape) for key, value in expr.items]
        if isinstance(expr, nodes.TupleExpr) and (
            len(expr.items) == 1 or not self._is_known(term) or not shape.of_strings
        ):
            return self._items([*map(term.part, expr.items)], shape)
        if not self._is_known(term):
            if isinstance(expr, nodes.For) and not expr.groups:
                return self._loop(term, expr, shape)
            if isinstance(expr, nodes.Splat) and not (shape.is_flat and self._holds_lists(term)):
                return self._splat(term, expr, shape)
            if term.function and (pieces := self._call(term, shape)) is not None:
                return pieces
        return [self._every(self._source(term, shape), term, shape)]

    def _call(self, term: Term, shape: Shape) -> list[Piece] | None:
        name, arguments = term.function, term.arguments
        if name in _SAME_ELEMENTS and len(arguments) == 1:
            return self._pieces(arguments[0], shape)
        if name == "compact" and len(arguments) == 1:
            return self._pieces(arguments[0], shape._replace(absent=BLANK))
        if name == "flatten" and len(arguments) == 1:
            return self._pieces(arguments[0], shape._replace(is_flat=True))
        if name in ("concat", "setunion", "merge"):
            return [piece for each, own in self._labelled(arguments, shape) for piece in self._pieces(each, own)]
        if name in ("try", "coalesce", "coalescelist") and len(arguments) == 2 and _is_empty(arguments[1].expr):
            return self._unless_missing(arguments[0], name == "try", shape)
        if name == "setproduct" and arguments:
            return self._product(arguments, shape)
        if name == "formatlist" and len(arguments) == 2 and not shape.absent:
            source = self._iterable(arguments[1], shape)
            head, key, item = self._head(source, term, shape)
            return [Whole(Code(loop_text(head, key, f"format({self.text(arguments[0].expr)}, {item})")))]
        if name == "zipmap" and len(arguments) == 2 and shape.packing:
            keys, values = (Code(self.text(each.expr), binding(each.expr)).at_least(TERM) for each in arguments)
            head, key, item = self._head(Source(keys, "index"), term, shape)
            return [Whole(Code(loop_text(head, key, self._packed(item, f"{values}[{key_text(key[-1:])}]", shape))))]
        if name == "split" and len(arguments) == 2 and arguments[1].function == "join":
            separator, *lists = arguments[1].arguments
            if separator.expr.text == arguments[0].expr.text and len(lists) == 1:
                return self._pieces(lists[0], shape)
        return None

    def _unless_missing(self, term: Term, may_fail: bool, shape: Shape) -> list[Piece] | None:
        path, text = self.tracer.normalized(term), self.text(term.expr)
        if not path.root:
            return None
        if not may_fail:
            return [Whole(chosen(Code(f"{text} == null", OR), "{}", self.code(term, shape).at_least(OR)))]
        if isinstance(term.expr, nodes.GetAttr) and (path.root not in ("var", "local") or path.steps[1:]):
            has = Code(f'contains(keys({self.text(term.expr.base)}), "{term.expr.name}")')
            return [Whole(chosen(has, self.code(term, shape).at_least(OR), "{}"))]
        return self._pieces(term, shape) if isinstance(term.expr, nodes.GetAttr) else None

    def _labelled(self, terms: list[Term], shape: Shape) -> list[tuple[Term, Shape]]:
        """Collections that are joined may have equal keys, so each gets a prefix if it could matter."""
        keyed = [each for each in terms if not isinstance(each.expr, (nodes.TupleExpr, nodes.ObjectExpr))]
        keyed = [each for each in keyed if not (shape.of_strings and self._is_known(each))]
        labels: list[str] = []
        for each in keyed if keyed[1:] else ():
            labels.append(free_name([label_for(each.expr)], labels))
        prefixes = {each.expr: (*shape.prefix, label) for each, label in zip(keyed, labels, strict=False)}
        return [(each, shape._replace(prefix=prefixes.get(each.expr, shape.prefix))) for each in terms]

    def _choice(self, term: Term, choice: nodes.Conditional, shape: Shape) -> list[Piece]:
        condition = Code(self.text(choice.condition), binding(choice.condition))
        then, otherwise = (
            "null" if is_null(side) else self.code(term.part(side), shape).at_least(OR)
            for side in (choice.then, choice.otherwise)
        )
        return [Whole(chosen(condition, then, otherwise))]

    # Single elements

    def _items(self, items: list[Term], shape: Shape) -> list[Piece]:
        # A set would merge two elements that turn out to be the same id.
        named = Counter(
            name
            for each in items
            for name in {use.address for use in references(each.expr) if use.root not in ("var", "local")}
        )
        choices = (each.expr for each in items if isinstance(nodes.unwrap(each.expr), (nodes.Conditional, nodes.Call)))
        if (
            shape.of_strings
            and not shape.is_flat
            and any(named[use.address] > 1 for each in choices for use in references(each))
        ):
            raise Underivable
        lists = [each for each in items if shape.is_flat and self._is_list(each)]
        shapes = {each.expr: own for each, own in self._labelled(lists, shape)}
        return [
            piece
            for each in items
            for piece in (self._pieces(each, shapes[each.expr]) if each.expr in shapes else self._item(each, shape))
        ]

    def _item(self, term: Term, shape: Shape) -> list[Piece]:
        expr = nodes.unwrap(term.expr)
        if isinstance(expr, nodes.Conditional) and shape.absent:
            kept = [each for each in (expr.then, expr.otherwise) if each.text not in shape.absent]
            if len(kept) == 1:
                condition = Code(self.text(expr.condition), binding(expr.condition))
                inner = map_of(self._item(term.part(kept[0]), shape)).at_least(OR)
                return [Whole(chosen(condition, *((inner, "{}") if kept[0] is expr.then else ("{}", inner))))]
        key, may_rename = self._key_for(term, shape)
        entry = Entry(key, self.text(term.expr), may_rename)
        is_there = self._derived(Measure(term, absent=shape.absent)) if shape.absent else TRUE
        if is_there in (TRUE, FALSE):
            return [entry] * (is_there == TRUE)
        return [Whole(chosen(is_there, map_of([entry]).text, "{}"))]

    def _key_for(self, term: Term, shape: Shape) -> tuple[Key, bool]:
        """The key, and whether it is a name that we chose."""
        if not (shape.of_strings and self._is_known(term)) or isinstance(term.expr, nodes.ObjectExpr):
            return (*shape.prefix, name_for(term.expr)), True
        written = literal_of(term.expr)
        return (*shape.prefix, written if isinstance(written, str) else Code(self.text(nodes.unwrap(term.expr)))), False

    def _pair(self, key: Term, value: nodes.Expr, shape: Shape) -> Entry:
        old, written = nodes.unwrap(key.expr), literal_of(key.expr)
        new, may_rename = self._key_for(key, shape._replace(of_strings=True))
        text = quoted(written) if isinstance(written, str) else self.text(old)
        return Entry(new, self._packed(text, self.text(value), shape), may_rename)

    def _packed(self, key: str, value: str, shape: Shape, from_value: Code | None = None) -> str:
        if shape.packing is Packing.BOTH:
            self.old_keys.add(Code(f"{ELEMENT}.key"))
            return map_of([Entry(("key",), key), Entry(("value",), value)]).text
        if shape.packing is Packing.KEY or key == value:
            self.old_keys.add(Code(ELEMENT))
            return key
        if from_value is None:
            raise Underivable
        self.old_keys.add(from_value)
        return value

    def _derived(self, measure: Measure) -> Code:
        variables = CountVariables(self.tracer)
        code = variables.deriver(self._chains.get(measure.term.scope.module, ())).value(measure, may_be_null=False)
        self.edits += variables.edits
        return code

    # Loops

    def _loop(self, term: Term, loop: nodes.For, shape: Shape) -> list[Piece]:
        inner, test = self._filter(term, loop)
        collection, body = term.part(loop.collection), term.inside(loop, loop.value)
        is_identity = loop.value.text == loop.value_name
        if is_identity and not (loop.key or test):
            return self._pieces(collection, shape._replace(absent=shape.absent | inner))
        parts = [each for each in (loop.key, loop.value, loop.condition) if each]
        named = (
            loop.key_name if any(each.root == loop.key_name for part in parts for each in references(part)) else None
        )
        if loop.condition and self._is_edited(loop.condition):
            named = key_name(loop)
        if named and inner and loop.condition:
            test = self.text(loop.condition)
        asked = Shape(absent=inner, of_strings=self._of_strings(collection))
        source = self._as_written(collection, named) if named else self._iterable(collection, asked)
        head, key, _ = self._head(source, term, shape, loop.value_name, named)
        if loop.key:
            from_value = _in_terms_of_element(loop.key, loop.value)
            value = self._packed(self.text(loop.key), self.text(loop.value), shape, from_value)
        elif shape.is_flat and self._is_list(body):
            pieces = self._pieces(body, shape._replace(prefix=key))
            return [Whole(merged_loop(head, map_of(pieces).text, test))]
        else:
            value = self.text(loop.value)
            if shape.absent and (is_there := self._derived(Measure(body, absent=shape.absent))) != TRUE:
                test = " && ".join(filter(None, [test and f"({test})", is_there.at_least(OR + 1)]))
        if value == loop.value_name and not (test or shape.prefix) and source.is_map and not source.attribute:
            return [Whole(Code(source.text), source)]
        return [Whole(Code(loop_text(head, key, value, test)))]

    def _filter(self, term: Term, loop: nodes.For) -> tuple[frozenset[str], str]:
        """The values that the collection must leave out, and the filter that is left."""
        if loop.condition is None:
            return frozenset(), ""
        text, test = self.text(loop.condition), presence_test(loop.condition)
        if self._is_edited(loop.condition):
            return frozenset(), text
        if test and test.holds and test.tested.text == loop.value_name:
            return test.absent, ""
        if not any(flags_of(each) & TRACED for each in self._samples(term.part(loop.condition))):
            return frozenset(), text
        if test and test.holds and self._derived(Measure(term.inside(loop, test.tested), absent=test.absent)) == TRUE:
            return frozenset(), ""
        raise Underivable

    def _splat(self, term: Term, splat: nodes.Splat, shape: Shape) -> list[Piece]:
        base = term.part(splat.base)
        if isinstance(splat.each, nodes.SplatItem) and not self._is_list(base):
            return self._item(base, shape._replace(absent=shape.absent | {NULL}))
        self._check_filled(term, shape)
        start = next(each.end for each in splat.each.walk() if isinstance(each, nodes.SplatItem))
        head, key, item = self._head(self._iterable(base, Shape(of_strings=False)), term, shape)
        return [Whole(Code(loop_text(head, key, item + splat.source.text[start : splat.end])))]

    def _product(self, factors: list[Term], shape: Shape) -> list[Piece]:
        heads, items, key = [], list[str](), shape.prefix
        for each in factors:
            source = self._iterable(each, Shape(of_strings=self._of_strings(each)))
            head, key, item = self._head(source, each, shape._replace(prefix=key), taken=items)
            heads.append(head)
            items.append(item)
        code = Code(loop_text(heads.pop(), key, f"[{', '.join(items)}]"))
        for head in reversed(heads):
            code = merged_loop(head, code.text)
        return [Whole(code)]

    def _every(self, source: Source, term: Term, shape: Shape) -> Whole:
        head, key, item = self._head(source, term, shape)
        if source.length:
            index = key_text(key[-1:])
            return Whole(
                Code(loop_text(f"for {index} in range({source.length})", key, f"{self.text(term.expr)}[{index}]")),
                source,
            )
        if shape.packing and not source.is_rewritten:
            return Whole(Code(loop_text(head, key, self._packed(key_text(key[-1:]), item, shape))))
        if shape.prefix:
            return Whole(Code(loop_text(head, key, item)))
        return Whole(Code(source.text if source.is_map else loop_text(head, key, item)), source)

    def _head(
        self,
        source: Source,
        term: Term,
        shape: Shape,
        item: str = "",
        named: str | None = None,
        taken: Sequence[str] = (),
    ) -> tuple[str, Key, str]:
        """`for KEY, ITEM in SOURCE`, the key of each turn, and ITEM."""
        used = {each.name for each in term.expr.walk() if isinstance(each, nodes.Name)}
        used |= {*dict(term.scope.names), *taken, *(each.text for each in shape.prefix if isinstance(each, Code))}
        item = item or element_name(source.text, used | {"key", "index"})
        key = named or (source.key_name and free_name([source.key_name, f"{item}_{source.key_name}"], used | {item}))
        names = f"{key}, {item}" if key and (named or not source.attribute) else item
        chosen_key = f"{item}.{source.attribute}" if source.attribute else key or item
        return f"for {names} in {source.text}", (*shape.prefix, Code(chosen_key)), item

    # What a loop runs over

    def _iterable(self, term: Term, shape: Shape) -> Source:
        shape = Shape(absent=shape.absent, of_strings=shape.of_strings)
        if self.is_map(term) and not shape.absent:
            return self._as_written(term)
        pieces = self._pieces(term, shape)
        if len(pieces) == 1 and isinstance(pieces[0], Whole) and pieces[0].source:
            return pieces[0].source
        return Source(map_of(pieces).at_least(OR), "key", is_map=True)

    def _source(self, term: Term, shape: Shape) -> Source:
        text = self.text(term.expr)
        if self._is_known(term) and not (shape.packing or self.is_map(term)):
            text = f"flatten({text})" if shape.is_flat else text
            text = f"compact({text})" if shape.absent == BLANK else text
            if shape.absent and shape.absent != BLANK:
                text = f"[for value in {text} : value if value != {min(shape.absent)}]"
            is_set = (
                term.function in ("toset", "distinct")
                or type_name(self.tracer.normalized(term).declared_type()) == "set"
            )
            if shape.of_strings:
                return Source(text if is_set or isinstance(term.expr, nodes.TupleExpr) else f"toset({text})", None)
            return Source(f"tolist({text})" if is_set else text, "index", self._naming_attribute(term))
        if term.function == "values" and len(term.arguments) == 1:
            source = self._as_written(term.arguments[0])
        elif not (shape.is_flat and self._holds_lists(term)) and self._naming_attribute(term):
            source = self._as_written(term)
        elif not self._is_known(term) and (rewritten := self.referred(term, shape._replace(prefix=()))):
            return Source(rewritten, "key", is_map=True, is_rewritten=True)
        else:
            source = self._as_written(term)
            source = source._replace(text=f"flatten({text})") if shape.is_flat and self._holds_lists(term) else source
        self._check_filled(term, shape)
        return source

    def _as_written(self, term: Term, named: str | None = None) -> Source:
        text, values = Code(self.text(term.expr), binding(term.expr)).at_least(OR), self._samples(term)
        if self.is_map(term):
            return Source(text, "key", is_map=True)
        if any(isinstance(each, Unknown) for each in values) and not named:
            # Nothing would assert a length that we only assume, so it must be one that an argument states.
            if not self.tracer.origin(term).block():
                raise Underivable
            length = self._derived(Measure(term))
            index = Code(text, binding(term.expr)).at_least(TERM)
            return Source(f"[for index in range({length.text}) : {index}[index]]", "index", length=length.text)
        return Source(text, "index", self._naming_attribute(term))

    # What the plan knows

    def _samples(self, term: Term) -> list[Value]:
        return samples(self.tracer.plan, term.scope.module, term.expr)

    def _is_known(self, term: Term) -> bool:
        """For every caller. A resource counts as unknown, since its plan depends on its provider."""
        return not self.tracer.may_be_unknown(term)

    def is_map(self, term: Term) -> bool:
        kinds = {kind_of(each) for each in self._samples(term)}
        if kinds & {"map", "object", "list", "set", "tuple"}:
            return bool(kinds & {"map", "object"})
        path = self.tracer.normalized(term)
        if (kind := type_name(path.declared_type())) in ("map", "list", "set"):
            return kind == "map"
        origin = self.tracer.origin(term)
        expr, found = origin.expr, origin.block()
        if isinstance(expr, nodes.Conditional):
            return any(self.is_map(origin.part(each)) for each in (expr.then, expr.otherwise))
        if found or origin.steps:
            return bool(found and not found[1] and "for_each" in found[0].arguments)
        is_built = isinstance(expr, nodes.ObjectExpr) or (isinstance(expr, nodes.For) and expr.key is not None)
        return is_built or origin.function in ("merge", "zipmap", "tomap")

    def has_length(self, term: Term) -> bool:
        return all(isinstance(each, Seq) and each.kind != "set" for each in self._samples(term))

    def _is_list(self, term: Term) -> bool:
        kinds = {kind_of(each) for each in self._samples(term)} - {"dynamic", "unseen"}
        found = self.tracer.normalized(term).block()
        if kinds or found:
            return bool(kinds & {"list", "set", "tuple"} or (found and is_repeated(found[0]) and not found[1]))
        return bool(CountVariables(self.tracer).deriver(()).is_list(term))

    def _elements(self, term: Term) -> list[Sequence[Value]]:
        values = (each.suspect if isinstance(each, Opaque) else each for each in self._samples(term))
        return [each.items for each in values if isinstance(each, Seq)]

    def _holds_lists(self, term: Term) -> bool:
        return any(kind_of(each) in ("list", "set", "tuple") for items in self._elements(term) for each in items)

    def _of_strings(self, term: Term) -> bool:
        kinds = {kind_of(each) for items in self._elements(term) for each in items} - {"dynamic", "unseen"}
        declared = self.tracer.normalized(term).at(0).declared_type()
        return (
            kinds <= {"string"} if kinds else type_name(declared) == "string" or not (declared or self._is_known(term))
        )

    def _check_filled(self, term: Term, shape: Shape) -> None:
        """Raises Underivable unless the collection has none of the values to leave out. A new id is never one."""
        seen = [each for items in self._elements(term) for each in items] if shape.absent else []
        is_filled = seen and all(flags_of(each) & TRACED or (type(each) is str and each) for each in seen)
        if (
            shape.absent
            and not is_filled
            and self._derived(Measure(term.at(INEXPRESSIBLE), absent=shape.absent)) != TRUE
        ):
            raise Underivable

    def _naming_attribute(self, term: Term) -> str:
        """An attribute that is known, and differs from each element to the next, wherever we see the list."""
        lists = [items for items in self._elements(term) if items]
        for name in NAMING_ATTRIBUTES if lists and not self.tracer.normalized(term).block() else ():
            names = [[each.items.get(name) if isinstance(each, Map) else None for each in items] for items in lists]
            if all(all(type(each) is str for each in found) and len({*found}) == len(found) for found in names):
                return name
        return ""


def _is_empty(expr: nodes.Expr) -> bool:
    if isinstance(expr, nodes.Call) and expr.name in _SAME_ELEMENTS and len(expr.arguments) == 1:
        return _is_empty(expr.arguments[0])
    return isinstance(expr, (nodes.TupleExpr, nodes.ObjectExpr)) and not expr.items


def _in_terms_of_element(key: nodes.Expr, value: nodes.Expr) -> Code | None:
    """The code of a key, if it reads nothing but its value or the attributes of that."""
    fields = {value.text: ELEMENT}
    for name, each in value.items if isinstance(value, nodes.ObjectExpr) else ():
        fields |= {each.text: f"{ELEMENT}.{word}"} if str(word := literal_of(name) or "").isidentifier() else {}
    edits, pending = [], list[nodes.Node]([key])
    for node in pending:
        if node.text in fields and not isinstance(node, nodes.Literal):
            edits.append(Edit.replace(node, fields[node.text]))
        elif isinstance(node, (nodes.Name, nodes.For)):
            return None
        else:
            pending += node.children()
    return None if "\n" in key.text else Code(text_after(key, edits), TERM if key.text in fields else binding(key))
