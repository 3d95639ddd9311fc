import json

import pytest

from tests.evaluator.support import plan_of
from tflint_py.api import constant, hcl

BLOCK = hcl.NewBlock(("lifecycle",), {"prevent_destroy": True})


def edited(folder, text, edit, name="main.tf", target="terraform@1.15.5"):
    module = plan_of(folder, {name: text}, target).root_module
    for each in sorted(edit(module, module.resources["a_b.c"]), key=lambda each: each.start)[::-1]:
        text = text[: each.start] + each.text + text[each.end :]
    return text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{}", "{\n  n = 1\n}"),
        ("{ m = 2 }", "{\n  m = 2\n  n = 1\n}"),
        ("{\n\tm = 2 # why\n}", "{\n\tm = 2 # why\n\tn = 1\n}"),
        ("{\n  n = 5 # why\n}", "{\n  n = 1 # why\n}"),
        ("{\n  n = <<E\nx\nE\n}", "{\n  n = 1\n}"),
        ("{\n  inner {}\n}", "{\n  n = 1\n\n  inner {}\n}"),
    ],
)
def test_set_arguments(tmp_path, before, after):
    text = edited(tmp_path, f'resource "a_b" "c" {before}\n', lambda *at: hcl.set_arguments(*at, {"n": 1}))
    assert text == f'resource "a_b" "c" {after}\n'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{}", "{\n  lifecycle {\n    prevent_destroy = true\n  }\n}"),
        ("{\n  m = 2\n}", "{\n  m = 2\n\n  lifecycle {\n    prevent_destroy = true\n  }\n}"),
    ],
)
def test_add_block(tmp_path, before, after):
    text = edited(tmp_path, f'resource "a_b" "c" {before}\n', lambda *at: hcl.add_block(*at, BLOCK))
    assert text == f'resource "a_b" "c" {after}\n'


@pytest.mark.parametrize("body", [{}, {"m": 2}, {"n": 5}])
@pytest.mark.parametrize("indent", [None, 2])
def test_json(tmp_path, body, indent):
    def edit(*at):
        return hcl.set_arguments(*at, {"n": hcl.Code("var.n"), "s": "${x}"})

    text = edited(tmp_path, json.dumps({"resource": {"a_b": {"c": body}}}, indent=indent), edit, "main.tf.json")
    assert json.loads(text)["resource"]["a_b"]["c"] == body | {"n": "${var.n}", "s": "$${x}"}
    text = edited(tmp_path, text, lambda *at: hcl.add_block(*at, BLOCK), "main.tf.json")
    assert json.loads(text)["resource"]["a_b"]["c"]["lifecycle"] == {"prevent_destroy": True}


def test_code_is_interpolated_on_0_11(tmp_path):
    def edit(*at):
        return hcl.set_arguments(*at, {"n": hcl.Code("var.n")})

    text = edited(tmp_path, 'resource "a_b" "c" {}', edit, target="terraform@0.11.14")
    assert text == 'resource "a_b" "c" {\n  n = "${var.n}"\n}'


@pytest.mark.parametrize("text", ['"\n}', "${file(1)} %{ if }", "\\b\b\f", "日本語"])
def test_text_stays_text(tmp_path, text):
    written = edited(tmp_path, 'resource "a_b" "c" {}', lambda *at: hcl.set_arguments(*at, {"n": text}))
    plan = plan_of(tmp_path, {"main.tf": written})
    assert constant(plan.root_module.resources["a_b.c"].expr("n"), plan.target.has) == text


def test_remove_takes_the_comments_above(tmp_path):
    text = 'locals {}\n\n# why\nresource "a_b" "c" {}\n\nlocals {}\n'
    assert edited(tmp_path, text, hcl.remove) == "locals {}\n\nlocals {}\n"
