"""Breaks long expressions into lines, and indents them as `terraform fmt` would."""

from __future__ import annotations

import re
from collections.abc import Sequence

_LONGEST_LINE = 90
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|/\*.*?\*/|(?:#|//).*')


def bracketed(opening: str, parts: Sequence[str], closing: str, separator: str = ",") -> str:
    """On one line if that is short, and otherwise a part to a line, each but the last followed by `separator`."""
    gap = " " * (opening == "{" and bool(parts))
    line = f"{opening}{gap}{', '.join(parts)}{gap}{closing}"
    if len(line) <= _LONGEST_LINE and "\n" not in line:
        return line
    return "\n".join([opening, f"{separator}\n".join(parts), closing])


def indented(text: str, margin: str, unit: str) -> str:
    """`margin` is the indentation of the line on which the text starts. The text holds no heredoc."""
    lines, opened = [], list[int]()
    for line in map(str.strip, text.split("\n")):
        code = _STRING_OR_COMMENT.sub("", line)
        change = sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        # The brackets that one line opens make one level.
        closed = -change
        while closed > 0 and opened:
            closed -= opened.pop()
            opened += [-closed] if closed < 0 else []
        lines.append(line and margin + unit * len(opened) + line)
        opened += [change] if change > 0 else []
    return "\n".join(lines).lstrip()
