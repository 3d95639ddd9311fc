"""The report for people."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator

from tflint_py.fix.edits import Tier
from tflint_py.lint.finding import LEVELS, Finding, Step
from tflint_py.lint.result import Result, Unfollowed
from tflint_py.model.paths import relative
from tflint_py.report.terminal import Palette, printable, width
from tflint_py.report.wording import counted, environments, fix_line, reached_by, shown_path

_LONGEST_EXCERPT = 160
_WIDEST_COLUMN = 72
_MOST_CALLS_NAMED = 10
_SHARED_STEPS = 2
_MANY = 20


def render(result: Result, base: str, paint: Palette) -> str:
    """Paths are relative to `base`."""
    lines = []
    for first, *others in _by_cause(result.findings):
        lines += [*_finding(first, result, base, paint), *_also(others, first, base, paint), ""]
    return "\n".join([*lines, *summary(result, paint), *_clusters(result, base), *_unfollowed(result, base), ""])


def summary(result: Result, paint: Palette) -> Iterator[str]:
    if not result.files:
        return
    totals = Counter(finding.level for finding in result.findings)
    found = ", ".join(paint(level, counted(totals[level], level)) for level in reversed(LEVELS) if totals[level])
    known = result.baseline.known if result.baseline else 0
    nothing = "no new findings" if known else "no findings"
    yield f"Checked {counted(result.files, 'file')} in {counted(result.roots, 'root')}: {found or nothing}."
    if known:
        yield f"The baseline holds back {counted(known, 'finding')}; --no-baseline shows all."
    tiers = Counter(finding.fix.tier for finding in result.findings if finding.fix)
    if safe := tiers[Tier.SAFE]:
        yield f"--fix repairs {counted(safe, 'finding')}."
    if unsafe := tiers[Tier.UNSAFE]:
        yield f"--fix --unsafe-fixes repairs {f'{unsafe:,} more' if safe else counted(unsafe, 'finding')}."


def _by_cause(findings: list[Finding]) -> list[list[Finding]]:
    groups: dict[object, list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.level, finding.environments, _cause(finding)), []).append(finding)
    return [*groups.values()]


def _cause(finding: Finding) -> object:
    """Findings share one if a value reaches them by the same first steps, or their module lacks the same name."""
    if len(finding.trace) > _SHARED_STEPS:
        return finding.trace[:_SHARED_STEPS]
    if finding.rule == "undefined-reference":
        return os.path.dirname(finding.place.path), finding.message
    return finding.rule, finding.place


def _also(others: list[Finding], first: Finding, base: str, paint: Palette) -> Iterator[str]:
    margin = " " * (len(str(first.place.line)) + 2)
    if others:
        yield margin + paint("strong", f"the same cause breaks {counted(len(others), 'other place')}:")
    for each in others:
        where = f"{relative(each.place.path, base)}:{each.place.line}:{each.place.column}"
        what = each.reached_by[0].address if each.reached_by else ""
        yield printable(f"{margin}  {where}  {each.level}[{each.rule}]  {what}".rstrip())


def _clusters(result: Result, base: str) -> Iterator[str]:
    """What to do after a first run that finds too much to read."""
    findings = [each for each in result.findings if each.level != "note"]
    if len(findings) < _MANY or result.baseline:
        return
    folders = Counter(folder for each in findings for folder in _folders_above(each.place.path, base))
    # The deepest folders that still hold a good share.
    large = [folder for folder, number in folders.items() if number >= len(findings) / 5]
    deepest = [folder for folder in large if not any(other.startswith(f"{folder}/") for other in large)]
    places = sorted(deepest, key=lambda folder: -folders[folder]) or [each for each, _ in folders.most_common(3)]
    if places:
        yield printable(f"Where they are: {', '.join(f'{folders[each]:,} in {each}' for each in places[:3])}.")
    rules = Counter(each.rule for each in findings).most_common(3)
    yield f"By rule: {', '.join(f'{number:,} {rule}' for rule, number in rules)}."
    yield "To leave out a folder, add it to `exclude` in .tflint-py.yaml. --write-baseline lets only new findings fail."


def _folders_above(path: str, base: str) -> list[str]:
    names = relative(path, base).split("/")[:-1]
    return ["/".join(names[:end]) for end in range(1, len(names) + 1)]


def _unfollowed(result: Result, base: str) -> Iterator[str]:
    """Calls that lack their module for one reason are listed under it."""
    by_reason: dict[str, list[Unfollowed]] = {}
    for call in result.unfollowed:
        by_reason.setdefault(call.reason, []).append(call)
    for reason, calls in by_reason.items():
        were = "were" if calls[1:] else "was"
        yield f"{counted(len(calls), 'module call')} {were} not followed: {printable(reason)}."
        for call in calls[:_MOST_CALLS_NAMED]:
            yield printable(
                f"  {relative(call.place.path, base)}:{call.place.line}: {call.name}  {call.source}".rstrip()
            )
        if others := calls[_MOST_CALLS_NAMED:]:
            yield f"  and {len(others):,} more, which --format json lists"


def _finding(finding: Finding, result: Result, base: str, paint: Palette) -> Iterator[str]:
    place = finding.place
    margin = " " * (len(str(place.line)) + 1)
    yield paint(finding.level, f"{finding.level}[{finding.rule}]") + paint("strong", f": {printable(finding.message)}")
    yield f"{margin}{paint('frame', '-->')} {printable(relative(place.path, base))}:{place.line}:{place.column}"
    if finding.excerpt.strip():
        before, marked, after = _excerpt(finding)
        bar = f"{margin} {paint('frame', '|')}"
        yield bar
        yield f" {paint('frame', f'{place.line} |')} {before}{marked}{after}".rstrip()
        yield f"{bar} {' ' * width(before)}{paint(finding.level, '^' * max(width(marked), 1))}"
    numbered = [(f"{number}.", step) for number, step in enumerate(finding.trace, 1)]
    notes = [("note:", step) for step in finding.related]
    for line in _aligned([*numbered, *notes], result, base, paint):
        yield f"{margin} {line}"
    if instances := reached_by(finding, base):
        yield f"{margin} in:  {printable(instances)}"
    if finding.environments:
        yield f"{margin} env: {printable(environments(finding))}"
    if finding.fix:
        yield f"{margin} {paint('fix', 'fix:')} {printable(fix_line(finding.fix))}"
        yield from (f"{margin}        {printable(line)}".rstrip() for line in finding.fix.example.splitlines())
    for position, advice in enumerate(finding.advice):
        yield f"{margin} {paint('fix', 'or: ' if finding.fix or position else 'fix:')} {printable(advice)}"


def _excerpt(finding: Finding) -> tuple[str, str, str]:
    """The first line of the place in three parts, cut short if the line is very long."""
    place, line = finding.place, finding.excerpt
    start, end = place.column - 1, place.end_column - 1 if place.end_line == place.line else len(line)
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(line) > _LONGEST_EXCERPT:
        third = _LONGEST_EXCERPT // 4
        before = f"...{before[-third:]}" if len(before) > third else before
        if len(marked) > 2 * third:
            marked, after = marked[: 2 * third], "..."
        after = f"{after[:third]}..." if len(after) > third else after
    return printable(before), printable(marked), printable(after)


def _aligned(steps: list[tuple[str, Step]], result: Result, base: str, paint: Palette) -> Iterator[str]:
    texts = [f"{label} {printable(step.message)}" for label, step in steps]
    column = max((width(text) for text in texts if width(text) <= _WIDEST_COLUMN), default=0)
    for text, (_, step) in zip(texts, steps, strict=True):
        where = f"{printable(shown_path(step.place.path, base, result.downloads))}:{step.place.line}"
        yield f"{text}{' ' * (column - width(text))}   {paint('place', where)}"
