"""The value of an input variable: from a caller, a variable file, a flag or its default."""

from __future__ import annotations

from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.lang.expressions.dispatch import convert_unless_unknown, evaluate
from tflint_py.lang.scope import Scope
from tflint_py.lang.standalone import constant
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.syntax.nodes import Argument, Block, Expr
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import ParseError, Source, Span
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL
from tflint_py.values.unknowns import traced
from tflint_py.values.value import HIDDEN, Value, mark


def variable_value(instance: ModuleInstance, block: Block) -> Value:
    walk, name = instance.walk, block.labels[0]
    given, argument = _given(instance, block)
    variable = walk.shared.variable(block, walk.has)
    is_hidden = given is None and instance.parent is None and walk.assumes.hides_defaults
    try:
        if not walk.has.hcl2:
            from tflint_py.lang import legacy

            is_root = instance.parent is None and walk.assumes.alone is None
            return legacy.variable_value(block, given, in_root=is_root, hides_default=is_hidden)
        value = variable.default if given is None else variable.take(given)
    except EvalError as error:
        _report(
            instance, block, argument, DiagnosticKind.MODULE_CALL, f"var.{name} cannot take this value: {error.message}"
        )
        return HIDDEN
    if value is None or is_hidden:
        value = variable.unseen if instance.parent is None else HIDDEN
    return mark(value, variable.is_sensitive)


def check_validations(instance: ModuleInstance, block: Block) -> None:
    name = block.labels[0]
    for validation in block.blocks_of("validation"):
        condition = validation.expr("condition")
        if condition and instance.evaluate(condition, how=condition_value) is False:
            setting = (
                instance.call.arguments.get(name) if instance.call else instance.walk.deployment.inputs.values.get(name)
            )
            argument = setting if isinstance(setting, Argument) else None
            what = "its default" if setting is None else "this value" if instance.call else "its value"
            message = f"var.{name} refuses {what}{quoted_reason(validation)}"
            _report(
                instance, block, argument, DiagnosticKind.CONDITION, message, (condition, "this condition is false")
            )


def condition_value(condition: Expr, scope: Scope) -> Value:
    """A check's condition as a bool. Null is not one."""
    value = evaluate(condition, scope)
    return value if scope.diagnostics else convert_unless_unknown(value, BOOL, condition, "the condition", scope)


def quoted_reason(check: Block) -> str:
    """A check's `error_message` as it is written: evaluating it could print a secret."""
    written = check.expr("error_message")
    text = getattr(written, "value", None)
    return f": {' '.join(text.split())}" if isinstance(text, str) else ""


def _given(instance: ModuleInstance, block: Block) -> tuple[Value | None, Argument | None]:
    name, walk = block.labels[0], instance.walk
    if instance.parent and instance.call:
        argument = instance.call.arguments.get(name)
        if argument is None:
            return None, None
        if not walk.has.unused_arguments_evaluated:
            from tflint_py.evaluator.legacy_variables import is_used

            if not is_used(instance, name):
                instance.parent.evaluate_quietly(argument.expr)
                return HIDDEN, None
        value = instance.parent.evaluate(argument.expr, instance.names, instance.conditions)
        receives = f"module.{instance.call.labels[0]} receives it in {name}"
        return traced(value, Reason.PASSED, argument, receives), argument
    if walk.assumes.alone:
        return walk.assumes.inputs.get(name), None
    setting = walk.deployment.inputs.values.get(name)
    if not walk.has.hcl2:
        from tflint_py.lang.legacy import root_setting

        return root_setting(name, setting, walk.deployment.inputs.files), setting if isinstance(
            setting, Argument
        ) else None
    if isinstance(setting, Argument):
        return constant(setting.expr, walk.has), setting
    if setting is None:
        return None, None
    if "type" not in block.arguments or walk.shared.variable(block, walk.has).constraint.type.is_primitive:
        return setting, None
    try:
        return constant(parse_expression(Source("--var", setting)), walk.has), None
    except ParseError:
        return HIDDEN, None


def _report(
    instance: ModuleInstance,
    block: Block,
    given: Argument | None,
    kind: DiagnosticKind,
    message: str,
    *more: tuple[Span, str],
) -> None:
    """A variable file may hold secrets, so a finding about one quotes the declaration instead."""
    if given and instance.call:
        diagnostic = Diagnostic(kind, message, given.expr, ((block.header, "the variable is declared here"), *more))
    else:
        origin: list[tuple[Span, str]] = [(given, "the value is set here")] if given else []
        origin += [(instance.call.header, "this call leaves it out")] if instance.call else []
        diagnostic = Diagnostic(kind, message, block.header, (*origin, *more))
    instance.report(diagnostic)
