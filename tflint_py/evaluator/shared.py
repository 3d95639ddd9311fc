"""What deployments share, so that a module with many callers is analysed once, and not again until it changes."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tflint_py.evaluator.variable_block import Variable
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.tree import ModuleTree
from tflint_py.providers import ProviderFacts
from tflint_py.syntax.nodes import Block

_Result = TypeVar("_Result")
_Key = tuple[Hashable, ...]


class SharedCache:
    """A key begins with the module or node that the result is about.

    A result about a module may rest on the modules that it calls, so a later check reuses it only if `admit` has found
    all of those to be the same.
    """

    def __init__(self, facts: ProviderFacts | None = None) -> None:
        self.facts = facts or ProviderFacts()
        self._results: dict[_Key, Any] = {}
        self._earlier: dict[_Key, Any] = {}
        self._callees: dict[Module, list[Module | None]] = {}
        self._earlier_callees: dict[Module, list[Module | None]] = {}
        self._unchanged: set[Module] = set()

    def once(self, key: _Key, compute: Callable[[], _Result]) -> _Result:
        if key not in self._results:
            is_kept = key in self._earlier and (key[0] in self._unchanged or not isinstance(key[0], Module))
            self._results[key] = self._earlier[key] if is_kept else compute()
        result: _Result = self._results[key]
        return result

    def variable(self, block: Block, has: Features) -> Variable:
        return self._results.get((block, has)) or self.once((block, has), lambda: Variable(block, has))

    def begin_check(self) -> None:
        """What the last check did not use is dropped, so memory stays level."""
        self._earlier, self._earlier_callees = self._results, self._callees
        self._results, self._callees, self._unchanged = {}, {}, set()

    def admit(self, tree: ModuleTree) -> None:
        callees = {each: [tree.first_callee(each, call) for call in each.calls.values()] for each in tree.modules}
        self._callees |= callees
        same = {each for each, found in callees.items() if self._earlier_callees.get(each) == found}
        while changed := {each for each in same if not same.issuperset(filter(None, callees[each]))}:
            same -= changed
        self._unchanged |= same
