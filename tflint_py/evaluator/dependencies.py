"""The resources that something depends on, followed through the references of module instances."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.model.references import Reference, depends_on, references
from tflint_py.syntax.nodes import Block


def dependencies_of(start: Iterable[tuple[ModuleInstance, str]]) -> Iterator[tuple[ModuleInstance, str]]:
    """These declarations and all that they depend on, nearest first. A call stands for all that is inside it."""
    found = list(dict.fromkeys(start))
    seen = set(found)
    for owner, address in found:
        if address in owner.module.declarations or address == _EXPANSION:
            if address != _EXPANSION:
                yield owner, address
            fresh = [each for each in dict.fromkeys(_needs(owner, address)) if each not in seen]
            seen.update(fresh)
            found += fresh


_EXPANSION = ""
"""Stands for what makes a module instance: its call's count, for_each and depends_on."""


def _needs(instance: ModuleInstance, address: str) -> Iterator[tuple[ModuleInstance, str]]:
    parent, call = instance.parent, instance.call
    kind, _, name = address.partition(".")
    if parent and call:
        yield instance, _EXPANSION
        if address == _EXPANSION:
            yield from referenced_by(parent, [*depends_on(call), *_in_arguments(call, "count", "for_each")])
            yield parent, _EXPANSION
        elif kind == "var":
            yield from referenced_by(parent, _in_arguments(call, name))
    if address == _EXPANSION or kind == "var":
        return
    yield from referenced_by(instance, instance.module.references(address))
    if kind == "module":
        for child in instance.children(name).values():
            yield from ((child, inner) for inner in child.module.declarations)


def _in_arguments(call: Block, *names: str) -> list[Reference]:
    return [reference for name in names if name in call.arguments for reference in references(call.arguments[name])]


def referenced_by(instance: ModuleInstance, found: list[Reference]) -> Iterator[tuple[ModuleInstance, str]]:
    """The declarations that references lead to. An output of a module stands for itself, not for the module."""
    for reference in found:
        name = reference.address.removeprefix("module.")
        if reference.root == "module" and reference.output and name in instance.module.calls:
            yield from ((child, f"output.{reference.output}") for child in instance.children(name).values())
        else:
            yield instance, reference.address
