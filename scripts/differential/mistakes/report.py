"""Prints the outcomes, and keeps the disagreements."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from scripts.differential.mistakes.score import (
    CAUGHT,
    CRASH,
    DISAGREEMENTS,
    FAILS_PLAN,
    FALSE_ERROR,
    MISSED,
    UNDECIDED,
    VALID,
    WARNED,
    Outcome,
)
from scripts.engines import write_files


def show(engine: str, outcomes: list[Outcome]) -> None:
    groups = defaultdict(list)
    for each in outcomes:
        if each.kind == FALSE_ERROR:
            print(f"{_title(each)}: {next(said for said in each.findings if said.level == 'error')}")
        elif each.kind == CRASH:
            groups[f"crashes: {each.findings[0].message.strip().splitlines()[-1]}"].append(each.mutant.name)
        elif each.refusal and each.kind in (MISSED, WARNED):
            groups[f"not caught: {_group(each.refusal.summary)}"].append(each.mutant.name)
    for title, names in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])):
        print(f"{len(names):5} {title} ({' '.join(names[:6])}{' ...' if len(names) > 6 else ''})")
    counts = Counter(each.kind for each in outcomes)
    print(
        f"{engine}: init or validate refuses {counts[CAUGHT] + counts[WARNED] + counts[MISSED]}:"
        f" {counts[CAUGHT]} caught ({share_caught(outcomes):.1%}), {counts[WARNED]} only a warning,"
        f" {counts[MISSED]} missed\n"
        f"    they accept {counts[VALID] + counts[FAILS_PLAN] + counts[FALSE_ERROR]}:"
        f" {counts[FALSE_ERROR]} false errors, {counts[FAILS_PLAN]} errors where the plan fails\n"
        f"    {counts[UNDECIDED]} that only a registry could decide, {counts[CRASH]} crashes of the linter",
        flush=True,
    )


def share_caught(outcomes: list[Outcome]) -> float:
    refused = [each.kind for each in outcomes if each.kind in (CAUGHT, WARNED, MISSED)]
    return refused.count(CAUGHT) / len(refused) if refused else 1.0


def keep(folder: Path, engine: str, outcomes: list[Outcome]) -> None:
    for each in outcomes:
        if each.kind in DISAGREEMENTS:
            engine_says = "{}: {}\n{}".format(*each.refusal) if each.refusal else "no error"
            linter_says = "\n".join(map(str, each.findings)) or "nothing new"
            note = f"{_title(each)}\n\n{each.mutant.diff()}\n{engine}: {engine_says}\n\nlinter: {linter_says}\n"
            write_files(folder / f"{engine}-{each.mutant.name}", each.mutant.files | {"MISTAKE.txt": note})


def _title(outcome: Outcome) -> str:
    return f"{outcome.mutant.name} ({outcome.mutant.configuration}, {outcome.mutant.mistake}): {outcome.kind}"


def _group(summary: str) -> str:
    """A provider's summaries, and a cycle's, hold names and values."""
    summary = re.sub(r"^expected .*? to ", "expected ... to ", summary.partition("\n")[0])
    return re.sub(r'"[^"]*"|\[.*\]|\(.*\)|(?<=: ).*|(?<=, got ).*', "...", summary)
