"""Applies the fixes that pass verification, and repeats until none is left. Nothing is written here."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from tflint_py.fix.draft import Draft
from tflint_py.lint.autofix.verify import Verifier, fix_of, split_overlapping
from tflint_py.lint.finding import Finding
from tflint_py.lint.result import Result
from tflint_py.model.diagnostic import Notice

_MOST_PASSES = 50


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
                retried.append(finding)
            else:
                fresh.append(finding)
        for batch in (fresh, *([each] for each in retried)):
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
        if not isinstance(outcome, str):
            self.draft = outcome.draft
            self.fixed += outcome.fixed
        elif len(batch) == 1:
            self.rejected[_signature(batch[0])] = outcome
        else:
            self._try(batch[: len(batch) // 2])
            self._try(batch[len(batch) // 2 :])
        if self.draft is start:
            self._try(waiting)


def _signature(finding: Finding) -> object:
    """What stays the same in a finding and its fix while the lines around them move."""
    edits = finding.fix and tuple((edit.path, edit.text) for edit in finding.fix.edits)
    return finding.rule, finding.place.path, finding.message, finding.excerpt.strip(), edits
