"""One line on a terminal that says how far a long run is."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

_QUIET_SECONDS, _FRAME_SECONDS = 1.0, 0.1
_BAR = 20


class ProgressLine:
    def __init__(self) -> None:
        self.text = "Finding the roots"

    def __call__(self, done: int, total: int) -> None:
        self.text = f"Checking {_bar(done, total)} roots"

    def downloads(self, done: int, total: int) -> None:
        self.text = f"Fetching {_bar(done, total)} modules"


def _bar(done: int, total: int) -> str:
    return f"[{'#' * (_BAR * done // max(total, 1)):.<{_BAR}}] {done:,}/{total:,}"


@contextmanager
def progress_on(stream: TextIO, quiet_seconds: float = _QUIET_SECONDS) -> Iterator[ProgressLine]:
    """A thread draws it, so that it shows during one long root too. The line is wiped at the end."""
    line = ProgressLine()
    if not stream.isatty() or os.environ.get("TERM") == "dumb":
        yield line
        return
    from threading import Event, Thread

    finished = Event()

    def draw() -> None:
        # It writes past the stream's lock, which a process forked meanwhile would inherit as held.
        widest = 0
        while not finished.wait(_FRAME_SECONDS if widest else quiet_seconds):
            widest = max(widest, len(line.text))
            os.write(stream.fileno(), f"\r{line.text:{widest}}".encode())
        if widest:
            os.write(stream.fileno(), f"\r{'':{widest}}\r".encode())

    thread = Thread(target=draw, daemon=True)
    thread.start()
    try:
        yield line
    finally:
        finished.set()
        thread.join()
