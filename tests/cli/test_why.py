import json

import pytest

from tests.repo import CHILD, FAULT, ZONE, call

STACK = {
    "main.tf": ZONE
    + """
variable "env" { default = "dev" }
variable "required" {}
locals {
  name   = "app-${var.env}"
  pair   = { id = null_resource.zone.id, size = 1.5 }
  unseen = upper(var.required)
  broken = ["a"][1]
}
module "app" {
  source   = "./app"
  for_each = toset(["a", "b"])
  name     = "${local.name}-${each.key}"
}
""",
    "app/main.tf": 'variable "name" {}\nlocals { loud = upper(var.name) }\noutput "loud" { value = local.loud }\n',
}


def answers(repo, *arguments, fields=("status", "value")):
    done = repo.run("why", "--format", "json", *arguments)
    assert done.code == 0, done.err
    return [tuple(each[name] for name in fields) for each in json.loads(done.out)["answers"]]


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("local.name", [("known", '"app-dev"')]),
        ("length(local.name) * 2", [("known", "14")]),
        ("local.pair", [("partly unknown", "{ id = (known after apply), size = 1.5 }")]),
        ("local.pair.id", [("unknown", "(known after apply)")]),
        ("local.unseen", [("unseen", "(not seen)")]),
        ("local.broken", [("fails", None)]),
        ('module.app["a"].loud', [("known", '"APP-DEV-A"')]),
        ('module.app["b"].local.loud', [("known", '"APP-DEV-B"')]),
        ("module.app.var.name", [("known", '"app-dev-a"'), ("known", '"app-dev-b"')]),
        ('module.app["a"].output.loud', [("known", '"APP-DEV-A"')]),
        ('module.app["c"].var.name', [("not evaluated", None)]),
    ],
)
def test_an_address(repo, address, expected):
    repo.write(STACK)
    assert answers(repo, address) == expected


def test_a_called_module_is_asked_in_each_instance(repo):
    repo.write(STACK)
    assert answers(repo, "local.loud", "app", fields=("root", "instance")) == [
        (".", 'module.app["a"]'),
        (".", 'module.app["b"]'),
    ]


def test_each_deployment_answers(repo):
    repo.write(STACK | {"envs/prod.tfvars": 'env = "prod"\n', "envs/test.tfvars": 'env = "test"\n'})
    assert answers(repo, "local.name", fields=("environment", "value")) == [
        ("envs/prod.tfvars", '"app-prod"'),
        ("envs/test.tfvars", '"app-test"'),
    ]
    assert answers(repo, "local.name", "--var-file", "envs/test.tfvars", "--var", "env=x") == [("known", '"app-x"')]


def test_the_trace_of_an_unknown(repo):
    repo.write({"main.tf": ZONE + call("dns"), "child/main.tf": CHILD})
    assert repo.run("why", "module.dns.null_resource.record").out == (
        "module.dns.null_resource.record is not known until apply:"
        " the count of null_resource.record is not known until apply\n"
        "  1. null_resource.zone.id is set by the provider during apply   main.tf:1\n"
        "  2. module.dns receives it in id   main.tf:4\n"
        "  3. it may turn out to be empty, so the test is unknown too   child/main.tf:3\n"
        "  4. it is the condition, so the result is unknown too   child/main.tf:3\n"
        "  in: module.dns\n"
    )


def test_the_next_plan_knows_what_is_applied(repo):
    repo.commit({"main.tf": FAULT})
    assert answers(repo, "null_resource.zone.id")[0][0] == "unknown"
    assert answers(repo, "null_resource.zone.id", "--since", "HEAD")[0][0] == "unseen"


SECRETS = """
variable "marked" {
  sensitive = true
}
variable "keyed" {
  sensitive = true
}
variable "db_password" {}
variable "settings" {}
locals {
  derived  = "x-${var.marked}"
  unmarked = nonsensitive(var.marked)
  inside   = { user = "admin", value = var.marked }
  keys     = keys(nonsensitive(var.keyed))
  url      = "db://${var.db_password}@host"
  pem      = file("key.pem")
  decoded  = yamldecode(file("data.yaml"))
  looped   = [for each in sensitive(["hunter${1 + 1}"]) : each]
}
module "child" { source = "./child" }
"""


@pytest.mark.parametrize("target", ["terraform@0.14.11", "terraform@1.5.7", "terraform@1.15.5", "opentofu@1.11"])
@pytest.mark.parametrize(
    "address",
    [
        *(f"var.{name}" for name in ("marked", "keyed", "db_password", "settings", "settings.api_token")),
        *(f"local.{name}" for name in ("derived", "unmarked", "inside", "keys", "url", "pem", "decoded", "looped")),
        "local.decoded.db.password",
        "module.child",
        "module.child.out",
        "upper(var.marked)",
    ],
)
def test_no_secret_is_shown(repo, address, target):
    repo.write(
        {
            "main.tf": SECRETS,
            "terraform.tfvars": 'marked = "hunter2"\nkeyed = { hunter2 = 1 }\ndb_password = "hunter2"\n'
            'settings = { api_token = "hunter2" }\n',
            "key.pem": "-----BEGIN RSA PRIVATE KEY-----\nhunter2\n",
            "data.yaml": "db: {password: hunter2}\n",
            "child/main.tf": 'output "out" {\n  value = "hunter${1 + 1}"\n  sensitive = true\n}\n',
        }
    )
    for form in ("text", "json"):
        done = repo.run("why", address, "--target", target, "--format", form)
        assert done.code == 0
        assert "hunter" not in done.out.lower()


def test_what_lies_beside_a_secret_is_shown(repo):
    repo.write({"main.tf": SECRETS, "terraform.tfvars": 'marked = "hunter2"\n'})
    assert answers(repo, "local.inside") == [("known", '{ user = "admin", value = (sensitive value) }')]


def test_no_value_of_a_state_is_shown(repo):
    zone = {"mode": "managed", "type": "null_resource", "name": "zone", "provider": "provider.null"}
    zone["instances"] = [{"attributes": {"id": "hunter2", "triggers": None}}]
    repo.write({"main.tf": FAULT, "state.json": json.dumps({"version": 4, "resources": [zone]})})
    assert answers(repo, "null_resource.zone.id", "--state", "state.json") == [("known", "(from the state)")]


def test_a_value_stays_text(repo):
    repo.write({"main.tf": 'locals { a = "\\u001b[31m\\n::error::x ##[error]y" }\n'})
    out = repo.run("why", "local.a").out
    assert "\x1b" not in out and "\n::error" not in out and "##[" not in out


def test_a_large_value_is_cut(repo):
    repo.write({"main.tf": "locals { a = [for i in range(100) : range(100)] }\n"})
    assert 50 < len(repo.run("why", "local.a").out.splitlines()) < 110


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["local.nme"], 'there is no local.nme in this module; did you mean "local.name"?'),
        (["module.app.var.nme"], "there is no var.nme in module.app"),
        (["local."], "the address cannot be read"),
        (["local.name", "nowhere"], "no such file or folder"),
    ],
)
def test_a_wrong_address(repo, arguments, message):
    repo.write(STACK)
    done = repo.run("why", *arguments)
    assert (done.code, done.out) == (2, "")
    assert message in done.err
