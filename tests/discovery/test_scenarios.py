"""Small repositories with their right answers, many to a file in scenarios/.

#### NAME            begins one. Its keys follow, one a line:
expect: LEVEL        error; warning (or error); no-error; or clean (neither)
args: TEXT           more arguments for `check`
says: REGEX          the report or stderr holds it
most: N              at most N errors and warnings
fails: ENGINE [ROOT [ARGUMENT...]]    a real engine fails to plan it; `plans:` if it does not
==== PATH            a file. A line that ends in `# here` is among the places of the finding
==== PATH -> TARGET  a link
==== base:PATH       a file of the applied commit; the scenario is then judged with --since
"""

import re
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from scripts import engines

KNOWN_MISSES = {
    "vf-workspace-variables-name-a-missing-file": "a build step may make the file",
    "t-json": "terragrunt.hcl.json is not read",
}


class Scenario(NamedTuple):
    name: str
    keys: list
    files: dict

    def all(self, name):
        return [value for key, value in self.keys if key == name]


def read(path):
    for text in path.read_text(encoding="utf-8").split("\n#### ")[1:]:
        head, *parts = re.split(r"(?m)^==== (.+)\n", f"{text}\n")
        name, *lines = head.strip().splitlines()
        yield Scenario(name, [line.split(": ", 1) for line in lines], dict(zip(parts[::2], parts[1::2], strict=True)))


SCENARIOS = [each for path in sorted(Path(__file__).with_name("scenarios").glob("*.txt")) for each in read(path)]
UNIT_VERDICTS = [
    pytest.param(each, line, key == "plans", id=f"{each.name} {line.split()[1]}")
    for each in SCENARIOS
    for key, line in each.keys
    if key in ("plans", "fails") and line.startswith(f"{engines.TERRAGRUNT} ")
]


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda each: each.name)
def test_the_linter_gives_the_right_answer(repo, scenario, request):
    if scenario.name in KNOWN_MISSES:
        request.applymarker(pytest.mark.xfail(reason=KNOWN_MISSES[scenario.name], strict=True))
    arguments = shlex.split(" ".join(scenario.all("args")))
    if base := {name[5:]: text.encode() for name, text in scenario.files.items() if name.startswith("base:")}:
        repo.commit(base)
        arguments += ["--since", "HEAD"]
    for name in base:
        (repo.top / name).unlink()
    repo.write({name: text.encode() for name, text in scenario.files.items() if not re.match("base:|.* -> ", name)})
    for link, target in (name.split(" -> ") for name in scenario.files if " -> " in name):
        repo.link(link, target)
    found = [each for each in repo.findings(*arguments) if each["level"] != "note"]
    (expected,), levels = scenario.all("expect"), {each["level"] for each in found}
    assert {"error": "error" in levels, "warning": levels, "no-error": "error" not in levels, "clean": not levels}[
        expected
    ]
    places = [place for each in found for place in (each, *each["related"])]
    for name, text in scenario.files.items() if expected in ("error", "warning") else ():
        for number in (number for number, line in enumerate(text.split("\n"), 1) if line.endswith("# here")):
            assert any(each["path"] == name and each["line"] <= number <= each["end_line"] for each in places)
    assert all(len(found) <= int(most) for most in scenario.all("most"))
    done = repo.check(*arguments)
    assert all(re.search(pattern, done.out + done.err) for pattern in scenario.all("says"))


@pytest.mark.engine
@pytest.mark.parametrize(("scenario", "line", "plans"), UNIT_VERDICTS)
def test_terragrunt_agrees(scenario, line, plans):
    _, root, *arguments = shlex.split(line)
    with engines.workspace(engines.TERRAGRUNT, scenario.files) as space:
        subprocess.run(["git", "init", "--quiet", space.dir], check=True)
        space.root = root
        succeeded, output = space.plan(*arguments)
    assert succeeded is plans, output
