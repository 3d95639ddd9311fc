import pytest

from tests.syntax.trees import config, legacy_locals
from tflint_py.syntax.source import ParseError, TooComplex


def native(value):
    return config(f"a = {value}\n")


def legacy(value):
    return config(legacy_locals(value), legacy=True)


def hil(value):
    return legacy('"${' + value + '}"')


def json(value):
    return config('{"locals": {"a": ' + value + "}}", "main.tf.json")


NESTINGS = [
    (native, "[", "]"),
    (native, "f(", ")"),
    (native, "{a = ", "}"),
    (native, '"${', '}"'),
    (legacy, "[", "]"),
    (legacy, "{a = ", "}"),
    (hil, "(", ")"),
    (hil, '"${', '}"'),
    (json, "[", "]"),
    (json, '{"a": ', "}"),
]
CHAINS = [(native, " + a"), (native, ".b"), (native, "[*]"), (native, " ? 1 : a"), (hil, " + a"), (hil, ".b")]


@pytest.mark.parametrize(("parse", "opener", "closer"), NESTINGS)
def test_nesting(parse, opener, closer):
    assert parse(opener * 90 + "1" + closer * 90).children()
    with pytest.raises(TooComplex, match="nested"):
        parse(opener * 10_000 + "1" + closer * 10_000)


@pytest.mark.parametrize(("parse", "link"), CHAINS)
def test_chains(parse, link):
    assert parse("a" + link * 1000).children()
    with pytest.raises(TooComplex, match="deep"):
        parse("a" + link * 2000)


@pytest.mark.parametrize(
    ("parse", "value"),
    [
        (native, "(" * 10 + "a" + (" + a" * 500 + ")") * 10),
        (native, "!" * 2000 + "a"),
        (native, '"' + "%{if a}" * 2000 + "%{endif}" * 2000 + '"'),
        (native, "a::" * 2000 + "f()"),
        (native, '"a' + "\u0301\u0323" * 1000 + '"'),
        (legacy, "{" + "a " * 2000 + "{}}"),
        (legacy, "0x" + "f" * 5000),
        (hil, "9" * 5000),
        *((parse, number) for parse in (native, legacy, json) for number in ("1e999999999", "1e-9999", "9" * 5000)),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else None,
)
def test_other_limits(parse, value):
    with pytest.raises(TooComplex):
        parse(value)


def test_long_flat_values_have_no_limit():
    assert len(native("[" + "1," * 5000 + "]").expr("a").items) == 5000
    assert len(native('"' + "${a}" * 5000 + '"').expr("a").parts) == 5000


def test_a_syntax_error_is_not_a_limit():
    with pytest.raises(ParseError) as caught:
        native("[[")
    assert not isinstance(caught.value, TooComplex)
