"""One line on a terminal that says how far a long run is."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from tflint_py.session import Progress

_QUIET_SECONDS, _FRAME_SECONDS = 1.0, 0.1
_BAR = 20


@contextmanager
def progress_on(stream: TextIO, quiet_seconds: float = _QUIET_SECONDS) -> Iterator[Progress]:
    """A thread draws it, so that it shows during one long root too. The line is wiped at the end."""
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda done, total: None
        return
    from threading import Event, Thread

    line, finished = "Finding the roots", Event()

    def update(done: int, total: int) -> None:
        nonlocal line
        line = f"Checking [{'#' * (_BAR * done // max(total, 1)):.<{_BAR}}] {done:,}/{total:,} roots"

    def draw() -> None:
        # It writes past the stream's lock, which a process forked meanwhile would inherit as held.
        widest = 0
        while not finished.wait(_FRAME_SECONDS if widest else quiet_seconds):
            widest = max(widest, len(line))
            os.write(stream.fileno(), f"\r{line:{widest}}".encode())
        if widest:
            os.write(stream.fileno(), f"\r{'':{widest}}\r".encode())

    thread = Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield update
    finally:
        finished.set()
        thread.join()
