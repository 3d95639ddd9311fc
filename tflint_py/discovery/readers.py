"""Which modules may read a data file, by their text. Only a plan shows that one does, and a plan of all is slow."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from tflint_py.discovery.repository import Repository
from tflint_py.model.paths import is_within, relative
from tflint_py.syntax.source import Source


def may_read(
    repository: Repository, modules: list[str], inputs: Iterable[tuple[str, Iterable[str]]], data_files: list[str]
) -> list[str]:
    """Those that hold one of the files, or in whose strings a part of its path stands.

    `inputs` are roots with the variable files and Terragrunt files that they are given.
    """
    files = repository.files
    words: set[str] = set()
    for path in data_files:
        *folders, name = relative(path, files.top).split("/")
        words.update((*folders, name, name.partition(".")[0] or name))
    named = re.compile(rf"""["/}}](?:{"|".join(map(re.escape, sorted(words)))})["/]""")
    # As in "../${var.name}.json" and fileset("..", "*.json"), which name no folder.
    above = re.compile(r'\.\./(?:\$\{|\*)|fileset\("[^"]*\.\./?"')

    def names_one(path: str) -> bool:
        source = repository.loader.source(path)
        return isinstance(source, Source) and bool(named.search(source.text) or above.search(source.text))

    given = {root for root, paths in inputs if any(map(names_one, paths))}
    return [
        folder
        for folder in dict.fromkeys([*modules, *repository.reached_from(modules)])
        if folder in given
        or any(is_within(path, folder) for path in data_files)
        or any(names_one(os.path.join(folder, name)) for name in files.names(folder) or ())
    ]
