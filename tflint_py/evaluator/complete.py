"""Evaluates all that the engine evaluates during a plan, whether or not anything uses it."""

from __future__ import annotations

from tflint_py.evaluator.expansion import Names
from tflint_py.evaluator.instance import Conditions, ModuleInstance
from tflint_py.evaluator.resources import Resource
from tflint_py.evaluator.variables import check_validations, quoted_reason, verdict
from tflint_py.evaluator.walk import Walk
from tflint_py.lang.scope import Failure, Fault
from tflint_py.syntax.nodes import Block
from tflint_py.values.errors import LimitExceeded


def swept(walk: Walk) -> Walk:
    if not walk.is_swept:
        walk.is_swept = True
        for instance in walk.instances:
            _sweep(instance)
    return walk


def _sweep(instance: ModuleInstance) -> None:
    module = instance.module
    for name, block in module.variables.items():
        is_given = name in instance.call.arguments if instance.call else name in instance.walk.root.values
        if is_given:
            instance.value(f"var.{name}")
        if block.blocks:
            check_validations(instance, block)
    for name in module.locals:
        instance.value(f"local.{name}")
    for address, block in module.resources.items():
        try:
            if block not in module.checked_data:
                _sweep_resource(instance.resource(address))
        except LimitExceeded as error:
            instance.walk.limits.setdefault(block, str(error))
    for name, block in module.outputs.items():
        if hold(instance, block.blocks_of("precondition"), {}, instance.conditions):
            instance.value(f"output.{name}")
    for name, call in module.calls.items():
        # Where we follow a call, its variables evaluate the arguments.
        if instance.callee(name) is None:
            expansion = instance.expansion(call)
            conditions = instance.conditions_inside(f"module.{name}", expansion)
            for _, names in expansion.instances:
                for argument in module.inputs(call):
                    instance.evaluate(argument.expr, names, conditions)


def _sweep_resource(resource: Resource) -> None:
    instance, expansion = resource.instance, resource.expansion
    if not expansion.instances:
        return
    lifecycles = resource.block.blocks_of("lifecycle")
    before = [check for lifecycle in lifecycles for check in lifecycle.blocks_of("precondition")]
    after = [check for lifecycle in lifecycles for check in lifecycle.blocks_of("postcondition")]
    if not all(hold(instance, before, names, resource.conditions) for _, names in expansion.instances if before):
        return
    # Terraform checks nothing of an ephemeral resource that it cannot open yet.
    if resource.configs and after and resource.block.type != "ephemeral":
        for (_, names), planned in zip(expansion.instances, resource.objects, strict=True):
            hold(instance, after, {**names, "self": planned}, resource.conditions)


def hold(instance: ModuleInstance, checks: list[Block], names: Names, conditions: Conditions) -> bool:
    """Whether no check is certainly false."""
    for check in checks:
        condition = check.expr("condition")
        if condition and instance.evaluate(condition, names, conditions, verdict) is False:
            message = f"the {check.type} is false{quoted_reason(check)}"
            instance.refuse(Failure(Fault.CONDITION, message, condition), conditions)
            return False
    return True
