"""Results that are worked out once, and live as long as their owner."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

_Owner = TypeVar("_Owner")
_Result = TypeVar("_Result")


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        if key not in self._results:
            self._results[key] = compute()
        result: _Result = self._results[key]
        return result


def once_per_owner(compute: Callable[[_Owner], _Result]) -> Callable[[_Owner], _Result]:
    """A result must not refer to its owner, or neither is ever freed."""
    results: WeakKeyDictionary[_Owner, _Result] = WeakKeyDictionary()

    def recall(owner: _Owner) -> _Result:
        if owner not in results:
            results[owner] = compute(owner)
        return results[owner]

    return recall
