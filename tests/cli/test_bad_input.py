import pytest

from tests.repo import CHILD, FAULT, ZONE, call


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "nowhere"], "no such file or folder: nowhere"),
        (["check", "--colour"], "--colour"),
        (["check", "--select", "computed-cuont"], "computed-count"),
        (["check", "--ignore", "nothing-like-it"], "unknown rule"),
        (["check", "--target", "terraform@7"], "0.11 to"),
        (["check", "--target", "pulumi"], "terraform@VERSION"),
        (["check", "--var", "name"], "NAME=VALUE"),
        (["check", "--var-file", "gone.tfvars"], "gone.tfvars"),
        (["check", "--jobs", "0"], "--jobs"),
        (["check", "--provider-schema", "gone.json"], "gone.json"),
        (["check", "--provider-schema", "main.tf"], "schema"),
        (["explain", "nothing-like-it"], "unknown rule"),
        ([], "COMMAND"),
    ],
)
def test_wrong_usage_exits_2_with_one_line(repo, arguments, words):
    repo.write({"main.tf": FAULT})
    code, out, err = repo.run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_a_folder_with_no_terraform_files_says_so(repo):
    repo.write({"notes.txt": ""})
    assert repo.check() == (0, "", "tflint-py: no Terraform files in .\n")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"main.tf": 'output "a" { value = "café" }\n'.encode("cp1252")}, "not UTF-8"),
        ({"main.tf": ZONE.encode("utf-16")}, "not UTF-8"),
        ({"main.tf": 'resource "a" "b" {\n'}, "expected `}`"),
        ({"main.tf": ZONE + call("x", "./gone")}, 'no module folder at "./gone"'),
        ({"main.tf": "locals {\n  a = local.b\n  b = local.a\n}\n"}, "[dependency-cycle]"),
        (
            {"main.tf": 'module "b" {\n  source = "./b"\n}\n', "b/main.tf": 'module "a" {\n  source = "../"\n}\n'},
            "calls",
        ),
    ],
)
def test_a_broken_module_gets_one_finding_and_the_rest_is_checked(repo, files, words):
    repo.write({f"broken/{name}": text for name, text in files.items()} | {"faulty/main.tf": FAULT})
    done = repo.check()
    assert (done.code, done.err) == (1, "")
    assert words in done.out and "faulty/main.tf:3" in done.out and "2 errors." in done.out


def test_a_file_that_does_not_parse_has_no_follow_on_findings(repo):
    repo.write({"main.tf": ZONE + call("x"), "child/main.tf": "locals {\n  a = var.id\n}\n", "child/v.tf": CHILD[:-3]})
    assert [each["rule"] for each in repo.findings()] == ["syntax-error"]


def test_a_rule_that_crashes_does_not_stop_the_others(repo, monkeypatch):
    monkeypatch.setattr("tflint_py_rules.computed_import.ComputedImport.check_plan", lambda self, plan: 1 / 0)
    repo.write({"main.tf": FAULT})
    for _ in range(2):
        done = repo.check()
        assert done.code == 2
        assert "rule computed-import crashed" in done.err and "error[computed-count]" in done.out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--fix"], "'--fix' is no command: begin with check, fetch, roots, why, rules, explain or server"),
        (["check", "--fx"], "unrecognized arguments: --fx (see `tflint-py check --help`)"),
        (["check", "--output", "main.tf"], "--output would replace the Terraform file main.tf with the report"),
    ],
)
def test_a_slip_on_the_command_line(repo, words, message):
    repo.write({"main.tf": FAULT})
    assert repo.run(*words) == (2, "", f"tflint-py: {message}\n")
    assert repo.read("main.tf") == FAULT


def test_a_merge_conflict_is_named(repo):
    repo.write({"main.tf": "<<<<<<< HEAD\nlocals {}\n=======\n>>>>>>> other\n"})
    assert "merge conflict" in repo.check().out


def test_a_syntax_error_on_0_11_names_the_target(repo):
    repo.write({"main.tf": 'terraform { required_version = "= 0.11.14" }\nvariable "a" { type = string }\n'})
    assert "Terraform 0.11.14 does, which is this root's target" in repo.check().out


def test_a_comment_may_hold_any_bytes_and_no_fix_loses_them(repo):
    content = '# café\nlocals {\n  a = 1 // café\n  b = "${local.a}"\n}\n'.encode("cp1252")
    repo.write({"main.tf": content})
    assert repo.found() == []
    assert repo.check("--select", "deprecated-interpolation", "--fix").code == 1
    assert (repo.top / "main.tf").read_bytes() == content
