"""After an edit a check skips some declarations, and still reports exactly what a whole one does."""

import random
import shutil

import pytest

from tests.lint.incremental.edits import results_after_edits
from tests.repo import CONFIG, TOP, ZONE
from tflint_py.evaluator.instance import ModuleInstance

CASES = sorted(path for path in (TOP / "tests/cases").iterdir() if [*path.glob("*/*.tf")])[::6]
CALL = 'module "child" {\n  source = "./child"\n  %s\n}\n'
COUNTED = 'resource "null_resource" "counted" {\n  count = %s\n}\n'
WAITING = (
    'data "external" "late" {\n  program = ["a"]\n  depends_on = [%s]\n}\n'
    + COUNTED % "length(data.external.late.result)"
)
NESTED = 'resource "other_thing" "a" {\n%s\n}\n'
PINNED = 'terraform {\nrequired_providers {\naws = { source = "hashicorp/aws", version = "5.100.0" }\n}\n}\n'
NAMES = 'variable "names" {\n  default = ["a"]\n}\n'

# The files, with @ where the edit is; the text before and after it; and the rule that then speaks.
EDITS = {
    "a local that a count reads": (
        {"main.tf": ZONE + "locals {\n  a = @\n  b = local.a\n}\n" + COUNTED % "length(local.b)"},
        ('"id"', "null_resource.zone.id", "computed-count"),
    ),
    "a declaration that is removed": (
        {"main.tf": "@\nlocals { b = local.a }\n"},
        ("locals { a = 1 }", "", "undefined-reference"),
    ),
    "a default in the called module": (
        {"main.tf": CALL % "", "child/main.tf": 'variable "n" {\n  default = @\n}\n' + COUNTED % "var.n"},
        ("1", "-1", "invalid-count"),
    ),
    "a type in the called module": (
        {"main.tf": CALL % 'n = "a"', "child/main.tf": 'variable "n" {\n  type = @\n}\n'},
        ("string", "number", "invalid-module-call"),
    ),
    "a local that a call passes": (
        {"main.tf": "locals { a = @ }\n" + CALL % "names = local.a", "child/main.tf": NAMES + COUNTED % "var.names[0]"},
        ("[1]", "[]", "invalid-expression"),
    ),
    "the count of a call": (
        {"main.tf": "locals { n = @ }\n" + CALL % "count = local.n", "child/main.tf": NAMES + COUNTED % "var.names[0]"},
        ("0", "1", "invalid-count"),
    ),
    "an output that the caller reads": (
        {"main.tf": CALL % "" + COUNTED % "module.child.n", "child/main.tf": 'output "n" {\n  value = @\n}\n'},
        ("1", "-1", "invalid-count"),
    ),
    "an output behind a key that is written as a name": (
        {
            "main.tf": CALL % "for_each = { a = 1 }" + COUNTED % "module.child.a.n",
            "child/main.tf": 'output "n" {\n  value = @\n}\n',
        },
        ("1", "-1", "invalid-count"),
    ),
    "a resource in a module that a data source waits for": (
        {"main.tf": CALL % "" + WAITING % "module.child", "child/main.tf": COUNTED % "@"},
        ("0", "1", "computed-count"),
    ),
    "a resource that a module we lack waits for": (
        {
            "main.tf": 'module "far" {\n  source = "a/b/c"\n  ids = null_resource.ids\n}\n'
            + 'resource "null_resource" "ids" {\n  count = @\n}\n'
            + WAITING % "module.far"
        },
        ("0", "1", "computed-count"),
    ),
    "a value that a root's output shows": (
        {"main.tf": 'terraform {\n  backend "local" {}\n}\nlocals { a = @ }\noutput "a" {\n  value = local.a\n}\n'},
        ("1", "sensitive(1)", "exposed-secret"),
    ),
    "an argument that a comparison gets": (
        {"main.tf": CALL % "n = @", "child/main.tf": 'variable "n" {\n  default = 1\n}\nlocals { a = var.n == 1 }\n'},
        ("1", '"1"', "mismatched-comparison"),
    ),
    "the type of a variable that a comparison does not name": (
        {
            "main.tf": 'variable "a" {\n  type = object({ on = bool })\n}\nlocals { b = var.a.on == true }\n'
            + 'variable "other" {\n  type = object({ on = @ })\n}\n'
        },
        ("optional(bool)", "bool", "redundant-bool-comparison"),
    ),
    "a local in a provider's block that is named output": (
        {"main.tf": "locals { a = @ }\n" + NESTED % "check {\noutput {\ntype = local.a[0]\n}\n}"},
        ("[1]", "[]", "invalid-expression"),
    ),
    "code that a function reads": (
        {"main.tf": 'locals { text = file("other.tf") }\n' + COUNTED % "9 - length(local.text)", "other.tf": "# @"},
        ("short", "much too long", "invalid-count"),
    ),
    "code that a Terragrunt unit reads": (
        {
            "terragrunt.hcl": 'inputs = { n = length(file("other.tf")) }',
            "main.tf": 'variable "n" {\n  type = number\n}\n' + COUNTED % "9 - var.n",
            "other.tf": "# @",
        },
        ("short", "much too long", "invalid-count"),
    ),
    "the first resource that uses a provider": (
        {"main.tf": PINNED + 'resource "aws_vpc" "a" {}\nprovider "aws" {\nalias = "b"\nregion = aws_vpc.a.no\n}\n@'},
        ("", 'resource "aws_vpc" "b" { provider = aws.b }', "schema-mismatch"),
    ),
    "a local in a provider's block that is named lifecycle": (
        {"main.tf": "locals { a = @ }\n" + NESTED % "spec {\nlifecycle {\nignore_changes = local.a[0]\n}\n}"},
        ("[1]", "[]", "invalid-expression"),
    ),
    "a file that a function reads": (
        {"main.tf": 'locals { text = file("n.txt") }\n' + COUNTED % "local.text", "n.txt": "@"},
        ("1", "-1", "invalid-count"),
    ),
    "a reference that closes a cycle": (
        {"main.tf": NESTED % "count = 0\nx = @" + "locals { a = [other_thing.a] }\n"},
        ("1", "local.a", "dependency-cycle"),
    ),
    "an output that closes a cycle": (
        {"main.tf": CALL % "names = module.child.n", "child/main.tf": NAMES + 'output "n" {\n  value = @\n}\n'},
        ("[]", "var.names", "dependency-cycle"),
    ),
    "an output of a call that is read as a whole": (
        {"main.tf": CALL % "" + COUNTED % "values(module.child)[0]", "child/main.tf": 'output "n" {\n  value = @\n}\n'},
        ("1", "-1", "invalid-count"),
    ),
    "an import": (
        {"main.tf": ZONE + COUNTED % "length(null_resource.zone.id)" + "@\n"},
        ('import {\n  to = null_resource.zone\n  id = "a"\n}', "", "computed-count"),
    ),
    "an override": (
        {"main.tf": COUNTED % "1", "override.tf": COUNTED % "@"},
        ("1", "-1", "invalid-count"),
    ),
    "a variable file": (
        {"main.tf": 'variable "n" {}\n' + COUNTED % "var.n", "terraform.tfvars": "n = @"},
        ("1", "-1", "invalid-count"),
    ),
}


