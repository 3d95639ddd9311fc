"""Finds out which fixes hold, and repeats until none is left. Nothing is written here."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import NamedTuple

from tflint_py.fix.draft import Draft
from tflint_py.fix.edits import Tier
from tflint_py.lint.autofix.verify import Trials, apart, fix_of
from tflint_py.lint.finding import Finding, Notice
from tflint_py.lint.options import Options
from tflint_py.lint.result import Result

_MOST_PASSES = 50


class Repairs(NamedTuple):
    """`result` is that of the draft, in which `fixed` are gone. `notices` say which fixes were left out, and why."""

    draft: Draft
    fixed: list[Finding]
    result: Result
    notices: list[Notice]


def repairs(options: Options, result: Result, check: Callable[[Options], Result], unsafe: bool) -> Repairs:
    """`result` is what `check` gives for the files on the disk."""
    tiers = (Tier.SAFE, Tier.UNSAFE) if unsafe else (Tier.SAFE,)
    passes = _Passes(Trials(options, check, tiers, {rule.id for rule in result.rules}))
    for _ in range(_MOST_PASSES):
        if result.crashes or not passes.advance(result.findings):
            break
        result = check(options._replace(drafts=passes.draft.changed))
    notices, findings = [], []
    for finding in result.findings:
        if why := passes.refused.get(_signature(finding)):
            notices.append(Notice(finding.place.path, finding.place.line, f"{finding.rule} is not fixed: {why}"))
        findings.append(finding._replace(fix=fix_of(finding).shown()) if why else finding)
    return Repairs(passes.draft, passes.fixed, result._replace(findings=findings), notices)


class _Passes:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.draft = Draft()
        self.fixed: list[Finding] = []
        self.refused: dict[object, str] = {}
        self._in_use: set[str] = set()

    def advance(self, findings: list[Finding]) -> bool:
        """Whether some fix held. One that was refused gets another try at the end, as a second run would give it."""
        start, fresh, doubtful = self.draft, [], []
        for finding in filter(self.trials.may_fix, findings):
            fix = fix_of(finding)
            if path := start.outdated(fix) or next((path for path, _ in fix.basis if path in self._in_use), None):
                self._in_use.add(path)
                self.refused[_signature(finding)] = f"{os.path.basename(path)} has changed since it was read"
            elif _signature(finding) in self.refused:
                doubtful.append(finding)
            else:
                fresh.append(finding)
        for batch in (fresh, *([each] for each in doubtful)):
            if self.draft is start:
                self._try(batch)
        return self.draft is not start

    def _try(self, findings: list[Finding]) -> None:
        """A fix whose files another has just changed waits for the next pass."""
        batch, waiting = apart([each for each in findings if not self.draft.outdated(fix_of(each))])
        if not batch:
            return
        start = self.draft
        outcome = self.trials.attempt(start, batch)
        if not isinstance(outcome, str):
            self.draft = outcome.draft
            self.fixed += outcome.fixed
        elif len(batch) == 1:
            self.refused[_signature(batch[0])] = outcome
        else:
            self._try(batch[: len(batch) // 2])
            self._try(batch[len(batch) // 2 :])
        if self.draft is start:
            self._try(waiting)


def _signature(finding: Finding) -> object:
    """What stays the same in a finding and its fix while the lines around them move."""
    edits = finding.fix and tuple((edit.path, edit.text) for edit in finding.fix.edits)
    return finding.rule, finding.place.path, finding.message, finding.excerpt.strip(), edits
