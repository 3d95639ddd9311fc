"""Findings as the protocol's diagnostics."""

from __future__ import annotations

import os
from collections.abc import Iterator

from lsprotocol import types

from tflint_py.lint.finding import Finding, Place
from tflint_py.lint.result import Result
from tflint_py.report.terminal import printable
from tflint_py.report.wording import environments, reached_by
from tflint_py.server.documents import Documents

SOURCE = "tflint-py"
_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Information,
}


def diagnostics(result: Result, documents: Documents) -> Iterator[tuple[str, types.Diagnostic]]:
    """Each with the address of its file. What was not checked is a hint."""
    for finding in result.findings:
        yield documents.uri(finding.place.path), diagnostic(finding, result, documents)
    for path, line, message in result.unchecked:
        if not os.path.isdir(path):
            place = Place(path, line or 1, 1, line or 1, len(documents.source(path).text) + 1)
            hint = types.DiagnosticSeverity.Hint
            yield documents.uri(path), types.Diagnostic(documents.range(place), printable(message), hint, source=SOURCE)


def diagnostic(finding: Finding, result: Result, documents: Documents) -> types.Diagnostic:
    lines = [finding.message]
    lines += [f"in: {instances}"] if (instances := reached_by(finding, result.top)) else []
    lines += [f"env: {environments(finding)}"] if finding.environments else []
    if finding.fix:
        lines += [f"fix: {finding.fix.title}", *(f"  {line}" for line in finding.fix.example.splitlines())]
    lines += (f"{'or' if finding.fix or position else 'fix'}: {each}" for position, each in enumerate(finding.advice))
    steps = [(each.place, f"{number}. {each.message}") for number, each in enumerate(finding.trace, 1)]
    related = [
        types.DiagnosticRelatedInformation(
            types.Location(documents.uri(place.path), documents.range(place)), printable(message)
        )
        for place, message in (*steps, *finding.related, *finding.callers)
    ]
    return types.Diagnostic(
        documents.range(finding.place),
        "\n".join(map(printable, lines)),
        _SEVERITIES[finding.level],
        code=finding.rule,
        source=SOURCE,
        related_information=related or None,
    )
