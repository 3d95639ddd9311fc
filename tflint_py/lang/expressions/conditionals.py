"""The conditional operator, and results that are one of two values."""

from __future__ import annotations

from fractions import Fraction

from tflint_py.lang.expressions.dispatch import convert_unless_unknown, evaluate, evaluates
from tflint_py.lang.scope import Scope
from tflint_py.model.expressions import null_fallback
from tflint_py.model.features import Features
from tflint_py.syntax.nodes import Conditional
from tflint_py.syntax.source import Span
from tflint_py.values.causes import NO_CAUSE, Reason, joined
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import Number
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, UNSEEN, Type, unseen_for_any
from tflint_py.values.unify import unify
from tflint_py.values.unknowns import Site, cause_of, inputs_of, is_not_null, settled, suspected, traced
from tflint_py.values.value import (
    OPAQUE,
    TRACED,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    flags_of,
    kind_of,
    loosened,
    mark,
    type_of,
    unmark,
)


@evaluates(Conditional)
def _conditional(node: Conditional, scope: Scope) -> Value:
    # Both branches are evaluated, since the one that is not taken still affects the result's type.
    start, possible_failures = len(scope.diagnostics), scope.possible_failures
    then = evaluate(node.then, scope)
    then_diagnostics, then_may_fail = scope.take_diagnostics(start), scope.possible_failures - possible_failures
    otherwise = evaluate(node.otherwise, scope)
    otherwise_diagnostics, otherwise_may_fail = (
        scope.take_diagnostics(start),
        scope.possible_failures - possible_failures - then_may_fail,
    )
    scope.possible_failures = possible_failures
    result_type = _result_type(unmark(then), unmark(otherwise), scope.has)
    if result_type is None:
        message = f"the two results have no type in common: {kind_of(then)} and {kind_of(otherwise)}"
        if kind_of(then) == kind_of(otherwise):
            message = f"the two results have no type in common: each is a {kind_of(then)}, with different contents"
        return scope.fail(Span(node.source, node.then.start, node.otherwise.end), message)

    given = evaluate(node.condition, scope)
    condition = (
        given if type(given) is bool else convert_unless_unknown(given, BOOL, node.condition, "the condition", scope)
    )
    if len(scope.diagnostics) > start:
        return Unknown(result_type, NO_CAUSE)
    sensitive = Sensitive in (type(given), type(then), type(otherwise)) and scope.has.conditional_keeps_all_marks
    site = scope.at(node)
    if isinstance(condition, Unknown):
        return mark(undecided(condition, unmark(then), unmark(otherwise), result_type, site), sensitive)
    if isinstance(condition, Opaque):
        scope.possible_failures += 1
        if condition.suspect is None and (stated := null_fallback(node)):
            # A caller passes such a variable to avoid the fallback, so assume that it is not null.
            then = otherwise = then if stated.given is node.then else otherwise
        return mark(_opaque_conditional(condition, unmark(then), unmark(otherwise), result_type, site), sensitive)
    scope.diagnostics += then_diagnostics if condition else otherwise_diagnostics
    scope.possible_failures += then_may_fail if condition else otherwise_may_fail
    taken = then if condition else otherwise
    try:
        result = convert(taken, result_type, site)
        # The other branch may fail, and then it would not affect the type.
        if result is not taken and (otherwise_may_fail if condition else then_may_fail):
            result = loosened(result)
        return mark(result, sensitive)
    except EvalError as error:
        if result_type.has_unseen:
            return Opaque(UNSEEN)
        scope.fail(node.then if condition else node.otherwise, f"the result has the wrong type: {error.message}")
        return Unknown(result_type, NO_CAUSE)


def _result_type(then: Value, otherwise: Value, has: Features) -> Type | None:
    first, second = type_of(then), type_of(otherwise)
    if first is second:
        return first
    if first is DYNAMIC:
        return second if isinstance(then, Null) else DYNAMIC
    if second is DYNAMIC:
        return first if isinstance(otherwise, Null) else DYNAMIC
    lenient = first.kind == second.kind and first.has_dynamic | second.has_dynamic and not has.untyped_elements_refused
    return unify((first, second)) or (UNSEEN if first.has_unseen or second.has_unseen or lenient else None)


