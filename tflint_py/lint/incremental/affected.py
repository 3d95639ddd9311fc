"""The declarations whose values an edit may change. Where in doubt, a declaration counts as affected.

A call has more nodes than its address, which stands for its instances and all inside them: `module.a=x` is an input,
`module.a>x` is an output, and `module.a>` is anything inside.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from tflint_py.evaluator.shared import SharedCache
from tflint_py.memo import once_per_owner
from tflint_py.model.module import CALL_META_ARGUMENTS, Module
from tflint_py.model.references import Reference
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.nodes import Block

Nodes = Mapping[Module, set[str]]
_Steps = Iterator[tuple[Module, Iterable[str]]]


class Dependents:
    def __init__(self, tree: ModuleTree, shared: SharedCache) -> None:
        self._modules, self._shared = tree.modules, shared
        calls = [(caller, f"module.{call.labels[0]}", callee) for caller, call, callee in tree.calls()]
        self._callees = {(caller, call): callee for caller, call, callee in calls}
        self._callers: dict[Module | None, list[tuple[Module, str]]] = {}
        for caller, call, callee in calls:
            self._callers.setdefault(callee, []).append((caller, call))

    def in_plan(self, edited: Nodes) -> Nodes:
        return self._closure(edited, is_alone=False)

    def alone(self, edited: Nodes) -> Nodes:
        """For each module with no caller, as validation sees it. Every root that has the module gets the same."""
        return self._closure(edited, is_alone=True)

    def _closure(self, edited: Nodes, is_alone: bool) -> Nodes:
        found = {module: set[str]() for module in self._modules}
        pending: list[tuple[Module, Iterable[str]]] = [*edited.items()]
        for module, nodes in pending:
            if start := frozenset(nodes) - found[module]:
                reached = self._shared.once((module, start, "users"), partial(_with_users, module, start))
                fresh = reached - found[module]
                found[module] |= fresh
                pending += self._at_calls(module, fresh) if is_alone else self._into_callees(module, fresh)
                outputs = ["", *(node.removeprefix("output.") for node in fresh if node.startswith("output."))]
                for caller, call in self._callers.get(module, ()):
                    pending.append((caller, [f"{call}>{name}" for name in outputs]))
        return found

    def _into_callees(self, module: Module, nodes: set[str]) -> _Steps:
        for call, _, variable in (node.partition("=") for node in nodes if node.startswith("module.")):
            if callee := self._callees.get((module, call)):
                yield callee, [f"var.{variable}"] if variable else callee.declarations

    def _at_calls(self, module: Module, nodes: set[str]) -> _Steps:
        """A caller's validation takes each call as a whole, with the variables of the module that it calls."""
        yield module, [node.partition("=")[0] for node in nodes if "=" in node]
        if any(node.startswith("var.") for node in nodes):
            yield from ((caller, [call]) for caller, call in self._callers.get(module, ()))


def _with_users(module: Module, start: frozenset[str]) -> set[str]:
    """These nodes, and all in the module that depend on them."""
    found, pending, users = {*start}, [*start], _users(module)
    for node in pending:
        direct = [_part_of(module, *each) for each in users.get(node, ())]
        direct += [f"{node.partition('=')[0]}>"] if "=" in node else []
        pending += (fresh := {*direct} - found)
        found |= fresh
    return found


@once_per_owner
def _users(module: Module) -> dict[str, list[tuple[str, Reference]]]:
    """The references to each node, with the address of the declaration in which they stand."""
    found: dict[str, list[tuple[str, Reference]]] = {}
    for owner in module.declarations:
        for reference in module.references(owner):
            found.setdefault(address := reference.address, []).append((owner, reference))
            if reference.steps[0] == "module":
                found.setdefault(f"{address}>{_output_named(module, reference)}", []).append((owner, reference))
    return found


def _output_named(module: Module, reference: Reference) -> str:
    """Empty if it may read more than one. After a call that has instances, the next name may be a key."""
    call, steps = module.declarations.get(reference.address), reference.steps
    if not isinstance(call, Block) or call.blocks or "count" in call.arguments or "for_each" in call.arguments:
        return ""
    return name if steps[2:] and isinstance(name := steps[2], str) else ""


def _part_of(module: Module, owner: str, reference: Reference) -> str:
    call = module.calls.get(owner.removeprefix("module.")) if owner.startswith("module.") else None
    name = call and next((name for name, each in call.arguments.items() if each.contains(reference.node)), None)
    return f"{owner}={name}" if name and name not in CALL_META_ARGUMENTS else owner
