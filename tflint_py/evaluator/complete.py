"""Evaluates all that the engine evaluates during a plan, whether or not anything uses it."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import filterfalse

from tflint_py.evaluator.expansion import Names, import_instances
from tflint_py.evaluator.harmless import outputs_that_may_fail
from tflint_py.evaluator.instance import Conditions, ModuleInstance
from tflint_py.evaluator.planned_resource import planned_resource
from tflint_py.evaluator.resources import Resource, resource_in
from tflint_py.evaluator.skipped import Skipped
from tflint_py.evaluator.variables import check_validations, condition_value, quoted_reason
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.syntax.nodes import Block
from tflint_py.syntax.source import Span
from tflint_py.values.errors import LimitExceeded

Lines = frozenset[tuple[str, int]]
"""Each with the path of its file."""


def evaluate_all(root: ModuleInstance) -> ModuleInstance:
    """In a fixed order, so that what the walk records does not depend on who asks for what."""
    for instance in root.subtree:
        _evaluate_variables(instance)
        _evaluate_declarations(instance, outputs_that_may_fail(instance))
        _evaluate_calls(instance)
    for block in root.module.blocks("import") if root.has.import_expressions else ():
        _evaluate_import(root, block)
    return root


def evaluate_around(root: ModuleInstance, lines: Lines) -> ModuleInstance:
    """Only the locals, resources and outputs at these lines, and what they need. It records no more than the whole."""
    for instance in focused(root, lines).subtree:
        _evaluate_declarations(instance, instance.module.outputs)
    return root


def focused(root: ModuleInstance, lines: Lines) -> ModuleInstance:
    """The root, with nothing evaluated yet and every declaration skipped but those at these lines."""
    paths = {path for path, _ in lines}

    def is_wanted(each: Span) -> bool:
        if each.source.path not in paths:
            return False
        first, last = each.line, each.source.position(each.end)[0]
        return any(path == each.source.path and first <= line <= last for path, line in lines)

    modules = root.walk.deployment.tree.modules
    others = {module: frozenset(filterfalse(is_wanted, module.declarations.values())) for module in modules}
    root.walk.skipped = Skipped(frozenset().union(*others.values()), others)
    return root


def _evaluate_import(root: ModuleInstance, block: Block) -> None:
    keys = block.expr("for_each")
    for names in import_instances(root.evaluate_quietly(keys)) if keys else [{}]:
        for expr in filter(None, map(block.expr, ("id", "identity"))):
            root.evaluate_quietly(expr, names)


def _evaluate_variables(instance: ModuleInstance) -> None:
    skipped = instance.walk.skipped.in_plan
    # What is wrong with an argument is placed in the call.
    is_call_skipped = instance.call is None or instance.call in skipped
    for name, block in instance.module.variables.items():
        if is_call_skipped and block in skipped:
            continue
        is_given = name in instance.call.arguments if instance.call else name in instance.walk.deployment.inputs.values
        if is_given:
            instance.value(f"var.{name}")
        if block.blocks:
            check_validations(instance, block)


def _evaluate_calls(instance: ModuleInstance) -> None:
    module = instance.module
    for name, call in module.calls.items():
        if not (expansion := instance.expansion(call)).instances:
            continue
        conditions = instance.conditions_inside(f"module.{name}", expansion)
        report_undefined_in(instance, call, conditions)
        # Where we follow a call, its variables evaluate the arguments.
        if instance.callee(name) is None:
            for _, names in expansion.instances:
                for argument in module.inputs(call):
                    instance.evaluate(argument.expr, names, conditions)


def report_undefined_in(instance: ModuleInstance, call: Block, conditions: Conditions) -> None:
    for diagnostic in instance.walk.undefined_references(instance.module).get(call, ()):
        instance.report(diagnostic, conditions)


def _evaluate_declarations(instance: ModuleInstance, outputs: Mapping[str, Block]) -> None:
    module, skipped = instance.module, instance.walk.skipped.in_plan
    for name, argument in module.locals.items():
        if argument not in skipped:
            instance.value(f"local.{name}")
    for address, block in module.resources.items():
        try:
            if block not in skipped and block not in module.checked_data and instance.expansion(block).instances:
                _evaluate_resource(resource_in(instance, address))
        except LimitExceeded as error:
            instance.walk.limits.setdefault(block, str(error))
    for name, block in outputs.items():
        if block not in skipped and checks_pass(instance, block.blocks_of("precondition"), {}, instance.conditions):
            instance.value(f"output.{name}")


def _evaluate_resource(resource: Resource) -> None:
    instance, expansion = resource.instance, resource.expansion
    lifecycles = resource.block.blocks_of("lifecycle")
    before = [check for lifecycle in lifecycles for check in lifecycle.blocks_of("precondition")]
    after = [check for lifecycle in lifecycles for check in lifecycle.blocks_of("postcondition")]
    if not all(checks_pass(instance, before, names, resource.conditions) for _, names in expansion.instances if before):
        return
    # Terraform checks nothing of an ephemeral resource that it cannot open yet.
    if resource.configs and after and resource.block.type != "ephemeral":
        objects = planned_resource(instance, resource.address).objects
        for (_, names), planned in zip(expansion.instances, objects, strict=True):
            checks_pass(instance, after, {**names, "self": planned}, resource.conditions)


def checks_pass(instance: ModuleInstance, checks: list[Block], names: Names, conditions: Conditions) -> bool:
    """Whether no check is certainly false."""
    for check in checks:
        condition = check.expr("condition")
        if condition and instance.evaluate(condition, names, conditions, condition_value) is False:
            message = f"the {check.type} is false{quoted_reason(check)}"
            instance.report(Diagnostic(DiagnosticKind.CONDITION, message, condition), conditions)
            return False
    return True
