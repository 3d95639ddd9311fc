"""Which indexed release stands for the user's, and what that makes certain."""

import json

import pytest

from tflint_py.providers.versions import Fit, Requirement, version_of
from tflint_py.sources.versions import can_be_met
from tflint_py.suggest import near_miss

LOCK = 'provider "registry.terraform.io/hashicorp/aws" {\n  version = "%s"\n  hashes  = ["h1:a"]\n}\n'


def requiring(constraint, name="aws"):
    return f'terraform {{\n  required_providers {{\n    {name} = {{ version = "{constraint}" }}\n  }}\n}}\n'


def resource(type_, *lines):
    return f'resource "{type_}" "a" {{\n' + "".join(f"  {line}\n" for line in lines) + "}\n"


def said(repo, *arguments):
    return [f"{each['level']}: {each['message']}" for each in repo.findings(*arguments)]


@pytest.mark.parametrize(
    ("constraint", "locked", "indexed", "fit"),
    [
        ("", None, "6.46.0", Fit.NEWER),
        ("~> 6.0", None, "6.46.0", Fit.NEWER),
        ("~> 5.0", None, "5.100.0", Fit.EXACT),
        (">= 4.0,< 5.0", None, "4.67.0", Fit.EXACT),
        ("~> 5.31.0", None, "5.46.0", Fit.BETWEEN),
        ("< 5.31.0", None, "5.31.0", Fit.BETWEEN),
        ("5.31.0", None, "5.31.0", Fit.EXACT),
        ("~> 3.0", None, "4.0.0", Fit.OLDER),
        ("5.3.0", None, "5.16.0", Fit.BETWEEN),
        (">= 5.0", "5.100.0", "5.100.0", Fit.EXACT),
        (">= 6.0", "5.100.0", "6.46.0", Fit.NEWER),
        ("nonsense", None, "6.46.0", Fit.OLDER),
    ],
)
def test_the_release_that_stands_for_a_requirement(constraint, locked, indexed, fit):
    assert version_of("hashicorp/aws", Requirement(constraint, locked))[:2] == (indexed, fit)


SLIP, NEW = resource("aws_sqs_queue", 'nmae = "a"'), resource("aws_sqs_queue", "quantum_mode = true")
REMOVED, LACKING = resource("aws_eip", "vpc = true"), resource("aws_ecr_repository")
NEWER = "(judged by aws 6.46.0, and your release may differ)"
OLDER = "(on aws 5.100.0; the constraints allow 4.67.0, which accepts it)"


@pytest.mark.parametrize(
    ("constraint", "code", "expected"),
    [
        ("6.46.0", SLIP, 'error: aws_sqs_queue has no argument nmae; did you mean "name"?'),
        (">= 5.0", SLIP, f'warning: aws_sqs_queue has no argument nmae; did you mean "name"? {NEWER}'),
        ("6.46.0", NEW, "error: aws_sqs_queue has no argument quantum_mode"),
        ("~> 5", NEW, "error: aws_sqs_queue has no argument quantum_mode"),
        (">= 5.0", NEW, None),
        ("6.40.0", NEW, None),
        ("~> 3.0", SLIP, None),
        ("~> 5.0", REMOVED, None),
        ("6.46.0", REMOVED, "error: aws_eip has no argument vpc; it was removed in version 6"),
        (">= 5.0", REMOVED, f"warning: aws_eip has no argument vpc; it was removed in version 6 {NEWER}"),
        (
            ">= 4.0, < 6.0",
            resource("aws_db_instance", 'name = "a"', 'instance_class = "a"'),
            f"warning: aws_db_instance has no argument name; it was removed in version 5 {OLDER}",
        ),
        (
            "4.67.0",
            resource("aws_eip", 'region = "a"'),
            "error: aws_eip has no argument region; aws 6.0.0 has it, but this root gets an older release",
        ),
        ("6.40.0", LACKING, "error: aws_ecr_repository needs the argument name"),
        (">= 5.0", LACKING, f"warning: aws_ecr_repository needs the argument name {NEWER}"),
        (">= 5.0", resource("aws_quantum_queue"), None),
        (">= 5.0", resource("terraform_data", "quantum = 1"), None),
        (
            ">= 5.0",
            'data "terraform_remote_state" "a" { backend = "s3" }\nlocals { a = data.terraform_remote_state.a.vpc_id }',
            'error: data.terraform_remote_state has no attribute vpc_id; did you mean "outputs.vpc_id"?',
        ),
        (
            "6.46.0",
            resource("aws_sqs_qeue"),
            'error: aws 6.46.0 has no resource type aws_sqs_qeue; did you mean "aws_sqs_queue"?',
        ),
        ("6.46.0", resource("aws_sqs_queue", 'id = "a"'), "error: aws_sqs_queue sets id itself, so it cannot be given"),
    ],
)
def test_the_level_follows_the_version(repo, constraint, code, expected):
    repo.write({"main.tf": requiring(constraint) + code})
    assert said(repo) == ([expected] if expected else [])


