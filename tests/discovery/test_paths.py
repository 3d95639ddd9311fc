"""Which roots a path leads to."""

import json
import subprocess

from tests.repo import CHILD, FAULT, ZONE, call

IN_CHILD = "child/main.tf:3 error computed-count"


def test_a_file_checks_its_callers_and_their_callees_and_no_other_root(repo):
    repo.write({"app/main.tf": ZONE + call("a", "../child"), "child/main.tf": CHILD, "other/main.tf": FAULT})
    assert repo.found("app/main.tf") == repo.found("child/main.tf") == repo.found("child") == [IN_CHILD]


def test_a_data_file_checks_only_the_roots_that_read_it(repo):
    reader = FAULT + 'locals {\n  sizes = yamldecode(file("../data/sizes.yaml"))\n}\n'
    repo.write({"app/main.tf": reader, "other/main.tf": FAULT, "data/sizes.yaml": "a: 1", "other/notes.yaml": ""})
    assert repo.found("data/sizes.yaml") == ["app/main.tf:3 error computed-count"]
    assert repo.found("other/notes.yaml") == []


def test_a_linked_file_checks_each_module_that_holds_it(repo):
    repo.write({"shared/child.txt": CHILD, "app/main.tf": ZONE + call("a", "../child"), "child/other.tf": ""})
    (repo.top / "child/main.tf").symlink_to("../shared/child.txt")
    assert repo.found("shared/child.txt") == repo.found() == ["shared/child.txt:3 error computed-count"]


def test_hidden_and_ignored_folders_are_checked_only_when_named(repo):
    subprocess.run(["git", "init", "-q"], check=True)
    repo.write({f"{folder}/main.tf": FAULT for folder in (".hidden", "built", ".terraform/modules/x")})
    repo.write({".gitignore": "built/\n", "main.tf": ZONE})
    assert repo.found() == []
    assert repo.found("built") == ["built/main.tf:3 error computed-count"]


def test_a_fault_in_a_downloaded_module_is_reported_at_the_argument_that_causes_it(repo):
    repo.write({"main.tf": ZONE + call("x", "acme/x/null")})
    assert "1 module call was not followed" in repo.check().out
    manifest = (
        '{"Modules": [{"Key": "x", "Source": "registry.terraform.io/acme/x/null", "Dir": ".terraform/modules/x"}]}'
    )
    repo.write({".terraform/modules/modules.json": manifest, ".terraform/modules/x/main.tf": CHILD})
    assert repo.found() == ["main.tf:4 error computed-count"]


def test_under_pre_commit_the_callers_of_a_moved_module_are_checked(repo, monkeypatch):
    repo.write({"app/main.tf": 'module "a" { source = "../child" }', "child/main.tf": "", "other/main.tf": FAULT})
    for command in ("init -q", "add .", "-c user.name=A -c user.email=a@example.com commit -qm Add", "mv child moved"):
        subprocess.run(["git", *command.split()], check=True)
    assert repo.found("moved/main.tf") == []
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert repo.found("moved/main.tf") == ["app/main.tf:1 error invalid-module-call"]


def test_a_module_that_is_called_twice_has_a_download_for_each_call(repo):
    records = [
        {"Key": f"{name}.x", "Source": "acme/x/null", "Version": "1.0.0", "Dir": f".terraform/modules/{name}.x"}
        for name in "ab"
    ]
    resource = 'variable "id" {}\nresource "null_resource" "a" {\n  triggers = var.id\n}\n'
    outer = 'module "%s" {\n  source = "./outer"\n  id = %s\n}\n'
    repo.write({f"{each['Dir']}/main.tf": resource for each in records})
    repo.write(
        {
            ".terraform/modules/modules.json": json.dumps({"Modules": records}),
            "main.tf": outer % ("a", "{}") + outer % ("b", "1"),
            "outer/main.tf": 'variable "id" {}\nmodule "x" {\n  source = "acme/x/null"\n  id = var.id\n}\n',
        }
    )
    assert [each.partition(" ")[2] for each in repo.found()] == ["error schema-mismatch"]
