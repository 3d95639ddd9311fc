"""Tables of expressions, each with what every release makes of it. The tests read them and need no engine.

Usage: python -m scripts.differential.recorded TABLE...      (after scripts/install-engines --releases)

To add a row, write the expression on a line of its own and run this. Below it, each outcome follows the first release
that gives it; OpenTofu is listed where it differs from the last Terraform.
"""

import sys
from pathlib import Path

from scripts.differential.oracle import Judgment, judge, output_of, shared_files
from scripts.differential.outcomes import spell

RELEASES = [
    *(f"terraform-{each}" for each in ("0.12.31", "0.13.7", "1.3.9", "1.5.7", "1.7.5", "1.8.5", "1.9.8")),
    *(f"terraform-{each}" for each in ("1.10.3", "1.11.2", "1.13.5", "1.14.9", "1.15.5")),
    *(f"opentofu-{each}" for each in ("1.9.1", "1.11.5")),
]
CRASHES = "crashes"


def read_table(path: Path) -> dict[str, dict[str, str]]:
    """Each expression's outcome in every release."""
    table: dict[str, dict[str, str]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            row = table[line] = {}
            continue
        first, _, outcome = line.strip().partition(": ") if row else (RELEASES[0], "", line.strip())
        row.update(dict.fromkeys(RELEASES[RELEASES.index(first) :], outcome))
    return table


def planned(engine: str, expressions: list[str]) -> list[str]:
    judgments = [
        Judgment(f"j{number}", "expression", {f"j{number}.tf": output_of(f"j{number}", text)})
        for number, text in enumerate(expressions)
    ]
    return [CRASHES if each.crashed else spell(each.result) for each in judge(engine, shared_files(), judgments)]


def record(path: Path) -> None:
    expressions = list(read_table(path))
    columns = [planned(engine, expressions) for engine in RELEASES]
    lines = []
    for expression, *row in zip(expressions, *columns, strict=True):
        lines += [expression, f"    {row[0]}"]
        changes = zip(RELEASES[1:], row, row[1:], strict=False)
        lines += [f"    {engine}: {outcome}" for engine, before, outcome in changes if outcome != before]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    for name in sys.argv[1:]:
        record(Path(name))
