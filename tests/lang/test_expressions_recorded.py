"""The evaluator against what each real release planned: see scripts/differential/recorded.py."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

from scripts import engines
from scripts.differential.oracle import SHARED
from scripts.differential.outcomes import FAILS, spell
from scripts.differential.recorded import CRASHES, planned, read_table
from tests.evaluator.support import plan_of, root_instance
from tflint_py.lang import functions
from tflint_py.lang.functions.framework import FUNCTIONS
from tflint_py.model.target import Target
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import Source

TABLES = sorted((Path(__file__).parent / "recorded").glob("*.txt"))
ROWS = {expression: row for path in TABLES for expression, row in read_table(path).items()}
# In some release the answer to these is that we cannot tell.
MAY_ABSTAIN = {
    'sum([1, 2.5, "3"])',
    "sum([1, local.unumber])",
    r'regex("(?<a>\\w+)", "k")',
    "merge(null)",
    "merge()",
    r'jsonencode("\u0008")',
    'yamldecode("[2001-12-14, 0x1f, 0o17, 1e3]")',
    r'yamldecode("---\n")',
    "ephemeralasnull(local.u)",
    "issensitive(local.u)",
    'yamldecode("[80:80, arn:aws:s3:::b, http://a/b]")',
    "true ? [] : [null, var.rules[0]]",
    "null_resource.mixed.triggers.a",
}


@cache
def root_of(engine):
    return root_instance(plan_of(SHARED, target=engines.target(engine)))


def outcome(expression, engine):
    root = root_of(engine)
    root.walk.diagnostics.clear()
    value = root.evaluate(expression)
    return spell(None if root.walk.diagnostics else value)


@pytest.mark.parametrize("text", ROWS)
def test_outcome_in_every_release(text):
    expression = parse_expression(Source("expression", text))
    ours = {engine: outcome(expression, engine) for engine in ROWS[text]}
    if text in MAY_ABSTAIN:
        ours = {engine: found for engine, found in ours.items() if not re.search("opaque|unseen|vague", found)}
    assert ours == {engine: ROWS[text][engine].replace(CRASHES, FAILS) for engine in ours}


def test_every_function_has_a_row():
    text = "\n".join(ROWS)
    assert [name for name in FUNCTIONS if f"{name}(" not in text] == []


@pytest.mark.engine
@pytest.mark.parametrize("engine", engines.ENGINES[-2:])
def test_the_functions_are_the_engines(engine):
    with engines.workspace(engine, {}) as space:
        theirs = set(json.loads(space.run("metadata functions", "-json")[1])["function_signatures"])
    has = Target.parse(engines.target(engine)).has
    # `list` and `map` are still there to say that they have been removed.
    candidates = {*theirs, *FUNCTIONS} - {"list", "map"}
    assert {name for name in candidates if functions.exists(name, has)} == theirs
    assert {name.removeprefix("core::") for name in theirs} - set(FUNCTIONS) <= {"can", "convert", "try"}


@pytest.mark.engine
def test_a_sample_of_the_table_is_the_engines():
    engine, sample = "terraform-1.15.5", list(ROWS)[::5]
    assert planned(engine, sample) == [ROWS[text][engine] for text in sample]
