"""Hiding an input from the evaluator may lose answers, but all that it still claims must be true."""

import re
from random import Random

import pytest

from scripts.differential import grammar
from scripts.differential.configurations import dialect
from scripts.differential.expressions import Writer
from scripts.differential.oracle import SHARED
from scripts.differential.outcomes import admits, spell
from tests.evaluator.support import plan_of, root_instance
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import Source
from tflint_py.values.types import DYNAMIC, UNSEEN
from tflint_py.values.value import NOT_KNOWN, SENSITIVE, Opaque, Unknown, flags_of, loosened, type_of

EXPRESSIONS = 1500
WAYS_TO_HIDE = (
    lambda value: Opaque(UNSEEN if type_of(value).has_dynamic else type_of(value)),
    lambda value: Opaque(UNSEEN),
    loosened,
)


def outcome(root, text, names):
    root.walk.diagnostics.clear()
    value = root.evaluate(parse_expression(Source("expression", text)), names)
    return None if root.walk.diagnostics else value


def false_claims(target, seed, count):
    root, random = root_instance(plan_of(SHARED, target=target)), Random(seed)
    writer = Writer(random, dialect(root.has, in_root=True))
    for _ in range(count):
        sorts = {f"in_{sort}": sort for sort in grammar.FORMS if writer.chance(0.4)}
        text = writer.expression(random.choice(list(grammar.FORMS)), random.randint(1, 3), list(sorts.items()))
        inputs = {name: outcome(root, writer.leaf(sorts[name], ()), {}) for name in re.findall(r"\bin_\w+", text)}
        hide = random.choice(WAYS_TO_HIDE)
        hidden = {name: v if flags_of(v) & (NOT_KNOWN | SENSITIVE) else hide(v) for name, v in inputs.items()}
        truth, claim = outcome(root, text, inputs), outcome(root, text, hidden)
        # Where the plan fails, it does not matter what we take the value to be. A branch that fails has no type.
        if truth is None or (isinstance(claim, Unknown) and isinstance(truth, Unknown) and truth.type is DYNAMIC):
            continue
        if claim is None or not admits(claim, truth):
            given = {name: f"{spell(inputs[name])} as {spell(hidden[name])}" for name in inputs}
            yield f"{text} with {given}: {spell(claim)}, but it is {spell(truth)}"


@pytest.mark.parametrize("target", ["terraform@0.12.31", "terraform@1.5.7", "terraform@1.15.5", "opentofu@1.11.5"])
def test_claims_about_hidden_inputs_are_true(target):
    assert list(false_claims(target, 1, EXPRESSIONS)) == []
