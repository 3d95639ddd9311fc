"""Work that several threads may ask for, done by the first."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


class Once(Generic[_Result]):
    """Remembers the result, or the exception, for each key."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Future[_Result]] = {}

    def get(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        mine: Future[_Result] = Future()
        first = self._results.setdefault(key, mine)
        if first is mine:
            try:
                mine.set_result(compute())
            except BaseException as error:
                mine.set_exception(error)
        return first.result()
