"""A new user's first ten minutes, with the real git and pre-commit. pre-commit installs this tree with pip."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.repo import CHILD, CONFIG, FAULT, TOP, ZONE, call

PACKAGE = ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "tflint_py", "rules")
FIXABLE = """\
variable "public" {
  type     = bool
  nullable = false
}

resource "null_resource" "address" {
  count = var.public == true ? 1 : 0
}
"""


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def commit(cwd=None):
    run("git", "add", "-A", cwd=cwd).check_returncode()
    return run("git", "commit", "-m", "Change", cwd=cwd)


def assert_commits():
    done = commit()
    assert done.returncode == 0, done.stdout


def assert_blocked(*words):
    done = commit()
    assert done.returncode == 1 and all(each in done.stdout for each in words), done.stdout
    return done.stdout


@pytest.fixture
def hooks(tmp_path, monkeypatch):
    """Returns a pre-commit configuration for one hook, from a repository that holds this tree."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    (tmp_path / "gitconfig").write_text("[user]\nname = A\nemail = a@example.com\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    source = tmp_path / "tflint-py"
    shutil.copytree(TOP, source, ignore=lambda at, names: {*names} - {*PACKAGE} if at == str(TOP) else {"__pycache__"})
    run("git", "init", cwd=source).check_returncode()
    commit(source).check_returncode()
    revision = run("git", "rev-parse", "HEAD", cwd=source).stdout.strip()
    return lambda hook: json.dumps({"repos": [{"repo": str(source), "rev": revision, "hooks": [{"id": hook}]}]})


def test_from_nothing_to_a_green_hook_and_sarif(repo, hooks):
    run("git", "init").check_returncode()
    repo.write({"old/main.tf": FAULT, "child/main.tf": CHILD, "app/main.tf": ZONE})
    assert_commits()

    repo.write({".pre-commit-config.yaml": hooks("tflint-py"), "old/main.tf": f"# Edited.\n{FAULT}"})
    run(sys.executable, "-m", "pre_commit", "install").check_returncode()
    assert_blocked("error[computed-count]", "old/main.tf:4")
    assert repo.check("--write-baseline").code == 0
    assert_commits()

    repo.write({"app/address.tf": FIXABLE})
    assert "old/main.tf" not in assert_blocked("warning[redundant-bool-comparison]", "app/address.tf:7")
    repo.write({".pre-commit-config.yaml": hooks("tflint-py-fix")})
    assert_blocked("files were modified by this hook")
    assert repo.read("app/address.tf") == FIXABLE.replace(" == true", "")
    assert_commits()

    repo.write({"app/main.tf": ZONE + call("a", "../child")})
    assert_blocked("error[computed-count]", "child/main.tf:3")
    repo.write({"app/main.tf": ZONE + call("a", "../child", "# tflint-py: ignore[computed-count] applied in steps")})
    assert_commits()

    shutil.rmtree(repo.top / "child")
    assert_blocked("error[invalid-module-call]", "app/main.tf")
    repo.write({"child/main.tf": CHILD, "notes.txt": "Nothing of Terraform's.\n"})
    assert_commits()

    shutil.copytree(TOP / "examples/plugin/lint_rules", repo.top / "lint_rules", ignore=lambda *_: {"__pycache__"})
    bucket = 'resource "aws_s3_bucket" "logs" {\n  force_destroy = true\n}\n'
    repo.write({CONFIG: "plugins: [./lint_rules]\n", "app/logs.tf": bucket})
    assert_blocked("warning[force-destroy]", "app/logs.tf:2")
    assert not run("git", "ls-files", "--others", "--modified").stdout

    assert repo.check("--format", "sarif", "--output", "tflint-py.sarif").code == 1
    [result] = json.loads(repo.read("tflint-py.sarif"))["runs"][0]["results"]
    assert result["ruleId"] == "force-destroy"
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "app/logs.tf"
