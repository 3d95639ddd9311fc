"""`tflint-py roots`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from tflint_py.cli.status import CLEAN, print_error
from tflint_py.config.flags import Flags, options_for
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.report import deployments
from tflint_py.report.terminal import inert, inert_json
from tflint_py.session import Session


def list_roots(arguments: Namespace) -> int:
    flags = Flags(
        paths=tuple(arguments.paths or ["."]),
        target=arguments.target,
        var_files=tuple(arguments.var_file),
        variables=tuple(arguments.var),
        config=arguments.config,
        isolated=arguments.isolated,
        discover=arguments.discover,
        since=arguments.since,
        state=arguments.state,
    )
    here = os.path.realpath(os.getcwd())
    with tuned_interpreter():
        described = [deployments.describe(*each, here) for each in Session(options_for(flags)).deployments()]
    if not described:
        print_error(f"no Terraform files in {', '.join(flags.paths)}")
    is_json = arguments.format == "json"
    sys.stdout.write(inert_json(deployments.as_json(described)) if is_json else inert(deployments.as_text(described)))
    return CLEAN