def write(repo, files, text):
    repo.write({name: each.replace("@", text) for name, each in files.items()})


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_followed_to_all_that_it_affects(repo, name):
    files, (before, after, rule) = EDITS[name]
    # The second check skips what the first has cleared, and leaves a record of its own.
    for padding in ("", "# a comment\n"):
        write(repo, {**files, "padding.tf": padding}, before)
        assert rule not in repo.check().out
    write(repo, {**files, "padding.tf": padding}, after)
    assert f"[{rule}]" in (done := repo.check()).out
    assert done == repo.check("--no-cache")
    write(repo, {**files, "padding.tf": ""}, after)
    assert repo.check() == done


@pytest.fixture
def evaluated(monkeypatch):
    """The text of each argument that is evaluated."""
    texts, evaluate = set(), ModuleInstance.evaluate

    def noting(self, expr, *arguments, **keywords):
        texts.add(expr.text)
        return evaluate(self, expr, *arguments, **keywords)

    monkeypatch.setattr(ModuleInstance, "evaluate", noting)
    return texts


LOCALS = "locals {\n  edited = @\n  user = [local.edited, local.read]\n  read = 2\n  other = 3\n  wrong = [][4]\n}\n"


def test_only_what_is_affected_or_reported_is_evaluated(repo, evaluated):
    write(repo, {"main.tf": LOCALS}, "0")
    repo.check()
    evaluated.clear()
    write(repo, {"main.tf": f"\n{LOCALS}"}, "1")
    assert [each.partition(" ")[0] for each in repo.found()] == ["main.tf:6"]
    assert evaluated == {"1", "[local.edited, local.read]", "2", "[][4]"}


