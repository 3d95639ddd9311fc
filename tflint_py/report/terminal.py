"""Text for a terminal: colour where it is wanted, and no control character from the user's files."""

from __future__ import annotations

import os
import re
import unicodedata
from typing import TextIO

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
COMMAND = re.compile(r"##\w*(?=\[)|^[^\S\n]*:(?=:)", re.MULTILINE)


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda match: "    " if match[0] == "\t" else ascii(match[0])[1:-1], text)


def width(text: str) -> int:
    """The columns that printable text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def wants_color(choice: str, stream: TextIO) -> bool:
    if choice != "auto":
        return choice == "always"
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


class Palette:
    def __init__(self, enabled: bool) -> None:
        self._codes: dict[str, str] = {}
        if enabled:
            from colorama import Fore, Style, just_fix_windows_console

            just_fix_windows_console()
            bright = {"error": Fore.RED, "warning": Fore.YELLOW, "note": Fore.CYAN, "fix": Fore.GREEN, "strong": ""}
            self._codes = {role: Style.BRIGHT + code for role, code in bright.items()}
            self._codes |= {"frame": Fore.BLUE, "place": Style.DIM, "": Style.RESET_ALL}

    def __call__(self, role: str, text: str) -> str:
        return f"{self._codes[role]}{text}{self._codes['']}" if self._codes else text


def inert(text: str) -> str:
    """Text in which no line is a command to a CI runner, such as `::error::` at its start or `##[error]` anywhere."""
    return COMMAND.sub(r"\g<0>\\", text)


def inert_json(text: str) -> str:
    """The same for JSON, whose values stay as they are."""
    return re.sub(r"##(?=\w*\[)", r"#\\u0023", text)
