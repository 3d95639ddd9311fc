"""All that schemas show of one module, under one choice of provider versions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tflint_py.evaluator.schemas.bodies import BodyCheck, Slot
from tflint_py.evaluator.schemas.built_in import built_in_facts
from tflint_py.evaluator.schemas.traversals import Step, wrong_traversal
from tflint_py.evaluator.schemas.values import wrong_value
from tflint_py.evaluator.undefined_references import content_around, is_checked
from tflint_py.evaluator.validation import used_providers, validate, validate_with_unknowns
from tflint_py.evaluator.walk import Given, Walk
from tflint_py.model.blocks import address_of, provisioning
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, as_reference
from tflint_py.providers import TypeFacts
from tflint_py.syntax.nodes import Argument, Block, Expr, TupleExpr


def static_mismatches(walk: Walk) -> Iterator[Diagnostic]:
    """Those that hold whatever the inputs."""
    if not walk.has.hcl2:
        return
    tree = walk.deployment.tree
    for module in tree.modules:
        yield from module_schemas(walk, module).diagnostics
    if (backend := tree.root.backend) and backend.labels == ["local"]:
        yield from (each for _, each in BodyCheck(built_in_facts("backend", "local")).check(backend, None).found)


def planned_mismatches(walk: Walk, given: list[Given]) -> Iterator[Diagnostic]:
    """Those of the values in one plan."""
    if not walk.has.hcl2:
        return
    # The tree lists only the first copy of a module that the engine has downloaded for each path to its call.
    slots = {module: module_schemas(walk, module).slots for module in {each.instance.module for each in given}}
    for each in given:
        if (slot := slots[each.instance.module].get(each.node)) and (wrong := wrong_value(slot, each)):
            yield each.instance.placed(wrong, each.conditions)


def module_schemas(walk: Walk, module: Module) -> ModuleSchemas:
    def for_these_versions() -> ModuleSchemas:
        blocks = (*_resources_needed(walk, module), *used_providers(walk, module))
        facts = {block: walk.facts(module, block) for block in blocks}
        key = module, walk.deployment.target, walk.unvalidated(module), "schemas", *facts.items()
        return walk.shared.once(key, lambda: ModuleSchemas(walk, module, facts))

    return walk.memo.once((module, "schemas"), for_these_versions)


def _resources_needed(walk: Walk, module: Module) -> Iterable[Block]:
    """Less those that both passes skip, and that nothing which is validated refers to."""
    if not (unvalidated := walk.unvalidated(module)):
        return module.resources.values()

    def validated_or_read() -> set[str]:
        validated = [address for address, each in module.declarations.items() if each not in unvalidated]
        return {*validated, *(reference.address for each in validated for reference in module.references(each))}

    needed = walk.shared.once((module, unvalidated, "validated or read"), validated_or_read)
    skipped = walk.skipped.in_plan
    return (block for address, block in module.resources.items() if address in needed or block not in skipped)


class ModuleSchemas:
    def __init__(self, walk: Walk, module: Module, facts: dict[Block, TypeFacts]) -> None:
        self._module = module
        self._facts = facts
        self.slots: dict[Argument | Block, Slot] = {}
        self.found = [*self._references(walk), *self._ignored()]
        """Each with the `content` block that must have elements for the engine to see it."""
        for check in self._bodies():
            self.slots |= check.slots
            self.found += check.found
        expanded = validate(walk, module).expanded
        self.diagnostics = [each for content, each in self.found if content is None or content in expanded]
        self.diagnostics += self._values(walk)

    def _bodies(self) -> Iterator[BodyCheck]:
        module = self._module
        # An override file cannot supply a required argument.
        first = {(each.source, each.start): each for kind in ("resource", "data") for each in module.blocks(kind)}
        for block, facts in self._facts.items():
            is_empty_provider = block.type == "provider" and not (block.blocks or block.arguments.keys() - {"alias"})
            supplied = first.get((block.source, block.start), block).arguments
            if facts.version and not is_empty_provider:
                yield BodyCheck(facts).check(
                    block, supplied if module.is_complete else None, address_of(block) in module.overridden
                )
            for inner in provisioning(block):
                kind = ("provisioner", "".join(inner.labels)) if inner.type == "provisioner" else ("block", inner.type)
                yield BodyCheck(built_in_facts(*kind)).check(inner, inner.arguments)

    def _references(self, walk: Walk) -> Iterator[tuple[Block | None, Diagnostic]]:
        module, unvalidated = self._module, walk.unvalidated(self._module)
        for address, owner in module.declarations.items():
            if owner in unvalidated:
                continue
            waits = owner.expr("depends_on") if isinstance(owner, Block) else None
            for reference in module.references(address):
                is_self = reference.steps[0] == "self"
                block = module.resources.get(address if is_self else reference.address)
                if not block or (waits and waits.contains(reference.node)):
                    continue
                steps = reference.steps[1:] if is_self else _after_instance(reference, block)
                wrong = steps and wrong_traversal(self._facts[block], steps, reference.node)
                if wrong and is_checked(walk.deployment, module, owner, reference):
                    yield content_around(owner, reference.node), wrong

    def _ignored(self) -> Iterator[tuple[None, Diagnostic]]:
        for block, facts in self._facts.items():
            for lifecycle in block.blocks_of("lifecycle") if block.type == "resource" else ():
                for item in _entries(lifecycle.expr("ignore_changes")):
                    path = as_reference(item)
                    if (
                        path
                        and path.root not in ("var", "local")
                        and (wrong := wrong_traversal(facts, path.steps, item))
                    ):
                        yield None, wrong

    def _values(self, walk: Walk) -> Iterator[Diagnostic]:
        """As with any error of validation, both of its passes must have it."""

        def wrong_in(validation: Walk) -> dict[Argument | Block, Diagnostic]:
            given = (each for each in validation.given if each.node in self.slots and not each.conditions)
            return {each.node: wrong for each in given if (wrong := wrong_value(self.slots[each.node], each))}

        if found := wrong_in(validate(walk, self._module)):
            confirmed = wrong_in(validate_with_unknowns(walk, self._module))
            yield from (wrong for node, wrong in found.items() if node in confirmed)


def _after_instance(reference: Reference, block: Block) -> tuple[Step, ...]:
    """The steps into one instance's object."""
    rest = reference.rest
    if {"count", "for_each"}.isdisjoint(block.arguments):
        return rest
    return rest[1:] if rest and isinstance(rest[0], tuple) else ()


def _entries(expr: Expr | None) -> list[Expr]:
    return expr.items if isinstance(expr, TupleExpr) else []
