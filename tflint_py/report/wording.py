"""Words that every format shares."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

from tflint_py.fix.edits import Fix, Tier
from tflint_py.lint.finding import Finding
from tflint_py.model.diagnostic import Notice
from tflint_py.model.paths import is_within, relative

_MOST_NAMED = 5
_FLAGS = {Tier.SAFE: " (--fix)", Tier.UNSAFE: " (--fix --unsafe-fixes)", Tier.SHOWN: ""}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def fenced(language: str, text: str) -> str:
    """A Markdown code block that nothing in it can close. `text` ends with a newline."""
    fence = max(["``", *re.findall("`+", text)], key=len) + "`"
    return f"{fence}{language}\n{text}{fence}"


def notice_line(notice: Notice, base: str) -> str:
    return f"{relative(notice.path, base)}{f':{notice.line}' if notice.line else ''}: {notice.message}"


def shown_path(path: str, base: str, downloads: Mapping[str, str]) -> str:
    """A file in our cache is named by its module, since its real path tells a reader nothing."""
    for folder, name in downloads.items():
        if is_within(path, folder):
            return f"<{name}>/{relative(path, folder)}"
    return relative(path, base)


def fix_line(fix: Fix) -> str:
    return fix.title + _FLAGS[fix.tier]


def reached_by(finding: Finding, base: str) -> str:
    """The instances that have the fault, or nothing if the place alone says as much."""
    folder = os.path.dirname(finding.place.path)
    if all(reach.root == folder and not reach.address.startswith("module.") for reach in finding.reached_by):
        return ""
    names = [
        reach.address if reach.root == base else f"{reach.address} in {relative(reach.root, base)}"
        for reach in finding.reached_by[:_MOST_NAMED]
    ]
    others = len(finding.reached_by) - len(names)
    return ", ".join(names) + (f" and {others:,} more" if others else "")


def environments(finding: Finding) -> str:
    others = len(finding.environments) - _MOST_NAMED
    return ", ".join(finding.environments[:_MOST_NAMED]) + (f" and {others:,} more" if others > 0 else "")


def details(finding: Finding, base: str) -> list[str]:
    """The sentences that follow the message in a format that has no other place for them."""
    instances = reached_by(finding, base)
    lines = [f"Reached by {instances}"] if instances else []
    lines += [f"Environments: {environments(finding)}"] if finding.environments else []
    lines += [f"Fix: {fix_line(finding.fix)}", *finding.fix.example.splitlines()] if finding.fix else []
    return lines + [advice[0].upper() + advice[1:] for advice in finding.advice if advice]
