"""SARIF 2.1.0, within what GitHub code scanning accepts."""

from __future__ import annotations

import json
import os
import re
from typing import Any
from urllib.parse import quote

from tflint_py import __version__
from tflint_py.fix.draft import Draft
from tflint_py.fix.replacements import Replacement, replacements
from tflint_py.lint.finding import LEVELS, Finding, Place, RuleInfo, Step
from tflint_py.lint.result import Result
from tflint_py.model.paths import relative
from tflint_py.report.fingerprints import fingerprinted
from tflint_py.report.wording import details, fix_line, notice_line, shown_path

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000
_LONGEST_DESCRIPTION = 1024


def render(result: Result) -> str:
    positions = {rule.id: position for position, rule in enumerate(result.rules)}
    findings = [*fingerprinted(result.findings, result.top)]
    notes = [("warning", notice_line(each, result.top)) for each in result.unchecked]
    notes += [("error", crash) for crash in result.crashes]
    if len(findings) > _MOST_RESULTS:
        notes.append(("warning", f"only the {_MOST_RESULTS} most severe of {len(findings)} findings are listed"))
        findings = sorted(findings, key=lambda each: -LEVELS.index(each[0].level))[:_MOST_RESULTS]
    disk = Draft()
    run = {
        "tool": {"driver": {"name": "tflint-py", "version": __version__, "rules": [*map(_rule, result.rules)]}},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": not result.crashes,
                "toolExecutionNotifications": [{"level": level, "message": _text(text)} for level, text in notes],
            }
        ],
        "results": [_result(*each, positions, result) | _fixes(each[0], disk, result.top) for each in findings],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _rule(rule: RuleInfo) -> Json:
    documentation = rule.documentation
    opening = " ".join(" ".join(documentation.split("\n\n")[:2]).split())
    return {
        "id": rule.id,
        "name": rule.name,
        "shortDescription": {"text": _without_placeholders(rule.summary, _LONGEST_DESCRIPTION)},
        "fullDescription": {"text": _without_placeholders(opening, _LONGEST_DESCRIPTION)},
        "help": dict.fromkeys(("text", "markdown"), _without_placeholders(documentation)),
        "defaultConfiguration": {"level": rule.level},
    }


def _result(finding: Finding, fingerprint: str, positions: dict[str, int], run: Result) -> Json:
    top = run.top
    related = finding.related or (() if finding.trace else finding.callers)
    links = [f"[{_escaped(step.message)}]({number})" for number, step in enumerate(related, 1)]
    lines = [*map(_escaped, [finding.message, *details(finding, top)]), *links]
    result: Json = {
        "ruleId": finding.rule,
        "ruleIndex": positions.get(finding.rule, -1),
        "level": finding.level,
        "message": {"text": "\n".join(lines)},
        "locations": [_location(finding.place, top)],
        "partialFingerprints": {"tflintPy/v1": fingerprint},
    }
    if finding.trace:
        steps = [*finding.trace, Step(finding.place, finding.message)]
        result["codeFlows"] = [{"threadFlows": [{"locations": [{"location": _step(step, run)} for step in steps]}]}]
    if related:
        result["relatedLocations"] = [{"id": number, **_step(step, run)} for number, step in enumerate(related, 1)]
    return result


def _fixes(finding: Finding, disk: Draft, top: str) -> Json:
    fix = finding.fix
    changes = [
        {"artifactLocation": artifact(path, top), "replacements": [*map(_replacement, found)]}
        for path, found in (replacements(disk, fix) if fix and fix.edits else {}).items()
    ]
    if not (fix and changes):
        return {}
    properties = {"tier": fix.tier.value}
    return {"fixes": [{"description": _text(fix_line(fix)), "artifactChanges": changes, "properties": properties}]}


def _replacement(replacement: Replacement) -> Json:
    return {"deletedRegion": _region(replacement), "insertedContent": {"text": replacement.text}}


def _escaped(text: str) -> str:
    """Brackets would make a link of the user's text."""
    return _without_placeholders(re.sub(r"[\\\[\]]", r"\\\g<0>", text))


def _without_placeholders(text: str, longest: int | None = None) -> str:
    """A brace stands for itself only when it is doubled."""
    doubled = re.sub(r"[{}]", r"\g<0>\g<0>", text)
    return doubled if longest is None or len(doubled) <= longest else doubled[:longest].rstrip("{}")


def _text(text: str) -> Json:
    return {"text": _escaped(text)}


def _step(step: Step, run: Result) -> Json:
    path = shown_path(step.place.path, run.top, run.downloads)
    if path == relative(step.place.path, run.top):
        return {**_location(step.place, run.top), "message": _text(step.message)}
    # No viewer has the files of our cache.
    in_module = {"artifactLocation": {"uri": quote(os.fsencode(path))}, "region": _region(step.place)}
    return {"physicalLocation": in_module, "message": _text(f"{step.message} ({path}:{step.place.line})")}


def artifact(path: str, top: str) -> Json:
    return {"uri": quote(os.fsencode(relative(path, top))), "uriBaseId": "%SRCROOT%"}


def _location(place: Place, top: str) -> Json:
    return {"physicalLocation": {"artifactLocation": artifact(place.path, top), "region": _region(place)}}


def _region(place: Place | Replacement) -> Json:
    return {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
