"""The engine's first pass, which sees each block once, even one with no instances, and no variable's value."""

from __future__ import annotations

from operator import attrgetter

from tflint_py.evaluator.bodies import configuration
from tflint_py.evaluator.complete import checks_pass, report_undefined_in
from tflint_py.evaluator.expansion import Names
from tflint_py.evaluator.harmless import always_falls_back
from tflint_py.evaluator.instance import UNSEEN_WORKSPACE, missing_index, missing_output
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.undefined_references import uses_provider
from tflint_py.evaluator.variables import check_validations, condition_value
from tflint_py.evaluator.walk import Walk
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Scope
from tflint_py.lang.standalone import DiskSite
from tflint_py.model.blocks import provisioning
from tflint_py.model.module import Module
from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import Argument, Block, Expr, GetAttr
from tflint_py.syntax.source import Span
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.types import DYNAMIC, NUMBER, STRING
from tflint_py.values.value import HIDDEN, Map, Opaque, Unknown, Value, mark, type_of, unmark

_NOT_PLANNED_YET = Cause(Reason.PASSED, None, "")
_ANYTHING = Unknown(DYNAMIC, _NOT_PLANNED_YET)
_place = attrgetter("place.source", "place.start")


class DetachedInstance(PlanInstance):
    """An instance that takes nothing from the root that reaches it, so that every root may share what it gives."""

    reuses_results = False

    def _workspace(self) -> Value:
        return UNSEEN_WORKSPACE

    def _path(self, name: str) -> Value:
        return Opaque(STRING)

    def call_site(self, span: Span) -> DiskSite:
        return DiskSite(self.has, span, None)

    def callee(self, name: str) -> Module | None:
        call = self.module.calls.get(name)
        return super().callee(name) if call and self.module.local_folder(call) else None


class _OpaqueInputs(DetachedInstance):
    """Each value that validation lacks is opaque, which assumes nothing about what the engine knows."""

    lacking: Value = HIDDEN
    any_instance: Names = {
        "count": Map({"index": Opaque(NUMBER)}),
        "each": Map({"key": Opaque(STRING), "value": HIDDEN}),
        "self": HIDDEN,
    }

    def _compute(self, address: str, declaration: Block | Argument) -> Value:
        if isinstance(declaration, Argument):
            return self.evaluate(declaration.expr)
        if declaration.type == "variable" and self.has.hcl2:
            variable = self.walk.shared.variable(declaration, self.has)
            return mark(Unknown(variable.constraint.type.plain, _NOT_PLANNED_YET), variable.is_sensitive)
        if self.has.hcl2 and not self.has.resources_typed_in_validation and address in self.module.resources:
            return _ANYTHING
        return self.lacking

    def _repeats(self, argument: Argument) -> Value:
        return self.evaluate(argument.expr, how=_keys) if argument.name == "for_each" else super()._repeats(argument)

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value:
        callee = self.callee(call)
        if not callee:
            return self.lacking
        by = self.expansion(self.module.calls[call]).by
        if key is None and by == "count":
            return missing_index(call, node, scope)
        names_an_instance = not by if key is None else by in ("count", "for_each") and type_of(key).is_primitive
        is_missing = names_an_instance and node.name not in callee.outputs
        return missing_output(callee, call, node, scope) if is_missing else self.lacking


class UnknownInputs(_OpaqueInputs):
    """Each value that validation lacks is unknown, which lets the engine skip the most."""

    lacking = _ANYTHING
    any_instance: Names = {
        "count": Map({"index": Unknown(NUMBER, _NOT_PLANNED_YET)}),
        "each": Map({"key": Unknown(STRING, _NOT_PLANNED_YET), "value": _ANYTHING}),
        "self": _ANYTHING,
    }


def _keys(expr: Expr, scope: Scope) -> Value:
    value = evaluate(expr, scope)
    plain = unmark(value)
    if scope.diagnostics and isinstance(plain, (Opaque, Unknown)) and scope.has.validation_excuses_unknown_keys:
        scope.diagnostics.clear()
        return HIDDEN
    # What we cannot see is unknown to this pass, and an unknown may lose its mark.
    return plain if isinstance(plain, Opaque) or (isinstance(plain, Unknown) and not as_reference(expr)) else value


