"""One finding a place, however many instances, callers and roots reach it."""

from __future__ import annotations

from collections.abc import Iterable

from tflint_py.fix.edits import united
from tflint_py.lint.finding import LEVELS, Finding, Step

_LONGEST_TRACE = 30
_MOST_RELATED = 20


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """In the order of the files. The most severe path to a place speaks for the others."""
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.group or (finding.place, finding.rule), []).append(finding)
    return sorted(map(_merge, groups.values()), key=lambda finding: (finding.place, finding.rule))


def _merge(group: list[Finding]) -> Finding:
    first = min(group, key=lambda finding: (-LEVELS.index(finding.level), finding.place))
    here = [finding for finding in group if finding.place == first.place]
    alike = [finding for finding in here if finding.level == first.level]
    return first._replace(
        trace=_shortened(first.trace),
        fix=united([finding.fix for finding in here]),
        related=tuple(dict.fromkeys(step for finding in alike for step in finding.related))[:_MOST_RELATED],
        reached_by=tuple(dict.fromkeys(reach for finding in alike for reach in finding.reached_by)),
        environments=tuple(dict.fromkeys(name for finding in alike for name in finding.environments)),
    )


def _shortened(trace: tuple[Step, ...]) -> tuple[Step, ...]:
    if len(trace) <= _LONGEST_TRACE:
        return trace
    half = _LONGEST_TRACE // 2
    skipped = Step(trace[half].place, f"it is handed on through {len(trace) - 2 * half} more steps")
    return (*trace[:half], skipped, *trace[-half:])
