"""What the user asks of a run, by flags and configuration together."""

from __future__ import annotations

import os
from typing import Literal, NamedTuple

from tflint_py.lint.finding import Level
from tflint_py.lint.policy import Policy
from tflint_py.model.paths import LEAVES, leaving_link, relative
from tflint_py.model.target import Target

FailOn = Level | Literal["never"]
FAIL_ON: tuple[FailOn, ...] = ("error", "warning", "note", "never")


class UsageError(Exception):
    """The arguments or the configuration are wrong. The message is one line."""


def check_not_leaving(path: str) -> None:
    """For a file that we are to show or to write. In CI the repository may be a stranger's."""
    if link := leaving_link(path):
        raise UsageError(f"{relative(link, os.path.realpath(os.getcwd()))} is {LEAVES}, so we do not use it")


class RuleOption(NamedTuple):
    """`origin` is the file and line that set it, to begin a message with."""

    rule: str
    name: str
    value: object
    origin: str = ""


class Options(NamedTuple):
    """Paths are absolute, or relative to the working folder."""

    paths: tuple[str, ...] = (".",)
    target: Target | None = None
    var_files: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    select: tuple[str, ...] = ("default",)
    select_in_overrides: tuple[str, ...] = ()
    """Rules that report only on the paths where an override turns them on."""
    ignore: tuple[str, ...] = ()
    rule_options: tuple[RuleOption, ...] = ()
    provider_schemas: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()
    """Absolute paths, or the names of packages."""
    lacks_plugins: bool = False
    """Whether the configuration was passed over, so that a comment may name a rule that is not loaded."""
    mentions: tuple[tuple[str, str], ...] = ()
    """Each rule or preset that the configuration names, and its file and line. Only the loaded rules can judge them."""
    policy: Policy = Policy()
    baseline: str | None = None
    deleted: tuple[str, ...] = ()
    """Files that are gone. What they were part of is checked too."""
    fail_on: FailOn = "warning"
    since: str | None = None
    """The ref whose merge base with HEAD is applied."""
    state: str | None = None
    """The state of the one deployment that is checked."""
    state_paths: tuple[str, ...] = ()
    """The paths that name that deployment, if others are checked beside it."""
    rebuild_level: Level = "note"
    """The highest level of a fault that only a rebuild would meet."""
    discovers: bool = True
    """Whether to guess which variable files a root is planned with."""
    fetch: bool = False
    """Whether remote modules that are missing may be downloaded."""
    uses_cache: bool = False
    jobs: int | None = 1
    """How many processes check roots. With None, as many as the cores and the work pay for."""
