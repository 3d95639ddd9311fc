"""Workflow commands, which GitHub Actions turns into annotations."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.lint.finding import LEVELS, Finding
from tflint_py.lint.result import Result
from tflint_py.model.paths import relative
from tflint_py.report import text
from tflint_py.report.terminal import Palette, inert, printable
from tflint_py.report.wording import details, fenced, notice_line, shown_path

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_MOST_NOTICES = 20
_MOST_SUMMARY_BYTES = 1_000_000
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(result: Result) -> str:
    """A step shows only its first ten annotations of a level, so the findings of the gravest rules lead."""
    gravity = {rule.id: (-LEVELS.index(rule.level), rule.preset != "default") for rule in result.rules}
    findings = sorted(result.findings, key=lambda each: (-LEVELS.index(each.level), gravity.get(each.rule, (0, True))))
    annotations = [*_unchecked(result), *(_annotation(finding, result) for finding in findings)]
    return "".join(f"::{inert(printable(annotation))}\n" for annotation in annotations)


def job_summary(result: Result) -> str:
    """The whole report as Markdown."""
    worst_first = result._replace(findings=sorted(result.findings, key=lambda each: -LEVELS.index(each.level)))
    notices = (printable(notice_line(each, result.top)) for each in result.notices)
    report = "\n".join([*notices, text.render(worst_first, result.top, Palette(enabled=False))])
    kept = report.encode(errors="backslashreplace")[:_MOST_SUMMARY_BYTES].decode(errors="ignore")
    cut = "\nThe report is cut here, at the limit of a job summary.\n" * (len(kept) < len(report))
    block = fenced("text", kept.rstrip() + "\n")
    return f"## tflint-py\n\n{block}\n{cut}"


def _unchecked(result: Result) -> Iterator[str]:
    """One annotation for all, since a step shows only ten of each level."""
    if lines := [notice_line(notice, result.top) for notice in result.unchecked]:
        others = [f"and {len(lines) - _MOST_NOTICES:,} more"] if lines[_MOST_NOTICES:] else []
        message = "\n".join([*lines[:_MOST_NOTICES], *others])
        yield f"notice title=Not checked by tflint-py::{message.translate(_IN_MESSAGE)}"


def _annotation(finding: Finding, result: Result) -> str:
    place, top = finding.place, result.top
    path = relative(place.path, top)
    # GitHub takes columns only for a place on one line.
    columns = {"col": place.column, "endColumn": place.end_column} if place.line == place.end_line else {}
    properties = {"file": path, "line": place.line, "endLine": place.end_line, **columns, "title": finding.rule}
    steps = [
        f"{label} {step.message} ({shown_path(step.place.path, top, result.downloads)}:{step.place.line})"
        for label, step in [
            *((f"{number}.", step) for number, step in enumerate(finding.trace, 1)),
            *(("Note:", step) for step in finding.related),
        ]
    ]
    # The job's log shows the message without the properties.
    message = "\n".join([f"{finding.message} ({path}:{place.line})", *steps, *details(finding, top)])
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"{_COMMANDS[finding.level]} {listed}::{message.translate(_IN_MESSAGE)}"