@pytest.mark.parametrize("saved", [LOCK, "\ufeff" + LOCK.replace("\n", "\r\n"), LOCK.replace("  ", "\t").strip()])
def test_the_lock_file_decides_and_the_cache_follows_it(repo, saved):
    repo.write({"main.tf": requiring(">= 5.0") + REMOVED, ".terraform.lock.hcl": (saved % "5.100.0").encode()})
    assert said(repo) == []
    repo.write({".terraform.lock.hcl": (saved % "6.46.0").encode()})
    assert repo.found() == repo.found(".terraform.lock.hcl") == ["main.tf:7 error schema-mismatch"]


def test_each_engine_takes_the_entries_of_its_own_registry(repo):
    lock = LOCK % "6.46.0" + LOCK.replace("terraform.io", "opentofu.org") % "5.100.0"
    repo.write({"main.tf": REMOVED, ".terraform.lock.hcl": lock})
    assert repo.found("--target", "opentofu") == []
    assert repo.found("--target", "terraform") == ["main.tf:2 error schema-mismatch"]


def test_a_broken_lock_file_is_named_and_left_out(repo):
    repo.write({"main.tf": requiring("6.46.0") + NEW, ".terraform.lock.hcl": "<<<<<<< HEAD\n"})
    done = repo.check()
    assert (done.code, "the lock file cannot be read" in done.out + done.err) == (1, True)


def test_a_module_is_checked_against_each_roots_version(repo):
    call = 'module "m" {\n  source = "../m"\n}\n'
    repo.write({"old/main.tf": requiring("5.100.0") + call, "m/main.tf": REMOVED})
    assert repo.found() == []
    repo.write({"new/main.tf": requiring("6.46.0") + call})
    assert repo.found() == ["m/main.tf:2 error schema-mismatch"]


def test_another_provider_of_the_same_name_is_not_checked(repo):
    fork = requiring("6.46.0").replace("{ version", '{ source = "acme/aws", version')
    beta = requiring("7.33.0", "google-beta") + resource("google_pubsub_topic", "provider = google-beta", "nmae = 1")
    repo.write({"a/main.tf": fork + SLIP, "b/main.tf": beta})
    assert repo.found() == []


@pytest.mark.parametrize(("constraint", "found"), [("~> 4.0", ["error computed-count"]), ("~> 7.0", [])])
def test_what_a_plan_knows_follows_the_version(repo, constraint, found):
    account = resource("google_service_account", 'account_id = "builder"')
    counted = resource("terraform_data", 'count = google_service_account.a.email != "" ? 1 : 0')
    repo.write({"main.tf": requiring(constraint, "google") + account + counted})
    assert [each.partition(" ")[2] for each in repo.found()] == found


def test_a_users_schema_gives_the_same_checks(repo):
    block = {"attributes": {"size": {"type": "number", "required": True}, "url": {"type": "string", "computed": True}}}
    schemas = {"registry.terraform.io/acme/acme": {"resource_schemas": {"acme_box": {"block": block}}}}
    required = 'terraform {\n  required_providers {\n    acme = { source = "acme/acme" }\n  }\n}\n'
    code = resource("acme_box", 'url = "a"') + resource("acme_bag") + "locals {\n  a = acme_box.a.uri\n}\n"
    repo.write(
        {"main.tf": required + code, "s.json": json.dumps({"format_version": "1.0", "provider_schemas": schemas})}
    )
    assert said(repo) == []
    assert said(repo, "--provider-schema", "s.json") == [
        "error: acme_box needs the argument size",
        "error: acme_box sets url itself, so it cannot be given",
        'error: acme/acme has no resource type acme_bag; did you mean "acme_box"?',
        'error: acme_box has no attribute uri; did you mean "url"?',
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (['nmae = "a"'], ['name = "a"']),
        (["tags {", '  team = "a"', "}"], ["tags = {", '  team = "a"', "}"]),
        (["health_check = {", '  path = "/"', "}"], ["health_check {", '  path = "/"', "}"]),
        (["helth_check {", "}"], ["health_check {", "}"]),
        (["health_check = { path = 1, port = 2 }"], None),
    ],
)
def test_fixes(repo, before, after):
    repo.write({"main.tf": requiring("6.46.0") + resource("aws_lb_target_group", *before)})
    assert repo.check("--fix").code == 1
    repo.check("--fix", "--unsafe-fixes")
    assert bool(repo.found()) == (after is None)
    assert repo.read("main.tf") == requiring("6.46.0") + resource("aws_lb_target_group", *(after or before))


@pytest.mark.parametrize(
    ("wrong", "meant"),
    [("nmae", "name"), ("nam", "name"), ("names", "name"), ("nane", "name"), ("ipv6_id", None), ("name_wo", None)],
)
def test_a_near_miss_is_one_key_away(wrong, meant):
    assert near_miss(wrong, ["name", "ipv4_id"]) == meant


@pytest.mark.parametrize("constraint", ["> 1.0, < 1.0.1", "~> 1.2, != 1.2.0", "< 1", "1.0.0-rc1, > 2", ">= 1, <= 1"])
def test_constraints_that_some_release_may_meet(constraint):
    assert can_be_met(constraint)


@pytest.mark.parametrize("constraint", ["~> 4.0, >= 5.0", "1.0.0, 1.0.1", "1.0, != 1.0", "> 1, <= 1"])
def test_constraints_that_none_can_meet(constraint):
    assert not can_be_met(constraint)
