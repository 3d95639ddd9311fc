import json
import shutil

import pytest

from tests.repo import CHILD, CONFIG, COUNT, FAULT, ZONE, call

BASELINE = ".tflint-py-baseline.json"
SECOND = f'resource "null_resource" "second" {{\n  {COUNT}\n}}\n'


def record(repo, files, *arguments):
    repo.write(files)
    done = repo.check("--write-baseline", *arguments)
    assert done.code == 0, done.err
    return json.loads(repo.read(BASELINE))["findings"]


def test_only_new_findings_fail(repo):
    record(repo, {"main.tf": FAULT})
    done = repo.check()
    assert (done.code, done.err) == (0, "") and "holds back 1 finding" in done.out
    repo.write({"main.tf": SECOND + FAULT})
    assert repo.found() == ["main.tf:2 error computed-count"]
    assert len(repo.found("--no-baseline")) == len(repo.found("--isolated")) == 2


def test_the_stored_form(repo):
    """Committed baselines hold these very values, so a change here needs a new version."""
    record(repo, {"b/main.tf": FAULT, "main.tf": ZONE + call("a"), "child/main.tf": CHILD})
    assert repo.read(BASELINE).splitlines() == [
        "{",
        '  "version": 1,',
        '  "findings": [',
        '    {"path": "b/main.tf", "rule": "computed-count", "within": "null_resource.record.count", '
        '"digest": "e2578c37"},',
        '    {"path": "child/main.tf", "rule": "computed-count", "within": "null_resource.record.count", '
        '"digest": "bf294769", "root": ".", "calls": "module.a"}',
        "  ]",
        "}",
    ]


@pytest.mark.parametrize(
    "files",
    [
        {"main.tf": "# Moved.\n\n" + FAULT},
        {"main.tf": b"\xef\xbb\xbf" + FAULT.replace("\n", "\r\n").replace("  ", "\t").encode()},
        {"main.tf": FAULT.replace(COUNT, 'count=(\n  null_resource.zone.id!="" # why\n  ? 1\n  : 0\n)')},
        {"main.tf": FAULT.replace(COUNT, 'count = "${null_resource.zone.id != "" ? 1 : 0}"')},
        {"main.tf": FAULT.replace(COUNT, f"triggers = {{}}\n  {COUNT}")},
        {"main.tf": "", "records.tf": FAULT},
    ],
    ids=["moved", "windows", "wrapped", "quoted", "neighbour", "other file"],
)
def test_it_survives(repo, files):
    record(repo, {"main.tf": FAULT})
    repo.write(files)
    assert repo.check()[::2] == (0, "")


def test_a_finding_on_a_whole_module_survives_a_new_first_block(repo):
    assert record(repo, {"main.tf": ZONE, CONFIG: "select: [required-version]"})
    repo.write({"main.tf": f"locals {{}}\n{ZONE}"})
    assert repo.check()[::2] == (0, "")


def test_changed_code_is_new(repo):
    record(repo, {"main.tf": FAULT})
    repo.write({"main.tf": FAULT.replace("? 1", "? 2")})
    assert repo.found() == ["main.tf:3 error computed-count"]


def test_one_more_of_the_same_is_new(repo):
    record(repo, {"main.tf": "// a\n// a\n"}, "--select", "comment-syntax")
    repo.write({"main.tf": "// a\n// a\n// a\n"})
    assert len(repo.found("--select", "comment-syntax")) == 1


def test_a_new_caller_of_a_known_place_is_new(repo):
    record(repo, {"main.tf": ZONE + call("a"), "child/main.tf": CHILD})
    repo.write({"main.tf": ZONE + call("b") + call("a")})
    [finding] = repo.findings()
    assert [each["address"] for each in finding["reached_by"]] == ["module.b.null_resource.record"]


def test_stale_entries_are_named_and_do_not_fail(repo):
    record(repo, {"main.tf": FAULT + SECOND, "gone/main.tf": FAULT})
    repo.write({"main.tf": FAULT})
    shutil.rmtree("gone")
    done = repo.check()
    assert done.code == 0 and "stale for 2 findings" in done.err and "null_resource.second" in done.err
    assert len(record(repo, {})) == 1
    assert repo.check().err == ""


