"""What TFLint cannot judge: older targets, several modules at once, options, and the meaning of fixed code."""

import pytest

from scripts import engines
from tflint_py.lint.options import Options, RuleOption, UsageError
from tflint_py.model.target import Target
from tflint_py.session import Session


@pytest.fixture
def project(tmp_path):
    def options(files, *rules, **settings):
        (tmp_path / ".git").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return Options((str(tmp_path),), select=rules, **settings)

    return options


def messages(options):
    result = Session(options).check()
    assert not result.crashes
    return [finding.message for finding in result.findings]


def fixed(options, unsafe=False):
    session = Session(options)
    changed = session.repairs(session.check(), unsafe).draft.changed
    return [changed[path].decode() for path in sorted(changed)]


def test_a_variable_is_removed_from_its_callers_too(project):
    files = {
        "a/main.tf": 'module "c" {\n  source      = "../c"\n  left_behind = 1\n}\n',
        "b/main.tf": 'variable "v" {}\n\nmodule "c" {\n  source      = "../c"\n  left_behind = var.v\n}\n',
        "c/main.tf": 'variable "left_behind" {}\n',
    }
    options = project(files, "unused-declarations")
    assert fixed(options) == []
    assert fixed(options, unsafe=True) == ['module "c" {\n  source = "../c"\n}\n'] * 2 + [""]


def test_a_linked_file_is_judged_by_every_module_that_holds_it(project, tmp_path):
    files = {
        "a/shared.tf": "locals {\n  used   = 1\n  unused = 2\n}\n",
        "b/main.tf": 'output "o" { value = local.used }',
    }
    options = project(files, "unused-declarations")
    (tmp_path / "b/shared.tf").symlink_to(tmp_path / "a/shared.tf")
    assert messages(options) == ["local.unused is declared but never used"]
    assert "local.used is declared but never used" not in messages(options._replace(paths=(str(tmp_path / "a"),)))


def test_a_file_that_does_not_parse_may_hold_what_is_missing(project):
    files = {"main.tf": 'locals { a = 1 }\nresource "a_b" "c" {}', "broken.tf": "locals {"}
    assert messages(project(files, "hygiene", ignore=("syntax-error",))) == []


def test_one_instance_of_a_repeated_provider_is_a_use(project):
    code = """
        variable "zones" {}
        variable "zone" {}
        provider "aws" {
          alias    = "each"
          for_each = var.zones
        }
        resource "aws_vpc" "a" { provider = aws.each[var.zone] }
    """
    assert messages(project({"main.tf": code}, "unused-declarations")) == []


def test_0_11_is_not_asked_for_newer_syntax(project):
    code = """
        variable "unused" { type = "string" }
        variable "tags" { type = "map" }
        data "null_data_source" "first" {}
        provider "null" { alias = "a" }
        resource "null_resource" "a" {
          provider   = "null.a"
          depends_on = ["data.null_data_source.first"]
          triggers { a = "${lookup(var.tags, null_resource.b.0.id)}" }
        }
    """
    ignored = ("documented-variables", "required-version", "standard-module-structure")
    options = project({"main.tf": code}, "hygiene", ignore=ignored, target=Target.parse("terraform@0.11"))
    assert messages(options) == ["var.unused is declared but never used"]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("format", "snake-case", "did you mean"),
        ("custom", "(", "is not a regular expression"),
        ("module", {"regex": "a"}, "module takes format and custom"),
        ("custom_formats", {"a": "b"}, "custom_formats.a takes regex and description"),
        ("custom_formats", {"a": {"description": "b"}}, "needs a regex"),
    ],
)
def test_a_wrong_naming_option_is_refused(project, name, value, message):
    option = RuleOption("naming-convention", name, value)
    with pytest.raises(UsageError, match=message):
        Session(project({"main.tf": ""}, "naming-convention", rule_options=(option,))).check()


@pytest.mark.engine
def test_safe_fixes_keep_every_value(project):
    expressions = [
        "local.l.*.a[0]",
        "local.l.*.a.0",
        "local.l.*.a.0[1]",
        "local.l.*.a[*][0]",
        "local.l[*].a.0",
        '"${local.l.*.a}"[1]',
        '"${local.l[*].a}".1',
        '"${1 + 2}" * 3',
        '10 - "${3 - 2}"',
        '"${"${true ? 1 : 2}"}" + 5',
        '"${true ? false : true}" ? 1 : 2',
        '{ "${local.k}" = 1 }',
        '[for k in ["x"] : { "${k}" = 1 }]',
        '[for k in"${local.l}" : k]',
        '"${1 +\n2}"',
        "lookup(true ? local.l.0 : local.l.1, local.k)",
        'lookup("${true ? local.l.0 : local.l.1}", "a").1',
    ]
    outputs = "".join(f'output "o{number}" {{\n  value = {each}\n}}\n' for number, each in enumerate(expressions))
    code = 'locals {\n  l = [{ a = [1, 2] }, { a = [3, 4] }]\n  k = "a"\n}\n' + outputs
    options = project({"main.tf": code}, "deprecated-index", "deprecated-interpolation", "deprecated-lookup")
    [after] = fixed(options)
    assert messages(project({"main.tf": after}, *options.select)) == []
    plans = []
    for text in (code, after):
        with engines.workspace("terraform-1.15.5", {"main.tf": text}) as space:
            plans.append(space.plan())
    assert plans[0][0]
    assert plans[0] == plans[1]
