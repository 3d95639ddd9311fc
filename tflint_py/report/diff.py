"""What fixes would change, as a patch that `git apply` and `patch -p1` take."""

from __future__ import annotations

import io
from difflib import unified_diff

from tflint_py.fix.draft import Draft
from tflint_py.model.paths import relative
from tflint_py.report.terminal import Palette, printable

_ROLES = {"+": "fix", "-": "error", "@": "frame"}


def unified(draft: Draft, base: str) -> str:
    lines: list[str] = []
    for path in sorted(draft.changed):
        old, new = (io.StringIO(files[path].decode()).readlines() for files in (draft.originals, draft.changed))
        # The tab marks where a name with a space ends.
        name = relative(path, base) + "\t" * (" " in relative(path, base))
        lines += unified_diff(old, new, f"a/{name}", f"b/{name}")
    return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def for_terminal(patch: str, paint: Palette) -> str:
    lines = (printable(line.rstrip("\r\n")) for line in io.StringIO(patch))
    return "".join(f"{paint(_ROLES[line[0]], line) if line[:1] in _ROLES else line}\n" for line in lines)
