"""Counts that depend on data sources, providers and root variables. The engine has the last word on each."""

import re

import pytest

from scripts.engines import workspace
from tests.evaluator.support import plan_of
from tests.lang.legacy.oracle import ENGINE, FAILS, UNKNOWN
from tests.lang.legacy.ours import TARGET
from tflint_py.model.diagnostic import DiagnosticKind

RESOURCE = 'resource "null_resource" "a" { triggers { k = true } }\n'
OUTPUT = 'data.null_data_source.d.outputs["k"]'


def count(expression, block='resource "null_resource"'):
    return f'{block} "c" {{ count = "${{{expression}}}" }}\n'


def data_count(expression):
    return count(expression, 'data "null_data_source"')


def data(expression, more=""):
    return f'data "null_data_source" "d" {{\ninputs {{ k = "${{{expression}}}" }}\n{more}\n}}\n'


DEFERRED = RESOURCE + data("null_resource.a.triggers.k")
CASES = {
    "a map written as a block": (RESOURCE + count("null_resource.a.triggers.k + 1"), 2),
    "a data source that is read": (data("2") + count(OUTPUT), 2),
    "a configured argument puts a read off": (DEFERRED + count(OUTPUT), UNKNOWN),
    "a read that is put off keeps its arguments": (DEFERRED + count('data.null_data_source.d.inputs["k"]'), 1),
    "but not for another data source": (DEFERRED + data_count('data.null_data_source.d.inputs["k"]'), UNKNOWN),
    "a count does not put a read off": (RESOURCE + data("null_resource.a.count") + count(OUTPUT), 1),
    "any depends_on puts a read off": (
        'data "null_data_source" "e" {}\n' + data("1", 'depends_on = ["data.null_data_source.e"]') + count(OUTPUT),
        UNKNOWN,
    ),
    "an empty depends_on does not": (data("1", "depends_on = []") + count(OUTPUT), 1),
    "the count of a data source sees no resource": (RESOURCE + data_count("null_resource.a.triggers.k"), UNKNOWN),
    "an empty splat is known even there": (
        'resource "null_resource" "z" { count = 0 }\n' + data_count("length(null_resource.z.*.id)"),
        0,
    ),
    "unless its count comes from a data source": (
        data("0")
        + f'resource "null_resource" "z" {{ count = "${{{OUTPUT}}}" }}\n'
        + data_count("length(null_resource.z.*.id)"),
        UNKNOWN,
    ),
    "a file beside the module": (
        'locals { text = "${file("${path.module}/terraform.tfvars")}" }\n' + count('length(split("=", local.text))'),
        5,
    ),
    "a number beyond 64 bits": (count(f"max(1, {'9' * 320})"), FAILS),
    "a path in count": (count("length(path.module)"), FAILS),
    "a bool as count": (count("1 == 1"), FAILS),
    "a negative count": (count("-1"), FAILS),
    "a whole float as count": (count("2.0"), 2),
    "a default of the wrong type": ('variable "v" {\ntype = "list"\ndefault = ""\n}\n' + count("length(var.v)"), FAILS),
    "a tfvars map adds to the default": ('variable "m" { default = { a = 1 } }\n' + count("length(var.m)"), 2),
    "tfvars lists nest": ('variable "l" { default = [] }\n' + count("length(var.l)"), 1),
    "a tfvars bool is a digit": ('variable "b" {}\n' + count("var.b + 1"), 2),
    "a tfvars list for a string": ('variable "l" {}\n' + count("length(var.l)"), FAILS),
}


def files(name):
    return {"main.tf": CASES[name][0], "terraform.tfvars": 'm = { b = 2 }\nl = [["a", "b"]]\nb = true\n'}


@pytest.mark.parametrize("name", CASES)
def test_count(tmp_path, name):
    plan = plan_of(tmp_path, files(name), TARGET)
    [block] = [each for each in plan.blocks_with("count") if each.block.labels[1] == "c"]
    unknown = block.unknown("count")
    if unknown and unknown.is_certain:
        found = UNKNOWN
    elif plan.diagnostics(*DiagnosticKind):
        found = FAILS
    else:
        expansion = block._instance.expansion(block.block)
        assert not expansion.unseen
        found = len(expansion.instances)
    assert found == CASES[name][1]


@pytest.mark.engine
@pytest.mark.parametrize("name", CASES)
def test_count_is_the_engines(name):
    with workspace(ENGINE, files(name)) as space:
        succeeded, output = space.plan()
    refused = UNKNOWN if "cannot be computed" in output else FAILS
    assert (len(re.findall(r"\+ null_resource\.c\b", output)) if succeeded else refused) == CASES[name][1]
