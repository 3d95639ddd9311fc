from fractions import Fraction

import pytest

from tests.syntax import samples
from tests.syntax.trees import check_tree, config, expression, rendered, shape
from tflint_py.syntax.parse import parse_template, parse_variables
from tflint_py.syntax.source import ParseError, Source


@pytest.mark.parametrize("text", samples.NATIVE_VALID)
def test_valid_text_gives_one_tree_however_it_is_saved(text):
    tree = config(text)
    check_tree(tree)
    for saved in (text.replace("\n", "\r\n"), "\ufeff" + text, text.replace("  ", "\t"), text.rstrip("\n")):
        assert shape(config(saved)) == shape(tree)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("text", "place", "words"), samples.NATIVE_INVALID)
def test_an_error_names_the_place_and_what_was_expected(text, place, words, newline):
    with pytest.raises(ParseError) as caught:
        config(text.replace("\n", newline))
    span = caught.value.span
    assert words in caught.value.message
    assert span.source.position(span.start) == place


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("text", "value"), samples.NATIVE_STRINGS)
def test_string_values(text, value, newline):
    assert rendered(expression(text.replace("\n", newline))) == value


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("a - b - c * d", "Binary(- Binary(- a b) Binary(* c d))"),
        ("a || b && c == d < e + f", "Binary(|| a Binary(&& b Binary(== c Binary(< d Binary(+ e f)))))"),
        ("a % b >= c != d", "Binary(!= Binary(>= Binary(% a b) c) d)"),
        ("a-b -1", "Binary(- a-b 1)"),
        ("!a.b == -c[0]", "Binary(== Unary(! GetAttr(a b)) Unary(- Index(c 0 False)))"),
        ("a ? b : c ? d : e", "Conditional(a b Conditional(c d e))"),
        ("a[*].b[0]", "Splat(a Index(GetAttr(SplatItem() b) 0 False) False)"),
        ("a.*.b[0]", "Index(Splat(a GetAttr(SplatItem() b) True) 0 False)"),
        ("a.*.b.0", "Splat(a Index(GetAttr(SplatItem() b) 0 True) True)"),
        ("a[*].b[*]", "Splat(a Splat(GetAttr(SplatItem() b) SplatItem() False) False)"),
        ("a.*[*]", "Splat(Splat(a SplatItem() True) SplatItem() False)"),
        ("true.null", "GetAttr(True null)"),
        ("provider::a::f(b...)", "Call(provider::a::f [b] True)"),
        ("{a = 1, null = 2, (b) = 3, 4 = c}", "ObjectExpr([['a' 1] ['null' 2] [Parens(b) 3] [4 c]])"),
        ("[for v in a : b if c]", "For(None v a None b c False)"),
        ("{for k, v in a : b => c... if d}", "For(k v a b c d True)"),
        ("{for v in a : b => c}", "For(None v a b c None False)"),
        ('"${a}"', "Template([Interpolation(a)])"),
        ('" ${~a}"', "Template(['' Interpolation(a)])"),
        ('"%{if a}b%{else}c%{endif}"', "Template([TemplateIf(a ['b'] ['c'])])"),
        ('"%{for k, v in a}${v}%{endfor}."', "Template([TemplateFor(k v a [Interpolation(v)]) '.'])"),
    ],
)
def test_trees(text, tree):
    assert shape(expression(text)) == tree


def test_numbers_are_exact():
    values = [item.value for item in expression("[12, 0.1, 1e3]").items]
    assert values == [12, Fraction(1, 10), 1000]
    assert [type(value) for value in values] == [int, Fraction, Fraction]


def test_spans():
    block = config('b "é" l {\n  a = f(x.y[*].z, "\\n${ -1 ~} t")\n}\n').blocks[0]
    assert block.header.text == 'b "é" l'
    assert block.text.endswith("\n}")
    assert [node.text for node in block.expr("a").walk()] == [
        'f(x.y[*].z, "\\n${ -1 ~} t")',
        *("x.y[*].z", "x.y", "x", "[*].z", "[*]"),
        *('"\\n${ -1 ~} t"', "\\n", "${ -1 ~}", "-1", "1", " t"),
    ]


def test_a_heredoc_spans_its_markers():
    assert config("a = <<-E\r\n  x\r\n  E \r\n").expr("a").text == "<<-E\r\n  x\r\n  E"


def test_comments_are_kept_without_line_ends():
    file = config('# a\r\nb = "# no ${1 /* c */}" // d\r\n')
    assert [comment.text for comment in file.comments] == ["# a", "/* c */", "// d"]


def test_a_template_file_has_no_quotes_or_escapes():
    tree = parse_template(Source("t", '"\\n\r\n${a}$${b}'))
    assert shape(tree) == r"""Template(['"\\n\r\n' Interpolation(a) '${b}'])"""
    assert parse_template(Source("t", "")).value == ""


def test_a_variables_file_holds_no_blocks():
    assert list(parse_variables(Source("a.tfvars", "a = 1\nb = {}")).arguments) == ["a", "b"]
    with pytest.raises(ParseError, match="no blocks"):
        parse_variables(Source("a.tfvars", "a {}"))
