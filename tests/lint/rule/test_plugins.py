import shutil
import subprocess
import sys

import pytest

from tests.repo import CONFIG, FAULT, TOP, ZONE
from tflint_py.api import Example, Rule, check_examples

RULE = '''
from tflint_py.api import Rule

class NoZone(Rule):
    """A resource is called zone."""

    id = "no-zone"

    def check_module(self, module, target):
        for block in module.resources.values():
            if block.labels[1] == "zone":
                yield self.finding(block.header, "call it something else")
'''
FOUND = ["main.tf:1 warning no-zone"]


def with_plugin(repo, code=RULE, more=""):
    repo.write({"main.tf": ZONE, "lint/zone.py": code, CONFIG: f"plugins: [./lint]\n{more}"})


@pytest.mark.parametrize(
    ("entry", "files"),
    [
        (
            "./rules",
            {"rules/zone.py": RULE, "rules/test_zone.py": "import absent", "rules/tests/a.py": "import absent"},
        ),
        ("./json", {"json/__init__.py": "from ._zone import NoZone", "json/_zone.py": RULE}),
        (
            "tools/lint-rules/",
            {"tools/lint-rules/aws/zone.py": "from .._names import a\n" + RULE, "tools/lint-rules/_names.py": "a = 1"},
        ),
        ("zone.py", {"zone.py": RULE}),
    ],
)
def test_a_folder_or_file(repo, entry, files):
    repo.write({"main.tf": ZONE, CONFIG: f"plugins: [{entry}]", **files})
    assert repo.found() == FOUND
    assert not [*repo.top.rglob("__pycache__")]


def test_an_installed_package(repo, monkeypatch):
    repo.write({"main.tf": ZONE, "../site/acme_rules/__init__.py": RULE, CONFIG: "plugins: [acme_rules]"})
    monkeypatch.syspath_prepend(repo.top.parent / "site")
    assert repo.found() == FOUND


def test_it_is_a_rule_like_any_other(repo):
    with_plugin(repo, more="rules: {no-zone: error}")
    assert repo.found() == ["main.tf:1 error no-zone"]
    assert repo.run("rules").out.splitlines()[-1].split()[:3] == ["no-zone", "yes", "error"]
    assert "A resource is called zone." in repo.run("explain", "no-zone").out
    repo.write({"main.tf": f"# tflint-py: ignore[no-zone]\n{ZONE}"})
    assert repo.found() == repo.found("--isolated") == []


@pytest.mark.parametrize("command", [["check"], ["rules"], ["explain", "computed-count"]])
def test_isolated_runs_none_of_the_repositorys_code(repo, command):
    with_plugin(repo, 'open("ran", "w").close()\n' + RULE)
    assert repo.run(*command, "--isolated").code == 0
    assert not (repo.top / "ran").exists()
    repo.run(*command)
    assert (repo.top / "ran").exists()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("a = 1\nclass (", "SyntaxError: invalid syntax (zone.py:2)"),
        ("import absent", "No module named 'absent' (zone.py:1)"),
        ("raise SystemExit(0)", "SystemExit"),
        ("a = 1", "has no rule"),
        (RULE.replace("no-zone", "computed-count"), "is taken"),
        (RULE.replace("no-zone", "hygiene"), "is taken"),
        (RULE.replace("no-zone", "No_Zone"), "lower-case words"),
        (RULE.replace("id = ", "name = "), "NoZone has no `id`"),
        (RULE.replace("    id", '    level = "fatal"\n    id'), "a level is note, warning or error"),
        (RULE.replace("check_module", "check"), "checks nothing"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_plugin_that_does_not_load(repo, code, words):
    with_plugin(repo, code)
    done = repo.check()
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert "plugin lint" in done.err and words in done.err


def test_a_package_that_is_not_installed(repo):
    repo.write({"main.tf": ZONE, CONFIG: "plugins: [lint_rules]"})
    assert "For a folder write ./lint_rules" in repo.check().err


@pytest.mark.parametrize(
    "line", ["1 / 0", "raise SystemExit", "yield 1", 'yield self.finding(module.files["main.tf"], "a", level="bad")']
)
def test_a_crash_leaves_the_other_rules_findings(repo, line):
    with_plugin(repo, RULE.replace("        for block", f"        {line}\n        for block"))
    repo.write({"main.tf": FAULT})
    done = repo.check("--write-baseline")
    assert done.code == 2 and "rule no-zone crashed" in done.err and "error[computed-count]" in done.out
    assert not [*repo.top.glob("*baseline*")]


def test_what_a_plugin_prints_stays_out_of_the_report(repo):
    with_plugin(
        repo, "print('loading')\n" + RULE.replace("        for block", "        print('here')\n        for block")
    )
    assert repo.found() == FOUND


def test_the_example_finds_fixes_and_passes_its_own_tests(repo):
    shutil.copytree(TOP / "examples/plugin", repo.top, dirs_exist_ok=True)
    assert repo.found() == ["main.tf:7 warning force-destroy", "main.tf:8 warning required-tags"]
    assert repo.found("--fix", "--unsafe-fixes") == ["main.tf:8 warning required-tags"]
    assert "force_destroy = false" in repo.read("main.tf")
    subprocess.run([sys.executable, "-m", "pytest", "-q"], check=True)


def test_the_manuals_rule_is_the_example():
    code = (TOP / "examples/plugin/lint_rules/force_destroy.py").read_text(encoding="utf-8")
    assert code in (TOP / "docs/writing-a-rule.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("bad", "good", "words"),
    [
        ("locals {}", "locals {}", "bad example 1 of no-resources draws no finding"),
        (ZONE, ZONE, "good example 1 of no-resources draws a finding"),
        (ZONE, "locals {", "good example 1 of no-resources: syntax-error"),
    ],
)
def test_examples_that_are_wrong_fail(bad, good, words):
    class NoResources(Rule):
        id = "no-resources"

        def check_module(self, module, target):
            return [self.finding(block, "a resource") for block in module.resources.values()]

    NoResources.bad, NoResources.good = [Example(bad)], [Example(good)]
    with pytest.raises(AssertionError, match=words):
        check_examples(NoResources)
