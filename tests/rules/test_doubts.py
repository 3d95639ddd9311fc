"""Faults of the language that are certain only once we know the engine, the release, or that a module is a root."""

import pytest

BACKEND = 'terraform {\n  backend "local" {\n    path = var.a\n  }\n}\nvariable "a" {\n  default = "a"\n}\n'
LOCK = 'provider "%s/hashicorp/null" {\n  version = "3.3.0"\n}\n'
ROOT = 'terraform {\n  backend "local" {}\n}\n'


@pytest.mark.parametrize(
    ("files", "levels"),
    [
        ({}, ["warning"]),
        ({".terraform-version": "1.15.5"}, ["error"]),
        ({".terraform.lock.hcl": LOCK % "registry.terraform.io"}, ["error"]),
        ({".terraform.lock.hcl": LOCK % "registry.opentofu.org"}, []),
    ],
)
def test_what_only_opentofu_accepts(repo, files, levels):
    repo.write({"main.tf": BACKEND, **files})
    assert [each["level"] for each in repo.findings()] == levels


@pytest.mark.parametrize(
    ("target", "fails"),
    [("terraform@1.5.7", True), ("terraform@1.5.2", False), ("terraform@1.5", False), ("terraform@1.6", True)],
)
def test_a_target_that_required_version_excludes(repo, target, fails):
    repo.write({"main.tf": 'terraform {\n  required_version = "1.5.2"\n}\n'})
    assert repo.found("--target", target) == ["main.tf:2 error invalid-declaration"] * fails


@pytest.mark.parametrize(
    "code",
    [
        'resource "null_resource" "a" {\n  provider = null.west\n}\n',
        'output "a" {\n  value = sensitive(1)\n}\n',
        'output "a" {\n  value = 1\n  ephemeral = true\n}\n',
    ],
)
def test_a_library_may_do_what_a_root_may_not(repo, code):
    repo.write({"main.tf": code})
    assert repo.found() == []
    repo.write({"backend.tf": ROOT})
    assert [each["level"] for each in repo.findings()] == ["error"]


def test_generated_code_that_we_cannot_see_may_declare_an_alias(repo):
    contents = '%{ if get_env("A") == "a" }\nprovider "null" {\n  alias = "west"\n}\n%{ endif }\n'
    unit = (
        f'generate "p" {{\n  path = "provider.tf"\n  if_exists = "overwrite"\n  contents = <<EOF\n{contents}EOF\n}}\n'
    )
    repo.write({"terragrunt.hcl": unit, "main.tf": 'resource "null_resource" "a" {\n  provider = null.west\n}\n'})
    assert repo.found() == []


@pytest.mark.parametrize(
    ("target", "fails"), [("terraform@1.9", True), ("terraform@1.10", False), ("opentofu@1.9", False)]
)
def test_a_dynamic_block_over_a_sensitive_value(repo, target, fails):
    code = """
        resource "tls_cert_request" "a" {
          private_key_pem = "a"
          dynamic "subject" {
            for_each = sensitive(["a"])
            content {}
          }
        }
    """
    repo.write({"main.tf": code})
    assert repo.found("--target", target) == ["main.tf:4 error exposed-secret"] * fails


@pytest.mark.parametrize(("argument", "fails"), [("secret_string", True), ("secret_string_wo", False)])
def test_only_a_write_only_argument_takes_an_ephemeral_value(repo, argument, fails):
    code = f"""
        terraform {{
          required_providers {{
            aws = {{ version = "6.46.0" }}
          }}
        }}
        variable "a" {{
          ephemeral = true
        }}
        resource "aws_secretsmanager_secret_version" "a" {{
          secret_id = sensitive("a")
          {argument} = var.a
        }}
    """
    repo.write({"main.tf": code})
    assert repo.found() == ["main.tf:11 error exposed-secret"] * fails


def test_a_slip_in_a_well_known_providers_name_is_a_warning(repo):
    repo.write({"main.tf": 'provider "awz" {}\nprovider "awscc" {}\n'})
    assert repo.found() == ["main.tf:1 warning invalid-provider"]
