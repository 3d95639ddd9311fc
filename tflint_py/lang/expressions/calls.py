"""Function calls, and `try`, `can` and `convert`, which take expressions rather than values."""

from __future__ import annotations

from itertools import repeat

from tflint_py.lang import functions
from tflint_py.lang.constraints import read_constraint
from tflint_py.lang.expressions.dispatch import evaluate, evaluates
from tflint_py.lang.functions.arguments import named
from tflint_py.lang.functions.files import READERS
from tflint_py.lang.scope import Scope
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.model.expressions import null_fallback
from tflint_py.model.references import references
from tflint_py.syntax.nodes import Call, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL, DYNAMIC, UNSEEN, Type
from tflint_py.values.unknowns import inputs_of, sample, suspected
from tflint_py.values.value import (
    FAILED,
    OPAQUE,
    SENSITIVE,
    SUSPECT,
    TRACED,
    UNKNOWN,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    flags_of,
    kind_of,
    mark,
    unmark,
    unmark_deep,
)


@evaluates(Call)
def _call(node: Call, scope: Scope) -> Value:
    name = node.name.removeprefix("core::")
    if name in ("try", "can") and node.arguments and not node.expands and scope.has.try_function:
        return _try(node, node.arguments, scope) if name == "try" else _can(node, scope)
    start = len(scope.diagnostics)
    if name == "convert" and len(node.arguments) == 2 and functions.exists(name, scope.has):
        value = evaluate(node.arguments[0], scope)
        return FAILED if len(scope.diagnostics) > start else _convert(value, node, scope)
    arguments = [evaluate(argument, scope) for argument in node.arguments]
    if len(scope.diagnostics) > start:
        return FAILED
    flag = arguments[0] if name == "coalesce" and arguments else None
    if isinstance(flag, Opaque) and flag.suspect is None and null_fallback(node):
        # A caller passes such a flag to avoid the fallback, so assume that it is not null.
        return Opaque(BOOL, flag.inputs)
    return _expanded(node, arguments, scope) if node.expands else _apply(node, arguments, scope)


def _apply(node: Call, arguments: list[Value], scope: Scope) -> Value:
    try:
        result = functions.call(node.name, arguments, scope.environment.call_site(node))
    except EvalError as error:
        place: Span = Span(node.source, node.start, node.start + len(node.name))
        if error.argument is not None and node.arguments:
            place = node.arguments[min(error.argument, len(node.arguments) - 1)]
        return scope.fail(place, named(node.name, error.message))
    if flags_of(result) & OPAQUE or any(map(isinstance, arguments, repeat(Opaque))):
        scope.possible_failures += 1
        if node.name in READERS and _is_missing(node, unmark(arguments[0]), scope):
            # The path may be made of secrets, so the message leaves it out.
            return scope.fail(node.arguments[0], f"{node.name} finds no file at this path", DiagnosticKind.MISSING_FILE)
    return result


def _is_missing(node: Call, path: Value, scope: Scope) -> bool:
    if scope.missing_files is None or type(path) is not str:
        return False
    if full := scope.environment.call_site(node).locate_missing(path):
        scope.missing_files.setdefault(node.arguments[0], set()).add(full)
    return bool(full)


def _convert(given: Value, node: Call, scope: Scope) -> Value:
    site, value = scope.at(node), unmark_deep(given)
    constraint = read_constraint(node.arguments[1], lambda default: evaluate(default, scope), site)
    scope.possible_failures += bool(flags_of(value) & OPAQUE)
    try:
        if isinstance(value, Unknown):
            value = Unknown(constraint.type.plain, value.cause)
        return mark(constraint.apply(value, site), bool(flags_of(given) & SENSITIVE))
    except EvalError as error:
        return scope.fail(node.arguments[0], named(node.name, error.message))


