"""What no plan of the engine shows: the step that loses a shape, and the words of a refusal."""

import pytest

from tests.evaluator.support import evaluate
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError

ID = "null_resource.a.id"
NUMBER = f"length({ID})"


def function_steps(expression):
    return [step for step in evaluate(expression).cause.path() if step.reason is Reason.FUNCTION]


@pytest.mark.parametrize(
    "call",
    [
        f'split(",", {ID})',
        f"jsondecode({ID})",
        f"yamldecode({ID})",
        f"csvdecode({ID})",
        f'regexall("a", {ID})',
        f'regex("(a)(b)", {ID})',
        f'fileset({ID}, "*")',
        f"cidrsubnets({ID}, 4, 4)",
        f'cidrsubnets("10.0.0.0/8", {NUMBER})',
        f"range({NUMBER})",
        f'slice(["a", "b"], 0, {NUMBER})',
        f'chunklist(["a", "b"], {NUMBER})',
        f'formatlist({ID}, ["a"])',
        f'lookup({{ a = ["a"] }}, {ID}, [])',
        f'element([["a"], []], {NUMBER})',
    ],
)
def test_a_collection_made_from_an_unknown_primitive_has_a_step(call):
    [step] = function_steps(call)
    assert step.place.text == call
    assert step.message.startswith(call.partition("(")[0])


@pytest.mark.parametrize("wrapper", ['upper(join("", {}))', "sort({})", "concat({}, [])", f"slice({{}}, 0, {NUMBER})"])
def test_a_shape_is_lost_only_once(wrapper):
    split = f'split(",", {ID})'
    assert [step.place.text for step in function_steps(wrapper.format(split))] == [split]


@pytest.mark.parametrize(
    ("target", "call", "message"),
    [
        ("terraform@1.15.5", "coalescelist([], [])", "coalescelist: every list is null or empty"),
        ("terraform@1.15.5", "upper(null)", "upper: the argument must not be null"),
        ("terraform@1.15.5", 'index([], "a")', "index: the list does not hold the item"),
        ("terraform@1.15.5", "element([], 0)", "element cannot read from an empty list"),
        ("terraform@1.15.5", "lenght([])", "there is no function named lenght; did you mean length?"),
        ("terraform@0.11.14", '"${zipmap(list("a"), list())}"', "zipmap: the keys and the values differ in number"),
    ],
)
def test_a_refusal_names_the_function_once(target, call, message):
    with pytest.raises(EvalError) as refused:
        evaluate(call, target)
    assert refused.value.message == message
