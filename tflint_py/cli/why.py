"""`tflint-py why`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from tflint_py.cli.arguments import deployment_flags
from tflint_py.cli.status import CLEAN
from tflint_py.config.flags import options_for
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.report import why
from tflint_py.report.terminal import inert, inert_json
from tflint_py.session import Session


def explain_value(arguments: Namespace) -> int:
    session = Session(options_for(deployment_flags(arguments, (arguments.path,))))
    with tuned_interpreter():
        found = session.why(arguments.address, arguments.path)
    here = os.path.realpath(os.getcwd())
    if arguments.format == "json":
        sys.stdout.write(inert_json(why.as_json(arguments.address, found, here)))
    else:
        sys.stdout.write(inert(why.as_text(arguments.address, found, here)))
    return CLEAN
