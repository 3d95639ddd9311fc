"""Provider configurations, and the resources that use each one through aliases and `providers` maps."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.evaluator.deferral import deferral
from tflint_py.evaluator.expansion import Names
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.resources import Resource, resource_in
from tflint_py.lang.expressions.loops import pairs
from tflint_py.model.blocks import nested_name, passed_providers, provider_name, provider_of
from tflint_py.model.references import iterator_name
from tflint_py.providers.needs import fails_plan, fails_plan_unless
from tflint_py.queries.computed import Computed, computed_part
from tflint_py.syntax.nodes import Argument, Block, Literal, ObjectExpr
from tflint_py.syntax.source import Span
from tflint_py.values.value import HIDDEN, Map, Seq, unmark

_META_ARGUMENTS = ("alias", "version", "for_each")


class ProviderArgument(NamedTuple):
    """An argument of a provider that is unknown in the plan.

    `needed_by` is a block whose plan was measured to need it. The plan then fails, unless `fallback` says otherwise.
    """

    provider: str
    name: str
    place: Span
    computed: Computed
    needed_by: tuple[str, Span] | None
    fallback: str | None


def unknown_provider_arguments(root: ModuleInstance) -> Iterator[ProviderArgument]:
    for instance in root.subtree:
        for name, block in instance.module.providers.items():
            expansion = instance.expansion(block)
            conditions = instance.conditions_inside(f"provider.{name}", expansion)
            for _, names in expansion.instances:
                for path, argument, inner in _arguments(instance, block, "", names):
                    if unknown := computed_part(instance.evaluate_quietly(argument.expr, inner), conditions):
                        need = _need(root, instance, block, path)
                        yield ProviderArgument(name, path, argument.expr, unknown, *need)


def _arguments(
    instance: ModuleInstance, block: Block, path: str, names: Names
) -> Iterator[tuple[str, Argument, Names]]:
    for name, argument in block.arguments.items():
        if path or name not in _META_ARGUMENTS:
            yield from _split(path + name, argument, names)
    for nested in block.blocks:
        inner_path = f"{path}{nested_name(nested)}."
        if nested.type != "dynamic":
            yield from _arguments(instance, nested, inner_path, names)
        elif repeats := nested.arguments.get("for_each"):
            collection = unmark(instance.evaluate_quietly(repeats.expr, names))
            if not isinstance(collection, (Seq, Map)):
                yield inner_path[:-1], repeats, names
            for key, item in pairs(collection) if isinstance(collection, (Seq, Map)) else [(HIDDEN, HIDDEN)]:
                inner = {**names, iterator_name(nested): Map({"key": key, "value": item})}
                for content in nested.blocks_of("content"):
                    yield from _arguments(instance, content, inner_path, inner)


def _split(path: str, argument: Argument, names: Names) -> Iterator[tuple[str, Argument, Names]]:
    """Newer providers take as an object what older ones took as a block."""
    expr = argument.expr
    if not isinstance(expr, ObjectExpr) or not all(isinstance(key, Literal) for key, _ in expr.items):
        yield path, argument, names
        return
    for key, value in expr.items:
        name = str(getattr(key, "value", ""))
        yield from _split(f"{path}.{name}", Argument(key.source, key.start, value.end, name, value), names)


def _need(
    root: ModuleInstance, instance: ModuleInstance, provider: Block, path: str
) -> tuple[tuple[str, Span] | None, str | None]:
    owner, _, name = instance.module.provider_source(provider.labels[0]).partition("/")
    kind = name if owner == "hashicorp" else ""
    others = provider.arguments.keys()
    for each in root.subtree:
        for address, block in each.module.resources.items():
            question = (kind, path, block.type, block.labels[0], others)
            fallback = fails_plan_unless(*question)
            if not (fallback or fails_plan(*question)):
                continue
            user = resource_in(each, address)
            if _configuration(each, provider_of(block)) == (instance, provider) and _is_planned(user):
                return (user.full_address, block.header), fallback
    return None, None


def _is_planned(user: Resource) -> bool:
    instances = user.expansion.instances
    if not instances or user.conditions or user.block in user.instance.module.checked_data:
        return False
    planned = zip(instances, user.configs, strict=False)
    return user.is_managed or any(deferral(user, key, config) is None for (key, _), config in planned)


def _configuration(instance: ModuleInstance, name: str) -> tuple[ModuleInstance, Block] | None:
    """The provider block that a name stands for in a module instance."""
    block = instance.module.providers.get(name)
    if block and (instance.parent is None or block.blocks or block.arguments.keys() - set(_META_ARGUMENTS)):
        return instance, block
    if instance.parent is None or instance.call is None:
        return None
    for inside, outside in passed_providers(instance.call):
        if inside == name:
            return _configuration(instance.parent, provider_name(outside))
    return None if "." in name else _configuration(instance.parent, name)