@pytest.mark.parametrize("part", [["a"], ["a/main.tf"], ["--select", "comment-syntax"]])
def test_a_run_on_a_part_keeps_the_rest(repo, part):
    files = {"a/main.tf": FAULT, "b/main.tf": FAULT, "c/main.tf": ZONE + call("c", "../child"), "child/main.tf": CHILD}
    entries = record(repo, files)
    assert repo.check(*part)[::2] == (0, "")
    assert record(repo, {}, *part) == entries


def test_a_file_that_does_not_parse_makes_nothing_stale(repo):
    record(repo, {"main.tf": FAULT})
    repo.write({"main.tf": FAULT + "locals {"})
    assert "stale" not in repo.check().err


def test_an_entry_is_kept_where_its_module_is_not_downloaded(repo):
    manifest = {"Modules": [{"Key": "a", "Source": "acme/net/aws", "Dir": ".terraform/modules/a"}]}
    downloads = {".terraform/modules/modules.json": json.dumps(manifest), ".terraform/modules/a/main.tf": CHILD}
    assert len(record(repo, {"main.tf": FAULT + call("a", "acme/net/aws"), **downloads})) == 2
    shutil.rmtree(".terraform")
    assert repo.check()[::2] == (0, "")
    repo.write({"main.tf": ZONE + call("a", "acme/net/aws")})
    assert "stale for 1 finding," in repo.check().err


def test_it_holds_from_a_subfolder_and_in_another_clone(repo, monkeypatch):
    record(repo, {"app/main.tf": ZONE + call("a"), "app/child/main.tf": CHILD})
    monkeypatch.chdir(shutil.copytree(repo.top, repo.top.with_name("clone")) / "app")
    assert repo.check()[::2] == (0, "")


def test_its_place_can_be_chosen(repo):
    repo.write({"main.tf": FAULT, CONFIG: "baseline: lint/known.json"})
    assert [repo.check(*flags).code for flags in ([], ["--write-baseline"], [])] == [1, 0, 0]
    assert repo.check("--isolated", "--baseline", "lint/known.json").code == 0
    assert "no such baseline" in repo.check("--baseline", "none.json").err
    assert not (repo.top / BASELINE).exists()


def test_known_findings_are_not_fixed(repo):
    record(repo, {"main.tf": "// old\n", CONFIG: "select: [comment-syntax]"})
    repo.write({"main.tf": "// old\n// new\n"})
    repo.check("--fix")
    assert repo.read("main.tf") == "// old\n# new\n"


def test_it_holds_nothing_of_a_variable_file(repo):
    code = 'variable "n" {\n  type = number\n}\nterraform {\n  backend "local" {}\n}\n'
    entries = record(repo, {"main.tf": code, "terraform.tfvars": 'n = "hunter2" "x"'})
    assert entries and not any("digest" in entry for entry in entries)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_be_saved_again_on_windows(repo, encoding):
    record(repo, {"café/main.tf": FAULT})
    repo.write({BASELINE: repo.read(BASELINE).replace("\n", "\r\n").encode(encoding)})
    assert repo.check()[::2] == (0, "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{\n<<<<<<< HEAD\n"version": 1', f"{BASELINE}:2: not a valid baseline"),
        ('{"version": 2, "findings": []}', "version 2"),
        ('{"version": 1, "findings": [{"path": 1, "rule": "a", "within": ""}]}', "not a valid baseline"),
        ("[]", "not a valid baseline"),
    ],
)
def test_a_damaged_file_is_refused_and_kept(repo, text, words):
    repo.write({"main.tf": FAULT, BASELINE: text})
    done = repo.check("--write-baseline")
    assert done.code == 2 and words in done.err
    assert repo.read(BASELINE) == text


def test_a_syntax_error_in_the_baseline_is_still_named(repo):
    repo.write({"main.tf": 'variable "a" {\n'})
    repo.check("--write-baseline")
    done = repo.check()
    assert done.code == 0 and "main.tf does not parse" in done.err
