"""One block in one instance of its module, and the values of its arguments."""

from __future__ import annotations

from typing import Any, NamedTuple

from tflint_py.deprecation import deprecated
from tflint_py.evaluator.bodies import configuration
from tflint_py.evaluator.expansion import Names, import_instances
from tflint_py.evaluator.instance import QUIET, ModuleInstance
from tflint_py.model.blocks import RESOURCE_MODES, address_of, nested_name, repetition
from tflint_py.model.module import Module
from tflint_py.queries.computed import Computed, computed, computed_part
from tflint_py.syntax.nodes import Argument, Block, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.value import NULL, Map, Opaque, Seq, Value, unmark


class _Pair(NamedTuple):
    block: Block
    instance: Any


class PlannedBlock(_Pair):
    """A resource, data source, module call or import in one instance of its module."""

    __slots__ = ()

    @property
    def module(self) -> Module:
        return self._instance.module

    @property
    def address(self) -> str:
        """Such as `module.a["x"].aws_vpc.main`, without a key of its own."""
        return self._instance.prefix + (address_of(self.block) or self.block.type)

    @property
    def caller(self) -> PlannedBlock | None:
        """The `module` block that made this instance of the module; None in the root."""
        call, parent = self._instance.call, self._instance.parent
        return PlannedBlock(call, parent) if call and parent else None

    @property
    def callers(self) -> tuple[tuple[Span, str], ...]:
        """The calls that lead here from the root, as `Rule.finding` takes them."""
        return self._instance.callers()

    def argument(self, name: str) -> Argument:
        """Raises KeyError if the block does not set it. `enabled` is looked for in `lifecycle`."""
        return self._argument(name) or self.block.arguments[name]

    def values(self, name: str) -> list[Value]:
        """An argument's value in each instance of the block; `Null` if the block does not set it.

        The nested blocks of a resource give a `Seq` of a `Map` each, with `dynamic` blocks expanded.
        """
        instance, argument = self._instance, self._argument(name)
        if argument is None:
            is_nested = self.block.type in RESOURCE_MODES and name in map(nested_name, self.block.blocks)
            bodies = (configuration(instance, self.block, names, QUIET) if is_nested else {} for names in self._names())
            return [body.get(name, NULL) for body in bodies]
        if name == "for_each" or argument is repetition(self.block, instance.has):
            return [self.evaluate(argument.expr)]
        return [instance.evaluate_quietly(argument.expr, names) for names in self._names()]

    def unknown(self, name: str) -> Computed | None:
        """Why an argument is unknown in the plan, if it is. Of `for_each` only the keys count."""
        instance, argument = self._instance, self._argument(name)
        if self.block.type != "import" and argument and argument is repetition(self.block, instance.has):
            if not instance.waits(self.block):
                return None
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

    def evaluate(self, expr: Expr) -> Value:
        """The value of any expression of the block's module, in this instance of it. `each` and `count` are opaque."""
        return self._instance.evaluate_quietly(expr)

    def waits_for(self, expr: Expr) -> bool:
        """Whether the value of such an expression, or a part of it, may be unknown until apply."""
        return computed_part(self.evaluate(expr), ()) is not None

    @property
    @deprecated("Use `caller` and `evaluate`.")
    def instance(self) -> Any:
        return self._instance

    @property
    def _instance(self) -> ModuleInstance:
        instance: ModuleInstance = self[1]
        return instance

    def _argument(self, name: str) -> Argument | None:
        repeats = repetition(self.block, self._instance.has)
        return repeats if repeats and repeats.name == name else self.block.arguments.get(name)

    def _names(self) -> list[Names]:
        if self.block.type != "import":
            return [names for _, names in self._instance.expansion(self.block).instances]
        keys = self.block.expr("for_each")
        return import_instances(self.evaluate(keys)) if keys else [{}]


def calls_above(block: PlannedBlock) -> list[PlannedBlock]:
    """The calls that lead to a block, from the nearest up."""
    return [caller, *calls_above(caller)] if (caller := block.caller) else []
