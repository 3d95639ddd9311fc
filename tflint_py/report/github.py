"""Workflow commands, which GitHub Actions turns into annotations."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.lint.finding import Finding
from tflint_py.lint.result import Result
from tflint_py.model.paths import relative
from tflint_py.report.terminal import printable
from tflint_py.report.wording import details, notice_line, shown_path

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_MOST_NOTICES = 20
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(result: Result) -> str:
    annotations = [*_unchecked(result), *(_annotation(finding, result) for finding in result.findings)]
    return "".join(f"{printable(annotation)}\n" for annotation in annotations)


def _unchecked(result: Result) -> Iterator[str]:
    """One annotation for all, since a step shows only ten of each level."""
    if lines := [notice_line(notice, result.top) for notice in result.unchecked]:
        others = [f"and {len(lines) - _MOST_NOTICES:,} more"] if lines[_MOST_NOTICES:] else []
        message = "\n".join([*lines[:_MOST_NOTICES], *others])
        yield f"::notice title=Not checked by tflint-py::{message.translate(_IN_MESSAGE)}"


def _annotation(finding: Finding, result: Result) -> str:
    place, top = finding.place, result.top
    path = relative(place.path, top)
    # GitHub takes columns only for a place on one line.
    columns = {"col": place.column, "endColumn": place.end_column} if place.line == place.end_line else {}
    properties = {"file": path, "line": place.line, "endLine": place.end_line, **columns, "title": finding.rule}
    steps = [
        f"{label} {step.message} ({shown_path(step.place.path, top, result)}:{step.place.line})"
        for label, step in [
            *((f"{number}.", step) for number, step in enumerate(finding.trace, 1)),
            *(("Note:", step) for step in finding.related),
        ]
    ]
    # The job's log shows the message without the properties.
    message = "\n".join([f"{finding.message} ({path}:{place.line})", *steps, *details(finding, top)])
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{_COMMANDS[finding.level]} {listed}::{message.translate(_IN_MESSAGE)}"
