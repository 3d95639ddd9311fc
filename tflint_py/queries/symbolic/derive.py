"""Derives an expression for a length that the plan does not know, such as that of a set of new ids."""

from __future__ import annotations

import re
from typing import NamedTuple

from tflint_py.model.expressions import literal_of, type_name
from tflint_py.queries.symbolic.measures import BLANK, EMPTY, NULL, Measure, Transform, presence_test
from tflint_py.queries.symbolic.presence import (
    LIST_FUNCTIONS,
    SAME_PRESENCE,
    STRING_FUNCTIONS,
    Identity,
    PresenceDeriver,
)
from tflint_py.queries.symbolic.tracer import INEXPRESSIBLE, Term, Underivable, is_repeated
from tflint_py.syntax import nodes
from tflint_py.syntax.code import FALSE, ONE, OR, TERM, TRUE, ZERO, Code, binary, conditional

_NOT_IN_IDS = (",", ", ", ";", "|", " ", "\n")
_STATED_LENGTHS = {"random_shuffle": ("result_count", "input")}
"""By type: the argument that states how long `result` is, and the list whose length it has otherwise."""


class Part(NamedTuple):
    """A group of a list's elements.

    Its size is `number`, the length of the `known` list, or a value that callers have `passed`. `ids` identify the
    resource ids in it, and `is_mixed` says that it contains other values too.
    """

    number: Code = ZERO
    known: Code | None = None
    passed: Measure | None = None
    ids: tuple[Identity, ...] = ()
    is_mixed: bool = True


