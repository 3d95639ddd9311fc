"""Terragrunt's units among the rest of the product. scenarios/ holds how they are evaluated."""

import pytest

from tests.repo import CHILD, CONFIG, FAULT, ZONE, call
from tests.sources.servers import GitRepository

MODULE = (
    'terraform {\n  backend "s3" {}\n}\nvariable "size" {\n  default = 9\n}\noutput "a" { value = [0][var.size] }\n'
)
INCLUDE = "include {\n  path = find_in_parent_folders()\n}\n"
ERROR = ["mod/main.tf:7 error invalid-expression"]


def unit(source="../../mod", more=""):
    return f'terraform {{\n  source = "{source}"\n}}\n{more}'


def generate(text):
    return f'generate "a" {{\n  path = "a.tf"\n  if_exists = "overwrite"\n  contents = {text}\n}}\n'


@pytest.fixture
def live(repo):
    files = {"live/a/terragrunt.hcl": unit(more=INCLUDE), "live/b/terragrunt.hcl": unit(more="inputs = { size = 0 }")}
    repo.write({"mod/main.tf": MODULE, "live/terragrunt.hcl": "inputs = {\n  size = 0\n}\n", **files})
    return repo


def test_neither_a_units_module_nor_an_included_file_is_a_root(live):
    assert live.check().out == "Checked 4 files in 2 roots: no findings.\n"


def test_an_edit_checks_the_units_that_read_the_file(live):
    assert live.found() == []
    live.write({"live/terragrunt.hcl": "inputs = {\n  size = 1\n}\n"})
    (finding,) = live.findings("live/terragrunt.hcl")
    assert finding["environments"] == ["live/a"]
    assert [(each["path"], each["line"]) for each in finding["related"]] == [("live/terragrunt.hcl", 2)]
    assert "in 1 root" in live.check("live/terragrunt.hcl").out
    assert live.found("live/b/terragrunt.hcl") == []
    assert live.found("mod/main.tf") == live.found("--jobs", "2", "--no-cache") == ERROR


def test_a_module_whose_units_are_all_excluded_is_a_root_again(live):
    live.write({CONFIG: "exclude: [live/]"})
    assert live.found() == ERROR


def test_a_comment_on_the_input_excuses_its_unit(live):
    live.write({"live/b/terragrunt.hcl": unit(more="inputs = { size = 1 } # tflint-py: ignore[invalid-expression]")})
    assert live.found() == []


def test_nothing_is_run_and_the_environment_is_not_read(live, monkeypatch):
    monkeypatch.setenv("SIZE", "5")
    inputs = 'inputs = { size = get_env("SIZE"), a = run_cmd("touch", "ran"), b = sops_decrypt_file("a") }'
    live.write({"live/b/terragrunt.hcl": unit(more=inputs)})
    assert live.found() == [] and not list(live.top.rglob("ran"))


def test_a_fault_that_rests_on_an_assumption_names_it(live):
    mocks = 'dependency "net" {\n  config_path = "../a"\n  mock_outputs = { size = 3 }\n}\n'
    inputs = 'inputs = { size = dependency.net.outputs.size, other = get_env("A", "b") }'
    live.write({"live/b/terragrunt.hcl": unit(more=mocks + inputs)})
    (finding,) = live.findings()
    assert finding["level"] == "warning" and finding["message"].endswith("(with the mock outputs of dependency.net)")


@pytest.mark.parametrize("path", ["../../../outside.hcl", "link.hcl"])
def test_a_file_outside_the_repository_is_not_read(live, tmp_path, path):
    (tmp_path / "outside.hcl").write_text("inputs = { size = 5 }")
    (live.top / "live/b/link.hcl").symlink_to(tmp_path / "outside.hcl")
    live.write({"live/b/terragrunt.hcl": unit(more=f'include {{\n  path = "{path}"\n}}\n')})
    done = live.check()
    assert done.code == 0 and "not followed" in done.err


def test_a_file_that_reads_itself_ends(live):
    reads = 'locals {\n  a = read_terragrunt_config("terragrunt.hcl")\n  b = local.b\n}\n'
    reads += "inputs = { size = local.a.inputs.size }"
    live.write({"live/b/terragrunt.hcl": unit(more=reads)})
    assert live.found() == []


def test_crlf_and_a_bom_change_nothing(live):
    live.write(
        {"live/b/terragrunt.hcl": ("\ufeff" + unit(more="inputs = { size = 1 }")).replace("\n", "\r\n").encode()}
    )
    assert live.found() == ERROR


@pytest.mark.parametrize("contents", ['file("a.tf.in")', '"locals {\\n  a = [1] == []\\n  b = \\"$${local.a}\\"\\n}"'])
def test_no_fix_edits_generated_text(live, contents):
    files = {"live/b/a.tf.in": 'locals {\n  a = 1\n  b = "${local.a}"\n}\n'}
    live.write({**files, "live/b/terragrunt.hcl": unit(more="inputs = { size = 0 }\n" + generate(contents))})
    flags = ("--select", "deprecated-interpolation")
    assert [each["fix"]["tier"] for each in live.findings(*flags)] == ["shown"]
    assert live.check(*flags, "--diff").out == ""


def test_a_module_is_repaired_and_the_advice_is_for_terragrunt(repo):
    repo.write({"mod/main.tf": ZONE + call("a"), "mod/child/main.tf": CHILD, "live/a/terragrunt.hcl": unit()})
    assert "in live/a: terragrunt apply -target=null_resource.zone" in repo.check().out
    repo.check("--fix", "--unsafe-fixes")
    assert repo.found() == []


def test_a_remote_source_is_fetched_and_its_faults_are_the_units(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(tmp_path / "cache"))
    origin = GitRepository(tmp_path / "origin")
    origin.commit(
        {"all/app/main.tf": MODULE + 'module "b" {\n  source = "../b"\n}\n', "all/b/main.tf": FAULT}, tag="v1"
    )
    repo.write({"a/terragrunt.hcl": unit(f"git::{origin.url}//all/app?ref=v1", "inputs = {\n  size = 1\n}\n")})
    assert "pass --fetch" in repo.check().out
    found = ["a/terragrunt.hcl:2 error computed-count", "a/terragrunt.hcl:5 error invalid-expression"]
    assert repo.found("--fetch") == repo.found("--no-cache") == found
