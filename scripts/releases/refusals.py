"""Record which releases refuse each line of tests/rules/refusals.txt: `python -m scripts.releases.refusals [--all]`.

Without --all, only the lines that have no verdicts are planned. It needs `scripts/install-engines --releases`.
"""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from scripts.engines import workspace

PATH = Path(__file__).parents[2] / "tests/rules/refusals.txt"
RELEASES = """terraform-0.12.31 terraform-0.13.7 terraform-1.3.9 terraform-1.5.7 terraform-1.7.5 terraform-1.8.5
    terraform-1.9.8 terraform-1.10.3 terraform-1.11.2 terraform-1.13.5 terraform-1.14.9 terraform-1.15.5
    opentofu-1.9.1 opentofu-1.11.5""".split()  # noqa: SIM905
_SHORTHANDS = {
    r"%(\w)\b": r'resource "null_resource" "\1"',
    r"%data\b": 'data "null_data_source" "d"',
    r"%call\b": 'module "m" { source = "./m";',
    r"%required\b(.*?)%end": r"terraform { required_providers {\1} }",
    r"%why\b": 'error_message = "It is wrong."',
    r"; ?": "\n",
    r"(?<![$%])\{ ": "{\n",
    r" \}": "\n}",
}


class Probe(NamedTuple):
    verdicts: str
    """A letter for each release, or nothing if they are still to be recorded."""
    text: str

    @property
    def files(self) -> dict[str, str]:
        main, *others = re.split(r"(?:^| )\| (\S+): ", self.text)
        files = {"main.tf": f'{main}; terraform {{ backend "local" {{}} }}' if "backend" not in self.text else main}
        files |= dict(zip(others[::2], others[1::2], strict=True))
        for pattern, spelled in _SHORTHANDS.items():
            files = {name: re.sub(pattern, spelled, text) for name, text in files.items()}
        return {name: f"{text}\n" for name, text in files.items()}


def read(line: str) -> Probe | None:
    found = re.fullmatch(rf"(?:([x.?]{{{len(RELEASES)}}}) )?([^#].*)", line)
    return found and Probe(found[1] or "", found[2])


def _verdicts(probe: Probe) -> str:
    """Two releases that agree speak for those between them."""
    letters = ["?"] * len(RELEASES)

    def plan(at: int) -> None:
        with workspace(RELEASES[at], probe.files) as space:
            letters[at] = "." if space.plan()[0] else "x"

    for at in (0, 1, 3, 7, 11, 12, 13):
        plan(at)
    while gap := re.search(r"(.)(\?+)(.)", "".join(letters)):
        if gap[1] == gap[3]:
            letters[gap.start(2) : gap.end(2)] = gap[1] * len(gap[2])
        else:
            plan(sum(gap.span(2)) // 2)
    return "".join(letters)


def _recorded(line: str) -> str:
    probe = read(line)
    return f"{_verdicts(probe)} {probe.text}" if probe and ("--all" in sys.argv or not probe.verdicts) else line


if __name__ == "__main__":
    with ThreadPoolExecutor(3) as pool:
        PATH.write_text("\n".join(pool.map(_recorded, PATH.read_text().split("\n"))))
