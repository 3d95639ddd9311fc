"""Odd cases, which the real TFLint confirms.

In the .txt files `=== name` begins a case and `--- name` one of its files. These names are not files:
`only` lists the rules, `options.json` their options, `found` the findings, and `fixed NAME` a file after every fix.
A finding that only one of the tools has is followed by `TFLint:` or `ours:`, and the reason.
"""

import json
import re
from pathlib import Path

import pytest

from scripts.compare_tflint import our_spots, run_tflint, tflint_config, tflint_name, their_spots
from tflint_py.lint.options import Options, RuleOption
from tflint_py.session import Session


class Case:
    def __init__(self, text):
        self.name, *parts = re.split(r"(?m)^--- (.*)\n", text)
        self.files = dict(zip(parts[::2], parts[1::2], strict=True))
        self.rules = tuple(self.files.pop("only", "").split())
        self.options = json.loads(self.files.pop("options.json", "{}"))
        self.found = [line.split(maxsplit=3) for line in self.files.pop("found").splitlines()]
        self.fixed = {name[6:]: self.files.pop(name) for name in [*self.files] if name.startswith("fixed ")}

    def expected(self, tool):
        return {" ".join(row[:2]) for row in self.found if row[2:3] in ([], [f"{tool}:"])}

    def write(self, folder, saved=str):
        (folder / ".git").mkdir()
        for name, text in self.files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(saved(text).encode())
        options = (RuleOption(rule, *each) for rule, values in self.options.items() for each in values.items())
        return Options((str(folder),), select=self.rules or ("hygiene",), rule_options=tuple(options))


def as_on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


def each_of(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name.strip())


CASES = [
    Case(text)
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for text in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]
]


@each_of(CASES)
@pytest.mark.parametrize("saved", [str, as_on_windows])
def test_findings(case, saved, tmp_path):
    result = Session(case.write(tmp_path, saved)).check()
    assert not result.crashes
    assert set(map(str, our_spots(result.findings, tmp_path))) == case.expected("ours")


@each_of([case for case in CASES if case.fixed])
@pytest.mark.parametrize("saved", [str, as_on_windows])
def test_fixes(case, saved, tmp_path):
    options = case.write(tmp_path, saved)
    session = Session(options)
    done = session.repairs(session.check(), unsafe=True)
    assert not done.notices
    changed = {Path(path).name: data.decode() for path, data in done.draft.changed.items()}
    assert changed == {name: saved(text) for name, text in case.fixed.items()}


@pytest.mark.engine
@each_of(CASES)
def test_tflint_confirms(case, tmp_path):
    case.write(tmp_path)
    flags = (f"--only={tflint_name(rule)}" for rule in case.rules)
    report = run_tflint(tmp_path, tflint_config("all", case.options), *flags)
    assert not report["errors"]
    assert set(map(str, their_spots(report))) == case.expected("TFLint")
