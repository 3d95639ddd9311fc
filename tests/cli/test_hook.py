"""The command as pre-commit runs it. tests/project/test_journey.py has the real pre-commit."""

import re

import pytest
from ruamel.yaml import YAML

from tests.repo import CHILD, FAULT, TOP, ZONE, call
from tflint_py.cli import hook
from tflint_py.lint.runner.checker import Checker

HOOKS = YAML(typ="safe", pure=True).load(TOP / ".pre-commit-hooks.yaml")
STACK = {"app/main.tf": 'module "a" { source = "../child" }', "child/main.tf": "", "old/main.tf": FAULT}
GONE = ["app/main.tf:1 error invalid-module-call"]


@pytest.fixture(autouse=True)
def under_pre_commit(repo, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    repo.commit({**STACK, "README.md": "", ".pre-commit-config.yaml": "repos: [{hooks: [{id: tflint-py}]}]"})


def test_a_commit_that_only_deletes(repo):
    assert all(each["always_run"] and "--hook" in each["entry"] for each in HOOKS)
    repo.git("rm", "-r", "child")
    assert repo.found("--hook") == GONE


def test_a_deletion_between_two_refs(repo, monkeypatch):
    repo.git("rm", "-r", "child")
    repo.commit({})
    monkeypatch.setenv("PRE_COMMIT_FROM_REF", "HEAD~")
    monkeypatch.setenv("PRE_COMMIT_TO_REF", "HEAD")
    assert repo.found("--hook") == GONE


@pytest.mark.parametrize(("setting", "code"), [("", 0), (", always_run: true", 1), (", pass_filenames: false", 1)])
def test_a_commit_of_other_files_checks_nothing_unless_the_user_asks(repo, setting, code):
    repo.write({"README.md": "New.", ".pre-commit-config.yaml": f"repos: [{{hooks: [{{id: tflint-py{setting}}}]}}]"})
    repo.git("add", "README.md")
    assert repo.check("--hook").code == code


@pytest.mark.parametrize("name", ["a.tpl", "a.tftpl", "a.sh.tmpl", "a.yaml", "a.tf.json", "terragrunt.hcl"])
def test_the_files_that_run_it(name):
    assert re.search(HOOKS[0]["files"], name) and hook._WATCHED.search(name)


def test_a_finding_is_printed_in_one_batch_only(repo):
    names = [f"new/{'x' * 100}{number}.tf" for number in range(30)]
    repo.write({**dict.fromkeys(names, ""), "new/main.tf": ZONE + call("a", "../lib"), "lib/main.tf": CHILD})
    first, last, later = (repo.check("--hook", *batch) for batch in (names, ["lib/main.tf"], ["lib/main.tf"]))
    assert [done.out.count("error[") for done in (first, last, later)] == [1, 0, 1]
    assert last.code == 1


@pytest.mark.parametrize(
    ("path", "planned"),
    [("package.json", []), ("web/package.json", []), ("data/sizes.json", ["reader"]), ("old/notes.json", ["old"])],
)
def test_a_data_file_plans_only_the_roots_that_may_read_it(repo, monkeypatch, path, planned):
    repo.write({path: "{}", "reader/main.tf": 'locals { a = [for n in ["sizes"] : file("../data/${n}.json")] }'})
    checked, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda self, spec: checked.append(spec.folder) or check(self, spec))
    repo.check("--hook", "--no-cache", "--jobs", "1", path)
    assert checked == [str(repo.top / name) for name in planned]
