"""What a root's check and a whole run give, as plain data that needs no parser, evaluator or rule to be read."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.lint.filter.baseline import Compared
from tflint_py.lint.finding import Excuse, Finding, Notice, Place, RuleInfo


class RootResult(NamedTuple):
    """A place may have several findings here, one for each path to it. `crashes` are ours or a plugin's.

    `is_partial` says that a file, a limit or a crash may have hidden a finding.
    """

    findings: list[Finding]
    excuses: list[Excuse]
    notices: list[Notice]
    crashes: list[str]
    files: list[str]
    unfollowed: list[Place]
    is_partial: bool = False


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
    baseline: Compared | None = None
