"""Joins the flags of a run with the configuration. The flags are the stronger."""

from __future__ import annotations

import os
from typing import NamedTuple

from tflint_py.lint.coverage import top_of
from tflint_py.lint.filter.baseline import DEFAULT_NAME
from tflint_py.lint.options import FailOn, Options, UsageError, check_not_leaving
from tflint_py.lint.policy import Levels
from tflint_py.model.paths import git_top, is_within, upwards
from tflint_py.model.target import Target

_NAMES = (".tflint-py.yaml", ".tflint-py.yml")


class Flags(NamedTuple):
    paths: tuple[str, ...] = (".",)
    target: Target | None = None
    var_files: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    provider_schemas: tuple[str, ...] = ()
    fail_on: FailOn | None = None
    config: str | None = None
    isolated: bool = False
    baseline: str | None = None
    no_baseline: bool = False
    write_baseline: bool = False
    fetch: bool | None = None
    discover: bool | None = None
    since: str | None = None
    state: str | None = None


def find_configuration(folder: str) -> str | None:
    """The nearest one up to the repository's top. Outside git, a folder above may be anyone's."""
    folder = os.path.realpath(folder)
    top = git_top(folder) or folder
    candidates = (os.path.join(each, name) for each in upwards(folder) if is_within(each, top) for name in _NAMES)
    return next(filter(os.path.lexists, candidates), None)


def configuration(config: str | None, isolated: bool) -> Options:
    """What the configuration alone asks for. Raises UsageError."""
    if config and isolated:
        raise UsageError("--config and --isolated contradict each other")
    path = None if isolated else config or find_configuration(".")
    if not path:
        return Options(lacks_plugins=isolated)
    from tflint_py.config.reader import read

    check_not_leaving(path)
    folder, name = os.path.split(os.path.abspath(path))
    return read(os.path.join(os.path.realpath(folder), name), top_of(os.path.realpath(".")))


def options_for(flags: Flags) -> Options:
    """Raises UsageError."""
    options = configuration(flags.config, flags.isolated)
    if flags.since is not None and flags.state is not None:
        raise UsageError("--since and --state contradict each other")
    if flags.since == "" or flags.state == "":
        raise UsageError("--since and --state need a value; a variable that should hold it may be empty")
    if flags.since or flags.state:
        options = options._replace(since=flags.since, state=flags.state and os.path.abspath(flags.state))
    if flags.select:
        set_already = {name for name, setting in options.policy.levels if setting != "off"}
        turned_on: Levels = tuple((name, "on") for name in flags.select if name not in set_already)
        policy = options.policy._replace(levels=options.policy.levels + turned_on)
        options = options._replace(select=flags.select, select_in_overrides=(), policy=policy)
    return options._replace(
        paths=flags.paths,
        target=flags.target,
        var_files=flags.var_files,
        variables=flags.variables,
        ignore=flags.ignore,
        provider_schemas=options.provider_schemas + flags.provider_schemas,
        fail_on=flags.fail_on or options.fail_on,
        discovers=options.discovers if flags.discover is None else flags.discover,
        fetch=options.fetch if flags.fetch is None else flags.fetch,
        baseline=_baseline(flags, options.baseline),
    )


def _baseline(flags: Flags, configured: str | None) -> str | None:
    if flags.no_baseline:
        if flags.baseline or flags.write_baseline:
            raise UsageError("--no-baseline contradicts --baseline and --write-baseline")
        return None
    if flags.baseline and not (flags.write_baseline or os.path.exists(flags.baseline)):
        raise UsageError(f"no such baseline: {flags.baseline}; --write-baseline makes it")
    usual = os.path.join(top_of(os.path.realpath(flags.paths[0])), DEFAULT_NAME)
    is_wanted = flags.write_baseline or (not flags.isolated and os.path.exists(usual))
    return flags.baseline or configured or (usual if is_wanted else None)
