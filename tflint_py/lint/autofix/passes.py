"""Applies the fixes that pass verification, and repeats until none is left. Nothing is written here."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from tflint_py.fix.draft import Draft
from tflint_py.lint.autofix.verify import Refused, Verifier, fix_of, split_overlapping
from tflint_py.lint.finding import Finding
from tflint_py.lint.result import Result
from tflint_py.model.diagnostic import Notice

_MOST_PASSES = 50
_MOST_TRIED_APART = 8


class Repairs(NamedTuple):
    """`result` is that of the draft, in which `fixed` are gone. `notices` say which fixes were left out, and why."""

    draft: Draft
    fixed: list[Finding]
    result: Result
    notices: list[Notice]


def repairs(result: Result, draft: Draft, verifier: Verifier, check: Callable[[Draft], Result]) -> Repairs:
    """`result` is what `check` gives for the draft."""
    passes = _Passes(verifier, draft)
    for _ in range(_MOST_PASSES):
        if result.crashes or not passes.advance(result.findings):
            break
        result = check(passes.draft)
    notices, findings = [], []
    for finding in result.findings:
        if why := passes.rejected.get(_signature(finding)):
            notices.append(Notice(finding.place.path, finding.place.line, f"{finding.rule} is not fixed: {why}"))
        findings.append(finding._replace(fix=fix_of(finding).shown()) if why else finding)
    return Repairs(passes.draft, passes.fixed, result._replace(findings=findings), notices)


class _Passes:
    def __init__(self, verifier: Verifier, draft: Draft) -> None:
        self.verifier = verifier
        self.draft = draft
        self.fixed: list[Finding] = []
        self.rejected: dict[object, str] = {}
        self._rejected_on: dict[object, Draft] = {}
        self._in_use: set[str] = set()

    def advance(self, findings: list[Finding]) -> bool:
        """Whether some fix passed. One that was rejected gets another try at the end, as a second run would give it."""
        start, fresh, retried = self.draft, [], []
        for finding in filter(self.verifier.may_fix, findings):
            fix = fix_of(finding)
            if path := start.outdated(fix) or next((path for path, _ in fix.basis if path in self._in_use), None):
                self._in_use.add(path)
                self.rejected[_signature(finding)] = f"{os.path.basename(path)} has changed since it was read"
            elif _signature(finding) in self.rejected:
                retried += [finding] * (self._rejected_on.get(_signature(finding)) is not start)
            else:
                fresh.append(finding)
        for batch in (fresh, retried):
            if self.draft is start:
                self._try(batch)
        return self.draft is not start

    def _try(self, findings: list[Finding]) -> None:
        """A fix whose files another has just changed waits for the next pass."""
        batch, waiting = split_overlapping([each for each in findings if not self.draft.outdated(fix_of(each))])
        if not batch:
            return
        start = self.draft
        outcome = self.verifier.attempt(start, batch)
        if not isinstance(outcome, Refused):
            self.draft = outcome.draft
            self.fixed += outcome.fixed
        elif len(batch) == 1:
            self._reject(batch, outcome.why)
        elif len(rest := self._without_hopeless(batch, outcome)) < len(batch):
            self._try(rest)
        else:
            self._try(batch[: len(batch) // 2])
            self._try(batch[len(batch) // 2 :])
        if self.draft is start:
            self._try([each for each in waiting if self._rejected_on.get(_signature(each)) is not start])

    def _without_hopeless(self, batch: list[Finding], refused: Refused) -> list[Finding]:
        """Halving a large batch of bad fixes would take two checks for each.

        So a rule's fixes in a folder are all rejected if the first and the last are. All folders are tried at once.
        """
        groups: dict[str, dict[str, list[Finding]]] = {}
        for finding in batch if len(batch) > _MOST_TRIED_APART else ():
            if (folder := os.path.dirname(finding.place.path)) in refused.folders:
                groups.setdefault(finding.rule, {}).setdefault(folder, []).append(finding)
        hopeless: set[int] = set()
        for suspects in groups.values():
            for end in (0, -1):
                outcome = suspects and self.verifier.attempt(self.draft, [each[end] for each in suspects.values()])
                refused = outcome if isinstance(outcome, Refused) else Refused("")
                suspects = {folder: each for folder, each in suspects.items() if folder in refused.folders}
            for folder, findings in suspects.items():
                self._reject(findings, refused.folders[folder])
                hopeless.update(map(id, findings))
        return [each for each in batch if id(each) not in hopeless]

    def _reject(self, findings: list[Finding], why: str) -> None:
        for signature in map(_signature, findings):
            self.rejected[signature], self._rejected_on[signature] = why, self.draft


def _signature(finding: Finding) -> object:
    """What stays the same in a finding and its fix while the lines around them move."""
    edits = finding.fix and tuple((edit.path, edit.text) for edit in finding.fix.edits)
    return finding.rule, finding.place.path, finding.message, finding.excerpt.strip(), edits
