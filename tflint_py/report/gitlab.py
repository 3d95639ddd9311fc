"""GitLab's Code Quality report."""

from __future__ import annotations

import json

from tflint_py.lint.result import Result, Unfollowed
from tflint_py.model.paths import relative
from tflint_py.report.fingerprints import fingerprint_of, fingerprinted

_SEVERITIES = {"error": "critical", "warning": "minor", "note": "info"}
_UNFOLLOWED = "unfollowed-module"


def render(result: Result) -> str:
    issues: list[dict[str, object]] = [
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
    # The format has no notices.
    reported = {finding.place for finding in result.findings if finding.rule == _UNFOLLOWED}
    issues += (_unfollowed(call, result.top) for call in result.unfollowed if call.place not in reported)
    return json.dumps(issues, indent=2) + "\n"


def _unfollowed(call: Unfollowed, top: str) -> dict[str, object]:
    path = relative(call.place.path, top)
    return {
        "check_name": _UNFOLLOWED,
        "description": call.notice.message,
        "severity": _SEVERITIES["note"],
        "fingerprint": fingerprint_of(_UNFOLLOWED, path, call.name),
        "location": {"path": path, "lines": {"begin": call.place.line, "end": call.place.end_line}},
    }
