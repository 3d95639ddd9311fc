"""A Terragrunt input as the engine receives it: the text of a TF_VAR_ variable."""

from __future__ import annotations

from tflint_py.evaluator.variable_block import Variable
from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.functions.json_text import encode
from tflint_py.lang.standalone import constant
from tflint_py.model.references import references
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import ParseError, Source, TooComplex
from tflint_py.values.errors import EvalError
from tflint_py.values.types import STRING, UNSEEN
from tflint_py.values.value import HIDDEN, NULL, Map, Null, Opaque, Seq, Value

_NO_EXPRESSION = (
    "Terragrunt passes a string without its quotes, and for this type the engine reads that as an expression"
)


def received(value: Value, variable: Variable) -> Value:
    """Raises EvalError."""
    unseen = variable.unseen
    if isinstance(value, (Null, Opaque)):
        return NULL if isinstance(value, Null) else unseen
    if "type" not in variable.block.arguments or variable.constraint.type.is_primitive:
        try:
            return value if isinstance(value, str) else encode(value, short_escapes=True)
        except Unsure:
            return Opaque(STRING, unseen.inputs, label=unseen.label)
    if not isinstance(value, str):
        return _through_json(value, unseen)
    try:
        expr = parse_expression(Source("", value))
    except TooComplex:
        return HIDDEN
    except ParseError:
        raise EvalError(_NO_EXPRESSION) from None
    if references(expr):
        raise EvalError(_NO_EXPRESSION)
    return constant(expr, variable.site.has)


def _through_json(value: Value, unseen: Opaque) -> Value:
    """JSON keeps no list, set or map, and no type of a null."""
    if isinstance(value, Opaque) or (isinstance(value, Map) and value.rest is not None):
        return Opaque(UNSEEN, unseen.inputs)
    if isinstance(value, Seq):
        return Seq([_through_json(item, unseen) for item in value.items])
    if isinstance(value, Map):
        return Map({name: _through_json(item, unseen) for name, item in value.items.items()})
    return NULL if isinstance(value, Null) else value
