"""GitLab's Code Quality report."""

from __future__ import annotations

import json

from tflint_py.lint.result import Result
from tflint_py.model.paths import relative
from tflint_py.report.fingerprints import fingerprinted

_SEVERITIES = {"error": "critical", "warning": "minor", "note": "info"}


def render(result: Result) -> str:
    issues = [
        {
            "check_name": finding.rule,
            "description": finding.message,
            "severity": _SEVERITIES[finding.level],
            "fingerprint": fingerprint,
            "location": {
                "path": relative(finding.place.path, result.top),
                "lines": {"begin": finding.place.line, "end": finding.place.end_line},
            },
        }
        for finding, fingerprint in fingerprinted(result.findings, result.top)
    ]
    return json.dumps(issues, indent=2) + "\n"
