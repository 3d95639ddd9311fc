"""Folders that are empty because they are git submodules."""

from __future__ import annotations

import os
import re

from tflint_py.model.files import Files
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_within, upwards

_PATH = r'(?m)^[ \t]*path[ \t]*=[ \t]*"?(.*?)"?[ \t\r]*$'


def absent_submodule(files: Files, folder: str) -> str | None:
    """The submodule that a folder lies in, if it is not checked out."""
    for parent in (each for each in upwards(folder) if is_within(each, files.top)):
        try:
            text = os.fsdecode(files.read(os.path.join(parent, ".gitmodules")))
        except Unreadable:
            continue
        for path in re.findall(_PATH, text):
            submodule = os.path.normpath(os.path.join(parent, path))
            if is_within(folder, submodule) and not files.tree(submodule):
                return submodule
    return None
