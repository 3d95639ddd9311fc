"""Findings that are lowered or joined, since a maintainer would not act on each as it stands."""

import pytest

from tests.repo import CONFIG, FAULT, ZONE

HOLDS_BACK = "The baseline holds back 1 finding; --no-baseline shows all.\n"
BACKEND = 'terraform {\n  backend "local" {}\n}\n'
FAILS_BY_DEFAULT = 'variable "a" {\n  default = null\n}\noutput "a" { value = var.a.b }\n'
PROVIDER = 'provider "kubernetes" {\n  host  = null_resource.zone.id%s\n  token = null_resource.zone.id%s\n}\n'
SNIPPETS = {"examples/a.tf": 'output "a" { value = var.team }', "examples/b.tf": 'output "a" { value = local.prefix }'}


def levels(repo, *arguments):
    return [each["level"] for each in repo.findings(*arguments)]


@pytest.mark.parametrize(
    ("more", "level"),
    [
        ("", "note"),
        ('provider "aws" {\n  region = "a"\n}\n', "warning"),
        (BACKEND, "error"),
        (BACKEND + 'variable "required" {}', "warning"),
    ],
)
def test_a_failure_that_rests_on_a_default(repo, more, level):
    repo.write({"main.tf": FAILS_BY_DEFAULT + more})
    assert levels(repo) == [level]


def test_a_computed_count_stays_an_error_where_values_are_missing(repo):
    repo.write({"main.tf": FAULT + BACKEND + 'variable "required" {}'})
    assert levels(repo) == ["error"]


@pytest.mark.parametrize(
    ("constraint", "more", "accepted_by"),
    [
        (">= 0.12", {}, "0.12"),
        (">= 0.12", {"a.tf": 'variable "a" {\n  sensitive = true\n}'}, "0.14"),
        (">= 0.12", {"a.tf": 'variable "a" {\n  nullable = true\n}'}, None),
        (">= 0.12", {".terraform-version": "1.9.0"}, None),
        (">= 1.0", {}, None),
        ("< 2.0", {}, None),
    ],
)
def test_code_that_an_allowed_release_accepts(repo, constraint, more, accepted_by):
    repo.write(
        {"main.tf": f'terraform {{\n  required_version = "{constraint}"\n}}\nlocals {{\n  a = list(1)\n}}', **more}
    )
    (finding,) = repo.findings("--select", "invalid-expression")
    assert finding["level"] == ("warning" if accepted_by else "error")
    assert not accepted_by or f"allows {accepted_by}, which accepts it" in finding["message"]


@pytest.mark.parametrize(
    ("count", "condition", "is_ruled_out"),
    [
        ("var.on ? 1 : 0", "!var.on || var.options != null", True),
        ("var.on ? 1 : 0", "var.on == false || var.options != null", True),
        ('var.mode != "a" ? 0 : 1', 'var.mode == "a" ? var.options != null : true', True),
        ("var.on && length(var.mode) > 1 ? 1 : 0", "!(length(var.mode) > 1 && var.options == null)", True),
        ("var.on ? 0 : 1", "!var.on || var.options != null", False),
        ('var.on || var.mode == "a" ? 1 : 0', "!var.on || var.options != null", False),
        ('var.mode == "b" ? 1 : 0', 'var.mode != "a" || var.options != null', False),
    ],
)
def test_a_condition_that_a_validation_rules_out(repo, count, condition, is_ruled_out):
    check = f'validation {{\n condition = {condition}\n error_message = "No."\n}}'
    variables = (
        f'variable "on" {{ type = bool }}\nvariable "mode" {{ type = string }}\nvariable "options" {{\n{check}\n}}\n'
    )
    use = f'resource "null_resource" "a" {{\n count = {count}\n triggers = {{ a = var.options.size }}\n}}'
    repo.write({"main.tf": BACKEND + variables + use, "terraform.tfvars": "options = null"})
    assert levels(repo, "--select", "invalid-expression") == ([] if is_ruled_out else ["warning"])


def test_a_loose_floor_is_a_warning_if_any_root_is_for_others(repo):
    library = 'terraform {\n  required_version = ">= 1.0"\n}\nlocals {\n  a = startswith("a", "b")\n}\n'
    caller = 'module "a" {\n  source = "../lib"\n}\n'
    repo.write({"lib/main.tf": library, "live/main.tf": BACKEND + caller})
    assert levels(repo) == ["note"]
    repo.write({"example/main.tf": caller})
    assert levels(repo) == ["warning"]


@pytest.mark.parametrize("commented", [(True, False), (False, True), (True, True)])
def test_a_comment_on_any_argument_covers_its_provider(repo, commented):
    repo.write({"main.tf": ZONE + PROVIDER % ("", "")})
    assert repo.found() == ["main.tf:3 warning resource-dependent-provider"]
    comments = tuple(" # tflint-py: ignore[resource-dependent-provider]" * each for each in commented)
    repo.write({"main.tf": ZONE + PROVIDER % comments})
    assert repo.found("--select", "default,unused-suppression") == []


def test_a_baseline_that_holds_any_argument_covers_its_provider(repo):
    repo.write({"main.tf": ZONE + (PROVIDER % ("", "")).replace("host  = null_resource.zone.id", 'host = "a"')})
    repo.check("--write-baseline")
    repo.write({"main.tf": ZONE + PROVIDER % ("", "")})
    assert repo.check() == (0, "Checked 1 file in 1 root: no new findings.\n" + HOLDS_BACK, "")


def test_the_advice_for_snippets_works(repo):
    repo.write({**SNIPPETS, "examples/real/main.tf": FAULT})
    snippets, real = repo.findings()
    assert (snippets["level"], real["level"]) == ("warning", "error")
    repo.write({CONFIG: f"exclude: [{snippets['advice'][0].split()[6]}]"})
    assert repo.found() == ["examples/real/main.tf:3 error computed-count"]
    repo.write({CONFIG: "roots: [examples]"})
    assert levels(repo) == ["error"] * 3


@pytest.mark.parametrize(
    "files",
    [
        {"examples/a/main.tf": 'output "a" { value = var.team }'},
        {"examples/a.tf": 'variable "region" {}\noutput "a" { value = var.regoin }'},
        {"vpc.tf": "locals {\n  a = var.one\n}", "dns.tf": 'output "a" { value = [local.a, var.two] }'},
        {"modules/a/variables.tf": 'variable "a" {}', "modules/a/more.tf": 'variable "a" {}'},
    ],
)
def test_a_module_with_a_mistake_is_no_folder_of_snippets(repo, files):
    repo.write(files)
    assert set(levels(repo)) == {"error"}
