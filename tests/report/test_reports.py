import json
import os
import re
import shlex
import subprocess
import sys

import jsonschema
import pytest

from scripts import engines
from tests.repo import FAULT, TOP

CASES = TOP / "tests/cases"


@pytest.mark.engine("sarif/package")
def test_sarif_is_valid(repo):
    schema = json.loads((engines.HOME / "sarif/package/lib/schemas/sarif-2.1.0-rtm.5.json").read_bytes())
    repo.write({"ça va 100%/main.tf": FAULT, "large/main.tf": "#" * 2**23})
    paths = [".", TOP / "examples", *CASES.glob("fix-*"), *CASES.glob("fails-invalid-module-call-*")]
    sarif = json.loads(repo.check("--format", "sarif", "--select", "all", *map(str, paths)).out)
    jsonschema.validate(sarif, schema)
    [run] = sarif["runs"]
    assert {"codeFlows", "relatedLocations", "fixes"} <= {key for result in run["results"] for key in result}
    assert all("level" in result for result in run["results"])
    assert run["invocations"][0]["toolExecutionNotifications"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("flags", "no_color", "is_coloured"),
    [([], "", True), ([], "1", False), (["--color=never"], "", False), (["--color=always"], "1", True)],
)
def test_colour_on_a_terminal(repo, flags, no_color, is_coloured):
    repo.write({"main.tf": FAULT})
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "tflint_py", "check", *flags]
    subprocess.run(command, stdout=terminal, env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"})
    assert (b"\x1b[" in os.read(screen, 4096)) is is_coloured
    assert "\x1b" not in repo.check().out


def failing_cases(engine):
    verdicts = {
        path.parent: json.loads(path.read_bytes()).get(engine) for path in sorted(CASES.glob("*/verdicts.json"))
    }
    computed = {"computed-count", "computed-for-each"}
    found = [case for case, errors in verdicts.items() if errors and {each["rule"] for each in errors} <= computed]
    return [case for case in found if not case.name.startswith("aws-")]


@pytest.mark.engine
@pytest.mark.parametrize("engine", engines.ENGINES)
def test_the_advised_applies_get_the_plan_through(repo, engine):
    cases, advised = failing_cases(engine), 0
    for case in cases if os.environ.get("EVERY_CASE") else cases[:: len(cases) // 4]:
        with engines.workspace(engine, case) as space:
            report = repo.check(str(space.dir), "--target", engines.target(engine)).out
            if advice := re.search(r"apply in \w+ steps[^:]*: (.*)", report):
                advised += 1
                assert space.init()[0]
                for command in advice[1].split(" && "):
                    assert space.run("apply", "-auto-approve", *shlex.split(command)[2:])[0], (case.name, command)
                assert space.plan()[0], case.name
    assert advised > 1


def test_no_apply_is_advised_on_0_11_if_its_target_would_take_the_failing_namesake(repo):
    case = str(CASES / "fix-flag-empty-test")
    assert "-target" not in repo.check(case, "--target", "terraform@0.11").out
    assert "-target=null_resource.group" in repo.check(case, "--target", "terraform@0.12").out


def test_sarif_escapes_braces_and_brackets(repo):
    check = 'validation {\n    condition = var.a > 1\n    error_message = "{0} [x] a\\\\b"\n  }'
    repo.write({"main.tf": f'variable "a" {{\n  default = 1\n  {check}\n}}\n'})
    [run] = json.loads(repo.check("--format", "sarif").out)["runs"]
    assert r"{{0}} \[x\] a\\b" in run["results"][0]["message"]["text"]
    [run] = json.loads(repo.check("--format", "sarif", "--select", "all").out)["runs"]
    helps = "".join(rule["help"]["text"] for rule in run["tool"]["driver"]["rules"])
    assert "{{" in helps and "{" not in helps.replace("{{", "")


def test_github_gets_the_worst_first_and_all_in_the_job_summary(repo, monkeypatch, tmp_path):
    mistaken = 'locals {\n  a = "true" == true # ```\n}\n'
    repo.write({**{f"a{n}/main.tf": "// x\n" for n in range(12)}, "y/main.tf": mistaken, "z/main.tf": FAULT})
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    out = repo.check("--format", "github", "--select", "default,comment-syntax").out
    assert re.findall("title=([a-z-]+)", out)[:2] == ["computed-count", "mismatched-comparison"]
    summary = (tmp_path / "summary.md").read_text()
    assert summary.count("[comment-syntax]") == 12
    assert summary.startswith("## tflint-py\n\n````text\nerror[") and summary.endswith("\n````\n")
