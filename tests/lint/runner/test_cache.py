import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from benchmarks import scale, synthetic
from tests.repo import CHILD, CONFIG, FAULT, TOP, ZONE, call
from tflint_py.lint.options import Options
from tflint_py.lint.runner.checker import Checker
from tflint_py.model.overlay import Overlay
from tflint_py.session import Session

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
    assert not [
        name for name in ("lark", "ruamel", "syntax.nodes", "tflint_py.lang", "tflint_py_rules") if name in imported
    ]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"count", b"c0unt")]
)
def test_a_damaged_cache_changes_nothing(repo, cache, damage):
    repo.write({"main.tf": FAULT})
    expected = repo.check()
    for path in sorted((cache / "results").iterdir()):
        path.write_bytes(damage(path.read_bytes()))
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
    before = sorted((inside / "results").iterdir())
    repo.check("--select", "computed-count")
    assert sorted((inside / "results").iterdir()) == before


def test_the_cache_is_bounded(repo, cache, monkeypatch):
    monkeypatch.setattr("tflint_py.lint.runner.cache._MOST_FILES", 2)
    repo.write({"main.tf": FAULT})
    for rule in ("computed-count", "computed-for-each", "invalid-count", "invalid-for-each"):
        repo.check("--select", rule)
    assert len([*(cache / "results").iterdir()]) == 2


def test_the_cache_holds_no_variables_value(repo, cache):
    repo.write({"main.tf": f'variable "a" {{}}\nvariable "b" {{}}\n{FAULT}', "terraform.tfvars": 'a = "hunter2"'})
    repo.check("--var", "b=hunter2")
    assert {b"hunter2" in path.read_bytes() for path in (cache / "results").iterdir()} == {False}


@pytest.fixture
def settled(monkeypatch):
    """Each file counts as written long ago."""
    monkeypatch.setattr("tflint_py.discovery.link_index._SETTLING_NANOSECONDS", -(10**12))


@pytest.fixture
def read(monkeypatch):
    """The names of the folders whose files this process has read."""
    names, original = set(), Overlay.read
    monkeypatch.setattr(Overlay, "read", lambda *given: names.add(Path(given[1]).parent.name) or original(*given))
    return names


TWO_ROOTS = {"a/main.tf": ZONE + call("x", "../child"), "b/main.tf": ZONE + "#" * 99, "child/main.tf": CHILD}


def test_a_check_of_one_root_reads_no_other_whose_timestamps_are_the_same(repo, settled, read):
    repo.write(TWO_ROOTS)
    repo.check()
    read.clear()
    assert repo.found("a/main.tf") == ["child/main.tf:3 error computed-count"]
    assert read - {"repo"} == {"a", "child"}


def test_the_timestamp_of_a_file_that_was_just_written_is_not_trusted(repo, read):
    repo.write(TWO_ROOTS)
    repo.check()
    read.clear()
    repo.check("a/main.tf")
    assert "b" in read


def edit_keeping_size_and_time(top):
    path, status = top / "b/main.tf", (top / "b/main.tf").stat()
    path.write_text((ZONE + call("x", "../child")).ljust(status.st_size))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def add_a_file(top):
    (top / "b/more.tf").write_text(call("x", "../child"))


def link_a_folder_above_a_source(top):
    (top / "linked").symlink_to(".")


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links, and the time of a file's last change")
@pytest.mark.parametrize("change", [edit_keeping_size_and_time, add_a_file, link_a_folder_above_a_source])
def test_a_new_caller_is_seen_past_the_timestamps(repo, settled, change):
    repo.write(TWO_ROOTS | {"c/main.tf": ZONE + call("x", "../linked/child")})
    repo.check()
    before = repo.check("child/main.tf")
    time.sleep(0.02)
    change(repo.top)
    assert repo.check("child/main.tf") == repo.check("child/main.tf", "--no-cache") != before


def test_a_source_that_names_a_file_hides_no_edit_to_it(repo, settled):
    repo.write(TWO_ROOTS | {"c/main.tf": ZONE + call("x", "../b/main.tf")})
    before = repo.check("child/main.tf")
    repo.write({"b/main.tf": ZONE + call("x", "../child")})
    assert repo.check("child/main.tf") == repo.check("child/main.tf", "--no-cache") != before


def test_a_folder_that_is_swapped_during_a_session_leaves_no_stale_links(repo, tmp_path, monkeypatch):
    monkeypatch.setattr("tflint_py.discovery.link_index._SETTLING_NANOSECONDS", 0)
    repo.write({"envs/a/main.tf": ZONE, "child/main.tf": CHILD})
    synthetic.write(tmp_path / "new", {"a/main.tf": ZONE + call("x", "../../child")})
    time.sleep(0.05)
    session = Session(Options(paths=("child",), uses_cache=True))
    assert not session.check().findings
    time.sleep(0.05)
    (repo.top / "envs").rename(tmp_path / "old")
    (tmp_path / "new").rename(repo.top / "envs")
    session.changed("child/main.tf")
    session.changed("envs")
    assert len(session.check().findings) == 1


def test_an_edit_that_changes_no_call_does_not_plan_the_roots_with_a_fix_again(repo, planned):
    repo.write(TWO_ROOTS)
    repo.check()
    planned.clear()
    repo.write({"b/main.tf": ZONE})
    repo.check()
    assert planned == ["b"]


@pytest.mark.parametrize("is_shared", [False, True])
def test_the_cache_grows_in_step_with_the_roots(repo, cache, tmp_path, is_shared):
    sizes = []
    for roots in (20, 80):
        shutil.rmtree(cache / "results", ignore_errors=True)
        assert "--fix" in repo.check(str(scale.repository(tmp_path / str(roots), roots, is_shared))).out
        sizes.append(sum(path.stat().st_size for path in (cache / "results").iterdir()))
    assert sizes[1] < 4.2 * sizes[0]


def test_a_large_repository_keeps_its_results_in_parts(repo, cache, planned, monkeypatch):
    monkeypatch.setattr("tflint_py.lint.runner.shelf._FOLDERS_A_PART", 2)
    repo.write({f"{number}/main.tf": FAULT for number in range(8)})
    first = repo.check("--jobs", "1")
    planned.clear()
    assert (repo.check(), planned) == (first, [])
    assert len([*(cache / "results").glob("*-roots-*")]) > 1
