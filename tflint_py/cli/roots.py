"""`tflint-py roots`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from tflint_py.cli.arguments import deployment_flags
from tflint_py.cli.status import CLEAN, print_error
from tflint_py.config.flags import options_for
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.report import deployments
from tflint_py.report.terminal import inert, inert_json
from tflint_py.session import Session


def list_roots(arguments: Namespace) -> int:
    flags = deployment_flags(arguments, tuple(arguments.paths or ["."]))
    here = os.path.realpath(os.getcwd())
    with tuned_interpreter():
        described = [deployments.describe(*each, here) for each in Session(options_for(flags)).deployments()]
    if not described:
        print_error(f"no Terraform files in {', '.join(flags.paths)}")
    is_json = arguments.format == "json"
    sys.stdout.write(inert_json(deployments.as_json(described)) if is_json else inert(deployments.as_text(described)))
    return CLEAN
