"""A rule's examples, which are its tests and a part of its page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Example(NamedTuple):
    """A small configuration that a rule must report, or must accept."""

    code: str | Mapping[str, str]
    """A root's `main.tf`, or its files by relative path. Common indentation is removed."""
    target: str | None = None
    fixed: str | Mapping[str, str] | None = None
    """The same, or the files that change, after every fix of the rule is applied."""
    options: Mapping[str, object] | None = None
    reported: str | Sequence[str | tuple[int, str]] | None = None
    """The exact text that each finding covers, in order. Write `(line, text)` to pin the line as well."""


def files_of(code: str | Mapping[str, str]) -> dict[str, str]:
    """An example's files, without the indentation of the rule's source."""
    from textwrap import dedent

    files = {"main.tf": code} if isinstance(code, str) else code
    return {name: dedent(text).strip("\n") + "\n" for name, text in files.items()}