class Deriver(PresenceDeriver):
    def value(self, measure: Measure, may_be_null: bool) -> Code:
        if measure.loop:
            code = self._present_keys(measure, may_be_null)
        elif measure.absent:
            code = self._presence(measure.term, measure.absent, may_be_null)
        else:
            code = self._total(self._parts(measure.term, measure.transform), may_be_null)
        if INEXPRESSIBLE.text in code.text:
            raise Underivable
        return code

    def _total(self, parts: list[Part], may_be_null: bool = False) -> Code:
        if may_be_null and len(parts) == 1 and parts[0].passed:
            return self.variable_for(parts[0].passed, True)
        codes = [self._folded(self._number(part)) for part in parts]
        fixed = sum(int(code.text) for code in codes if code.text.isdecimal())
        varying = [code for code in codes if not code.text.isdecimal()]
        return binary("+", *varying, *([Code(str(fixed))] if fixed or not varying else []))

    def _number(self, part: Part) -> Code:
        if part.passed:
            return self.variable_for(part.passed, False)
        return Code(f"length({part.known.text})") if part.known else part.number

    def _parts(self, term: Term, transform: Transform) -> list[Part]:
        term = self.tracer.normalized(term)
        try:
            parts = self._parts_with_repeats(term, transform)
            parts = self._distinct(parts) if transform.is_unique else parts
        except Underivable:
            if not self.can_be_passed(term):
                raise
            return [Part(passed=Measure(term, transform))]
        is_as_written = bool(term.root) or not term.steps
        is_inexpressible = any(INEXPRESSIBLE.text in part.number.text for part in parts)
        if self.is_legacy or transform.separator or not (is_inexpressible and is_as_written):
            return parts
        # From 0.12 the plan knows the length of a list of new ids. It loses that only once they are filtered.
        code = self.tracer.code(term)
        if INEXPRESSIBLE.text in code.text or (transform.drops and any(part.is_mixed for part in parts)):
            return parts
        whole = f"flatten({code.text})" if transform.is_flat else code.text
        return [self._combined(Code(f"length({whole})"), parts)]

    def _parts_with_repeats(self, term: Term, transform: Transform) -> list[Part]:
        tracer, expr = self.tracer, term.expr
        is_known = not tracer.may_be_unknown(term)
        if is_known and not term.scope.call and not tracer.items(term) and tracer.code(term) != INEXPRESSIBLE:
            return [Part(known=transform.applied(tracer.code(term), self.is_legacy))]
        if source := tracer.source(term):
            return self._parts(
                source, transform.after("toset") if type_name(term.declared_type()) == "set" else transform
            )
        if isinstance(expr, nodes.Conditional):
            sides = [self._parts(term.part(side).at(*term.steps), transform) for side in (expr.then, expr.otherwise)]
            condition = self._condition(term.part(expr.condition))
            if condition in (TRUE, FALSE):
                return sides[condition == FALSE]
            return [self._combined(conditional(condition, *map(self._total, sides)), [*sides[0], *sides[1]])]
        if term.steps and (items := tracer.items(term)) is not None:
            options = {key: self._parts(term.part(item).at(*term.steps[1:]), transform) for key, item in items}
            every = [part for parts in options.values() for part in parts]
            number = self._by_key(term, {key: self._total(parts) for key, parts in options.items()})
            is_plain = number.text.isdecimal() or any(part.is_mixed for part in every)
            return [self._combined(number if is_plain else INEXPRESSIBLE, every)]
        if (found := term.block()) and is_repeated(found[0]) and not found[1]:
            return [Part(self._instances(term, found[0]), is_mixed=False)]
        if (size := self._stated_length(term)) and not transform.separator:
            self.assumes = True
            return [Part(size, ids=(self._source_identity(term),))]
        if transform.separator in _NOT_IN_IDS and term.root and self._identity(term):
            return self._item(term, transform._replace(separator="", absent=BLANK), spreads=False)
        if term.function == "try":
            return self._parts(term.arguments[0].at(*term.steps), transform)
        if not (term.steps or term.root) and (parts := self._parts_of_expression(term, transform)) is not None:
            return parts
        if is_known:
            return [Part(known=transform.applied(tracer.code(term), self.is_legacy))]
        raise Underivable

    def _parts_of_expression(self, term: Term, transform: Transform) -> list[Part] | None:
        expr, name, arguments = term.expr, term.function, term.arguments
        if transform.separator:
            return self._split_parts(term, transform)
        if (items := self.tracer.items(term)) is not None and not any(isinstance(key, Code) for key, _ in items):
            spreads = transform.is_flat or (self.is_legacy and isinstance(expr, nodes.TupleExpr))
            return [part for _, item in items for part in self._item(term.part(item), transform, spreads)]
        if isinstance(expr, nodes.Splat) and self.is_list(term.part(expr.base)) is False:
            # A splat makes a list of a single value, and an empty one of null.
            return self._item(term.part(expr.base), transform._replace(absent=transform.absent | {NULL}), spreads=False)
        if isinstance(expr, nodes.Splat):
            base = self.tracer.origin(term.part(expr.base))
            if transform.drops and isinstance(base.expr, nodes.TupleExpr) and not base.steps:
                listed = map(term.at, range(len(base.expr.items)))
                return [part for each in listed for part in self._item(each, transform, transform.is_flat)]
            return self._each(term.part(expr.base), term.at(INEXPRESSIBLE), transform)
        if isinstance(expr, nodes.For) and self.tracer.may_be_unknown(term):
            return self._loop(term, expr, transform)
        if name in ("list", "map"):
            elements = arguments if name == "list" else arguments[1::2]
            return [part for each in elements for part in self._item(each, transform, transform.is_flat)]
        if name in ("concat", "setunion"):
            transform = transform._replace(is_unique=True) if name == "setunion" else transform
            parts = [part for each in arguments for part in self._parts(each, transform)]
            return self._distinct(parts) if name == "setunion" else parts
        if name == "coalescelist" and arguments:
            return self._first_non_empty(arguments, transform)
        if name == "split" and len(arguments) == 2 and (separator := literal_of(arguments[0].expr)) in _NOT_IN_IDS:
            return self._parts(arguments[1], transform._replace(separator=str(separator)))
        if name == "keys" and arguments and not transform.drops:
            return self._parts(arguments[0], Transform())
        if name in LIST_FUNCTIONS and len(arguments) == 1:
            return self._parts(arguments[0], transform.after(name))
        return None

    def _item(self, term: Term, transform: Transform, spreads: bool) -> list[Part]:
        if NULL in transform.absent and self._is_left_out(self.tracer.normalized(term)):
            return []
        is_list = self.is_list(term) if spreads else False
        if is_list:
            return self._parts(term, transform)
        if identity := self._identity(term):
            self.assumes |= transform.drops
            return [Part(ONE, ids=(identity,), is_mixed=False)]
        if is_list is False and not transform.drops:
            return [Part(ONE)]
        if not self.tracer.may_be_unknown(term):
            code = self.tracer.code(term).text
            alone = Code(f"list({code})" if self.is_legacy else f"[{code}]")
            return [Part(known=transform._replace(is_flat=is_list is None).applied(alone, self.is_legacy))]
        if is_list is None:
            raise Underivable
        self.assumes = True
        number = ONE
        if transform.absent:
            number = conditional(
                self._presence(term, transform.absent - {NULL} if self.is_legacy else transform.absent), ONE, ZERO
            )
        return [Part(number, ids=(self._source_identity(term),))]

    def _source_identity(self, term: Term) -> Identity:
        origin = self.tracer.origin(term)
        return self._call_path(origin), self.tracer.code(origin).text if origin.root else origin.expr.text

    def is_list(self, term: Term) -> bool | None:
        origin = self.tracer.origin(term)
        expr = origin.expr
        if origin.root == "var" and origin.steps:
            variable = origin.scope.module.variables.get(str(origin.steps[0]))
            if kind := type_name(origin.declared_type()):
                return None if kind == "any" else kind in ("list", "set", "tuple")
            if self.is_legacy and variable and not origin.steps[1:]:
                return isinstance(variable.expr("default"), nodes.TupleExpr)
        if origin.root or origin.steps:
            return False if self._identity(origin) else None
        if isinstance(expr, nodes.Conditional):
            return self.is_list(origin.part(expr.then))
        if isinstance(expr, nodes.Call):
            is_text = expr.name in (*STRING_FUNCTIONS, *SAME_PRESENCE, "join", "format", "coalesce", "replace")
            return (
                True
                if expr.name in (*LIST_FUNCTIONS, "list", "split", "keys", "formatlist")
                else False
                if is_text
                else None
            )
        return isinstance(expr, (nodes.TupleExpr, nodes.Splat)) or (isinstance(expr, nodes.For) and not expr.key)

    def _each(self, collection: Term, element: Term, transform: Transform, is_filtered: bool = False) -> list[Part]:
        """The parts of a splat or `for` that yields one element, or one list to flatten, per item of a collection."""
        times = INEXPRESSIBLE if is_filtered else self._total(self._parts(collection, Transform()))
        parts = self._item(element, transform, transform.is_flat)
        varies = all(INEXPRESSIBLE in identity for part in parts for identity in part.ids)
        if transform.drops and (any(part.is_mixed for part in parts) or (transform.is_unique and not varies)):
            raise Underivable
        each = self._total(parts)
        return [self._combined(times if each == ONE else binary("*", times, each), parts)]

    def _loop(self, term: Term, loop: nodes.For, transform: Transform) -> list[Part]:
        collection, element = term.part(loop.collection), term.inside(loop, loop.value)
        test = loop.condition and presence_test(loop.condition)
        if loop.groups:
            raise Underivable
        if test and test.holds and test.tested.text == loop.value_name == loop.value.text:
            return self._parts(collection, transform._replace(absent=transform.absent | test.absent))
        if loop.condition and self.tracer.may_be_unknown(term.inside(loop, loop.condition)):
            tested = test and test.holds and term.inside(loop, test.tested)
            if not (test and tested and self._presence(tested, test.absent) == TRUE):
                raise Underivable
            self.assumes = True
            return self._each(collection, element, transform)
        return self._each(collection, element, transform, loop.condition is not None)

    def _instances(self, term: Term, block: nodes.Block) -> Code:
        count = block.expr("count")
        if count is None:
            return INEXPRESSIBLE
        number = self.tracer.normalized(Term(count, term.scope._replace(names=(), repeated=None)))
        if not self.tracer.may_be_unknown(number):
            return self._folded(self.tracer.code(number))
        origin = self.tracer.origin(number)
        if self.is_legacy and origin.function == "length" and origin.arguments:
            return self._total(self._parts(origin.arguments[0], Transform()))
        return INEXPRESSIBLE

    def _stated_length(self, term: Term) -> Code | None:
        """The length of a result that one of its resource's arguments decides."""
        block, rest = term.block() or (None, ())
        names = block and rest[is_repeated(block) :] == ("result",) and _STATED_LENGTHS.get(block.labels[0])
        if not (block and names):
            return None
        number, listed = (block.expr(name) for name in names)
        scope = term.scope._replace(names=(), repeated=None)
        if number and not self.tracer.may_be_unknown(Term(number, scope)):
            return self._folded(self.tracer.code(Term(number, scope)))
        return self._total(self._parts(Term(listed, scope), Transform())) if listed and not number else None

    def _split_parts(self, text: Term, transform: Transform) -> list[Part] | None:
        """The parts that `split` gives for a string that was joined with the same separator."""
        listed = transform._replace(separator="")
        if text.function == "join" and text.arguments[1:] and literal_of(text.arguments[0].expr) == transform.separator:
            self.assumes = True
            parts = [part for each in text.arguments[1:] for part in self._parts(each, listed)]
            return (
                parts
                if EMPTY in transform.absent
                else [self._combined(Code(f"max(1, {self._total(parts).text})"), parts)]
            )
        if isinstance(text.expr, nodes.Template):
            ids, between = text.expr.parts[::2], text.expr.parts[1::2]
            if len(ids) > len(between) and all(literal_of(each) == transform.separator for each in between):
                return [part for each in ids for part in self._parts(text.part(each), transform)]
        return None

    def _first_non_empty(self, lists: list[Term], transform: Transform) -> list[Part]:
        parts = self._parts(lists[0], transform)
        if not lists[1:]:
            return parts
        is_filled = self._is_non_empty(lists[0])
        if is_filled == TRUE:
            return parts
        others = self._first_non_empty(lists[1:], transform)
        return [self._combined(conditional(is_filled, self._total(parts), self._total(others)), [*parts, *others])]

    def _is_non_empty(self, term: Term, transform: Transform | None = None) -> Code:
        number = self._total(self._parts(term, transform or Transform()))
        if switch := re.fullmatch(r"([^?]+) \? 1 : 0", number.text):
            return Code(switch[1], OR if " " in switch[1] else TERM)
        return self._folded(binary(">", number, ZERO))

    def _distinct(self, parts: list[Part]) -> list[Part]:
        """Removes duplicates. New ids equal no other value, but only a plan can compare two lists of other values."""
        lists = [part.known.text for part in parts if part.known]
        parts = list(dict.fromkeys(part for part in parts if part.ids)) + [
            part for part in parts if not (part.ids or part.known)
        ]
        if lists:
            together = f"distinct(concat({', '.join(lists)}))" if self.is_legacy else f"setunion({', '.join(lists)})"
            parts.append(Part(known=Code(together if lists[1:] else lists[0])))
        owners: dict[Identity, list[Identity]] = {}
        for identity in (identity for part in parts for identity in dict.fromkeys(part.ids)):
            owners.setdefault(identity[:2], []).append(identity)
        may_repeat = any(
            len({*same}) < len(same) or (same[1:] and any(isinstance(step, Code) for each in same for step in each))
            for same in owners.values()
        )
        if may_repeat or sum(part.is_mixed for part in parts) > 1:
            raise Underivable
        return parts

    @staticmethod
    def _combined(number: Code, parts: list[Part]) -> Part:
        ids = tuple(dict.fromkeys(identity for part in parts for identity in part.ids))
        return Part(number, ids=ids, is_mixed=any(part.is_mixed for part in parts))
