"""Input that would take the evaluator too long ends in LimitExceeded, which is no claim that the plan fails."""

import json

import pytest

from tests.evaluator.support import plan_of, root_instance
from tflint_py.api import DiagnosticKind
from tflint_py.values.value import Opaque

ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
THOUSAND = "range(1000)"
MEGABYTE = 'join("", formatlist("%1000s", range(1000)))'


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        (f'regexall("^(a|aa)+(\\\\w|a?)+$", "{"a" * 5000}!")', "too long to match"),
        (f"yamldecode({json.dumps(ALIAS_BOMB)})", "elements"),
        (f'yamldecode("{"[" * 5000}{"]" * 5000}")', "nested"),
        (f'jsondecode("{"[" * 5000}{"]" * 5000}")', "nested"),
        (f"setproduct({THOUSAND}, {THOUSAND}, {THOUSAND})", "elements"),
        (f"[for a in {THOUSAND} : [for b in {THOUSAND} : [for c in {THOUSAND} : 1 if false]]]", "iterations"),
        ('format("%999999999999s", "a")', "width"),
        ('format("%.999999999f", 1)', "precision"),
        (f'formatlist("%90000s", {THOUSAND})', "characters"),
        ('indent(1e12, "a\\nb")', "characters"),
        (f'replace({MEGABYTE}, " ", {MEGABYTE})', "characters"),
        (f'replace({MEGABYTE}, "/ +/", {MEGABYTE})', "characters"),
        (f"join({MEGABYTE}, {THOUSAND})", "characters"),
        ('tonumber("1e999999999")', "digits"),
        (" * ".join(["1e300"] * 11), "bits"),
    ],
    ids=lambda value: value[:30],
)
def test_a_limit_leaves_the_value_unseen(tmp_path, expression, reason):
    root = root_instance(plan_of(tmp_path, {"main.tf": f"locals {{\nresult = {expression}\n}}\n"}))
    assert isinstance(root.value("local.result"), Opaque)
    assert not root.walk.diagnostics
    assert reason in "".join(root.walk.limits.values())


@pytest.mark.parametrize("arguments", ["1e18", "0, 1, 1e-18", "0, 1, 0"])
def test_a_long_range_fails_as_in_the_engine(tmp_path, arguments):
    root = root_instance(plan_of(tmp_path, {"main.tf": f"locals {{\nresult = range({arguments})\n}}\n"}))
    root.value("local.result")
    assert [each.message for each in root.walk.diagnostics] == ["range gives at most 1024 numbers"]


@pytest.mark.parametrize(
    "expression",
    [
        'file("generated.txt")',
        'filemd5("generated.txt")',
        'templatefile("generated.tpl", {})',
        'yamldecode(file("generated.yaml")).key',
        'try(file("generated.txt"), "")',
        'can(file("generated.txt"))',
        'file("../outside.txt")',
        'file("~/.ssh/id_rsa.pub")',
    ],
)
def test_a_file_that_we_cannot_read_has_an_unseen_value(tmp_path, expression):
    (tmp_path / "outside.txt").write_text("text")
    root = root_instance(plan_of(tmp_path / "repository", {"main.tf": f"locals {{\nresult = {expression}\n}}\n"}))
    assert "result" in root.module.locals
    assert isinstance(root.value("local.result"), Opaque)
    assert {each.kind for each in root.walk.diagnostics} <= {DiagnosticKind.MISSING_FILE}
