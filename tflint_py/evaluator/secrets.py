"""Sensitive and ephemeral values in places that would show or store them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from tflint_py.evaluator.bodies import configuration
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.schemas.module import module_schemas
from tflint_py.evaluator.validation import UnknownInputs
from tflint_py.evaluator.walk import Assumptions, Walk
from tflint_py.lang.scope import Scope
from tflint_py.lang.standalone import DiskSite, constant
from tflint_py.model.blocks import repetition
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.providers import Attribute
from tflint_py.syntax.nodes import Argument, Block, GetAttr
from tflint_py.syntax.source import Span
from tflint_py.values.value import SENSITIVE, Sensitive, Value, flags_of, mark, unmark


def exposed_outputs(root: ModuleInstance) -> Iterator[Diagnostic]:
    """A library's outputs are its caller's business."""
    deployment, has = root.walk.deployment, root.has
    if deployment.may_be_library or not (has.sensitive_provider_attributes and root.module.is_complete):
        return
    for name, block in root.module.outputs.items():
        if has.ephemeral_values and _is_set(block, "ephemeral", has):
            yield _fault(block.arguments["ephemeral"], "an output of a root cannot be ephemeral")
        elif block in root.walk.skipped.in_plan:
            continue
        elif _is_set(block, "sensitive", has) is False and flags_of(root.value(f"output.{name}")) & SENSITIVE:
            yield _fault(block.header, f"output.{name} holds a sensitive value, so it needs sensitive = true")


def stored_ephemerals(walk: Walk, module: Module) -> list[Diagnostic]:
    """An ephemeral value crosses a module's border only where it is declared to, so each module is checked alone."""
    if not walk.has.ephemeral_values:
        return []
    callees = filter(None, (walk.deployment.tree.first_callee(module, call) for call in module.calls.values()))
    if not any(
        walk.shared.once((each, "ephemeral"), partial(_mentions_ephemerals, each)) for each in (module, *callees)
    ):
        return []
    instance = _EphemeralMarks(walk.assuming(Assumptions(alone=module)))
    return [*_in_repetitions(instance), *_in_resources(instance, walk), *_at_borders(instance)]


def _mentions_ephemerals(module: Module) -> bool:
    return any(word in file.source.text for file in module.files.values() for word in ("ephemeral", ".applying"))


class _EphemeralSite(DiskSite):
    __slots__ = ()
    marks_ephemeral = True


class _EphemeralMarks(UnknownInputs):
    """The engine carries both kinds of mark in one way, so here the mark is put on ephemeral values instead."""

    def _compute(self, address: str, declaration: Block | Argument) -> Value:
        value = super()._compute(address, declaration)
        if isinstance(declaration, Argument):
            return value
        is_variable = declaration.type == "variable" and _is_set(declaration, "ephemeral", self.has)
        return mark(unmark(value), bool(is_variable) or declaration.type == "ephemeral")

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        return mark(super().resolve(kind, name, node, scope), (kind, name) == ("terraform", "applying"))

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value:
        callee = self.callee(call)
        output = callee and callee.outputs.get(node.name)
        return mark(self.lacking, bool(output and _is_set(output, "ephemeral", self.has)))

    def callee(self, name: str) -> Module | None:
        call = self.module.calls.get(name)
        return self.walk.deployment.tree.first_callee(self.module, call) if call else None

    def call_site(self, span: Span) -> DiskSite:
        return _EphemeralSite(self.has, span, None)

    def holds_ephemeral(self, argument: Argument) -> bool:
        return bool(flags_of(self.evaluate_quietly(argument.expr, self.any_instance)) & SENSITIVE)


def _in_repetitions(instance: _EphemeralMarks) -> Iterator[Diagnostic]:
    for block in (*instance.module.resources.values(), *instance.module.calls.values()):
        repeats = repetition(block, instance.has)
        if (
            repeats
            and (repeats.name == "for_each" or not instance.has.ephemeral_count)
            and isinstance(instance.evaluate_quietly(repeats.expr), Sensitive)
        ):
            yield _fault(repeats.expr, f"{repeats.name} cannot be ephemeral, since the plan stores the instances")


def _in_resources(instance: _EphemeralMarks, plan: Walk) -> Iterator[Diagnostic]:
    for block in instance.module.resources.values():
        if block.type != "ephemeral":
            configuration(instance, block, instance.any_instance, ())
    slots = module_schemas(plan, instance.module).slots
    for node, value, _, conditions in instance.walk.given:
        if conditions or not (isinstance(node, Argument) and flags_of(value) & SENSITIVE):
            continue
        message = f"this value is ephemeral, but the plan stores {node.name}; only a write-only argument takes it"
        slot = slots.get(node)
        if slot and _is_stored(slot.part) and (verdict := slot.facts.wrong_use(slot.path, _is_stored)):
            yield _fault(node, message)._replace(caveat=verdict.caveat)


def _is_stored(part: object) -> bool:
    return isinstance(part, Attribute) and not (part.write_only or part.nested)


def _at_borders(instance: _EphemeralMarks) -> Iterator[Diagnostic]:
    module, has = instance.module, instance.has
    for name, block in module.outputs.items():
        value = block.arguments.get("value")
        if value and _is_set(block, "ephemeral", has) is False and instance.holds_ephemeral(value):
            yield _fault(value, f"this value is ephemeral, but output.{name} is not")
    for name, call in module.calls.items():
        callee = instance.callee(name)
        for argument in module.inputs(call) if callee and callee.is_complete else ():
            variable = callee and callee.variables.get(argument.name)
            if variable and _is_set(variable, "ephemeral", has) is False and instance.holds_ephemeral(argument):
                related = ((variable.header, "it is declared here"),)
                message = f"this value is ephemeral, but the variable {argument.name} of module.{name} is not"
                yield _fault(argument, message)._replace(related=related)


def _is_set(block: Block, flag: str, has: Features) -> bool | None:
    """None if the flag is not a bool."""
    expr = block.expr(flag)
    value = constant(expr, has) if expr else False
    return True if value in (True, "true") else False if value in (False, "false") else None


def _fault(place: Span, message: str) -> Diagnostic:
    return Diagnostic(DiagnosticKind.SECRET, message, place)