def test_a_syntax_error_in_between_does_not_cost_the_record(repo, evaluated):
    for text in ("0", "("):
        write(repo, {"main.tf": LOCALS}, text)
        repo.check()
    write(repo, {"main.tf": LOCALS}, "(1)")
    evaluated.clear()
    repo.check()
    assert "(1)" in evaluated
    assert "3" not in evaluated


def test_nothing_is_skipped_for_a_plugin(repo, evaluated):
    shutil.copytree(TOP / "examples/plugin/lint_rules", repo.top / "lint_rules")
    repo.write({CONFIG: "plugins: [./lint_rules]"})
    for text in "01":
        write(repo, {"main.tf": LOCALS}, text)
        evaluated.clear()
        repo.check()
    assert "3" in evaluated


LOOP = "[for n in range(600) : n]"


@pytest.fixture
def little_work(monkeypatch):
    for module in ("evaluation", "instance", "walk"):
        monkeypatch.setattr(f"tflint_py.evaluator.{module}.MAX_WORK", 1000)


def test_what_validation_did_not_reach_is_not_cleared(repo, little_work):
    text = NESTED % "count = 0\n@" + 'resource "other_thing" "b" {\n  count = 0\n  a = [][1]\n}\n'
    for arguments, code in ((f"a = {LOOP}\nb = {LOOP}", 0), ("", 1)):
        write(repo, {"main.tf": text}, arguments)
        assert repo.check().code == code


def test_a_long_chain_is_not_entered_from_its_far_end(repo):
    calls = (f'module "m{n + 1}" {{\n  source = "./child"\n  n = module.m{n}.n\n}}\n' for n in range(600))
    first = 'module "m0" {\n  source = "./child"\n  n = 1\n}\n'
    files = {"main.tf": first + "".join(calls) + COUNTED % "module.m600.n - @"}
    for text in "12":
        write(repo, {**files, "child/main.tf": 'variable "n" {}\noutput "n" {\n  value = var.n\n}\n'}, text)
        done = repo.check()
    assert done == repo.check("--no-cache")


def test_the_limit_on_work_counts_what_is_skipped(repo, little_work):
    for text in ("0", LOOP):
        write(repo, {"main.tf": f"locals {{\n  a = {LOOP}\n  b = @\n}}\n"}, text)
        done = repo.check()
    assert "more than 1,000 steps" in done.out + done.err
    assert done == repo.check("--no-cache")


def test_the_first_instance_speaks_whichever_is_read_first(repo):
    child = 'variable "n" {\n  type = number\n}\noutput "n" {\n  value = var.n\n}\nlocals { a = [][var.n] }\n'
    root = CALL % "for_each = { a = [], b = {}, c = 1, d = 2 }\n  n = each.value" + "locals { edit = @ }\n"
    root += 'locals { first = [module.child["d"].n, module.child["b"].n] }\n'
    for text in "01":
        write(repo, {"main.tf": root, "child/main.tf": child}, text)
        done = repo.check("--format", "json")
    assert done.code == 1
    assert done == repo.check("--format", "json", "--no-cache")


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_to_the_recorded_cases(repo, seed):
    chance, results = random.Random(seed), set()
    for case in CASES[seed::2]:
        copy = shutil.copytree(case, repo.top / case.name)
        for lasting, fresh in results_after_edits(copy, sorted(copy.rglob("*.tf")), chance, steps=10):
            assert lasting == fresh, case.name
            results.add(repr(fresh.findings))
    assert len(results) > 50
