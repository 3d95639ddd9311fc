"""`--fix`, `--unsafe-fixes` and `--diff`."""

from __future__ import annotations

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import NamedTuple

from tflint_py.cli.progress import progress_on
from tflint_py.cli.status import CLEAN, FINDINGS, TROUBLE, print_error
from tflint_py.fix.disk import NotWritten, groups, write_together
from tflint_py.fix.edits import Tier
from tflint_py.lint.autofix.passes import Repairs
from tflint_py.lint.autofix.verify import fix_of
from tflint_py.lint.finding import Finding
from tflint_py.lint.result import Result
from tflint_py.model.paths import is_within, relative
from tflint_py.report.terminal import Palette, wants_color
from tflint_py.report.wording import counted
from tflint_py.session import Session


class Fixed(NamedTuple):
    """`result` is that of the files as they now are on the disk. The exit code is at least `code`."""

    result: Result
    code: int


def fix(session: Session, before: Result, arguments: Namespace) -> Fixed:
    here = os.path.realpath(os.getcwd())
    with redirect_stdout(sys.stderr), progress_on(sys.stderr) as progress:
        found = session.repairs(before, arguments.unsafe_fixes, progress)
    for notice in found.notices:
        print_error(f"{relative(notice.path, here)}:{notice.line}: {notice.message}")
    if arguments.diff:
        _show(found, here, arguments.color)
        return Fixed(before, FINDINGS if found.draft.changed else CLEAN)
    written: set[str] = set()
    failures: list[NotWritten] = []
    for group in groups(map(_paths, found.fixed)):
        try:
            with _interruptible():
                write_together(found.draft, group)
            written.update(group)
        except NotWritten as failure:
            others = f"; {counted(len(group) - 1, 'other file')} of the same fix left alone too" if group[1:] else ""
            print_error(f"{relative(failure.path, here)}: not fixed: {failure}{others}")
            failures.append(failure)
    if names := sorted(relative(path, here) for path in written & found.draft.changed.keys()):
        number = sum(_paths(finding) <= written for finding in found.fixed)
        print_error(f"fixed {counted(number, 'finding')} in {', '.join(names)}")
    code = TROUBLE if any(failure.is_fault for failure in failures) else FINDINGS if names else CLEAN
    if not failures:
        return Fixed(found.result, code)
    session.changed(*found.draft.changed)
    return Fixed(session.check(), code)


@contextmanager
def _interruptible() -> Iterator[None]:
    """A request to end is taken as Ctrl-C, after which the files of a fix that is half written are put back."""
    numbers = (getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name))
    heeded = [each for each in numbers if signal.getsignal(each) is not signal.SIG_IGN]
    before = {each: signal.signal(each, signal.default_int_handler) for each in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _paths(finding: Finding) -> set[str]:
    return {os.path.realpath(edit.path) for edit in fix_of(finding).edits}


def _show(found: Repairs, here: str, color: str) -> None:
    from tflint_py.report.diff import for_terminal, unified, without_commands

    # `git apply` refuses a path that leads upwards.
    base = here if all(is_within(path, here) for path in found.draft.changed) else found.result.top
    patch = unified(found.draft, base)
    if (colored := wants_color(color, sys.stdout)) or sys.stdout.isatty():
        sys.stdout.write(for_terminal(patch, Palette(colored)))
    else:
        # Text mode would change the line ends on Windows, and the patch would not apply.
        sys.stdout.buffer.write(without_commands(patch).encode(errors="surrogateescape"))
    sys.stdout.flush()
    fixed, files, left = len(found.fixed), len(found.draft.changed), len(found.result.findings)
    rest = f", and leave {left:,}: run without --diff to see all" if left else ""
    if unsafe := sum(bool(each.fix and each.fix.tier is Tier.UNSAFE) for each in found.result.findings):
        rest += f"; --unsafe-fixes repairs {unsafe:,}"
    if base != here:
        rest += f"; apply the patch in {relative(base, here)}"
    print_error(f"would fix {counted(fixed, 'finding')} in {counted(files, 'file')}{rest}")
