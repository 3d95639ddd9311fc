"""What names one deployment before anything is loaded."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.model.target import Target


class RootSpec(NamedTuple):
    """What the user said about a root. `declared` is whether they named it as one."""

    folder: str
    target: Target | None = None
    var_files: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    declared: bool = False
