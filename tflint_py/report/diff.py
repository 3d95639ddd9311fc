"""What fixes would change, as a patch that `git apply` and `patch -p1` take."""

from __future__ import annotations

import io
import os
import re
from difflib import unified_diff

from tflint_py.fix.draft import Draft
from tflint_py.model.paths import relative
from tflint_py.report.terminal import COMMAND, Palette, inert, printable

_ROLES = {"+": "fix", "-": "error", "@": "frame"}


def unified(draft: Draft, base: str) -> str:
    lines: list[str] = []
    for path in sorted(draft.changed):
        old, new = (io.StringIO(files[path].decode()).readlines() for files in (draft.originals, draft.changed))
        name = relative(path, base)
        lines += unified_diff(old, new, _quoted(f"a/{name}"), _quoted(f"b/{name}"))
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _quoted(name: str) -> str:
    """As git writes a name. The tab marks where one with a space ends."""
    escaped = re.sub(r'[\x00-\x1f\x7f"\\]', lambda match: f"\\{ord(match[0]):03o}", name)
    return name + "\t" * (" " in name) if escaped == name else f'"{escaped}"'


def without_commands(patch: str) -> str:
    """A patch must stay as it is, so GitHub's runner is told to look away. `git apply` passes over these lines."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{patch}::{token}::\n" if COMMAND.search(patch.replace("\r", "\n")) else patch


def for_terminal(patch: str, paint: Palette) -> str:
    lines = (inert(printable(line.rstrip("\r\n"))) for line in io.StringIO(patch))
    return "".join(f"{paint(_ROLES[line[0]], line) if line[:1] in _ROLES else line}\n" for line in lines)
