"""Evaluates one string with `${...}` in it."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from tflint_py.lang.functions.arguments import Unsure, check_length
from tflint_py.lang.legacy import functions
from tflint_py.lang.legacy.kinds import Kind, Operand, fits, kind, to_float
from tflint_py.lang.legacy.operators import as_value, binary, conditional
from tflint_py.lang.legacy.references import reference
from tflint_py.lang.legacy.run import DiagnosticError, Run, Term, unseen
from tflint_py.lang.scope import Scope
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import (
    Binary,
    Call,
    Conditional,
    Expr,
    Index,
    Interpolation,
    Literal,
    Parens,
    Template,
    Unary,
)
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC, UNSEEN
from tflint_py.values.unknowns import inputs_of, suspected
from tflint_py.values.value import FAILED, TRACED, Map, Opaque, Seq, Unknown, Value, elements, flags_of


def interpolate(node: Expr, scope: Scope) -> Value:
    """A string, a list or a map. No part of a list or map is unknown unless all of it is."""
    run = Run(scope)
    try:
        value = run.used(node, as_value(_term(node, run).value))
    except DiagnosticError as refused:
        if run.doubtful:
            return Opaque(UNSEEN)
        scope.diagnostics.append(refused.diagnostic)
        return FAILED
    if isinstance(value, Unknown) or not (run.suspect or isinstance(value, Opaque)):
        return value
    label = value.label if isinstance(value, Opaque) else ""
    return unseen(kind(value), run.inputs | inputs_of(value), run.suspect, run.doubtful, label)


def _term(node: Expr, run: Run) -> Term:
    if isinstance(node, Literal):
        value = to_float(node.value) if isinstance(node.value, Fraction) else node.value
        assert value is not None
        if isinstance(value, int) and not fits(value):
            raise DiagnosticError(node, "on 0.11 a whole number must fit in 64 bits")
        return run.term(node, kind(value), value)
    if isinstance(node, (Interpolation, Parens)):
        return _term(node.expr, run)._replace(node=node) if isinstance(node, Parens) else _term(node.expr, run)
    if isinstance(node, Template):
        return _template(node, run)
    if isinstance(node, Call):
        return _call(node, run)
    if isinstance(node, Binary):
        left, right = _term(node.left, run), _term(node.right, run)
        if node.operator in ("==", "!="):
            run.scope.note_comparison(node, as_value(left.value), as_value(right.value))
        return binary(run, node, node.operator, left, right)
    if isinstance(node, Unary):
        symbol, first = ("==", False) if node.operator == "!" else ("-", 0)
        return binary(run, node, symbol, run.term(node, kind(first), first), _term(node.operand, run))
    if isinstance(node, Conditional):
        return conditional(run, node, _term(node.condition, run), _term(node.then, run), _term(node.otherwise, run))
    if isinstance(node, Index) and not node.dotted:
        return _index(node, run)
    return run.read(node, reference(node, run.scope))


def _concatenated(*parts: Operand) -> str:
    texts = [part for part in parts if isinstance(part, str)]
    if len(texts) < len(parts):
        raise Unsure
    check_length(sum(map(len, texts)))
    return "".join(texts)


def _template(node: Template, run: Run) -> Term:
    terms = [_term(part, run) for part in node.parts]
    if any(term.kind is Kind.UNKNOWN for term in terms):
        return run.untyped(node, terms)
    if len(terms) == 1 and terms[0].kind in (Kind.STRING, Kind.LIST, Kind.MAP, Kind.ANY):
        only = terms[0]
        return run.apply(node, only.kind, [only.value], lambda value: value)
    parts = [run.cast(term, Kind.STRING, "a part of a string") for term in terms]
    return run.apply(node, Kind.STRING, parts, _concatenated)


def _call(node: Call, run: Run) -> Term:
    function = functions.FUNCTIONS.get(node.name)
    if not function:
        raise DiagnosticError(
            node, f"0.11 has no function named {node.name}{did_you_mean(node.name, functions.FUNCTIONS)}"
        )
    given, wanted = len(node.arguments), len(function.params)
    if given < wanted or (given > wanted and not function.rest):
        amount = f"{'at least ' if function.rest else ''}{wanted} argument{'' if wanted == 1 else 's'}"
        raise DiagnosticError(node, f"{node.name} takes {amount}, not {given}")
    terms = [_term(argument, run) for argument in node.arguments]
    arguments = []
    for position, term in enumerate(terms):
        param = function.params[position] if position < wanted else function.rest or Kind.ANY
        if term.kind is Kind.UNKNOWN and param is not Kind.ANY:
            return _with_trace_step(node, function, terms, run.untyped(node, terms), run)
        arguments.append(run.cast(term, param, f"the argument of {node.name}"))
    site = run.scope.environment.call_site(node)
    return _with_trace_step(
        node, function, terms, run.apply(node, function.returns, arguments, partial(function.call, site)), run
    )


def _with_trace_step(node: Call, function: functions.Function, terms: list[Term], result: Term, run: Run) -> Term:
    """Adds a trace step if the function would have built a list or a map from an unknown string."""
    if function.why and isinstance(result.value, Unknown) and any(isinstance(term.value, Unknown) for term in terms):
        cause = run.scope.at(node).step(Reason.FUNCTION, function.why, result.value)
        return result._replace(value=Unknown(DYNAMIC, cause))
    return result


def _index(node: Index, run: Run) -> Term:
    target, key = _term(node.base, run), _term(node.key, run)
    container = target.value
    if isinstance(container, Unknown):
        return run.untyped(node, (target, key))
    if key.kind is Kind.UNKNOWN:
        return _unknown_key(node, Kind.UNKNOWN, key.value, run)
    if target.kind not in (Kind.LIST, Kind.MAP, Kind.ANY):
        raise DiagnosticError(node, f"{node.base.text} is {target.kind.value}, so it has no elements")
    wanted = {Kind.LIST: Kind.INT, Kind.MAP: Kind.STRING}.get(target.kind, Kind.ANY)
    position = run.cast(key, wanted, "the key")
    is_seen = isinstance(container, (Seq, Map)) and not container.is_loose
    found = _element_kind(node, container) if isinstance(container, (Seq, Map)) and is_seen else Kind.ANY
    if isinstance(position, Unknown):
        return _unknown_key(node, found, position, run)
    if is_seen and not isinstance(position, Opaque):
        result = run.attempt(node, found, partial(_element, node, container, position))
        return run.read(node, as_value(result.value))._replace(kind=found)
    example = suspected(as_value(container))
    candidates = list(elements(example)) if isinstance(example, (Seq, Map)) else []
    if found is Kind.UNKNOWN:
        return run.term(node, found, candidates[0])
    suspect = next((item for item in candidates if flags_of(item) & TRACED), None)
    return run.read(node, Opaque(found.type, run.inputs, suspect))


def _unknown_key(node: Index, found: Kind, key: Operand, run: Run) -> Term:
    cause = run.scope.at(node).step(Reason.KEY, "it picks an element, so the element is unknown too", as_value(key))
    return run.term(node, found, Unknown(DYNAMIC, cause))


def _element_kind(node: Index, container: Seq | Map) -> Kind:
    if not container.items:
        raise DiagnosticError(node, f"{node.base.text} is empty")
    kinds = {kind(item) for item in elements(container)} - {Kind.UNKNOWN}
    seen = kinds - {Kind.ANY}
    if len(seen) > 1:
        raise DiagnosticError(node, f"0.11 cannot index {node.base.text}, whose elements differ in type")
    return next(iter(seen or kinds), Kind.UNKNOWN)


def _element(node: Index, container: Operand, key: Operand) -> Value:
    if isinstance(container, Map) and isinstance(key, str) and key in container.items:
        return container.items[key]
    if isinstance(container, Seq) and isinstance(key, int) and 0 <= key < len(container.items):
        return container.items[key]
    raise EvalError(f"{node.base.text} has no such element")
