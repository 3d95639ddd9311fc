"""Strings with interpolations and directives."""

from __future__ import annotations

import unicodedata

from tflint_py.lang.expressions.conditionals import undecided
from tflint_py.lang.expressions.dispatch import convert_unless_unknown, evaluate, evaluates
from tflint_py.lang.expressions.loops import iterable, iterations, pairs
from tflint_py.lang.scope import Scope
from tflint_py.syntax.nodes import Expr, Interpolation, Template, TemplateFor, TemplateIf
from tflint_py.values.causes import NO_CAUSE
from tflint_py.values.errors import MAX_STRING_LENGTH, LimitExceeded
from tflint_py.values.types import BOOL, STRING
from tflint_py.values.unknowns import cause_of, inputs_of, safe_prefix, suspected
from tflint_py.values.value import SUSPECT, Opaque, Sensitive, Unknown, Value, flags_of, mark, unmark

_LONGEST_PREFIX = 128


@evaluates(Template)
def _template(node: Template, scope: Scope) -> Value:
    if len(node.parts) == 1 and type(node.parts[0]) is Interpolation:
        return evaluate(node.parts[0].expr, scope)
    return _render(node.parts, scope)


def _render(parts: list[Expr], scope: Scope) -> Value:
    pieces: list[Value] = []
    for part in parts:
        expr = part.expr if type(part) is Interpolation else part
        piece = evaluate(expr, scope)
        if type(piece) is not str:
            start = len(scope.diagnostics)
            piece = mark(
                convert_unless_unknown(piece, STRING, expr, "a value in the template", scope),
                isinstance(piece, Sensitive),
            )
            if len(scope.diagnostics) > start:
                continue
        pieces.append(piece)
    return _joined(pieces, scope)


def _joined(pieces: list[Value], scope: Scope) -> Value:
    texts = [piece for piece in pieces if type(piece) is str]
    if sum(map(len, texts)) > MAX_STRING_LENGTH:
        raise LimitExceeded(f"a string has more than {MAX_STRING_LENGTH:,} characters")
    if len(texts) == len(pieces):
        text = "".join(texts)
        return text if text.isascii() else unicodedata.normalize("NFC", text)
    if any(isinstance(piece, Sensitive) for piece in pieces):
        return mark(_joined([unmark(piece) for piece in pieces], scope))
    if not any(isinstance(piece, Unknown) for piece in pieces):
        doubtful = any(flags_of(piece) & SUSPECT for piece in pieces)
        suspect = _joined([suspected(piece) for piece in pieces], scope) if doubtful else None
        return Opaque(STRING, inputs_of(*pieces), suspect)
    result = Unknown(STRING, cause_of(*pieces), scope.has.refinements)
    if scope.has.refinements:
        first_gap = next(index for index, piece in enumerate(pieces) if type(piece) is not str)
        result.prefix = safe_prefix("".join(texts[:first_gap])[:_LONGEST_PREFIX])
        result.vague = isinstance(pieces[first_gap], Opaque)
    return result


@evaluates(TemplateIf)
def _if(node: TemplateIf, scope: Scope) -> Value:
    given = evaluate(node.condition, scope)
    condition = convert_unless_unknown(given, BOOL, node.condition, "the condition", scope)
    if isinstance(condition, Unknown):
        result = undecided(condition, "", "", STRING, scope.at(node.condition))
    elif isinstance(condition, Opaque):
        start = len(scope.diagnostics)
        example = _joined([_render(node.then, scope), _render(node.otherwise, scope)], scope)
        scope.take_diagnostics(start)
        result = Opaque(STRING, condition.inputs, example if condition.suspect is None else condition.suspect)
    else:
        result = _render(node.then if condition else node.otherwise, scope)
    return mark(result, isinstance(given, Sensitive) and scope.has.conditional_keeps_all_marks)


@evaluates(TemplateFor)
def _for(node: TemplateFor, scope: Scope) -> Value:
    given = evaluate(node.collection, scope)
    collection = iterable(unmark(given), node, scope)
    result: Value
    if isinstance(collection, Unknown):
        return Unknown(STRING, collection.cause)
    if isinstance(collection, Opaque):
        scope.possible_failures += 1
        cause = NO_CAUSE if collection.suspect is None else cause_of(collection.suspect)
        result = Opaque(STRING, collection.inputs, None if cause is NO_CAUSE else Unknown(STRING, cause))
    else:
        result = _joined([_render(node.parts, scope) for _ in iterations(node, pairs(collection), scope)], scope)
        if isinstance(result, Unknown):
            result = Unknown(STRING, result.cause)
    return mark(result, isinstance(given, Sensitive))
