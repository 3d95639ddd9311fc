"""The value of an input variable: from a caller, a variable file, a flag or its default."""

from __future__ import annotations

from tflint_py.evaluator.deployment import Setting, UnitInput, place_of
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.lang.expressions.dispatch import convert_unless_unknown, evaluate
from tflint_py.lang.scope import Scope
from tflint_py.lang.standalone import constant
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.syntax.nodes import Argument, Block, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL
from tflint_py.values.unknowns import traced
from tflint_py.values.value import HIDDEN, Value, mark


def variable_value(instance: ModuleInstance, block: Block) -> Value:
    walk, name = instance.walk, block.labels[0]
    variable = walk.shared.variable(block, walk.has)
    try:
        given = _given(instance, block)
        is_hidden = given is None and instance.parent is None and walk.assumes.hides_defaults
        if not walk.has.hcl2:
            from tflint_py.lang import legacy

            is_root = instance.parent is None and walk.assumes.alone is None
            return legacy.variable_value(block, given, in_root=is_root, hides_default=is_hidden)
        value = variable.default if given is None else variable.take(given)
        if walk.stamper and given is not None and value is not None:
            value = walk.stamper.stamped(value, walk.stamper.fingerprint(given))
    except EvalError as error:
        _report(instance, block, DiagnosticKind.MODULE_CALL, f"var.{name} cannot take this value: {error.message}")
        return HIDDEN
    if value is None or is_hidden:
        value = variable.unseen if instance.parent is None else HIDDEN
    return mark(value, variable.is_sensitive)


def check_validations(instance: ModuleInstance, block: Block) -> None:
    name = block.labels[0]
    for validation in block.blocks_of("validation"):
        condition = validation.expr("condition")
        if condition and instance.evaluate(condition, how=condition_value) is False:
            what = "its default" if _setting(instance, name) is None else "this value" if instance.call else "its value"
            message = f"var.{name} refuses {what}{quoted_reason(validation)}"
            _report(instance, block, DiagnosticKind.CONDITION, message, (condition, "this condition is false"))


def condition_value(condition: Expr, scope: Scope) -> Value:
    """A check's condition as a bool. Null is not one."""
    value = evaluate(condition, scope)
    return value if scope.diagnostics else convert_unless_unknown(value, BOOL, condition, "the condition", scope)


def quoted_reason(check: Block) -> str:
    """A check's `error_message` as it is written: evaluating it could print a secret."""
    written = check.expr("error_message")
    text = getattr(written, "value", None)
    return f": {' '.join(text.split())}" if isinstance(text, str) else ""


def _setting(instance: ModuleInstance, name: str) -> Setting | None:
    if instance.call:
        return instance.call.arguments.get(name)
    return None if instance.walk.assumes.alone else instance.walk.deployment.inputs.values.get(name)


def _given(instance: ModuleInstance, block: Block) -> Value | None:
    """Raises EvalError."""
    name, walk = block.labels[0], instance.walk
    setting = _setting(instance, name)
    if instance.parent and instance.call:
        if not isinstance(setting, Argument):
            return None
        if not walk.has.unused_arguments_evaluated:
            from tflint_py.evaluator.legacy_variables import is_used

            if not is_used(instance, name):
                instance.parent.evaluate_quietly(setting.expr)
                return HIDDEN
        value = instance.parent.evaluate(setting.expr, instance.names, instance.conditions)
        return traced(value, Reason.PASSED, setting, f"module.{instance.call.labels[0]} receives it in {name}")
    if walk.assumes.alone:
        return walk.assumes.inputs.get(name)
    if isinstance(setting, UnitInput):
        from tflint_py.evaluator.unit_inputs import received

        return received(setting.value, walk.shared.variable(block, walk.has)) if walk.has.hcl2 else HIDDEN
    if not walk.has.hcl2:
        from tflint_py.lang.legacy import root_setting

        return root_setting(name, setting, walk.deployment.inputs.files)
    if isinstance(setting, Argument):
        return constant(setting.expr, walk.has)
    if setting is None or "type" not in block.arguments:
        return setting
    return (
        setting if walk.shared.variable(block, walk.has).constraint.type.is_primitive else constant(setting, walk.has)
    )


def _report(
    instance: ModuleInstance, block: Block, kind: DiagnosticKind, message: str, *more: tuple[Span, str]
) -> None:
    """A variable file may hold secrets, so a finding about one quotes the declaration instead."""
    setting = _setting(instance, block.labels[0])
    if instance.call and isinstance(setting, Argument):
        diagnostic = Diagnostic(kind, message, setting.expr, ((block.header, "the variable is declared here"), *more))
    else:
        origin: list[tuple[Span, str]] = [(place, "the value is set here")] if (place := place_of(setting)) else []
        origin += [(instance.call.header, "this call leaves it out")] if instance.call else []
        diagnostic = Diagnostic(kind, message, block.header, (*origin, *more))
    instance.report(diagnostic)
