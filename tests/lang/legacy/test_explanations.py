"""What no plan of the engine shows: traces, kinds of fault, and values that we cannot see."""

import pytest

from tests.evaluator.support import RESOURCES, plan_of
from tests.lang.legacy.ours import TARGET
from tflint_py.lang.legacy import always_unequal
from tflint_py.model.diagnostic import DiagnosticKind

CONTEXT = (
    RESOURCES
    + """
variable "on" { default = true }
variable "yes" { default = "true" }
variable "text" {}
variable "items" { type = "list" }
module "remote" { source = "example/remote/aws" }
resource "null_resource" "some" { count = "${var.text}" }
locals {
  mixed  = ["${var.items}", "${null_resource.a.id}"]
  remote = "${var.text}-${module.remote.name}"
}
"""
)


def planned(folder, expression, variables=()):
    text = f'{CONTEXT}resource "null_resource" "c" {{ count = "${{{expression}}}" }}'
    return plan_of(folder, {"main.tf": text}, TARGET, variables)


def unknown_count(folder, expression):
    *_, block = planned(folder, expression).blocks_with("count")
    return block.unknown("count")


@pytest.mark.parametrize(
    ("expression", "why", "place"),
    [
        ("length(local.mixed)", "one unknown element makes the whole list unknown", "local.mixed"),
        ("length(null_resource.a.*.id)", "one unknown element", "length(null_resource.a.*.id)"),
        ("true ? 1 : null_resource.a.id", "evaluates both branches", "true ? 1 : null_resource.a.id"),
        ("null_resource.a.id == var.text ? 0 : 1", "it is compared", "null_resource.a.id == var.text"),
        ('length(split(",", null_resource.a.id))', "split cuts", 'split(",", null_resource.a.id)'),
        ("length(list(null_resource.a.id))", "one unknown element", "list(null_resource.a.id)"),
        ("var.items[null_resource.a.id]", "it picks an element", "var.items[null_resource.a.id]"),
    ],
)
def test_the_trace_says_where_the_shape_is_lost(tmp_path, expression, why, place):
    unknown = unknown_count(tmp_path, expression)
    assert unknown.is_certain
    assert unknown.cause.resources() == ["null_resource.a"]
    assert [step.place.text for step in unknown.steps if why in step.message] == [place]


def test_every_resource_is_named_though_the_engine_stops_at_the_first(tmp_path):
    unknown = unknown_count(tmp_path, "length(null_resource.a.id) + length(null_resource.b.id)")
    assert unknown.cause.resources() == ["null_resource.a", "null_resource.b"]


@pytest.mark.parametrize("expression", ["length(null_resource.some.*.id)", 'join("", null_resource.some.*.id) == ""'])
def test_a_splat_that_may_be_empty_is_only_suspected(tmp_path, expression):
    assert "var.text" in unknown_count(tmp_path, f"{expression} ? 1 : 0" if "==" in expression else expression).doubt


@pytest.mark.parametrize(
    "expression",
    ["null_resource.some.count", "length(var.items)", "length(timestamp())", "length(uuid())", "module.remote.size"],
)
def test_what_we_cannot_see_is_not_unknown(tmp_path, expression):
    assert unknown_count(tmp_path, expression) is None


@pytest.mark.parametrize(
    ("expression", "faults"),
    [
        ("var.on * 2", []),
        ('(var.text == "a") * 2', [DiagnosticKind.BOOL_ARITHMETIC]),
        ("signum(true)", [DiagnosticKind.BOOL_ARITHMETIC]),
        ("var.yes * 2", [DiagnosticKind.BOOL_ARITHMETIC]),
        ('"abc" * 2', [DiagnosticKind.EXPRESSION]),
        ("length(var.on ? var.items : var.items)", [DiagnosticKind.EXPRESSION]),
        ("length(var.items.0)", [DiagnosticKind.REFERENCE]),
        ("count.index", [DiagnosticKind.COUNT]),
        # An unknown output would stop the engine before the fault.
        ("length(local.remote) + element(list(), 0)", []),
    ],
)
def test_faults(tmp_path, expression, faults):
    assert [each.kind for each in planned(tmp_path, expression).diagnostics(*DiagnosticKind)] == faults


@pytest.mark.parametrize(
    ("comparison", "is_unequal"),
    [
        ("var.on == true", True),
        ('var.on != "false"', True),
        ('"true" == var.on', True),
        ("var.yes == 1", True),
        ("true == var.on", False),
        ("var.on == 1", False),
        ("var.yes == false", False),
        ("var.text == true", False),
    ],
)
def test_a_flag_tested_in_another_spelling(tmp_path, comparison, is_unequal):
    [found] = planned(tmp_path, f"{comparison} ? 1 : 0").comparisons()
    assert {bool(always_unequal(found.node, each.left, each.right)) for each in found.seen} == {is_unequal}


@pytest.mark.parametrize(
    ("flag", "expression", "wanted"),
    [
        (("items", '["a", ["b", "c"]]'), "length(var.items)", 2),
        (("text", "true"), "length(var.text)", 4),
        (("text", '"ab"'), "length(var.text)", 2),
    ],
)
def test_a_flag_is_read_as_hcl_only_if_it_looks_like_it(tmp_path, flag, expression, wanted):
    *_, block = planned(tmp_path, expression, variables=(flag,)).blocks_with("count")
    assert len(block.values("triggers")) == wanted
