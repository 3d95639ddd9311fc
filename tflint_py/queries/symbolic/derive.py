"""Derives expressions for what a plan does not know: the length of a list of ids, and whether an id is set."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tflint_py.lang.standalone import constant
from tflint_py.model.expressions import is_null, literal_of, type_name
from tflint_py.model.target import Target
from tflint_py.queries.symbolic.measures import BLANK, EMPTY, FAILS, NULL, Measure, Transform, is_present, presence_test
from tflint_py.queries.symbolic.tracer import INEXPRESSIBLE, Step, Term, Tracer, Underivable, is_repeated
from tflint_py.syntax import nodes
from tflint_py.syntax.code import CONDITIONAL, FALSE, ONE, OR, TERM, TRUE, ZERO, Code, binary, conditional, quoted

_IDENTIFIERS = ("id", "arn", "name", "self_link", "unique_id", "email", "fqdn", "json", "hex", "result")
_NOT_IN_IDS = (",", ", ", ";", "|", " ", "\n")
_SAME_LENGTH = ("tolist", "tomap", "sort", "reverse", "values", "try")
_LIST_FUNCTIONS = (*_SAME_LENGTH[:-1], "toset", "distinct", "compact", "flatten", "concat", "setunion", "coalescelist")
_STRING_FUNCTIONS = ("jsonencode", "yamlencode", "md5", "sha1", "sha256", "uuid", "timestamp")
_SAME_PRESENCE = ("tostring", "lower", "upper", "trimspace", "base64encode", "nonsensitive", "sensitive")
_STATED_LENGTHS = {"random_shuffle": ("result_count", "input")}
"""By type: the argument that states how long `result` is, and the list whose length it has otherwise."""

_STRING = re.compile(r'"(?:[^"\\$%]|\\.|[$%](?!\{))*"')
_FIRST_TYPED = Target.parse("terraform@0.12")

Identity = tuple[object, ...]


def _constant_folded(code: Code, is_legacy: bool) -> Code:
    """The number or bool that the code always evaluates to, or else the code unchanged."""
    bare = _STRING.sub("", code.text)
    # 0.11 converts what it compares, and rounds what it divides.
    differs = is_legacy and ("/" in bare or (re.search("[=!]=", bare) and re.search(r"\d|true|false", bare)))
    value = None if differs or re.search(r"\0|[\w\]]\.[^\W\d]", bare) else constant(code.text, _FIRST_TYPED.has)
    return Code(json.dumps(value)) if isinstance(value, int) and value >= 0 else code


def _any(tests: Iterable[Code]) -> Code:
    open_ = [each for each in tests if each != FALSE]
    return TRUE if TRUE in open_ else binary("||", *open_) if open_ else FALSE


def _keys_where(tests: dict[str, Code]) -> Code:
    fixed = [quoted(key) for key, test in tests.items() if test == TRUE]
    varying = [
        f"{test.at_least(OR)} ? [{quoted(key)}] : []" for key, test in tests.items() if test not in (TRUE, FALSE)
    ]
    lists = [*([f"[{', '.join(fixed)}]"] if fixed or not varying else []), *varying]
    return Code(f"concat({', '.join(lists)})") if lists[1:] else Code(lists[0], CONDITIONAL if varying else TERM)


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


class Deriver:
    """`variable_for` gives the code for a measure that the target module's own callers must supply.

    Its second argument says whether the code may be null, in which case the called module computes the value itself.
    """

    def __init__(self, tracer: Tracer, variable_for: Callable[[Measure, bool], Code]) -> None:
        self.tracer = tracer
        self.variable_for = variable_for
        self.is_legacy = tracer.is_legacy
        self.assumes = False
        """Whether a result assumes that new ids are distinct and never empty."""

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

    def can_be_passed(self, term: Term) -> bool:
        is_in_target_module = not (term.scope.call or term.scope.names)
        return (
            is_in_target_module
            and bool(self.tracer.variables(term))
            and INEXPRESSIBLE.text not in self.tracer.code(term).text
        )

    def _folded(self, code: Code) -> Code:
        return _constant_folded(code, self.is_legacy)

    # Length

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
        if name in _LIST_FUNCTIONS and len(arguments) == 1:
            return self._parts(arguments[0], transform.after(name))
        return None

    def _item(self, term: Term, transform: Transform, spreads: bool) -> list[Part]:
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
            is_text = expr.name in (*_STRING_FUNCTIONS, *_SAME_PRESENCE, "join", "format", "coalesce", "replace")
            return (
                True
                if expr.name in (*_LIST_FUNCTIONS, "list", "split", "keys", "formatlist")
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

    # Presence: whether a value is neither null nor empty

    def _identity(self, term: Term) -> Identity | None:
        """A key that distinguishes the value from all others, if it is the id of a resource."""
        origin = self.tracer.origin(term)
        if isinstance(origin.expr, nodes.Template) and not origin.steps:
            inner = filter(None, (self._identity(origin.part(each)) for each in origin.expr.parts))
            return next(((*identity, origin.expr.text) for identity in inner), None)
        if isinstance(origin.expr, nodes.ObjectExpr) and not origin.steps:
            inner = filter(None, (self._identity(origin.part(each)) for _, each in origin.expr.items))
            return next(((*identity, origin.expr.text) for identity in inner), None)
        block, rest = origin.block() or (None, ())
        if block is None or block.type == "module" or len(rest) != 1 + is_repeated(block):
            return None
        own = [f"{block.labels[0].rpartition('_')[2]}_{suffix}" for suffix in ("id", "arn")]
        if rest[-1] not in (*_IDENTIFIERS, *own) or (block.type == "data" and rest[-1] != "json"):
            return None
        keys, scope = [], origin.scope
        while scope.outer:
            keys.append(scope.key)
            scope = scope.outer
        return self._call_path(origin), block, *keys, *rest

    @staticmethod
    def _call_path(term: Term) -> tuple[object, ...]:
        calls, scope = [], term.scope
        while scope.outer:
            calls.append(scope.call)
            scope = scope.outer
        return tuple(calls)

    def _presence(self, term: Term, absent: frozenset[str], may_be_null: bool = False) -> Code:
        term = self.tracer.normalized(term)
        if self._is_left_out(term):
            return TRUE if absent == {EMPTY} else FALSE
        if not self.tracer.may_be_unknown(term) and not (term.function in ("try", "lookup") and term.scope.call):
            return self._folded(is_present(self.tracer.code(term), absent))
        try:
            return self._presence_of_unknown(term, absent, may_be_null)
        except Underivable:
            if not self.can_be_passed(term):
                raise
            return self.variable_for(Measure(term, absent=absent), may_be_null)

    def _presence_of_unknown(self, term: Term, absent: frozenset[str], may_be_null: bool) -> Code:
        expr, name, arguments = term.expr, term.function, term.arguments
        if name == "lookup" and len(arguments) == 3 and (found := self.tracer.source(term)):
            return self._presence_of_try([found._replace(steps=found.steps[:1]), arguments[2]], term.steps, absent)
        if absent == {FAILS}:
            return self._exists(term)
        if absent == {NULL} and term.root == "var" and term.is_never_null():
            return TRUE
        if term.function != "element" and (source := self.tracer.source(term)):
            return self._presence(source, absent, may_be_null)
        if isinstance(expr, nodes.Conditional):
            condition = self._condition(term.part(expr.condition))
            sides = (term.part(side).at(*term.steps) for side in (expr.then, expr.otherwise))
            return conditional(condition, *(self._presence(side, absent, may_be_null) for side in sides))
        if term.steps and (items := self.tracer.items(term)) is not None:
            options = {key: self._presence(term.part(item).at(*term.steps[1:]), absent) for key, item in items}
            return self._by_key(term, options)
        if self._identity(term) or name in _STRING_FUNCTIONS:
            return TRUE
        if name == "try" and arguments:
            return self._presence_of_try(arguments, term.steps, absent)
        if name in ("element", "one", "join") and arguments and not term.steps:
            return self._presence_of_element(term, absent)
        if term.steps == (0,) and name == "concat":
            return self._presence_of_first(arguments, absent)
        if term.steps or term.root:
            raise Underivable
        if name == "replace" and arguments and self._identity(arguments[0]):
            return TRUE
        if name in _SAME_PRESENCE and len(arguments) == 1:
            return self._presence(arguments[0], absent)
        if name == "coalesce" and (not self.is_legacy or any(self._identity(each) for each in arguments)):
            return TRUE
        is_text = isinstance(expr, nodes.Template) and any(literal_of(part) for part in expr.parts)
        is_filled = is_text or (name == "format" and any(map(self._identity, arguments)))
        is_built = isinstance(expr, (nodes.Template, nodes.TupleExpr, nodes.ObjectExpr, nodes.For, nodes.Splat))
        if is_filled or (absent == {NULL} and (is_built or name in (*_LIST_FUNCTIONS, "split"))):
            return TRUE
        raise Underivable

    def _presence_of_try(self, options: list[Term], steps: tuple[Step, ...], absent: frozenset[str]) -> Code:
        """`try(a[0].id, null)` gives the id if `a` has an instance."""
        first = options[0].at(*steps)
        inner = self.tracer.normalized(options[0])
        if options[1:] and inner.function == "coalesce" and not (steps or inner.steps):
            succeeds = _any(self._presence(each, BLANK) for each in inner.arguments)
        else:
            succeeds = self._exists(options[0]) if options[1:] else TRUE
        if succeeds in (TRUE, FALSE):
            return (
                self._presence(first, absent) if succeeds == TRUE else self._presence_of_try(options[1:], steps, absent)
            )
        return conditional(succeeds, self._presence(first, absent), self._presence_of_try(options[1:], steps, absent))

    def _exists(self, term: Term) -> Code:
        """Whether each attribute and index on the way to a value is there."""
        term = self.tracer.normalized(term)
        if not term.steps or (term.root in ("var", "local") and not term.steps[1:]):
            return TRUE
        holder = term._replace(steps=term.steps[:-1])
        if type_name(holder.declared_type()) == "object":
            return conditional(self._exists(holder), self._presence(holder, frozenset([NULL])), FALSE)
        block, rest = term.block() or (None, ())
        if block and is_repeated(block) and rest and not isinstance(rest[0], Code):
            if rest[0] != 0:
                raise Underivable
            return self._is_non_empty(term._replace(steps=term.steps[: -len(rest)]))
        if source := self.tracer.source(term):
            return self._exists(source)
        if isinstance(term.expr, nodes.Conditional):
            sides = (self._exists(term.part(side).at(*term.steps)) for side in (term.expr.then, term.expr.otherwise))
            return conditional(self._condition(term.part(term.expr.condition)), *sides)
        if self._lacks_step(term):
            return FALSE
        if not self.tracer.may_be_unknown(term):
            return is_present(self.tracer.code(term), frozenset([FAILS]))
        if block is None:
            raise Underivable
        return TRUE

    def _lacks_step(self, term: Term) -> bool:
        """Whether a normalized term takes an attribute of null, or one that a literal does not have."""
        keys = [key for key, _ in self.tracer.items(term) or ()]
        is_literal = isinstance(term.expr, (nodes.ObjectExpr, nodes.TupleExpr))
        if not term.steps or any(isinstance(each, Code) for each in (term.steps[0], *keys)):
            return False
        return is_null(term.expr) or (is_literal and term.steps[0] not in keys)

    def _is_left_out(self, term: Term) -> bool:
        """Whether it is an optional attribute that a caller has not set, and that has no default."""
        while not (term.function or (term.root == "var" and term.is_never_null())):
            if not (source := self.tracer.source(term)):
                return self._lacks_step(term)
            term = self.tracer.normalized(source)
        return False

    def _present_keys(self, measure: Measure, may_be_null: bool) -> Code:
        """The keys of the elements that pass a loop's filter."""
        tracer, loop, tested = self.tracer, measure.loop, measure.tested
        assert loop and tested

        def passes(key: Step) -> Code:
            names = ((loop.value_name, measure.term.at(key)),)
            return self._presence(Term(tested, measure.term.scope._replace(names=names)), measure.absent)

        origin = tracer.origin(measure.term)
        items = None if origin.steps else tracer.items(origin)
        try:
            if items is not None and not any(isinstance(key, Code) for key, _ in items):
                return _keys_where({str(key): passes(key) for key, _ in items})
            if passes(INEXPRESSIBLE) != TRUE:
                raise Underivable
        except Underivable:
            if not self.can_be_passed(origin):
                raise
            return self.variable_for(measure._replace(term=origin), may_be_null)
        source = origin.expr
        if isinstance(source, nodes.For) and not (source.condition or origin.steps):
            keeps_keys = source.key and source.key.text == source.key_name
            origin = origin.part(source.collection) if keeps_keys else origin
        elif not (origin.root or isinstance(source, nodes.Splat)):
            origin = measure.term
        return Code(f"[for key, _ in {tracer.code(origin).text} : key]")

    def _presence_of_element(self, term: Term, absent: frozenset[str]) -> Code:
        """Presence for `element`, `one` and `join`, the idioms for reading a resource that may have no instance."""
        name, arguments = term.function, term.arguments
        if name == "element":
            inner = self.tracer.origin(arguments[0])
            if inner.function == "concat" and not inner.steps and literal_of(arguments[-1].expr) == 0:
                return self._presence_of_first(inner.arguments, absent)
            return self._presence(arguments[0].at(INEXPRESSIBLE), absent)
        if (NULL if name == "one" else EMPTY) not in absent:
            return TRUE
        if name == "one":
            return self._presence_of_first(arguments, absent)
        return self._is_non_empty(arguments[-1], Transform(absent=BLANK))

    def _presence_of_first(self, lists: list[Term], absent: frozenset[str]) -> Code:
        if not lists:
            return FALSE
        origin = self.tracer.origin(lists[0])
        first = origin.arguments[0] if origin.function == "list" and origin.arguments else lists[0].at(0)
        return conditional(
            self._is_non_empty(lists[0]), self._presence(first, absent), self._presence_of_first(lists[1:], absent)
        )

    def _condition(self, term: Term) -> Code:
        if not self.tracer.may_be_unknown(term):
            code = self._folded(self.tracer.code(term))
            return {'"1"': TRUE, '"true"': TRUE, '"0"': FALSE, '"false"': FALSE}.get(code.text, code)
        origin = self.tracer.origin(term)
        if not (test := presence_test(origin.expr)):
            raise Underivable
        present = self._presence(origin.part(test.tested), test.absent)
        return present if test.holds else present.negated()

    def _by_key(self, term: Term, options: dict[Step, Code]) -> Code:
        key = term.steps[0]
        if not isinstance(key, Code) or not options:
            raise Underivable
        if len({*options.values()}) == 1:
            return next(iter(options.values()))
        if self.is_legacy or any(isinstance(each, Code) for each in options):
            return INEXPRESSIBLE
        if isinstance(term.expr, nodes.TupleExpr):
            return Code(f"[{', '.join(code.text for code in options.values())}][{key.text}]")
        names = [str(each) if str(each).isidentifier() and each != "for" else quoted(str(each)) for each in options]
        pairs = (f"{name} = {code.text}" for name, code in zip(names, options.values(), strict=True))
        return Code(f"{{ {', '.join(pairs)} }}[{key.text}]")
