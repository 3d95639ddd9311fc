"""The declarations whose values an edit may change, as the nodes of `Users`. Where in doubt, one is affected."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from tflint_py.evaluator.shared import SharedCache
from tflint_py.lint.incremental.users import Users
from tflint_py.model.module import Module
from tflint_py.model.tree import ModuleTree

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

    def may_close_cycle(self, edited: Nodes) -> bool:
        """A variable lies on no cycle of its own making, nor does a local or resource that nothing refers to."""
        return any(
            address.startswith(("module.", "output.")) or self._users(module).of(address)
            for module, addresses in edited.items()
            for address in addresses
            if not address.startswith("var.")
        )

    def _users(self, module: Module) -> Users:
        return self._shared.once((module, "users"), partial(Users, module))

    def _closure(self, edited: Nodes, is_alone: bool) -> Nodes:
        found = {module: set[str]() for module in self._modules}
        pending: list[tuple[Module, Iterable[str]]] = [*edited.items()]
        for module, nodes in pending:
            if start := frozenset(nodes) - found[module]:
                reached = self._shared.once((module, start, "users"), partial(self._users(module).spread, start))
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
