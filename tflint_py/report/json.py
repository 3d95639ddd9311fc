"""The report for programs. Later releases may add keys; `version` changes if one is removed or changes its meaning."""

from __future__ import annotations

import json

from tflint_py.lint.finding import Finding, Place, Step
from tflint_py.lint.result import Result
from tflint_py.model.paths import relative
from tflint_py.report.fingerprints import fingerprinted

_VERSION = 1


def render(result: Result, base: str) -> str:
    """Paths are relative to `base`."""
    document = {
        "version": _VERSION,
        "findings": [_finding(*each, base) for each in fingerprinted(result.findings, result.top)],
        "notices": [
            {"path": relative(each.path, base), "line": each.line or None, "message": each.message}
            for each in result.unchecked
        ],
        "crashes": result.crashes,
        "summary": {
            "files": result.files,
            "roots": result.roots,
            "unfollowed_calls": len(result.unfollowed),
            "in_baseline": result.baseline.known if result.baseline else 0,
            "stale_in_baseline": len(result.baseline.stale) if result.baseline else 0,
        },
    }
    return json.dumps(document, indent=2) + "\n"


def _finding(finding: Finding, fingerprint: str, base: str) -> dict[str, object]:
    fix = finding.fix
    return {
        "rule": finding.rule,
        "level": finding.level,
        "message": finding.message,
        **_place(finding.place, base),
        "trace": _steps(finding.trace, base),
        "related": _steps(finding.related, base),
        "reached_by": [{"root": relative(each.root, base), "address": each.address} for each in finding.reached_by],
        "environments": finding.environments,
        "fix": {"title": fix.title, "tier": fix.tier.value, "example": fix.example} if fix else None,
        "advice": finding.advice,
        "fingerprint": fingerprint,
    }


def _steps(steps: tuple[Step, ...], base: str) -> list[dict[str, object]]:
    return [{"message": step.message, **_place(step.place, base)} for step in steps]


def _place(place: Place, base: str) -> dict[str, object]:
    return place._asdict() | {"path": relative(place.path, base)}
