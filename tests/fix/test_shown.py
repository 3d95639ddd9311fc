"""Rewrites that are printed and never applied, and the advice beside them."""

import pytest

from tests.fix.support import FIX, NEW_RESOURCES, read

IDS = "[null_resource.a.id, null_resource.b.id]"
NODES = 'resource "null_resource" "node" {\n  count = 2\n}\n'


def use(setting):
    return f'resource "null_resource" "use" {{\n  {setting}\n}}\n'


@pytest.mark.parametrize(
    ("files", "shown"),
    [
        ({"main.tf": use(f"for_each = toset({IDS})")}, "for_each = { a = null_resource.a.id, b = null_resource.b.id }"),
        (
            {"main.tf": NODES + use("for_each = toset(null_resource.node[*].id)")},
            "for_each = { for index, node in null_resource.node : index => node.id }",
        ),
        (
            {"main.tf": NODES + use("for_each = { for node in null_resource.node : node.id => node }")},
            "for_each = { for index, node in null_resource.node : index => node }",
        ),
        (
            {
                "main.tf": f'module "m" {{\n  source = "./m"\n  ids = {IDS}\n}}\n',
                "m/main.tf": 'variable "ids" {\n  type = set(string)\n}\n' + use("for_each = var.ids"),
            },
            "ids = { a = null_resource.a.id, b = null_resource.b.id }\n# in m/main.tf\ntype = map(string)",
        ),
        ({"main.tf": use('count = null_resource.a.id == "" ? 0 : 1')}, "count = var.create_use ? 1 : 0"),
        ({"main.tf": use('count = length(split("1", null_resource.a.id))')}, "count = var.use_count"),
        (
            {"main.tf": 'variable "keep" {}\n' + use("lifecycle {\n    prevent_destroy = var.keep\n  }")},
            "  count = var.keep ? 0 : 1\n  # the same arguments\n  lifecycle { prevent_destroy = false }",
        ),
        (
            {"main.tf": 'provider "helm" {\n  kubernetes {\n    host = null_resource.a.id\n  }\n}\n'},
            "  kubernetes {\n    host = data.terraform_remote_state.base.outputs.helm_host\n  }",
        ),
    ],
)
def test_shown(repo, files, shown):
    files = {"new.tf": NEW_RESOURCES, **files}
    repo.write(files)
    [finding] = repo.findings(*FIX)
    assert finding["fix"]["tier"] == "shown"
    assert shown in finding["fix"]["example"]
    assert shown.splitlines()[-1] in repo.check().out
    assert read(repo.top) == files


@pytest.mark.parametrize(
    ("count", "advice"),
    [
        (f"[1, 2][length(toset({IDS})) > 1 ? 1 : 0]", "instead of a set"),
        ('tonumber(null_resource.a.id == "x" ? "1" : "2")', "test a bool variable"),
        (f'[for id in {IDS} : 1 if id != "x"][0]', "filter on a value that is known"),
    ],
)
def test_advice_follows_the_step_that_lost_the_shape(repo, count, advice):
    repo.write({"main.tf": NEW_RESOURCES + use(f"count = {count}")})
    assert advice in repo.check().out


@pytest.mark.parametrize(
    ("collection", "is_offered"),
    [
        ("null_resource.a[*].id", True),
        ('split(",", null_resource.a[0].id)', False),
        ("toset(null_resource.a[*].id)", True),
    ],
)
def test_positions_are_offered_as_keys_only_where_the_length_is_known(repo, collection, is_offered):
    use = f'resource "null_resource" "b" {{ for_each = {{ for id in {collection} : id => id }} }}\n'
    repo.write({"main.tf": 'resource "null_resource" "a" { count = 2 }\n' + use})
    assert ("index => " in repo.check().out) is is_offered


def test_a_credential_is_never_put_in_an_output(repo):
    provider = 'provider "kubernetes" {\n  token = null_resource.a.id\n  host = null_resource.b.id\n}\n'
    repo.write({"main.tf": NEW_RESOURCES + provider})
    [finding] = repo.findings()
    assert "null_resource.a.id" not in finding["fix"]["example"]
    assert "value     = null_resource.b.id\n  sensitive = true" in finding["fix"]["example"]
    assert "read its credentials there" in finding["fix"]["title"]


def test_the_lifecycle_fix_says_what_is_lost(repo):
    module = 'variable "keep" {\n  default = false\n}\n' + use("lifecycle {\n    prevent_destroy = var.keep\n  }")
    repo.write({"db/main.tf": module, "main.tf": 'module "db" {\n  source = "./db"\n  keep = false\n}\n'})
    assert "nothing protects it from being destroyed; var.keep (set by module.db) no longer" in repo.check().out


def test_code_that_calls_list_gets_no_validation(repo):
    module = 'variable "ids" {}\n' + use('count = length(compact(var.ids))\n  triggers = { x = join("", list("x")) }')
    repo.write(
        {"m/main.tf": module, "main.tf": NEW_RESOURCES + f'module "m" {{\n  source = "./m"\n  ids = {IDS}\n}}\n'}
    )
    repo.check(*FIX, "--target", "terraform@1.15")
    assert "index([var.ids_count]" in repo.read("m/main.tf")


def test_a_flag_has_an_assertion(repo):
    module = 'variable "id" {}\n' + use("count = var.id == null ? 0 : 1")
    repo.write(
        {
            "m/main.tf": module,
            "main.tf": NEW_RESOURCES + 'module "m" {\n  source = "./m"\n  id = null_resource.a.id\n}\n',
        }
    )
    repo.check(*FIX)
    assert "var.has_id == null ? true : var.has_id == (var.id != null)" in repo.read("m/main.tf")
