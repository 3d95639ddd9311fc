"""`tflint-py fetch`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from tflint_py.cli.progress import progress_on
from tflint_py.cli.status import CLEAN, FINDINGS, print_error
from tflint_py.config.flags import Flags, options_for
from tflint_py.lint.runner.fetching import not_refreshed
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.report.terminal import inert, printable
from tflint_py.report.wording import counted, notice_line
from tflint_py.session import Session


def fetch(arguments: Namespace) -> int:
    flags = Flags(
        tuple(arguments.paths or ["."]), arguments.target, config=arguments.config, isolated=arguments.isolated
    )
    with tuned_interpreter(), progress_on(sys.stderr) as progress:
        fetched = Session(options_for(flags)).fetch(progress.downloads)
    here = os.path.realpath(os.getcwd())
    for call in fetched.unfollowed:
        print_error(notice_line(call.notice, here))
    for source in sorted(fetched.failed.keys() - {call.source for call in fetched.unfollowed}):
        print_error(not_refreshed(source, fetched.failed[source]))
    for source in fetched.current:
        print(inert(printable(source)))
    if fetched.current or fetched.failed:
        failed = f"; {len(fetched.failed):,} failed" if fetched.failed else ""
        print(f"Fetched {counted(len(fetched.current), 'module')}{failed}.")
    else:
        print("Nothing to fetch.")
    return FINDINGS if fetched.failed else CLEAN
