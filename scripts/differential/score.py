"""Compare the linter with an engine, judgment by judgment."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from scripts.differential import legacy
from scripts.differential.configurations import Generator
from scripts.differential.linter import Finding, Prediction, predict
from scripts.differential.oracle import Judgment, Verdict, judge, shared_files
from scripts.differential.outcomes import admits, spell
from scripts.engine_errors import EngineError
from scripts.engines import target
from tflint_py.model.target import Target

BATCH = 100
"""Judgments in one plan. The engines slow down on larger graphs."""
FALSE_ERROR, MISSED, WRONG_VALUE, MISPLACED = "false error", "missed", "wrong value", "other rule or line"


class Disagreement(NamedTuple):
    kind: str
    judgment: Judgment
    ours: str
    theirs: str


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)
    """The engine's failures, by the rule that should report each."""
    disagreements: list[Disagreement] = field(default_factory=list)

    def add(self, verdict: Verdict, prediction: Prediction) -> None:
        self.counts["judgments"] += 1
        ours = "; ".join(map(str, prediction.errors)) or "no error"
        theirs = "; ".join(f"{e.rule} {e.file}:{e.line} {e.summary}: {e.detail[-200:]}" for e in verdict.errors)
        self.counts["sound"] += not verdict.errors
        kind = None
        if verdict.crashed:
            self.counts["crashes"] += 1
        elif verdict.errors:
            self.counts["failures"] += 1
            self.rules.update({error.rule or "no rule" for error in verdict.errors})
            is_placed = any(_same(error, found) for error in verdict.errors for found in prediction.errors)
            kind = None if is_placed else MISPLACED if prediction.errors else MISSED
        elif prediction.errors:
            kind, theirs = FALSE_ERROR, "the plan succeeds"
        elif verdict.result is not None and prediction.result is not None:
            ours, theirs = spell(prediction.result), spell(verdict.result)
            self.counts["values"] += 1
            self.counts["exact values"] += ours == theirs
            kind = None if admits(prediction.result, verdict.result) else WRONG_VALUE
        if kind:
            self.counts[kind] += 1
            self.disagreements.append(Disagreement(kind, verdict.judgment, ours, theirs))

    @property
    def caught(self) -> int:
        return self.counts["failures"] - self.counts[MISSED]

    @property
    def meets_the_aim(self) -> bool:
        return not self.counts[FALSE_ERROR] and self.caught >= 0.99 * self.counts["failures"]


def _same(error: EngineError, found: Finding) -> bool:
    """The engine names no line on 0.11, nor for a cycle."""
    return error.rule in (None, found.rule) and (
        not error.file or any(error.file == file and error.line in lines for file, lines in found.places)
    )


def shared_for(engine: str) -> dict[str, str]:
    return shared_files() if Target.parse(target(engine)).has.hcl2 else {"shared.tf": legacy.SHARED}


def generate(engine: str, seed: int, count: int, with_aws: bool = False) -> list[Judgment]:
    has, random = Target.parse(target(engine)).has, Random(f"{seed} {engine}")
    generator = Generator(random, has, with_aws) if has.hcl2 else legacy.LegacyGenerator(random)
    return [generator.judgment(f"j{number}") for number in range(count)]


def verdicts_of(engine: str, judgments: list[Judgment]) -> list[Verdict]:
    # A slip often stops the engine before it plans anything, so slips are kept to themselves.
    ordered = sorted(judgments, key=lambda each: each.kind == "slip")
    batches = (ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH))
    return [verdict for batch in batches for verdict in judge(engine, shared_for(engine), batch)]


def score(engine: str, verdicts: list[Verdict]) -> Score:
    result = Score()
    predictions = predict(engine, shared_for(engine), [verdict.judgment for verdict in verdicts])
    for verdict, prediction in zip(verdicts, predictions, strict=True):
        result.add(verdict, prediction)
    return result