def _expanded(node: Call, arguments: list[Value], scope: Scope) -> Value:
    *fixed, given = arguments
    last = unmark(given)
    if isinstance(last, Unknown) and last.type is DYNAMIC and not scope.has.expansion_of_untyped:
        return scope.fail(node.arguments[-1], "this release cannot expand a value that is not known until apply")
    if isinstance(last, Null) or kind_of(last) not in ("list", "set", "tuple", "dynamic", "unseen"):
        return scope.fail(node.arguments[-1], "only a list, set or tuple can be expanded with ...")
    if isinstance(last, Seq):
        return _apply(node, [*fixed, *(mark(item, isinstance(given, Sensitive)) for item in last.items)], scope)
    if isinstance(last, Unknown):
        return Unknown(DYNAMIC, last.cause)
    assert isinstance(last, Opaque)
    scope.possible_failures += 1
    start, example = len(scope.diagnostics), sample(last)
    suspect = None if example is last else _expanded(node, [*fixed, example], scope)
    return Opaque(UNSEEN, last.inputs, None if scope.take_diagnostics(start) else suspect)


def _attempt(expr: Expr, scope: Scope) -> tuple[Value | None, Value, bool]:
    """Evaluates an argument of `try` or `can`.

    Returns its value (None if it fails), the value that must be wholly known for the call to have a known result, and
    whether an opaque value could make it fail.
    """
    start, possible_failures = len(scope.diagnostics), scope.possible_failures
    outer = scope.missing_files, scope.is_trying
    scope.missing_files, scope.is_trying = None, True
    value = evaluate(expr, scope)
    scope.missing_files, scope.is_trying = outer
    failed, may_fail = len(scope.diagnostics) > start, scope.possible_failures > possible_failures
    del scope.diagnostics[start:]
    deciding: Value = False if failed else value
    if not scope.has.try_looks_at_result:
        used = []
        for reference in references(expr):
            found = evaluate(reference.node, scope)
            if not scope.take_diagnostics(start) and flags_of(found) & TRACED:
                used.append(found)
        deciding = Seq(used)
    scope.possible_failures = possible_failures
    return None if failed else value, deciding, may_fail


def _undecided(node: Call, result: Type, deciding: Value, scope: Scope) -> Unknown:
    why = f"{node.name} cannot tell whether a value with an unknown part will fail, so all of it is unknown"
    cause = deciding.cause if isinstance(deciding, Unknown) else scope.at(node).step(Reason.TRIED, why, deciding)
    return Unknown(result, cause)


def _try(node: Call, candidates: list[Expr], scope: Scope) -> Value:
    for position, candidate in enumerate(candidates):
        value, deciding, may_fail = _attempt(candidate, scope)
        flags = flags_of(deciding)
        if flags & UNKNOWN and not may_fail:
            return _undecided(node, DYNAMIC, deciding, scope)
        if flags & TRACED:
            return Opaque(UNSEEN, inputs_of(deciding), _undecided(node, DYNAMIC, suspected(deciding), scope))
        if value is None:
            continue
        if not may_fail:
            return value
        start = len(scope.diagnostics)
        fallback = _try(node, candidates[position + 1 :], scope)
        if scope.take_diagnostics(start):
            scope.possible_failures += 1
            return value
        return Opaque(UNSEEN, inputs_of(value), fallback)
    return scope.fail(Span(node.source, node.start, node.start + len(node.name)), "every argument of try fails")


def _can(node: Call, scope: Scope) -> Value:
    if len(node.arguments) > 1:
        return scope.fail(node.arguments[1], "can takes one argument")
    value, deciding, may_fail = _attempt(node.arguments[0], scope)
    flags = flags_of(deciding)
    if flags & UNKNOWN and not may_fail:
        return _undecided(node, BOOL, deciding, scope)
    if flags & (UNKNOWN | SUSPECT):
        return Opaque(BOOL, inputs_of(deciding), _undecided(node, BOOL, suspected(deciding), scope))
    return Opaque(BOOL, inputs_of(value)) if value is not None and may_fail else value is not None
