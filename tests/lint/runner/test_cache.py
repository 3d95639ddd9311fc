import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import synthetic
from tests.repo import CHILD, CONFIG, FAULT, TOP, ZONE, call
from tflint_py.lint.runner.checker import Checker

READER = f'{ZONE}resource "null_resource" "record" {{\n  count = CONDITION ? length(null_resource.zone.id) : 0\n}}\n'
SWITCHED = 'variable "on" {\n  default = false\n}\n' + READER.replace("CONDITION", "var.on")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    folder = shutil.copytree(os.environ["TFLINT_PY_CACHE_DIR"], tmp_path / "cache", ignore=lambda *_: ["results"])
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(folder))
    return folder


@pytest.fixture
def planned(monkeypatch):
    """The names of the roots that this process has planned."""
    names, check = [], Checker.check
    monkeypatch.setattr(Checker, "check", lambda self, spec: names.append(Path(spec.folder).name) or check(self, spec))
    return names


def test_only_the_roots_that_read_a_changed_file_are_planned_again(repo, planned):
    repo.write({"a/main.tf": ZONE + call("x", "../child"), "b/main.tf": FAULT, "child/main.tf": CHILD})
    first = repo.check()
    planned.clear()
    assert (repo.check(), planned) == (first, [])
    repo.write({"b/main.tf": ZONE})
    assert repo.found() == ["child/main.tf:3 error computed-count"]
    assert "b" in planned


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ({"main.tf": SWITCHED}, {"terraform.tfvars": "on = true"}),
        ({"main.tf": SWITCHED, "a.auto.tfvars": "on = false"}, {"a.auto.tfvars": "on = true "}),
        ({"main.tf": SWITCHED}, {"override.tf": 'variable "on" {\n  default = true\n}\n'}),
        ({"main.tf": SWITCHED}, {CONFIG: "roots: [{path: ., vars: {on: true}}]"}),
        ({"main.tf": SWITCHED}, {".terraform-version": "0.11.14"}),
        ({"main.tf": READER.replace("CONDITION", 'file("on") == "1"'), "on": "0"}, {"on": "1"}),
        ({"main.tf": READER.replace("CONDITION", 'fileexists("on")')}, {"on": ""}),
        ({"main.tf": READER.replace("CONDITION", 'length(fileset(".", "**/*.txt")) > 0')}, {"a/b.txt": ""}),
        (
            {"main.tf": ZONE + call("x", "acme/x/null"), ".terraform/modules/x/main.tf": CHILD},
            {
                ".terraform/modules/modules.json": '{"Modules": [{"Key": "x", "Source": "acme/x/null", '
                '"Dir": ".terraform/modules/x"}]}'
            },
        ),
    ],
)
def test_a_change_to_anything_that_was_read_is_seen(repo, before, change):
    repo.write(before)
    assert not repo.found()
    repo.write(change)
    assert repo.found() == repo.found("--no-cache") != []


def test_a_change_to_a_plugin_is_seen(repo):
    shutil.copytree(TOP / "examples/plugin/lint_rules", repo.top / "lint_rules")
    bucket = 'resource "aws_s3_bucket" "logs" {\n  force_destroy = true\n}\n'
    repo.write({CONFIG: "plugins: [./lint_rules]", "main.tf": bucket})
    assert "[force-destroy]" in check_in_a_new_process().stdout
    for path in (repo.top / "lint_rules").glob("*.py"):
        path.write_text(path.read_text().replace("force-destroy", "force-deleted"))
    assert "[force-deleted]" in check_in_a_new_process().stdout


def check_in_a_new_process(*python_flags):
    return subprocess.run([sys.executable, *python_flags, "-m", "tflint_py", "check"], capture_output=True, text=True)


def test_a_run_with_nothing_changed_imports_no_parser_evaluator_or_rule(repo):
    repo.write({"main.tf": FAULT})
    check_in_a_new_process()
    imported = check_in_a_new_process("-X", "importtime").stderr
    assert "tflint_py.lint.runner.cache" in imported
    assert not [name for name in ("lark", "ruamel", "hcl2", "tflint_py.lang", "tflint_py_rules") if name in imported]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"count", b"c0unt")]
)
def test_a_damaged_cache_changes_nothing(repo, cache, damage):
    repo.write({"main.tf": FAULT})
    expected = repo.check()
    [shelf] = (cache / "results").iterdir()
    shelf.write_bytes(damage(shelf.read_bytes()))
    assert repo.check() == expected


def test_a_cache_that_cannot_be_written_changes_nothing(repo, cache):
    repo.write({"main.tf": FAULT})
    (cache / "results").write_text("not a folder")
    assert repo.check() == repo.check("--no-cache")


def test_runs_at_the_same_time_agree(repo):
    repo.write(synthetic.repository(roots=3, blocks=3))
    command = [sys.executable, "-m", "tflint_py", "check"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") for _ in range(3)]
    assert {each.communicate()[0] for each in runs} == {repo.check().out} == {repo.check("--no-cache").out}


def test_a_cache_inside_the_repository_is_neither_read_nor_written(repo, cache, planned, monkeypatch):
    repo.write({"main.tf": FAULT})
    repo.check()
    inside = shutil.copytree(cache, repo.top / ".cache")
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(inside))
    repo.check()
    assert planned == ["repo", "repo"]
    repo.check("--select", "computed-count")
    assert len([*(inside / "results").iterdir()]) == 1


def test_the_cache_is_bounded(repo, cache, monkeypatch):
    monkeypatch.setattr("tflint_py.lint.runner.cache._MOST_FILES", 2)
    repo.write({"main.tf": FAULT})
    for rule in ("computed-count", "computed-for-each", "invalid-count", "invalid-for-each"):
        repo.check("--select", rule)
    assert len([*(cache / "results").iterdir()]) == 2


def test_the_cache_holds_no_variables_value(repo, cache):
    repo.write({"main.tf": f'variable "a" {{}}\nvariable "b" {{}}\n{FAULT}', "terraform.tfvars": 'a = "hunter2"'})
    repo.check("--var", "b=hunter2")
    assert [b"hunter2" in path.read_bytes() for path in (cache / "results").iterdir()] == [False]


def change_something(top, chance):
    path = chance.choice(sorted(each for each in top.rglob("*") if each.is_file()))
    old, new = chance.choice([("set(", "list("), ('["c"]', "null_resource.network[*].id"), ("80", "x"), ("{", "")])
    match chance.randrange(6):
        case 0:
            path.unlink()
        case 1:
            shutil.copytree(path.parent, path.parent.with_name(f"copy_{chance.random()}"))
        case 2:
            path.with_name(f"more_{chance.randrange(2)}.tf").write_text(chance.choice([FAULT, call("x", "../label")]))
        case _:
            path.write_text("\n" + path.read_text().replace(old, new, 1))


@pytest.mark.parametrize("seed", range(2))
def test_cached_uncached_serial_and_parallel_runs_print_the_same_bytes(repo, seed):
    chance, outputs = random.Random(seed), set()
    repo.write(synthetic.repository(seed, roots=9, blocks=3, instances=2))
    for step in range(15):
        change_something(repo.top, chance)
        flags = ["--format", chance.choice(["text", "sarif"])]
        expected = repo.check(*flags, "--no-cache", "--jobs", "1")
        assert repo.check(*flags) == expected
        if step % 5 == 4:
            assert repo.check(*flags, "--no-cache", "--jobs", "3") == expected
        outputs.add(expected)
    assert len(outputs) > 5
