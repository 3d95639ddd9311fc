"""`tflint-py check`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from typing import Literal

from tflint_py.cli import CLEAN, FINDINGS, TROUBLE, complain
from tflint_py.lint.finding import Level
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.run import Result, run
from tflint_py.report import text
from tflint_py.report.terminal import Palette, wants_color
from tflint_py.report.wording import relative


def check(arguments: Namespace) -> int:
    options = Options(
        paths=tuple(arguments.paths or ["."]),
        target=arguments.target,
        var_files=tuple(arguments.var_file),
        variables=tuple(arguments.var),
        select=tuple(arguments.select or ["default"]),
        ignore=tuple(arguments.ignore),
        provider_schemas=tuple(arguments.provider_schema),
    )
    result = run(options)
    here = os.path.realpath(os.getcwd())
    for notice in result.notices:
        complain(f"{relative(notice.path, here)}{f':{notice.line}' if notice.line else ''}: {notice.message}")
    if not result.files and not result.notices:
        complain(f"no Terraform files in {', '.join(options.paths)}")
    for crash in result.crashes:
        complain(crash)
    _report(result, arguments, here)
    if result.crashes:
        return TROUBLE
    fail_on: Level | Literal["never"] = arguments.fail_on or "warning"
    return FINDINGS if fail_on != "never" and any(each.is_at_least(fail_on) for each in result.findings) else CLEAN


def _report(result: Result, arguments: Namespace, here: str) -> None:
    on_terminal = "text" if arguments.output else arguments.format
    if arguments.output:
        try:
            with open(arguments.output, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(_render(result, arguments.format, here, color=False))
        except OSError as error:
            raise UsageError(f"cannot write {arguments.output}: {error.strerror}") from None
    sys.stdout.write(_render(result, on_terminal, here, wants_color(arguments.color, sys.stdout)))


def _render(result: Result, format: str, here: str, color: bool) -> str:
    if format == "text":
        return text.render(result, here, Palette(color))
    from tflint_py.report import sarif

    return sarif.render(result)
