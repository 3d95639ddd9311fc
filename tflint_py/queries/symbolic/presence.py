"""Derives an expression for whether an unknown value is set: that it is neither null nor empty."""

from __future__ import annotations

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from tflint_py.lang.standalone import constant
from tflint_py.model.expressions import literal_of, type_name
from tflint_py.model.target import FIRST_TYPED
from tflint_py.queries.symbolic.measures import BLANK, EMPTY, FAILS, NULL, Measure, Transform, is_present, presence_test
from tflint_py.queries.symbolic.tracer import INEXPRESSIBLE, Step, Term, Tracer, Underivable, is_repeated
from tflint_py.syntax import nodes
from tflint_py.syntax.code import CONDITIONAL, FALSE, OR, TERM, TRUE, Code, binary, conditional, quoted

_IDENTIFIERS = ("id", "arn", "name", "self_link", "unique_id", "email", "fqdn", "json", "hex", "result")
_SAME_LENGTH = ("tolist", "tomap", "sort", "reverse", "values")
LIST_FUNCTIONS = (*_SAME_LENGTH, "toset", "distinct", "compact", "flatten", "concat", "setunion", "coalescelist")
STRING_FUNCTIONS = ("jsonencode", "yamlencode", "md5", "sha1", "sha256", "uuid", "timestamp")
SAME_PRESENCE = ("tostring", "lower", "upper", "trimspace", "base64encode", "nonsensitive", "sensitive")

_STRING = re.compile(r'"(?:[^"\\$%]|\\.|[$%](?!\{))*"')

Identity = tuple[object, ...]


def _constant_folded(code: Code, is_legacy: bool) -> Code:
    """The number or bool that the code always evaluates to, or else the code unchanged."""
    bare = _STRING.sub("", code.text)
    # 0.11 converts what it compares, and rounds what it divides.
    differs = is_legacy and ("/" in bare or (re.search("[=!]=", bare) and re.search(r"\d|true|false", bare)))
    value = None if differs or re.search(r"\0|[\w\]]\.[^\W\d]", bare) else constant(code.text, FIRST_TYPED.has)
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


class PresenceDeriver(ABC):
    """`variable_for` gives the code for a measure that the target module's own callers must supply.

    Its second argument says whether the code may be null, in which case the called module computes the value itself.
    """

    def __init__(self, tracer: Tracer, variable_for: Callable[[Measure, bool], Code]) -> None:
        self.tracer = tracer
        self.variable_for = variable_for
        self.is_legacy = tracer.is_legacy
        self.assumes = False
        """Whether a result assumes that new ids are distinct and never empty."""

    @abstractmethod
    def _is_non_empty(self, term: Term, transform: Transform | None = None) -> Code:
        """Whether a list has elements."""

    def can_be_passed(self, term: Term) -> bool:
        is_in_target_module = not (term.scope.call or term.scope.names)
        return (
            is_in_target_module
            and bool(self.tracer.variables(term))
            and INEXPRESSIBLE.text not in self.tracer.code(term).text
        )

    def _folded(self, code: Code) -> Code:
        return _constant_folded(code, self.is_legacy)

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
        if self._identity(term) or name in STRING_FUNCTIONS:
            return TRUE
        if name == "try" and arguments:
            return self._presence_of_try(arguments, term.steps, absent)
        if name in ("element", "one", "join") and arguments and not term.steps:
            return self._presence_of_element(term, absent)
        if term.steps == (0,) and name == "concat":
            return self._presence_of_first(arguments, absent)
        block, rest = term.block() or (None, ())
        if (
            block
            and block.type == "resource"
            and not is_repeated(block)
            and rest
            and (given := block.expr(str(rest[0])))
        ):
            return self._presence(Term(given, term.scope._replace(names=(), repeated=None), rest[1:]), absent)
        if term.steps or term.root:
            raise Underivable
        if name == "replace" and arguments and self._identity(arguments[0]):
            return TRUE
        if name in SAME_PRESENCE and len(arguments) == 1:
            return self._presence(arguments[0], absent)
        if name == "coalesce" and (not self.is_legacy or any(self._identity(each) for each in arguments)):
            return TRUE
        is_text = isinstance(expr, nodes.Template) and any(literal_of(part) for part in expr.parts)
        is_filled = is_text or (name == "format" and any(map(self._identity, arguments)))
        is_built = isinstance(expr, (nodes.Template, nodes.TupleExpr, nodes.ObjectExpr, nodes.For, nodes.Splat))
        if is_filled or (absent == {NULL} and (is_built or name in (*LIST_FUNCTIONS, "split"))):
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
        if self.tracer.lacks_step(term):
            return FALSE
        if not self.tracer.may_be_unknown(term):
            return is_present(self.tracer.code(term), frozenset([FAILS]))
        if block is None:
            raise Underivable
        return TRUE

    def _is_left_out(self, term: Term) -> bool:
        """Whether it is an optional attribute that a caller has not set, and that has no default."""
        while not term.function:
            if not (source := self.tracer.source(term)):
                return self.tracer.lacks_step(term)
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
