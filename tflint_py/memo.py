"""Results that are worked out once, and live as long as their owner."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class Memo:
    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def once(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        if key not in self._results:
            self._results[key] = compute()
        result: _Result = self._results[key]
        return result
