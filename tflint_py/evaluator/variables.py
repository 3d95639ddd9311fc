"""The value of an input variable: from a caller, a variable file, a flag or its default."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from tflint_py.lang.constraints import ANY, Constraint, read_constraint
from tflint_py.lang.expressions.dispatch import deferring, evaluate
from tflint_py.lang.scope import Failure, Fault, Scope
from tflint_py.lang.standalone import constant
from tflint_py.syntax.nodes import Argument, Block, Expr
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import ParseError, Source, Span
from tflint_py.values.causes import Reason
from tflint_py.values.convert import resolved
from tflint_py.values.errors import EvalError
from tflint_py.values.types import BOOL, UNSEEN
from tflint_py.values.unknowns import Site, traced
from tflint_py.values.value import HIDDEN, Null, Opaque, Value, mark, unmark

if TYPE_CHECKING:
    from tflint_py.evaluator.instance import ModuleInstance
    from tflint_py.model.features import Features


class Variable:
    """What a `variable` block declares. It is read once, however many callers there are."""

    def __init__(self, block: Block, has: Features) -> None:
        self.block = block
        self.name = block.labels[0]
        self.site = Site(has, block.arguments.get("type") or block.header)
        self.is_sensitive = self._setting("sensitive") in (True, "true")
        self.is_nullable = self._setting("nullable") not in (False, "false")

    @cached_property
    def constraint(self) -> Constraint:
        written = self.block.expr("type")
        return read_constraint(written, lambda expr: constant(expr, self.site.has), self.site) if written else ANY

    @cached_property
    def default(self) -> Value | None:
        written = self._setting("default")
        if written is not None and self._is_retyped:
            return HIDDEN
        try:
            return None if written is None else self.constraint.apply(written, self.site)
        except EvalError:
            return HIDDEN

    @property
    def _is_retyped(self) -> bool:
        """An override of the type alone takes the default as the first type has converted it, and we lack that type."""
        declared, default = self.block.expr("type"), self.block.expr("default")
        return bool(declared and default and declared.source not in (self.block.source, default.source))

    def wrong_default(self) -> Failure | None:
        """The engine refuses it on sight, whether or not a caller sets the variable."""
        expr = self.block.expr("default")
        if expr is None or self.default is not HIDDEN or self._is_retyped:
            return None
        try:
            self.constraint.apply(constant(expr, self.site.has), self.site)
        except EvalError as error:
            return Failure(Fault.DECLARATION, f"the default does not fit the type: {error.message}", expr)
        return None

    @property
    def unseen(self) -> Opaque:
        address = f"var.{self.name}"
        return Opaque(resolved(UNSEEN, self.constraint.type), frozenset([address]), label=address)

    def take(self, given: Value) -> Value:
        """What the module sees when it is given a value. Raises EvalError."""
        value = self.constraint.apply(given, self.site)
        if self.is_nullable or not isinstance(unmark(value), Null):
            return value
        if self.default is None:
            raise EvalError("it is null, and the variable is not nullable and has no default")
        return self.default

    def _setting(self, name: str) -> Value | None:
        expr = self.block.expr(name)
        return constant(expr, self.site.has) if expr else None


def variable_value(instance: ModuleInstance, block: Block) -> Value:
    walk, name = instance.walk, block.labels[0]
    given, argument = _given(instance, block)
    variable = walk.planner.variable(block, walk.has)
    is_hidden = given is None and instance.parent is None and walk.hides_defaults
    try:
        if not walk.has.hcl2:
            from tflint_py.lang import legacy

            is_root = instance.parent is None and walk.inputs is None
            return legacy.variable_value(block, given, in_root=is_root, hides_default=is_hidden)
        value = variable.default if given is None else variable.take(given)
    except EvalError as error:
        _refuse(instance, block, argument, Fault.MODULE_CALL, f"var.{name} cannot take this value: {error.message}")
        return HIDDEN
    if value is None or is_hidden:
        value = variable.unseen if instance.parent is None else HIDDEN
    return mark(value, variable.is_sensitive)


def check_validations(instance: ModuleInstance, block: Block) -> None:
    name = block.labels[0]
    for validation in block.blocks_of("validation"):
        condition = validation.expr("condition")
        if condition and instance.evaluate(condition, how=verdict) is False:
            setting = instance.call.arguments.get(name) if instance.call else instance.walk.root.values.get(name)
            argument = setting if isinstance(setting, Argument) else None
            what = "its default" if setting is None else "this value" if instance.call else "its value"
            message = f"var.{name} refuses {what}{quoted_reason(validation)}"
            _refuse(instance, block, argument, Fault.CONDITION, message, (condition, "this condition is false"))


def verdict(condition: Expr, scope: Scope) -> Value:
    """A check's condition as a bool. Null is not one."""
    value = evaluate(condition, scope)
    return value if scope.failures else deferring(value, BOOL, condition, "the condition", scope)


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
    if walk.inputs is not None:
        return walk.inputs.get(name), None
    setting = walk.root.values.get(name)
    if not walk.has.hcl2:
        from tflint_py.lang.legacy import root_setting

        return root_setting(walk.root, name), setting if isinstance(setting, Argument) else None
    if isinstance(setting, Argument):
        return constant(setting.expr, walk.has), setting
    if setting is None:
        return None, None
    if "type" not in block.arguments or walk.planner.variable(block, walk.has).constraint.type.is_primitive:
        return setting, None
    try:
        return constant(parse_expression(Source("--var", setting)), walk.has), None
    except ParseError:
        return HIDDEN, None


def _refuse(
    instance: ModuleInstance, block: Block, given: Argument | None, fault: Fault, message: str, *more: tuple[Span, str]
) -> None:
    """A variable file may hold secrets, so a finding about one quotes the declaration instead."""
    if given and instance.call:
        failure = Failure(fault, message, given.expr, ((block.header, "the variable is declared here"), *more))
    else:
        origin: list[tuple[Span, str]] = [(given, "the value is set here")] if given else []
        origin += [(instance.call.header, "this call leaves it out")] if instance.call else []
        failure = Failure(fault, message, block.header, (*origin, *more))
    instance.refuse(failure)
