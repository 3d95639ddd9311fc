"""A checked repository may be a stranger's. It must not make us show or write what lies outside it, or command a CI."""

import json
import re
import subprocess

import pytest

from tests.repo import CONFIG, FAULT

SECRET = "hunter2 hunter2\n"
FIXABLE = "locals {\n  a = (1 > 2) == true\n}\n"
COMMAND = re.compile(r"##\w*\[|^\s*::", re.M)


@pytest.fixture
def outside(repo):
    folder = repo.top.parent / "outside"
    folder.mkdir()
    (folder / "main.tf").write_text(SECRET)
    return folder


@pytest.mark.parametrize(
    ("link", "target", "arguments"),
    [
        ("other.tf", "main.tf", ["--isolated"]),
        ("other.tf", "main.tf", ["other.tf"]),
        ("terraform.tfvars", "main.tf", []),
        ("child", ".", []),
        ("child", ".", ["child"]),
        ("child", ".", ["child/main.tf"]),
        (CONFIG, "main.tf", []),
        (".tflint-py-baseline.json", "main.tf", []),
    ],
)
def test_nothing_is_shown_through_a_link(repo, outside, link, target, arguments):
    repo.write({"main.tf": 'module "a" { source = "./child" }\n' if link == "child" else ""})
    repo.link(link, outside / target)
    done = repo.check(*arguments)
    assert "hunter2" not in done.out + done.err
    assert "a link that leaves the repository" in done.out + done.err


def test_git_s_own_folder_is_outside(repo):
    repo.write({".git/config": SECRET})
    repo.link("main.tf", ".git/config")
    done = repo.check()
    assert "hunter2" not in done.out and "a link that leaves the repository" in done.err


def test_a_call_of_a_folder_outside_quotes_none_of_it(repo, outside):
    repo.write({"main.tf": 'module "a" { source = "../outside" }\n'})
    assert "2 hunter2" not in repo.check().out


@pytest.mark.parametrize(
    ("link", "target", "arguments"),
    [
        ("other.tf", "main.tf", ["--fix"]),
        ("child", ".", ["--fix", "child"]),
        (".tflint-py-baseline.json", "new.json", ["--write-baseline"]),
        (".tflint-py-baseline.json.new", "main.tf", ["--write-baseline"]),
        ("report.sarif", "main.tf", ["--output", "report.sarif"]),
        ("reports", ".", ["--output", "reports/deep/report.sarif"]),
    ],
)
def test_nothing_is_written_through_a_link(repo, outside, link, target, arguments):
    (outside / "main.tf").write_text(FIXABLE)
    repo.write({"main.tf": FAULT})
    repo.link(link, outside / target)
    repo.check(*arguments)
    assert {each.name: each.read_text() for each in outside.iterdir()} == {"main.tf": FIXABLE}


def test_a_path_that_the_user_names_outside_is_used(repo, outside):
    (outside / "main.tf").write_text(FIXABLE)
    repo.check("--fix", str(outside), "--output", str(outside / "report.txt"))
    assert "== true" not in (outside / "main.tf").read_text()
    assert "no findings" in (outside / "report.txt").read_text()


@pytest.mark.parametrize("format", ["text", "json", "sarif", "gitlab", "github"])
def test_no_text_of_the_repository_is_a_workflow_command(repo, format):
    noisy = FAULT.replace("? 1 : 0", "? 1 : 0 # ##[error]x ##vso[task.complete]")
    repo.write({"::error::##[error]/main.tf": noisy, "::error::##[error]/large.tf": "#" * 2**23})
    done = repo.check("--format", format)
    lines = [line.removeprefix("::") if format == "github" else line for line in done.out.splitlines()]
    assert not COMMAND.search("\n".join(lines) + done.err)
    assert not COMMAND.search(repo.run("roots").out)
    if format == "json":
        assert json.loads(done.out)["findings"][0]["path"] == "::error::##[error]/main.tf"


def test_a_patch_with_a_command_in_it_is_fenced_and_still_applies(repo):
    repo.commit({"main.tf": "# ##[error]x\n" + FIXABLE})
    patch = repo.check("--diff").out
    assert re.fullmatch(r"(?s)::stop-commands::(\w+)\n.*\n::\1::\n", patch)
    subprocess.run(["git", "apply"], input=patch, text=True, check=True)
    assert "== true" not in repo.read("main.tf")
