"""What the user asks of a run."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.model.target import Target


class UsageError(Exception):
    """The arguments or the configuration are wrong. The message is one line."""


class Options(NamedTuple):
    """Paths are as the user gave them, relative to the working folder."""

    paths: tuple[str, ...] = (".",)
    target: Target | None = None
    var_files: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    select: tuple[str, ...] = ("default",)
    ignore: tuple[str, ...] = ()
    provider_schemas: tuple[str, ...] = ()
