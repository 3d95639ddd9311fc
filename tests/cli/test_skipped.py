"""Whatever is not checked is named."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.repo import CHILD, CONFIG, FAULT, TOP, ZONE, call


@pytest.mark.parametrize("is_submodule", [True, False])
def test_a_repository_inside_this_one(repo, is_submodule):
    repo.commit({"main.tf": ""})
    repo.write({"live/main.tf": FAULT})
    for command in ("init -q", "add .", "commit -qm Add"):
        repo.git("-C", "live", *command.split())
    if is_submodule:
        repo.git("submodule", "add", "./live", "live")
    assert "live: not checked: it is a git repository of its own" in repo.check().err
    assert repo.found("live") == ["live/main.tf:3 error computed-count"]
    repo.write({"main.tf": 'module "a" { source = "./live" }'})
    assert not repo.check().err


@pytest.mark.parametrize("in_git", [True, False])
def test_a_folder_that_we_may_not_read(repo, in_git):
    # The superuser reads anything, until it is in a user namespace that does not know it.
    without_rights = ["unshare", "--user"] if sys.platform != "win32" and os.geteuid() == 0 else []
    if sys.platform == "win32" or (without_rights and not shutil.which("unshare")):
        pytest.skip("it needs a user whom file modes bind")
    files = {"main.tf": ZONE + call("a", "./closed"), "closed/main.tf": CHILD}
    repo.commit(files) if in_git else (repo.write(files), (repo.top / ".git").rmdir())
    (repo.top / "closed").chmod(0)
    command = [*without_rights, sys.executable, "-m", "tflint_py", "check", "--no-cache"]
    done = subprocess.run(command, env={**os.environ, "PYTHONPATH": str(TOP)}, capture_output=True, text=True)
    (repo.top / "closed").chmod(0o700)
    assert "closed: not checked: we may not read this folder" in done.stderr
    assert done.returncode == 0, done.stdout


def test_a_file_whose_lines_end_in_cr(repo):
    repo.write({"main.tf": f"# A comment.\n{FAULT}".replace("\n", "\r").encode()})
    assert "main.tf:1: not checked: its lines end in CR alone" in repo.check().err


def test_no_rule_is_selected(repo):
    repo.write({"main.tf": FAULT, CONFIG: "select: []\n"})
    assert "only the syntax was checked: no rule is selected" in repo.check().err
    assert "no rule is selected" in repo.check("--format", "sarif").out


def test_what_a_sparse_checkout_leaves_out_is_unseen(repo):
    reads = 'terraform {\n  backend "local" {}\n}\nlocals { a = file("../child/a.txt") }\n'
    repo.commit({"app/main.tf": ZONE + call("a", "../child") + reads, "child/main.tf": CHILD, "child/a.txt": ""})
    repo.git("sparse-checkout", "set", "app")
    done = repo.check()
    assert done.code == 0, done
    assert "the sparse checkout leaves it out" in done.out + done.err


@pytest.mark.parametrize("field", ["Dir", "Source", "Version"])
def test_a_nul_in_the_record_of_downloads(repo, field):
    entry = {"Key": "a", "Source": "acme/a/null", "Version": "1.0.0", "Dir": ".terraform/modules/a"}
    record = json.dumps({"Modules": [entry | {field: "a\0"}]})
    repo.write({"main.tf": 'module "a" { source = "acme/a/null" }', ".terraform/modules/modules.json": record})
    done = repo.check()
    assert (done.code, "modules.json is damaged: it holds a NUL" in done.out + done.err) == (0, True), done
