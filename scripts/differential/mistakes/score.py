"""Compares the linter's findings on each mutant with the engine's verdict."""

import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scripts.differential.mistakes.mutants import Mutant, unchanged
from scripts.differential.mistakes.oracle import Refusal
from scripts.differential.mistakes.verdicts import WORKERS, Verdicts
from scripts.engines import target, write_files
from tflint_py.api import check

ENGINES = ("terraform-1.5.7", "terraform-1.15.5", "opentofu-1.11.5")
CAUGHT, WARNED, MISSED = "caught", "only a warning", "missed"
VALID, FAILS_PLAN, FALSE_ERROR = "valid", "fails the plan", "false error"
UNDECIDED, CRASH = "needs a registry", "crash"
DISAGREEMENTS = (FALSE_ERROR, CRASH, WARNED, MISSED)


class Said(NamedTuple):
    """A finding without its line, which a mistake may shift. A crash is one whose level is CRASH."""

    level: str
    rule: str
    file: str
    message: str

    def __str__(self) -> str:
        return f"{self.level} {self.rule} {self.file}: {self.message}"


class Outcome(NamedTuple):
    mutant: Mutant
    kind: str
    refusal: Refusal | None
    findings: list[Said]


def judge(engine: str, mutants: list[Mutant], verdicts: Verdicts) -> list[Outcome]:
    """The outcomes of the mutants, after those of the valid configurations on which the linter is wrong."""
    valid = [unchanged(name) for name in sorted({each.configuration for each in mutants})]
    # If one of these did not plan, no false error on its mutants could show.
    if broken := {name: refusal for name, refusal in verdicts.of(engine, "plan", valid).items() if refusal}:
        raise RuntimeError(f"{engine} refuses valid configurations: {broken}")
    refusals = verdicts.of(engine, "validate", mutants)
    with ProcessPoolExecutor(WORKERS) as pool:
        every = [*valid, *mutants]
        said = dict(zip((m.name for m in every), pool.map(partial(_lint, engine), every, chunksize=10), strict=True))
    # What the linter says without the mistake earns it nothing, and is blamed once.
    new = {m.name: [s for s in said[m.name] if s.level == CRASH or s not in said[m.configuration]] for m in mutants}
    doubted = [m for m in mutants if not refusals[m.name] and any(each.level == "error" for each in new[m.name])]
    refusals |= verdicts.of(engine, "plan", doubted)
    wrong = [Outcome(m, kind, None, said[m.name]) for m in valid if (kind := _kind(None, said[m.name])) != VALID]
    doubts = {each.name for each in doubted}
    return wrong + [
        Outcome(m, _kind(refusals[m.name], new[m.name], m.name in doubts), refusals[m.name], new[m.name])
        for m in mutants
    ]


def _kind(refusal: Refusal | None, findings: list[Said], was_planned: bool = False) -> str:
    levels = {each.level for each in findings}
    if CRASH in levels:
        return CRASH
    if not refusal:
        return FALSE_ERROR if "error" in levels else VALID
    if was_planned:
        return FAILS_PLAN
    if refusal.needs_registry:
        return UNDECIDED
    return CAUGHT if "error" in levels else WARNED if "warning" in levels else MISSED


def _lint(engine: str, mutant: Mutant) -> list[Said]:
    with tempfile.TemporaryDirectory() as scratch:
        top = Path(scratch).resolve()
        (top / ".git").mkdir()
        write_files(top, mutant.files)
        try:
            findings = check(top, target=target(engine), isolated=True, fetch=False)
        except Exception as error:
            return [Said(CRASH, type(error).__name__, "", traceback.format_exc().replace(str(top), "."))]
        return [
            Said(each.level, each.rule, *(text.replace(f"{top}/", "") for text in (each.place.path, each.message)))
            for each in findings
        ]
