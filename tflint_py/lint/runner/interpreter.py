"""Settings of the Python interpreter, for a process that is ours. A host program's are left alone."""

from __future__ import annotations

import gc
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

# The deepest tree that the parser allows takes a few frames a level to evaluate.
_RECURSION_LIMIT = 6000
# A thread that feeds a worker must get its turn at once, or the worker idles.
_SWITCH_SECONDS = 0.0005
_YOUNG_OBJECTS = 1_000_000
_FRAME_WORDS = 2**17
_is_tuned = threading.Event()
_Result = TypeVar("_Result")


@contextmanager
def tuned_interpreter() -> Iterator[None]:
    """The garbage collector is off: trees live to the end of the run, so it would scan them again and again."""
    limit, interval, collects = sys.getrecursionlimit(), sys.getswitchinterval(), gc.isenabled()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.disable()
    _is_tuned.set()
    try:
        yield
    finally:
        _is_tuned.clear()
        sys.setrecursionlimit(limit)
        sys.setswitchinterval(interval)
        if collects:
            gc.enable()


def on_large_stack(run: Callable[[], _Result]) -> _Result:
    """CPython maps its stack in chunks of 16 KiB, so a recursion near the end of one makes two system calls a step.

    This function's frame is made so large that its chunk has a megabyte left for the frames above it.
    """
    return run()


on_large_stack.__code__ = on_large_stack.__code__.replace(co_stacksize=_FRAME_WORDS)


def has_deep_stack() -> bool:
    return sys.getrecursionlimit() >= _RECURSION_LIMIT


def may_fork() -> bool:
    """Never a host program. The system libraries of macOS do not survive a fork."""
    return sys.platform == "linux" and _is_tuned.is_set()


def drop_finished_plans() -> None:
    """Between deployments. Only the youngest objects are scanned, so each tree is scanned once."""
    if gc.get_count()[0] > _YOUNG_OBJECTS:
        gc.collect(0)
