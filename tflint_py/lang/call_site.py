"""What a built-in function may ask of the place that calls it."""

from __future__ import annotations

from abc import ABC, abstractmethod

from tflint_py.values.unknowns import Site
from tflint_py.values.value import Value


class CallSite(Site, ABC):
    """Paths are as the configuration gives them: relative to the root's folder, or absolute."""

    __slots__ = ()

    marks_ephemeral = False
    """Whether a mark stands for an ephemeral value here, and not for a sensitive one."""

    def call_other(self, name: str, arguments: list[Value]) -> Value | None:
        """The result of a function that the engine lacks, if this is a place that has such functions."""
        return None

    def locate_missing(self, path: str) -> str | None:
        """Where a file would be in the repository, if nothing is there."""
        return None

    @abstractmethod
    def read_file(self, path: str) -> bytes | None:
        """A file's content, or None if we cannot see it: missing, outside the repository or too large."""

    @abstractmethod
    def file_exists(self, path: str) -> bool | None:
        """Whether there is such a file, or None if we cannot tell."""

    @abstractmethod
    def list_files(self, folder: str) -> list[str] | None:
        """Every file at any depth under a folder, relative to it and with `/`, or None if we cannot tell."""

    @abstractmethod
    def render(self, template: str, variables: dict[str, Value]) -> Value:
        """Evaluate a template's text with these variables alone. Raises EvalError."""
