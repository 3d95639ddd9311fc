"""The fixes that stay within one module: comparisons, arithmetic, lifecycle values and assertions."""

import pytest

from scripts.record_verdicts import first_plan
from tests.fix.support import FIX, read, squeezed

TYPED = """
variable "sure" {
  type     = bool
  nullable = false
  default  = true
}
variable "on" {
  type    = bool
  default = true
}
variable "options" {
  type    = map(object({ on = optional(bool, false) }))
  default = { x = {} }
}
variable "text" {
  type    = string
  default = "true"
}
variable "digits" {
  type    = string
  default = "3"
}
variable "size" {
  type    = number
  default = 3
}
variable "names" {
  type    = list(string)
  default = []
}
variable "maybe" {
  type    = list(string)
  default = null
}
variable "tags" {
  type    = map(string)
  default = {}
}
"""
LEGACY = 'variable "on" {\n  default = true\n}\nvariable "text" {\n  default = "true"\n}\n'
REWRITES = [
    ("var.sure == true", "var.sure", "safe"),
    ("false == var.sure", "!var.sure", "safe"),
    ("(var.sure != false) ? 1 : 0", "var.sure ? 1 : 0", "safe"),
    ("!(var.sure == false)", "var.sure", "safe"),
    ("!var.sure == false", "var.sure", "safe"),
    ("var.size > 1 == false", "!(var.size > 1)", "safe"),
    ("var.on && var.size > 1 == true", "var.on && var.size > 1", "safe"),
    ('"a${var.sure == false}b"', '"a${!var.sure}b"', "safe"),
    ("[for n in [1] : n if(var.sure == true)]", "[for n in [1] : n if var.sure]", "safe"),
    ("{ (var.sure == true) = 1 }", "{ (var.sure) = 1 }", "safe"),
    ('var.options["x"].on == true', 'var.options["x"].on', "safe"),
    ("var.on == true", "var.on", "unsafe"),
    ("var.sure /* why */ == true", None, "shown"),
    ("var.text == true", "tobool(var.text)", "unsafe"),
    ("var.text != true", "!tobool(var.text)", "unsafe"),
    ('var.on == "false"', "!var.on", "unsafe"),
    ("var.on == 1", "var.on", "unsafe"),
    ("var.text == var.on", "tobool(var.text) == var.on", "unsafe"),
    ("var.digits == 3", "tonumber(var.digits) == 3", "unsafe"),
    ('"3" == var.size', "var.size == 3", "unsafe"),
    ("var.text == 1", None, None),
    ("var.names == []", "length(var.names) == 0", "unsafe"),
    ("{} != var.tags", "length(var.tags) != 0", "unsafe"),
    ('var.names == ["x"]', 'var.names == tolist(["x"])', "unsafe"),
    ("var.on && var.maybe == []", "var.on && (var.maybe == null ? false : length(var.maybe) == 0)", "unsafe"),
    ("var.on * 3", "var.on ? 3 : 0", "unsafe"),
    ("1 + var.size * var.on", "1 + (var.on ? var.size : 0)", "unsafe"),
    ("var.size - var.on", "var.size - (var.on ? 1 : 0)", "unsafe"),
    ("(var.size > 1) * 2", "var.size > 1 ? 2 : 0", "unsafe"),
    ("var.on * var.sure", "(var.on ? 1 : 0) * (var.sure ? 1 : 0)", "unsafe"),
]
LEGACY_REWRITES = [
    ('"${var.on == true ? 1 : 0}"', '"${var.on ? 1 : 0}"', "unsafe"),
    ('"${var.on == "false" ? 1 : 0}"', '"${!var.on ? 1 : 0}"', "unsafe"),
    ('"${var.on != true}"', '"${true != var.on}"', "unsafe"),
    ('"${(var.text == "x") * 3}"', '"${var.text == "x" ? 3 : 0}"', "unsafe"),
    ('"${var.text * 3}"', '"${var.text ? 3 : 0}"', "unsafe"),
    ('"${var.on * (var.text == "x")}"', '"${var.on * (var.text == "x" ? 1 : 0)}"', "unsafe"),
]
DIALECTS = {"terraform-1.15.5": (TYPED, REWRITES), "terraform-0.11.14": (LEGACY, LEGACY_REWRITES)}


def tiers(repo, *arguments):
    return [finding["fix"] and finding["fix"]["tier"] for finding in repo.findings(*arguments)]


@pytest.mark.parametrize(
    ("engine", "before", "after", "tier"), [(engine, *row) for engine, (_, rows) in DIALECTS.items() for row in rows]
)
def test_rewrite(repo, engine, before, after, tier):
    target = ("--target", engine.replace("-", "@"))
    repo.write({"variables.tf": DIALECTS[engine][0], "main.tf": f"locals {{\n  x = {before}\n}}\n"})
    assert set(tiers(repo, *target)) == {tier}
    repo.check("--fix", *target)
    assert f"x = {after if tier == 'safe' else before}\n" in repo.read("main.tf")
    repo.check(*FIX, *target)
    assert f"x = {after or before}\n" in repo.read("main.tf")


@pytest.mark.engine
@pytest.mark.parametrize("engine", DIALECTS)
def test_the_engine_takes_each_rewrite(engine):
    variables, rows = DIALECTS[engine]
    outputs = [f'output "o{n}" {{\n  value = {row[1]}\n}}\n' for n, row in enumerate(rows) if row[1]]
    assert not first_plan(engine, {"main.tf": variables + "".join(outputs)})


