"""Which variable files a root is planned with, and what a finding says of them."""

import json

import pytest

from tests.repo import CONFIG

ROOT = """
variable "size" {
  default = 0
}
variable "tags" {
  default = {}
}
output "a" {
  value = ["small", "large"][var.size]
}
"""
GOOD, BAD = "size = 1", "size = 2"


def deployments(repo, *arguments):
    listed = json.loads(repo.run("roots", "--format", "json", *arguments).out)["deployments"]
    return [" ".join([each["path"], *each["inputs"], *["?"] * each["is_doubtful"]]) for each in listed]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["app/common", "app/dev", "app/prod"], ["app/common app/dev", "app/common app/prod"]),
        (["app/acme", "app/globex"], ["app/acme", "app/globex"]),
        (["app/env/test/terraform", "app/env/prod/terraform"], ["app/env/prod/terraform", "app/env/test/terraform"]),
        (["vars/prod/common", "vars/prod/app", "vars/dev/common"], ["vars/prod/common vars/prod/app"]),
        (["settings/global", "deploy/prod"], ["settings/global deploy/prod"]),
        (["app/prod", "app/prod.secrets"], ["app/prod app/prod.secrets"]),
        (["app/prod", "app/prod-eu"], ["app/prod ?", "app/prod app/prod-eu"]),
        (["app/prod", "app/example", "app/tests/a", "app/test/b", "examples/c", "app/prod.backend"], ["app/prod"]),
    ],
)
def test_layouts(repo, files, expected):
    repo.write(
        {"app/main.tf": ROOT, **{f"{name}.tfvars": 'key = "a"' if "backend" in name else GOOD for name in files}}
    )
    assert [each.replace(".tfvars", "").removeprefix("app ") for each in deployments(repo)] == expected


def test_a_file_of_one_topic_goes_with_each_environment(repo):
    repo.write({"main.tf": ROOT, "dev.tfvars": GOOD, "prod.tfvars": GOOD, "tags.tfvars": "tags = {}"})
    assert deployments(repo) == [". tags.tfvars dev.tfvars", ". tags.tfvars prod.tfvars"]


def test_a_finding_names_its_environments_and_where_the_value_is_set(repo):
    repo.write({"main.tf": ROOT, "env/dev.tfvars": GOOD, "env/prod.tfvars": BAD, "env/qa.tfvars": BAD})
    (finding,) = repo.findings()
    assert (finding["level"], finding["environments"]) == ("error", ["env/prod.tfvars", "env/qa.tfvars"])
    assert [each["path"] for each in finding["related"]] == finding["environments"]
    for format in ("text", "sarif", "github"):
        assert "env/prod.tfvars, env/qa.tfvars" in repo.check("--format", format).out


def test_a_fault_with_a_file_that_fits_badly_is_a_warning(repo):
    static = 'output "b" { value = var.gone }'
    repo.write({"main.tf": ROOT + static, "prod.tfvars": f"{BAD}\nzone = 1\nregion = 1"})
    assert repo.found() == ["main.tf:8 warning invalid-expression", "main.tf:10 error undefined-reference"]
    assert "planned with prod.tfvars" in repo.check().out


@pytest.mark.parametrize("named", ["config/app/prod.tfvars", "config/app", "config"])
def test_naming_a_variable_file_checks_its_roots(repo, named):
    repo.write({"stacks/app/main.tf": ROOT, "stacks/db/main.tf": ROOT, "config/app/prod.tfvars": GOOD})
    assert repo.check(named).out == "Checked 1 file in 1 root: no findings.\n"
    repo.write({"config/app/prod.tfvars": BAD})
    assert repo.found(named) == ["stacks/app/main.tf:8 error invalid-expression"]


@pytest.mark.parametrize(
    ("config", "flags"),
    [
        ("discover: false", []),
        ("", ["--no-discover"]),
        ("roots: [.]", []),
        ("exclude: [prod.tfvars]", []),
        ("", ["--var-file", "example.tfvars"]),
    ],
)
def test_guessing_is_turned_off(repo, config, flags):
    repo.write({"main.tf": ROOT, "prod.tfvars": BAD, "example.tfvars": "tags = {}"})
    assert repo.found()
    repo.write({CONFIG: config})
    assert repo.found(*flags) == []


def test_roots_take_globs(repo):
    files = {"stacks/a/env/dev.tfvars": GOOD, "stacks/a/env/prod.tfvars": GOOD, "stacks/b/env/dev.tfvars": GOOD}
    config = 'roots:\n  - path: "stacks/*"\n    var-files: ["env/*.tfvars", ../../all.tfvars]'
    repo.write({"stacks/a/main.tf": ROOT, "stacks/b/main.tf": ROOT, "all.tfvars": "", CONFIG: config, **files})
    assert deployments(repo) == [f"{name[:8]} {name} all.tfvars" for name in files]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('{path: "gone/*"}', "matches no folder with Terraform files"),
        ('{path: app, var-files: "*.json"}', "*.json matches no file"),
        ('{path: "a*", var-files: b.tfvars}', "has these variable files"),
    ],
)
def test_a_glob_that_matches_nothing_is_refused(repo, entry, message):
    repo.write({"app/main.tf": ROOT, CONFIG: f"roots: [{entry}]"})
    assert message in repo.check().err


def test_a_workspace(repo):
    config = "roots:\n  - {path: ., workspace: dev}\n  - {path: ., workspace: prod}"
    repo.write({"main.tf": 'output "a" { value = { dev = 1 }[terraform.workspace] }', CONFIG: config})
    assert [each["environments"] for each in repo.findings()] == [["workspace prod"]]


@pytest.mark.parametrize("name", ["prod.tfvars", "secret.auto.tfvars"])
def test_a_locked_file_is_a_notice_and_its_values_are_unseen(repo, name):
    repo.write({"main.tf": ROOT, "terraform.tfvars": BAD, name: b"\0GITCRYPT\0\xff\xfe"})
    done = repo.check()
    assert done.code == 0 and f"{name}: not checked: git-crypt" in done.err


def test_the_list_says_why_and_shows_no_value(repo):
    repo.write(
        {"main.tf": ROOT + 'variable "token" {}', "env/prod.tfvars": 'tags = "hunter2"', ".terraform-version": "1.9"}
    )
    assert repo.run("roots", "--var", "size=hunter2").out.splitlines() == [
        ". (nothing calls it)",
        "  inputs:    env/prod.tfvars, -var size (it lies under the root)",
        "  target:    terraform@1.9 (a version file names it)",
        "  unseen:    the values of var.token",
    ]
