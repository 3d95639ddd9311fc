"""invalid-declaration. The engines' words for these faults are also those for syntax that a release lacks, so they are
judged here and not in tests/cases."""

import pytest

from scripts.differential.oracle import block
from scripts.engines import ENGINES, workspace


def variable(*lines):
    return block('variable "a"', *lines)


def resource(*lines):
    return block('resource "null_resource" "a"', *lines)


REFUSED = {
    'resouce "null_resource" "a" {}': 'there is no resouce block; did you mean "resource"?',
    "local { a = 1 }": 'there is no local block; did you mean "locals"?',
    'resource "null_resource" {}': "resource takes two labels: a type and a name",
    'locals "a" {}': "locals takes no label",
    "variable {}": "variable takes one label",
    'region = "x"': "region must stand inside a block, such as locals, or in a .tfvars file",
    'output "a" {}': "this output block has no value",
    'module "a" {}': "this module block has no source",
    block("terraform", "required_provider {}"): 'take no required_provider; did you mean "required_providers"?',
    variable("defualt = 1"): 'variable blocks take no defualt; did you mean "default"?',
    variable("type = strng"): 'there is no type strng; did you mean "string"?',
    variable("type = object({ a = list(int) })"): "there is no type int",
    variable("type = map(list)"): "list needs the type of what it holds, as in list(...)",
    variable("type = set"): "set needs the type of what it holds, as in set(...)",
    variable("type = number", 'default = "x"'): "the default does not fit the type",
    variable("type = list(string)", 'default = ""'): "the default does not fit the type",
    variable("type = object({ a = string })", "default = {}"): "the default does not fit the type",
    variable('default = "${path.module}/a"'): "a default can hold no reference or function; use a local",
    variable("default = { a = [max(1)] }"): "a default can hold no reference or function; use a local",
    resource("count = 1", "for_each = {}"): "a block may have count or for_each, but not both",
    resource("lifecycle { prevent_destory = true }"): 'take no prevent_destory; did you mean "prevent_destroy"?',
}
SOUND = [
    variable("type = list", "default = []"),
    variable("type = number", 'default = "1"'),
    variable("type = object({ string = tuple([bool]), int = any })", "default = null"),
    variable("type = map(string)", "default = { a = 1, b = true }"),
    variable("default = [for x in [1] : x]"),
    variable("default = true ? 1 : var.b"),
    variable('default = "$${var.b}"'),
    resource("lifecycle { ignore_changes = all }"),
]


@pytest.mark.parametrize("code", REFUSED)
def test_refused(repo, code):
    repo.write({"main.tf": code})
    [finding] = repo.findings()
    assert (finding["rule"], finding["level"]) == ("invalid-declaration", "error")
    assert REFUSED[code] in finding["message"]
    assert "terraform get" not in repo.check().out


@pytest.mark.parametrize("code", SOUND)
def test_sound(repo, code):
    repo.write({"main.tf": code})
    assert repo.found() == []


def test_a_name_that_a_later_release_may_have_is_a_warning(repo):
    repo.write({"main.tf": 'policy "a" {}\n' + variable("immutable = true")})
    assert repo.found() == ["main.tf:1 warning invalid-declaration", "main.tf:3 warning invalid-declaration"]


def test_an_override_need_not_repeat_what_is_required(repo):
    repo.write({"main.tf": 'output "a" { value = 1 }', "override.tf": 'output "a" { sensitive = true }'})
    assert repo.found() == []


@pytest.mark.engine
@pytest.mark.parametrize("engine", ENGINES[1:])
def test_the_engines_agree(engine):
    for code in [*REFUSED, *SOUND]:
        with workspace(engine, {"main.tf": code}) as space:
            ok, output = space.init()
            assert (ok and space.run("validate")[0]) is (code in SOUND), (code, output)
