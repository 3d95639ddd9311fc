"""The product as users get it, outside the checkout. pip needs its registry."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.repo import TOP

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it uses bin/ and shell scripts")


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_gives_the_same_report(tmp_path, repo, source):
    copy, pip = tmp_path / "copy", [sys.executable, "-m", "pip", "--quiet"]
    for name in ("tflint_py", "rules"):
        shutil.copytree(TOP / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(TOP / name, copy)
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", copy, cwd=tmp_path).check_returncode()
        [wanted] = tmp_path.glob("*.whl")
    else:
        for command in ("init", "add .", "-c user.name=A -c user.email=a@example.com commit --no-gpg-sign -m Add"):
            run("git", *command.split(), cwd=copy).check_returncode()
        wanted = f"git+{copy.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv").check_returncode()
    run(*pip, "--python", tmp_path / "venv/bin/python", "install", wanted).check_returncode()

    shutil.copytree(TOP / "examples", repo.top / "examples")
    shutil.copytree(TOP / "tests/cases/legacy-length-of-computed-list", repo.top / "old")
    done = run(tmp_path / "venv/bin/tflint-py", "check", "--select", "all")
    assert (done.returncode, done.stdout, done.stderr) == repo.check("--select", "all")
    assert run(tmp_path / "venv/bin/python", "-c", "import rules").returncode == 1


def test_the_readme_shows_real_output(repo):
    shutil.copytree(TOP / "examples", repo.top / "examples")
    shown = re.findall(r"```console\n\$ scripts/run (.*?)\n(.*?)```", (TOP / "README.md").read_text("utf-8"), re.S)
    assert shown
    for command, output in shown:
        assert repo.run(*command.split()).out == output


@pytest.mark.parametrize(
    ("example", "rule"),
    [
        ("computed-count", "computed-count"),
        ("dependent-provider", "resource-dependent-provider"),
        ("lifecycle-variable", "non-literal-lifecycle"),
        ("string-is-not-bool", "mismatched-comparison"),
    ],
)
def test_each_example_has_its_one_fault(repo, example, rule):
    assert [each["rule"] for each in repo.findings(str(TOP / "examples" / example))] == [rule]


@pytest.mark.parametrize("python", ["3.10", "3.15"])
def test_wheels_alone_will_do_on_the_oldest_and_the_newest_python(tmp_path, python):
    wanted = json.loads(re.search(r"(?ms)^dependencies = (\[.*?\])", (TOP / "pyproject.toml").read_text())[1])
    flags = ["--only-binary", ":all:", "--python-version", python, "--dest", tmp_path]
    done = run(sys.executable, "-m", "pip", "--quiet", "download", *flags, *wanted)
    assert done.returncode == 0, done.stderr
