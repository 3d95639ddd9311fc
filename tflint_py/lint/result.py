"""What a root's check and a whole run give, as plain data that needs no parser, evaluator or rule to be read."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from tflint_py.lint.finding import Excuse, Finding, Place, RuleInfo
from tflint_py.model.diagnostic import Notice


class BaselineEntry(NamedTuple):
    """One path to one finding, by its Identity. `path` and `root` are relative, with `/`."""

    path: str
    rule: str
    within: str
    digest: str = ""
    root: str = ""
    calls: str = ""
    downloads: bool = False

    @property
    def key(self) -> BaselineEntry:
        """A block may move to another file of its module."""
        return self._replace(path=posixpath.dirname(self.path), downloads=False)


class BaselineComparison(NamedTuple):
    """`entries` is what the file would hold if it were written now."""

    new: list[Finding]
    known: int
    stale: list[BaselineEntry]
    entries: list[BaselineEntry]
    unparsed: list[str]
    """The files whose syntax errors are held back."""


class RootResult(NamedTuple):
    """A place may have several findings here, one for each path to it. `crashes` are ours or a plugin's."""

    findings: list[Finding]
    excuses: list[Excuse]
    notices: list[Notice]
    crashes: list[str]
    files: list[str]
    unfollowed: list[Place]
    is_partial: bool = False
    """Whether a file, a limit or a crash may have hidden a finding."""
    needs_deeper_stack: bool = False


class Result(NamedTuple):
    """`top` is the repository's folder. `unfollowed` counts the calls of modules that are not downloaded."""

    findings: list[Finding]
    notices: list[Notice]
    crashes: list[str]
    rules: list[RuleInfo]
    top: str
    files: int
    roots: int
    unfollowed: int
    baseline: BaselineComparison | None = None