def validate(walk: Walk, module: Module) -> Walk:
    """The validation of one module of a walk's deployment. It is the same for every caller, so it is done once."""
    key = module, walk.deployment.target, walk.unvalidated(module), "validate"
    return walk.shared.once(key, lambda: _validate_twice(walk, module))


def validate_with_unknowns(walk: Walk, module: Module) -> Walk:
    key = module, walk.deployment.target, walk.unvalidated(module), "validate with unknowns"
    return walk.shared.once(key, lambda: _validate(UnknownInputs(walk.alone(module))))


def used_providers(walk: Walk, module: Module) -> list[Block]:
    """The `provider` blocks that the engine looks into."""
    blocks = module.providers.items()
    return [
        block
        for name, block in blocks
        if "for_each" not in block.arguments and uses_provider(walk.deployment, module, name, set())
    ]


def _validate_twice(plan: Walk, module: Module) -> Walk:
    """The engine knows more than the one pass and less than the other, so an error counts only if both have it."""
    walk = _validate(_OpaqueInputs(plan.alone(module)))
    if walk.diagnostics:
        confirmed = set(map(_place, validate_with_unknowns(plan, module).diagnostics))
        walk.diagnostics = [each for each in walk.diagnostics if _place(each) in confirmed]
    return walk


def _validate(instance: _OpaqueInputs) -> Walk:
    walk, module = instance.walk, instance.module
    if not walk.has.hcl2:
        return walk
    skipped = walk.skipped.in_plan
    for name, argument in module.locals.items():
        if argument not in skipped:
            instance.value(f"local.{name}")
    for block in module.resources.values():
        if block not in skipped and block not in module.checked_data:
            instance.expansion(block)
            configuration(instance, block, instance.any_instance, ())
            for inner in provisioning(block):
                configuration(instance, inner, instance.any_instance, ())
            for check in (check for lifecycle in block.blocks_of("lifecycle") for check in lifecycle.blocks):
                if condition := check.expr("condition"):
                    instance.evaluate(condition, instance.any_instance)
    for assertion in (each for block in module.blocks("check") for each in block.blocks_of("assert")):
        if condition := assertion.expr("condition"):
            instance.evaluate(condition, how=condition_value)
        if message := assertion.expr("error_message"):
            instance.evaluate(message)
    for block in used_providers(walk, module):
        configuration(instance, block, {}, ())
    for block in module.outputs.values():
        if block in skipped or (walk.has.try_function and always_falls_back(block)):
            continue
        if (expr := block.expr("value")) and checks_pass(instance, block.blocks_of("precondition"), {}, ()):
            instance.evaluate(expr)
    for name, call in module.calls.items():
        if call not in skipped:
            instance.expansion(call)
            _validate_arguments(instance, name, call)
            report_undefined_in(instance, call, (f"module.{name} has instances",))
    return walk


def _validate_arguments(caller: _OpaqueInputs, name: str, call: Block) -> None:
    callee = caller.callee(name)
    child = callee and _CalleeVariables(caller.walk, callee, caller, call, names=caller.any_instance)
    for argument in caller.module.inputs(call):
        if not child or argument.name not in child.module.variables:
            caller.evaluate(argument.expr, caller.any_instance)
        else:
            child.value(f"var.{argument.name}")
    if child:
        for variable in child.module.variables.values():
            check_validations(child, variable)


class _CalleeVariables(_OpaqueInputs):
    """A called module, of which only the variables are evaluated."""

    def _compute(self, address: str, declaration: Block | Argument) -> Value:
        return PlanInstance._compute(self, address, declaration) if address.startswith("var.") else HIDDEN

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        # A condition may name other variables, and this pass has no value for those.
        declared = self.module.variables.get(name) if kind == "var" else None
        return self.value(f"var.{name}") if declared and declared.contains(node) else HIDDEN
