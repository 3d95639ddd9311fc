"""Tries fixes on a draft: their findings must go, and no other may come."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from tflint_py.fix.draft import Draft
from tflint_py.fix.edits import Edit, Fix, Tier, overlap
from tflint_py.lint.finding import Finding
from tflint_py.lint.result import Result
from tflint_py.syntax.source import ParseError

_LONGEST_CHAIN = 20
_STAYS = "its fix would leave it in place"
_Kind = tuple[str, str, str, str]


class Verified(NamedTuple):
    draft: Draft
    fixed: list[Finding]


class Refused(NamedTuple):
    """`folders` gives the reason for each folder that has a finding which should not be there."""

    why: str
    folders: Mapping[str, str] = {}


Check = Callable[[tuple[str, ...], Draft], Result]
"""Checks these paths as they are in a draft."""


class Verifier:
    """It checks every root that reaches an edited file, whichever `paths` the user named."""

    def __init__(self, check: Check, paths: tuple[str, ...], tiers: tuple[Tier, ...], rules: set[str]) -> None:
        self._check = check
        self._paths = paths
        self._tiers = tiers
        self._rules = rules
        self._latest: tuple[Draft, tuple[str, ...], Result] | None = None

    def may_fix(self, finding: Finding) -> bool:
        return bool(finding.fix and finding.fix.tier in self._tiers and finding.rule in self._rules)

    def attempt(self, draft: Draft, findings: list[Finding]) -> Verified | Refused:
        """The draft with these findings fixed, or why not.

        A fix may uncover a finding, as when it lets a module's instances be planned. It passes if that is fixed too.
        """
        fixed: list[Finding] = []
        why, folders = _STAYS, dict[str, str]()
        for _ in range(_LONGEST_CHAIN):
            try:
                after = draft.after([*map(fix_of, findings)])
            except ParseError:
                return Refused("the fixed code would not parse")
            if after.changed == draft.changed:
                break
            paths, old = self._before(draft, findings)
            new = self._check(paths, after)
            if len(new.crashes) > len(old.crashes) or len(new.notices) > len(old.notices):
                return Refused("the fixed code could not be checked")
            expected = _kinds(old.findings) - _kinds(findings)
            fixed += findings
            if not (excess := _kinds(new.findings) - expected):
                return Verified(after, fixed)
            known = {*map(_wording, (*old.findings, *fixed))}
            extra = [each for each in new.findings if _kinds([each]) & excess]
            uncovered = [each for each in extra if _wording(each) not in known]
            rules = {each.rule for each in findings}
            for each in reversed([*uncovered, *extra]):
                is_new = each.rule not in rules or _wording(each) not in known
                brings = f"its fix would bring {each.rule} in {os.path.basename(each.place.path)}"
                why = folders[os.path.dirname(each.place.path)] = brings if is_new else _STAYS
            draft, (findings, waiting) = (
                after,
                split_overlapping([each for each in uncovered if self._may_follow(each, after)]),
            )
            if waiting or excess - _kinds(findings):
                break
        return Refused(why, folders)

    def _may_follow(self, finding: Finding, draft: Draft) -> bool:
        return self.may_fix(finding) and not draft.outdated(fix_of(finding))

    def _before(self, draft: Draft, findings: list[Finding]) -> tuple[tuple[str, ...], Result]:
        edited = {path for each in findings for path, _ in fix_of(each).basis}
        paths = tuple(sorted(edited | {each.place.path for each in findings}))
        # The parts of a batch that failed are tried on the same draft.
        if self._latest and self._latest[0] is draft and {*paths} <= {*self._latest[1]}:
            return self._latest[1:]
        result = self._check(paths, draft)
        # The roots in a hidden or ignored folder are found only when that folder is named.
        if _kinds(findings) - _kinds(result.findings):
            paths += self._paths
            result = self._check(paths, draft)
        self._latest = draft, paths, result
        return paths, result


def fix_of(finding: Finding) -> Fix:
    assert finding.fix
    return finding.fix


def split_overlapping(findings: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The findings whose fixes can be made together, and those that must wait."""
    taken: dict[str, list[Edit]] = {}
    together, waiting = [], []
    for finding in findings:
        edits = fix_of(finding).edits
        near = [other for edit in edits for other in taken.get(edit.path, ()) if _touch(edit, other)]
        if overlap([*edits, *near]):
            waiting.append(finding)
            continue
        together.append(finding)
        for edit in edits:
            taken.setdefault(edit.path, []).append(edit)
    return together, waiting


def _touch(first: Edit, second: Edit) -> bool:
    return first.start <= second.end and second.start <= first.end


def _kinds(findings: Iterable[Finding]) -> Counter[_Kind]:
    """Findings are counted, not matched, since a fix moves lines and may change the words of its neighbours.

    They are counted by module, since some rules report only the first place in one.
    """
    return Counter(
        (each.rule, each.level, os.path.dirname(each.place.path), root)
        for each in findings
        for root in {reach.root for reach in each.reached_by} or {""}
    )


def _wording(finding: Finding) -> object:
    return finding.rule, finding.place.path, finding.message, finding.reached_by
