"""The declarations that an evaluation may leave alone until something reads them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Mapping
from typing import NamedTuple

from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Binary, Literal, Node
from tflint_py.syntax.source import Span
from tflint_py.values.value import Null, Value, kind_of


class Skipped(NamedTuple):
    """They are known to give no diagnostic, no unknown instances and no notable comparison, and to read no file.

    Together they take at most `work` steps.
    """

    in_plan: frozenset[Node] = frozenset()
    in_validation: Mapping[Module, frozenset[Node]] = {}
    work: int = 0
    is_acyclic: bool = False
    """Whether the deployment is known to have no dependency cycle."""

    def validating(self, places: Collection[Span]) -> Skipped:
        """The same, but with the declarations at these places validated."""
        if not places:
            return self
        return self._replace(
            in_validation={
                module: skipped.difference(map(module.declarations.get, declared_at(module, places)))
                for module, skipped in self.in_validation.items()
            }
        )


NOTHING = Skipped()


def declared_at(module: Module, places: Collection[Span]) -> frozenset[str]:
    """The addresses of a module's declarations in which any of these places begins."""
    starts = {file.source: list[int]() for file in module.files.values()} if places else {}
    for place in places:
        starts.get(place.source, []).append(place.start)
    starts = {source: sorted(each) for source, each in starts.items() if each}
    return frozenset(
        address
        for address, node in (module.declarations.items() if starts else ())
        if (found := starts.get(node.source)) and bisect_left(found, node.start) < bisect_left(found, node.end)
    )


def is_notable(node: Binary, left: Value, right: Value) -> bool:
    """Whether a built-in rule could report a comparison with these operands, or excuse it."""
    if any(type(side) is Literal and type(side.value) is bool for side in (node.left, node.right)):
        return True
    if type(left) is Null or type(right) is Null:
        return False
    kinds = {kind_of(left), kind_of(right)}
    return len(kinds) == 2 and kinds.isdisjoint(("dynamic", "unseen"))
