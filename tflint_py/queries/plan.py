"""A root's first plan, as the questions that rules may ask of it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tflint_py.evaluator.deployment import Root, is_downloaded
from tflint_py.evaluator.diagnostics import Refusal, refusals
from tflint_py.evaluator.expansion import Names, repetition
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.shared import Planner
from tflint_py.evaluator.walk import Walk
from tflint_py.lang.expressions.loops import pairs, representatives
from tflint_py.lang.scope import Fault
from tflint_py.model.module import Module, address_of
from tflint_py.model.target import Target
from tflint_py.queries.common_value import Agreed, agreed
from tflint_py.queries.comparisons import Comparison, comparisons
from tflint_py.queries.computed import Computed, computed, computed_part
from tflint_py.queries.cycles import Link, cycles
from tflint_py.queries.new_ids import inputs_with_new_ids
from tflint_py.queries.provider_arguments import ProviderArgument, unknown_provider_arguments
from tflint_py.queries.targeting import stages
from tflint_py.syntax.nodes import Argument, Block, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.value import Map, Opaque, Seq, Value, unmark


class PlannedBlock(NamedTuple):
    """A resource, data source, module call or import in one instance of its module."""

    block: Block
    instance: ModuleInstance

    @property
    def module(self) -> Module:
        return self.instance.module

    @property
    def address(self) -> str:
        return self.instance.prefix + (address_of(self.block) or self.block.type)

    @property
    def callers(self) -> tuple[tuple[Span, str], ...]:
        return self.instance.callers()

    def argument(self, name: str) -> Argument:
        """An argument that the block has. `enabled` is looked for in `lifecycle`."""
        repeats = repetition(self.block, self.instance.has)
        return repeats if repeats and repeats.name == name else self.block.arguments[name]

    def values(self, name: str) -> list[Value]:
        """An argument's value in each instance of the block."""
        argument = self.argument(name)
        if name == "for_each" or argument is repetition(self.block, self.instance.has):
            return [self.instance.evaluate_quietly(argument.expr)]
        return [self.instance.evaluate_quietly(argument.expr, names) for names in self._each_instance()]

    def unknown(self, name: str) -> Computed | None:
        """Why an argument is unknown on a first plan, if it is. Of `for_each` only the keys count."""
        instance, argument = self.instance, self.argument(name)
        if self.block.type != "import" and argument is repetition(self.block, instance.has):
            expansion = instance.expansion(self.block)
            inputs = expansion.unseen.inputs if expansion.unseen else None
            return computed(expansion.cause, inputs, instance.conditions) if expansion.cause else None
        conditions = instance.conditions
        if self.block.type != "import":
            conditions = instance.conditions_inside(self.address, instance.expansion(self.block))
        elif "for_each" in self.block.arguments:
            keys = unmark(self.values("for_each")[0])
            if name != "for_each":
                conditions = instance.assuming((), "it has instances", keys) if isinstance(keys, Opaque) else ()
            elif instance.has.import_needs_only_keys and isinstance(keys, (Seq, Map)) and keys.kind != "set":
                return None
        return next(filter(None, (computed_part(value, conditions) for value in self.values(name))), None)

    def waits_for(self, expr: Expr) -> bool:
        """Whether an expression of the block's module, or a part of its value, may be unknown in this instance."""
        return computed_part(self.instance.evaluate_quietly(expr), ()) is not None

    def _each_instance(self) -> list[Names]:
        if self.block.type != "import":
            return [names for _, names in self.instance.expansion(self.block).instances]
        if "for_each" not in self.block.arguments:
            return [{}]
        keys = unmark(self.values("for_each")[0])
        items = (
            pairs(keys) if isinstance(keys, (Seq, Map)) else representatives(keys) if isinstance(keys, Opaque) else []
        )
        return [{"each": Map({"key": key, "value": item})} for key, item in items]


class Plan:
    """Nothing is evaluated until a rule asks."""

    def __init__(self, planner: Planner, root: Root, walk: Walk | None = None) -> None:
        self.root = root
        self.walk = walk or Walk(planner, root)

    @property
    def target(self) -> Target:
        return self.root.target

    @property
    def modules(self) -> list[Module]:
        """The root's module and each one that it reaches."""
        return self.root.modules

    @property
    def own_modules(self) -> list[Module]:
        """The modules less those that are downloaded."""
        return [module for module in self.modules if not is_downloaded(module.folder + os.sep)]

    def blocks(self, *types: str) -> Iterator[PlannedBlock]:
        """The blocks of these types, such as "resource" or "module", in every module instance."""
        for instance in self.walk.instances:
            declared = [*instance.module.resources.values(), *instance.module.calls.values()]
            imports = instance.module.blocks("import") if "import" in types and not instance.parent else []
            yield from (PlannedBlock(block, instance) for block in (*declared, *imports) if block.type in types)

    def blocks_with(self, argument: str) -> Iterator[PlannedBlock]:
        """The resources, data sources and calls that have an argument, in every module instance.

        `enabled` means OpenTofu's, in `lifecycle`.
        """
        has = self.target.has
        for planned in self.blocks("resource", "data", "ephemeral", "module"):
            repeats = repetition(planned.block, has)
            is_meta = argument in ("count", "for_each", "enabled")
            if (repeats and repeats.name == argument) or (not is_meta and argument in planned.block.arguments):
                yield planned

    def values(self, module: Module, expr: Expr) -> list[Value]:
        """The value of an expression in each instance of its module."""
        return [each.evaluate_quietly(expr) for each in self.walk.instances if each.module is module]

    def agreed(self, module: Module, expr: Expr) -> Agreed | None:
        """The plain value that an expression has for every caller in the repository, whichever root reaches it."""
        return agreed(self.walk, module, expr)

    def with_new_ids(self, module: Module) -> Plan:
        """The plan of a module whose caller passes new ids where it can, and what we cannot see elsewhere."""
        planner = self.walk.planner
        inputs = inputs_with_new_ids(planner, module, self.target)
        return Plan(planner, self.root, Walk(planner, self.root, alone=module, inputs=inputs, hides_defaults=True))

    def refusals(self, *faults: Fault) -> list[Refusal]:
        """What the engine refuses, of these kinds."""
        return [refusal for refusal in self._refusals if refusal.fault in faults]

    def comparisons(self) -> list[Comparison]:
        """Each `==` and `!=` that is evaluated, with the operands that we see."""
        return self._comparisons

    def cycles(self) -> Iterator[list[Link]]:
        for module in self.modules:
            for cycle in cycles(self.walk.planner, self.root, module):
                # The engine finds that a resource refers to itself only when it plans an instance.
                block = None if cycle[1:] else module.resources.get(cycle[0].start)
                if block is None or self._has_instances(module, block):
                    yield cycle

    def _has_instances(self, module: Module, block: Block) -> bool:
        reached = (each for each in self.walk.instances if each.module is module and not each.conditions)
        return any(found.instances and not found.unseen for found in (each.expansion(block) for each in reached))

    def unknown_provider_arguments(self) -> Iterator[ProviderArgument]:
        return unknown_provider_arguments(self.walk)

    @cached_property
    def stages(self) -> list[list[str]]:
        """The addresses to apply first with -target, an apply at a time, after which the whole plan goes through."""
        return stages(self.walk)

    @cached_property
    def _refusals(self) -> list[Refusal]:
        return refusals(self.walk)

    @cached_property
    def _comparisons(self) -> list[Comparison]:
        return comparisons(self.walk)
