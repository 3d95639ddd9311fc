"""`tflint-py check`."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import redirect_stdout
from importlib import import_module

from tflint_py.cli.arguments import deployment_flags
from tflint_py.cli.progress import progress_on
from tflint_py.cli.status import CLEAN, FINDINGS, TROUBLE, print_error
from tflint_py.config.flags import Flags, find_configuration, options_for
from tflint_py.lint.filter import baseline
from tflint_py.lint.options import Options, UsageError, check_not_leaving
from tflint_py.lint.result import Result
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.model.file_names import is_source_name
from tflint_py.model.paths import relative
from tflint_py.report import text
from tflint_py.report.terminal import Palette, inert, inert_json, wants_color
from tflint_py.report.wording import counted, notice_line
from tflint_py.session import Session

_MOST_STALE_NAMED = 10


def check(arguments: Namespace) -> int:
    flags = _flags(arguments)
    if flags.write_baseline and arguments.diff:
        raise UsageError("--diff writes nothing, so it contradicts --write-baseline")
    if arguments.output and is_source_name(arguments.output):
        raise UsageError(f"--output would replace the Terraform file {arguments.output} with the report")
    if arguments.output:
        check_not_leaving(arguments.output)
    options = options_for(flags)._replace(uses_cache=not arguments.no_cache, jobs=arguments.jobs)
    if os.environ.get("PRE_COMMIT") and (arguments.paths or arguments.hook):
        from tflint_py.cli.hook import for_hook

        options = for_hook(options, arguments)
        if not (options.paths or options.deleted):
            return CLEAN
    with tuned_interpreter():
        return _run(Session(options), flags, arguments)


def _run(session: Session, flags: Flags, arguments: Namespace) -> int:
    options = session.options
    # What a plugin prints must not end up in the report.
    with redirect_stdout(sys.stderr), progress_on(sys.stderr) as progress:
        result = session.check(progress=progress, downloads=progress.downloads)
    code = CLEAN
    if arguments.fix or arguments.diff:
        from tflint_py.cli.fix import fix

        result, code = fix(session, result, arguments)
    elif arguments.unsafe_fixes:
        print_error("--unsafe-fixes does nothing without --fix or --diff")
    here = os.path.realpath(os.getcwd())
    if flags.write_baseline:
        result = _write_baseline(result, options, here)
    for remark in _remarks(result, flags, options, here):
        print_error(remark)
    if arguments.hook and arguments.format == "text" and not arguments.output:
        from tflint_py.cli.hook import not_yet_shown

        shown = not_yet_shown(result, arguments)
    else:
        shown = result
    if shown.findings or not result.findings:
        _report(shown, arguments, here)
    if result.crashes or code != CLEAN:
        return TROUBLE if result.crashes else code
    fail_on = options.fail_on
    return FINDINGS if fail_on != "never" and any(each.is_at_least(fail_on) for each in result.findings) else CLEAN


def _flags(arguments: Namespace) -> Flags:
    return deployment_flags(arguments, tuple(arguments.paths or ["."]))._replace(
        select=tuple(arguments.select),
        ignore=tuple(arguments.ignore),
        provider_schemas=tuple(arguments.provider_schema),
        fail_on=arguments.fail_on,
        baseline=arguments.baseline,
        no_baseline=arguments.no_baseline,
        write_baseline=arguments.write_baseline,
        fetch=arguments.fetch,
    )


def _write_baseline(result: Result, options: Options, here: str) -> Result:
    """What is left to report once the findings are recorded."""
    if result.crashes or not (options.baseline and result.baseline):
        print_error("the baseline was not written, since a rule crashed")
        return result
    compared = result.baseline
    baseline.write(options.baseline, compared.entries)
    changes = f"{len(result.findings):,} added, {len(compared.stale):,} removed"
    print_error(f"wrote {relative(options.baseline, here)}: {changes}")
    recorded = compared._replace(new=[], known=compared.known + len(result.findings), stale=[])
    return result._replace(findings=[], baseline=recorded)


def _remarks(result: Result, flags: Flags, options: Options, here: str) -> Iterator[str]:
    yield from (notice_line(notice, here) for notice in result.notices)
    if not result.files and not result.notices:
        yield f"no Terraform files in {', '.join(flags.paths)}{' that are not excluded' * bool(options.policy.exclude)}"
    if not (flags.config or flags.isolated or options.policy.bases) and (other := find_configuration(flags.paths[0])):
        yield f"{relative(other, here)} was not read, as it is not in or above the working folder: pass it as --config"
    for path in result.baseline.unparsed if result.baseline else ():
        yield f"{relative(path, here)} does not parse, which the baseline holds back: its module is only partly checked"
    if result.baseline and (stale := result.baseline.stale):
        yield f"the baseline is stale for {counted(len(stale), 'finding')}, now gone; --write-baseline updates it"
        yield from (f"  {entry.path}: {entry.rule} in {entry.within}" for entry in stale[:_MOST_STALE_NAMED])
    yield from result.crashes


def _report(result: Result, arguments: Namespace, here: str) -> None:
    on_terminal = "text" if arguments.output else arguments.format
    if not arguments.diff:
        sys.stdout.write(_render(result, on_terminal, here, wants_color(arguments.color, sys.stdout)))
    if arguments.format == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        _add_to_job_summary(result, summary)
    if arguments.output:
        try:
            os.makedirs(os.path.dirname(arguments.output) or ".", exist_ok=True)
            with open(arguments.output, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(_render(result, arguments.format, here, color=False))
        except OSError as error:
            raise UsageError(f"cannot write {arguments.output}: {error.strerror}") from None


def _render(result: Result, format: str, here: str, color: bool) -> str:
    if format == "text":
        return inert(text.render(result, here, Palette(color)))
    render = import_module(f"tflint_py.report.{format}").render
    report = str(render(result, here) if format == "json" else render(result))
    return report if format == "github" else inert_json(report)


def _add_to_job_summary(result: Result, path: str) -> None:
    from tflint_py.report.github import job_summary

    try:
        with open(path, "a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(job_summary(result))
    except OSError as error:
        print_error(f"cannot write the job summary: {error.strerror}")