def test_a_comparison_inside_a_json_string(repo):
    repo.write({"variables.tf": TYPED, "main.tf.json": r'{"locals": {"x": "${(var.text != \"é\") == false}"}}'})
    repo.check("--fix")
    assert repo.read("main.tf.json") == r'{"locals": {"x": "${!(var.text != \"é\")}"}}'


def resource(setting):
    return f'resource "null_resource" "db" {{\n  lifecycle {{\n    {setting}\n  }}\n}}\n'


CONSTANTS = """
variable "keep" {
  default = true
}
variable "required" {}
locals {
  stage = "prod"
  keep  = local.stage == "prod"
  names = concat(["triggers"], ["id"])
  key   = "build"
}
"""


@pytest.mark.parametrize(
    ("before", "after", "tier"),
    [
        ("prevent_destroy = local.keep", "prevent_destroy = true", "safe"),
        ('create_before_destroy = tobool("false")', "create_before_destroy = false", "safe"),
        ("prevent_destroy = !var.keep", "prevent_destroy = false", "unsafe"),
        ("ignore_changes = local.names", "ignore_changes = [triggers, id]", "safe"),
        ("ignore_changes = [id, triggers[local.key]]", 'ignore_changes = [id, triggers["build"]]', "safe"),
        ("ignore_changes = var.keep ? [triggers] : []", "ignore_changes = [triggers]", "unsafe"),
        ('ignore_changes = ["*"]', "ignore_changes = all", "safe"),
        ("prevent_destroy = var.required", None, "shown"),
        ('prevent_destroy = terraform.workspace == "prod"', None, "shown"),
    ],
)
def test_lifecycle(repo, before, after, tier):
    repo.write({"values.tf": CONSTANTS, "main.tf": resource(before)})
    assert tiers(repo) == [tier]
    repo.check(*FIX)
    assert repo.read("main.tf") == resource(after or before)


def test_lifecycle_on_0_11(repo):
    settings = 'prevent_destroy = "${local.keep}"\n    ignore_changes  = ["${local.name}"]'
    repo.write({"values.tf": 'locals {\n  keep = true\n  name = "triggers"\n}\n', "main.tf": resource(settings)})
    repo.check("--fix", "--target", "terraform@0.11")
    assert repo.read("main.tf") == resource('prevent_destroy = true\n    ignore_changes  = ["triggers"]')


def caller(*settings):
    return "\n".join(['module "db" {', '  source = "../db"', *settings, "}\n"])


@pytest.mark.parametrize(
    ("others", "is_fixed"),
    [
        ({"dev/main.tf": caller("keep = true")}, True),
        ({"dev/main.tf": caller()}, False),
        ({"dev/main.tf": caller("count = 0", "keep = false")}, False),
        ({"dev/main.tf": caller("keep = false"), ".tflint-py.yaml": "exclude: [dev/]\n"}, False),
        ({"dev/main.tf": 'variable "keep" { default = true }\n' + caller("keep = var.keep")}, True),
        (
            {
                "dev/main.tf": 'variable "keep" { default = true }\n' + caller("keep = var.keep"),
                "dev/env/a.tfvars": "keep = false\n",
            },
            False,
        ),
    ],
)
def test_every_caller_must_agree_even_one_that_is_not_checked(repo, others, is_fixed):
    module = 'variable "keep" {\n  default = false\n}\n' + resource("prevent_destroy = var.keep")
    repo.write({"db/main.tf": module, "prod/main.tf": caller("keep = true"), **others})
    repo.check("prod", *FIX)
    assert ("prevent_destroy = true" in repo.read("db/main.tf")) == is_fixed


COUNTED = """
variable "arns" {
  default = ["x"]
}

%s

resource "null_resource" "use" {
  count    = "${var.arn_count}"
  triggers = { arn = "${element(var.arns, count.index)}" }
}
"""


@pytest.mark.parametrize(
    ("release", "variable", "line"),
    [
        ("1.9", 'variable "arn_count" { default = 1 }', "condition = tonumber(var.arn_count) == length(var.arns)"),
        ("1.9", 'variable "arn_count" {}', "validation {"),
        ("1.5", 'variable "arn_count" { type = number }', "condition = var.arn_count == length(var.arns)"),
        ("1.3", 'variable "arn_count" { type = number }', "equal = index([var.arn_count], length(var.arns))"),
        ("0.11", 'variable "arn_count" {}', 'resource "null_resource" "arn_count_check" {'),
    ],
)
def test_assertion_for_a_count_variable(repo, release, variable, line):
    repo.write({"main.tf": COUNTED % variable})
    assert "no findings" in repo.check(*FIX, "--target", f"terraform@{release}").out
    assert line in squeezed(repo.read("main.tf"))


def test_no_assertion_where_a_caller_would_fail_it(repo):
    files = {
        "m/main.tf": (COUNTED % 'variable "arn_count" {}').lstrip(),
        "main.tf": 'module "m" {\n  source    = "./m"\n  arn_count = 0\n}\n',
    }
    repo.write(files)
    assert "its fix would bring failed-condition" in repo.check(*FIX).err
    assert read(repo.top) == files


def test_no_fix_writes_syntax_that_required_version_rules_out(repo):
    repo.write({"main.tf": 'terraform {\n  required_version = ">= 0.11"\n}\nlocals {\n  a = "${path.root}"\n}\n'})
    [finding] = repo.findings("--select", "deprecated-interpolation", "--target", "terraform@1.5")
    assert finding["fix"] is None
