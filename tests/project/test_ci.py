"""The action, and the steps that docs/ci.md offers for copying."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from scripts import engines
from tests import conftest
from tests.repo import CHILD, FAULT, TOP, ZONE, call
from tests.sources.servers import GitRepository

ACTION = YAML(typ="safe", pure=True).load(TOP / "action.yml")
SNIPPETS = re.findall(r"```yaml\n# (\S+)\n(.*?)```", (TOP / "docs/ci.md").read_text(encoding="utf-8"), re.S)
needs_bash = pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="the steps are bash scripts")


@pytest.mark.engine("actionlint/bin/actionlint", "actionlint/bin/shellcheck")
def test_actionlint_passes_the_workflows_and_the_actions_steps(repo):
    workflows = {name: text for name, text in SNIPPETS if name.startswith(".github/")}
    assert len(workflows) == 2
    # As a local action its inputs are checked too.
    repo.write({name: re.sub(r"uses: OWNER/tflint-py@\S+", "uses: ./", text) for name, text in workflows.items()})
    shutil.copy(TOP / "action.yml", repo.top)
    # actionlint reads no steps of an action, so they are given to it as a workflow.
    inputs = {name: {**each, "type": "string"} for name, each in ACTION["inputs"].items()}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    repo.write(
        {".github/workflows/steps.yml": json.dumps({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}})}
    )
    tools = engines.HOME / "actionlint" / "bin"
    done = subprocess.run([tools / "actionlint", "-shellcheck", tools / "shellcheck"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def run_action(repo, **inputs):
    """The action's check, with this Python's installation in place of the one that an earlier step makes."""
    (step,) = (step for step in ACTION["runs"]["steps"] if step.get("name") == "Run tflint-py")
    values = {f"inputs.{name}": inputs.get(name, each["default"]) for name, each in ACTION["inputs"].items()}
    values["steps.python.outputs.python-path"] = sys.executable
    values["github.event.pull_request.base.sha"] = inputs.get("base", "")
    variables = {name: re.sub(r"\$\{\{ (\S+) .*}}", lambda m: values[m[1]], text) for name, text in step["env"].items()}
    environment = os.environ | variables | {"RUNNER_TEMP": str(repo.top.parent)}
    return subprocess.run(["bash", "-e", "-c", step["run"]], env=environment, capture_output=True, text=True)


@needs_bash
def test_the_action_annotates_or_writes_sarif(repo):
    repo.write({"my app/main.tf": FAULT, "other/main.tf": FAULT})
    done = run_action(repo, args="'my app'\n--var a=$(>ran)")
    assert done.returncode == 1 and not (repo.top / "ran").exists()
    assert re.findall("::error file=(.*?),", done.stdout) == ["my app/main.tf"]
    assert run_action(repo, args="--fail-on never", **{"sarif-file": "out.sarif"}).returncode == 0
    assert len(json.loads(repo.read("out.sarif"))["runs"][0]["results"]) == 2


@needs_bash
def test_the_action_fetches_into_the_folder_that_it_keeps(repo, tmp_path):
    origin = GitRepository(tmp_path / "origin")
    origin.commit({"main.tf": CHILD}, tag="v1")
    repo.write({"main.tf": ZONE + call("a", f"git::{origin.url}?ref=v1")})
    assert run_action(repo).returncode == 0
    assert run_action(repo, fetch="true").returncode == 1
    kept = {step["with"]["path"] for step in ACTION["runs"]["steps"] if "actions/cache" in step.get("uses", "")}
    (folder,) = (path.replace("${{ runner.temp }}", str(repo.top.parent)) for path in kept)
    assert os.listdir(os.path.join(folder, "packages"))


@needs_bash
def test_the_action_takes_the_base_of_a_pull_request(repo):
    repo.commit({"main.tf": ""})
    repo.commit({"main.tf": FAULT})
    codes = [run_action(repo, since="base", base=base).returncode for base in ("HEAD~", "HEAD", "0" * 40)]
    assert codes == [1, 0, 0]


def test_the_gitlab_job_writes_the_report_that_it_names(repo):
    job = YAML(typ="safe", pure=True).load(dict(SNIPPETS)[".gitlab-ci.yml"])["tflint-py"]
    program, *arguments = job["script"][-1].split()
    repo.write({"main.tf": FAULT})
    assert (program, repo.run(*arguments).code) == ("tflint-py", 1)
    assert len(json.loads(repo.read(job["artifacts"]["reports"]["codequality"]))) == 1


@needs_bash
def test_the_action_gives_its_python_the_library_path(repo):
    python = repo.top / "python/bin/python"
    repo.write({"python/bin/python": '#!/bin/sh\necho "$LD_LIBRARY_PATH"\n'})
    python.chmod(0o755)
    for step in (step for step in ACTION["runs"]["steps"] if "run" in step):
        done = subprocess.run(["bash", "-c", step["run"]], env={"PYTHON": str(python)}, capture_output=True, text=True)
        assert os.path.normpath(done.stdout.strip()) == str(repo.top / "python/lib")


def test_a_test_whose_tool_is_missing_is_skipped(monkeypatch, request):
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(engines, "missing", list)
    request.node.add_marker(pytest.mark.engine("no-such-tool"))
    with pytest.raises(pytest.skip.Exception, match="no-such-tool"):
        conftest.pytest_runtest_setup(request.node)