def undecided(condition: Unknown, then: Value, otherwise: Value, result_type: Type, site: Site) -> Value:
    """The result when the condition is unknown. From 1.6 the engine keeps what both branches have in common."""
    step = site.step(Reason.CHOSEN, "it is the condition, so the result is unknown too", condition)
    result = Unknown(result_type, joined((step, cause_of(then, otherwise))))
    if not site.has.refinements:
        return result
    if isinstance(then, Null) and isinstance(otherwise, Null):
        return Null(result_type)
    result.not_null = is_not_null(then) and is_not_null(otherwise)
    first, second = type_of(then), type_of(otherwise)
    hidden = any(isinstance(side, Opaque) or (isinstance(side, Unknown) and side.vague) for side in (then, otherwise))
    if hidden or first.has_unseen or second.has_unseen:
        result.vague = True
    elif first is second and (first is NUMBER or first.is_collection):
        (first_low, first_high), (second_low, second_high) = _bounds(then), _bounds(otherwise)
        result.low = None if first_low is None or second_low is None else min(first_low, second_low)
        result.high = None if first_high is None or second_high is None else max(first_high, second_high)
    if result.vague and _may_be_known(then, otherwise):
        return Opaque(UNSEEN if result_type.has_dynamic else result_type, inputs_of(then, otherwise), result)
    return settled(result)


def _may_be_known(then: Value, otherwise: Value) -> bool:
    """Whether opaque branches could share enough refinements for the engine to know the result."""
    if isinstance(then, Unknown) or isinstance(otherwise, Unknown):
        return False
    if isinstance(then, (Opaque, Null)) and isinstance(otherwise, (Opaque, Null)):
        return True
    return all(side is NUMBER or side.is_collection or side.is_open for side in map(type_of, (then, otherwise)))


def _bounds(value: Value) -> tuple[Number | None, Number | None]:
    """The bounds of a number, or of a collection's length."""
    if isinstance(value, Unknown):
        return value.low, value.high
    if isinstance(value, (Seq, Map)):
        length = len(value.items)
        # Here the engine keeps no bounds for a set whose elements may merge.
        return (None, None) if value.kind == "set" and value.flags & UNKNOWN and length > 1 else (length, length)
    return (value, value) if isinstance(value, (int, Fraction)) else (None, None)


def _opaque_conditional(condition: Opaque, then: Value, otherwise: Value, result_type: Type, site: Site) -> Value:
    inputs = condition.inputs
    result_type = unseen_for_any(result_type)
    if isinstance(condition.suspect, Unknown):
        suspect = undecided(condition.suspect, suspected(then), suspected(otherwise), result_type, site)
        return Opaque(result_type, inputs, suspect)
    for holds, branch in ((True, then), (False, otherwise)):
        if flags_of(branch) & TRACED:
            try:
                example = assuming(convert(branch, result_type, site), condition, holds, site)
            except EvalError:
                continue
            return Opaque(result_type, inputs, example)
    if (flags_of(then) | flags_of(otherwise)) & OPAQUE:
        inputs |= inputs_of(*(side for side in (then, otherwise) if isinstance(side, Opaque)))
    return Opaque(result_type, inputs)


def assuming(value: Value, condition: Opaque, holds: bool, site: Site) -> Value:
    """The value, with a trace step that records the assumed outcome of an opaque condition."""
    label = condition.label if holds else negated(condition.label)
    return traced(value, Reason.ASSUMED, site.span, f"it is used when {label}", label) if label else value


def negated(label: str) -> str:
    for symbol, opposite in ((" == ", " != "), (" != ", " == ")):
        if symbol in label:
            return label.replace(symbol, opposite, 1)
    return label and (label[1:] if label.startswith("!") else f"!{label}")
