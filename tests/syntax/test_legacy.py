import pytest

from tests.syntax import samples
from tests.syntax.trees import check_tree, config, legacy_value, rendered, shape
from tflint_py.syntax.parse import parse_template, parse_variables
from tflint_py.syntax.source import ParseError, Source

MODULE = samples.LEGACY_MODULE


@pytest.mark.parametrize("text", [MODULE, MODULE.replace("\n", "\r\n"), "\ufeff" + MODULE.replace("  ", "\t").strip()])
def test_a_module_gives_the_tree_of_the_native_syntax(text):
    tree = config(text, legacy=True)
    check_tree(tree)
    assert shape(tree) == shape(config(samples.LEGACY_MODULE_AS_NATIVE))
    assert [comment.text for comment in tree.comments] == ["# a comment"]


@pytest.mark.parametrize("text", samples.LEGACY_VALID)
def test_valid_values_span_their_text(text):
    value = legacy_value(text)
    check_tree(value)
    assert value.text == text


@pytest.mark.parametrize(("text", "words"), samples.LEGACY_INVALID)
def test_invalid_values(text, words):
    with pytest.raises(ParseError) as caught:
        legacy_value(text)
    assert words in caught.value.message
    assert caught.value.span.line == 2


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("text", "value"), samples.LEGACY_STRINGS)
def test_string_values(text, value, newline):
    assert rendered(legacy_value(text.replace("\n", newline))) == value


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("a.b.*.id[0]", "Index(Splat(GetAttr(a b) GetAttr(SplatItem() id) True) 0 False)"),
        ("a.b.0.c.1", "Index(GetAttr(Index(GetAttr(a b) 0 True) c) 1 True)"),
        ("a.1.2b", "GetAttr(GetAttr(a 1) 2b)"),
        ("var.a*2-1", "Binary(- Binary(* GetAttr(var a) 2) 1)"),
        ('f("", true)', "Call(f ['' True] False)"),
    ],
)
def test_trees(text, tree):
    assert shape(parse_template(Source("t", "${" + text + "}"), legacy=True).parts[0].expr) == tree


def test_numbers():
    assert [item.value for item in legacy_value("[010, 0x1F, -1, 1e1, true]").items] == [8, 31, -1, 10, True]


def test_spans_allow_for_escapes_and_indentation():
    texts = [node.text for node in legacy_value(r'"\u00e9\n${f("\"", a.b)}\t"').walk()]
    assert texts[1:] == [r"\u00e9\n", r'${f("\"", a.b)}', r'f("\"", a.b)', r'"\""', "a.b", "a", r"\t"]
    heredoc = legacy_value("<<-E\r\n  x\r\n  ${a +\r\n  b}\r\n  E")
    assert [node.text for node in heredoc.parts[1].expr.walk()] == ["a +\r\n  b", "a", "b"]


def test_a_last_argument_may_lack_its_value():
    assert list(parse_variables(Source("a.tfvars", "a = 1\nb ="), legacy=True).arguments) == ["a"]


def test_variables_are_literal_and_may_be_sections():
    file = parse_variables(Source("a.tfvars", 'a = "${b}" c { d = 1 }'), legacy=True)
    assert shape(file) == "File([Argument(a '${b}') Argument(c ObjectExpr([['d' 1]]))] [])"
