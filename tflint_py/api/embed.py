"""The linter as a function, for other programs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from tflint_py.lint.finding import Finding
from tflint_py.lint.options import UsageError
from tflint_py.lint.rule.base import Rule
from tflint_py.model.target import Target

Path = str | os.PathLike[str]


def check(
    paths: Path | Iterable[Path] = ".",
    *,
    target: str | None = None,
    var_files: Iterable[Path] = (),
    variables: Mapping[str, str] | None = None,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    config: Path | None = None,
    isolated: bool = False,
    baseline: Path | None = None,
    fetch: bool | None = None,
    since: str | None = None,
    state: Path | None = None,
) -> list[Finding]:
    """The findings that `tflint-py check` reports with the flags of the same names. It prints and fixes nothing.

    Raises UsageError for wrong arguments or configuration, and RuntimeError if a rule crashes.
    """
    from tflint_py.config.flags import Flags, options_for
    from tflint_py.session import Session

    try:
        release = Target.parse(target) if target else None
    except ValueError as error:
        raise UsageError(str(error)) from None
    flags = Flags(
        paths=_texts(paths),
        target=release,
        var_files=_texts(var_files),
        variables=tuple((variables or {}).items()),
        select=_texts(select),
        ignore=_texts(ignore),
        config=os.fspath(config) if config else None,
        isolated=isolated,
        baseline=os.fspath(baseline) if baseline else None,
        fetch=fetch,
        since=since,
        state=None if state is None else os.fspath(state),
    )
    if not flags.paths:
        return []
    result = Session(options_for(flags)).check()
    if result.crashes:
        raise RuntimeError("\n".join(result.crashes))
    return result.findings


def check_examples(rule: type[Rule]) -> None:
    """Run a rule's `bad` and `good` examples, and its fixes on them. Raises AssertionError for the first that fails."""
    from tflint_py.api.examples import check_examples

    check_examples(rule)


def _texts(given: Path | Iterable[Path]) -> tuple[str, ...]:
    return tuple(os.fspath(each) for each in ([given] if isinstance(given, (str, os.PathLike)) else given))
