"""Workflow commands, which GitHub Actions turns into annotations."""

from __future__ import annotations

from tflint_py.lint.finding import Finding
from tflint_py.lint.result import Result
from tflint_py.model.paths import relative
from tflint_py.report.terminal import printable
from tflint_py.report.wording import details

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render(result: Result) -> str:
    return "".join(f"{printable(_annotation(finding, result.top))}\n" for finding in result.findings)


def _annotation(finding: Finding, top: str) -> str:
    place = finding.place
    path = relative(place.path, top)
    # GitHub takes columns only for a place on one line.
    columns = {"col": place.column, "endColumn": place.end_column} if place.line == place.end_line else {}
    properties = {"file": path, "line": place.line, "endLine": place.end_line, **columns, "title": finding.rule}
    steps = [
        f"{label} {step.message} ({relative(step.place.path, top)}:{step.place.line})"
        for label, step in [
            *((f"{number}.", step) for number, step in enumerate(finding.trace, 1)),
            *(("Note:", step) for step in finding.related),
        ]
    ]
    # The job's log shows the message without the properties.
    message = "\n".join([f"{finding.message} ({path}:{place.line})", *steps, *details(finding, top)])
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return f"::{_COMMANDS[finding.level]} {listed}::{message.translate(_IN_MESSAGE)}"
