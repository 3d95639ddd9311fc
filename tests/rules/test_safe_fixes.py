"""A safe fix keeps the value of every expression, whatever the callers pass."""

import itertools
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scripts.engines import workspace
from tflint_py.api import Target, constant
from tflint_py.lint.options import Options
from tflint_py.session import Session

TARGET = Target.parse("terraform@1.15")
VARIABLES = """
variable "sure" {
  type     = bool
  nullable = false
}
variable "settings" {
  type = object({ on = optional(bool, true), size = number })
}
variable "nullable" {
  type = bool
}
variable "untyped" {
  default = true
}
"""
INPUTS = [
    {"sure": sure, "settings": {"on": on, "size": 1 + sure}, "nullable": nullable, "untyped": untyped}
    for sure, on, (nullable, untyped) in itertools.product(
        (True, False), (True, False), ((True, "true"), (False, False), (None, None))
    )
]
ATOMS = ["var.sure", "var.settings.on", "var.settings.size < 2", "can(var.settings.size)", "true"]
ATOMS += [f"{name} {test}" for name in ("var.nullable", "var.untyped") for test in ("== true", "!= false")]
SHAPES = [
    *(f"{side} {operator} {flag}" for side in ("@", "(@)") for operator in ("==", "!=") for flag in ("true", "false")),
    *(f"{flag} {operator} {side}" for side in ("@", "(@)") for operator in ("==", "!=") for flag in ("true", "false")),
    *("!(@)", "(@)", "@ && @", "@ || @", "(@ ? @ : @)", "(@) == (@)", "try(@, false)", "[@][0]"),
    *('"x${@}" == "xtrue"', '"%{if(@)}y%{endif}" == "y"', "length([for n in [1] : n if(@)]) > 0"),
    '{ (@) = 1 } == { "true" = 1 }',
]


def filled(shape, parts):
    for part in parts:
        shape = shape.replace("@", part, 1)
    return shape


EXPRESSIONS = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: st.sampled_from(SHAPES).flatmap(
        lambda shape: st.tuples(*[inner] * shape.count("@")).map(lambda parts: filled(shape, parts))
    ),
    max_leaves=6,
).flatmap(lambda text: st.sampled_from([text, f"({text}) == false", f"true == ({text})"]))


def module(expressions):
    return VARIABLES + "".join(f'output "o{n}" {{\n  value = {text}\n}}\n' for n, text in enumerate(expressions))


def safely_fixed(expressions):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "main.tf").write_text(module(expressions))
        options = Options(paths=(folder,), target=TARGET, uses_cache=False, jobs=1)
        session = Session(options)
        found = session.repairs(session.check(), unsafe=False)
    assert not [module(expressions).splitlines()[n.line - 1] for n in found.notices]
    text = next(iter(found.draft.changed.values()), module(expressions).encode()).decode()
    return [line.partition(" = ")[2] for line in text.splitlines() if line.startswith("  value = ")]


def value(expression, inputs):
    return repr(constant(f"[for var in [{json.dumps(inputs)}] : {expression}][0]", TARGET.has))


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(EXPRESSIONS, min_size=10, max_size=10))
def test_values_stay(expressions):
    for before, after in zip(expressions, safely_fixed(expressions), strict=True):
        for inputs in INPUTS:
            assert value(before, inputs) == value(after, inputs) in ("True", "False"), after


@pytest.mark.engine
def test_values_stay_in_the_real_engine():
    drawn = {}

    @settings(max_examples=120, derandomize=True, deadline=None, database=None)
    @given(EXPRESSIONS)
    def draw(expression):
        drawn[expression] = None

    draw()
    fixed = safely_fixed(drawn)
    assert sum(before != after for before, after in zip(drawn, fixed, strict=True)) > len(drawn) / 2
    root = [
        {f"{name}{number}": {"source": f"./{name}", **inputs} for name in ("before", "after")}
        for number, inputs in enumerate(INPUTS)
    ]
    same = {f"same{n}": {"value": f"${{module.before{n} == module.after{n}}}"} for n in range(len(INPUTS))}
    files = {"main.tf.json": json.dumps({"module": root, "output": same})}
    with workspace("terraform-1.15.5", files | {"before/m.tf": module(drawn), "after/m.tf": module(fixed)}) as space:
        ok, output = space.plan()
    assert ok, output
    assert output.count("= true") == len(INPUTS), output
