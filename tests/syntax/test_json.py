import pytest

from tests.syntax import samples
from tests.syntax.trees import check_tree, config, shape
from tflint_py.syntax.parse import parse_variables
from tflint_py.syntax.source import ParseError, Source

MODULE = samples.JSON_MODULE


def json_config(text, legacy=False):
    tree = config(text, "main.tf.json", legacy)
    check_tree(tree)
    return tree


@pytest.mark.parametrize("text", [MODULE, MODULE.replace("\n", "\r\n"), "\ufeff" + MODULE.replace("  ", "\t").strip()])
def test_a_module_gives_the_tree_of_the_native_syntax(text):
    assert shape(json_config(text)) == shape(config(samples.NATIVE_MODULE))


@pytest.mark.parametrize("text", samples.JSON_VALID)
def test_valid_text_has_only_blocks_at_the_top(text):
    assert not json_config(text).arguments


@pytest.mark.parametrize(("text", "words"), samples.JSON_INVALID)
def test_invalid_text(text, words):
    with pytest.raises(ParseError) as caught:
        json_config(text)
    assert words in caught.value.message


def test_spans_allow_for_escapes():
    block = json_config(r'{"output": {"o": {"value": "\ud83d\ude00${a[\"k\"]}\n"}}}').blocks[0]
    assert block.header.text == '"o"'
    assert block.expr("value").parts[0].value == "😀"
    texts = [node.text for node in block.expr("value").walk()]
    assert texts[1:] == [r"\ud83d\ude00", r"${a[\"k\"]}", r"a[\"k\"]", "a", r"\"k\"", r"\n"]


def test_an_error_in_a_string_has_its_place_in_the_file():
    with pytest.raises(ParseError) as caught:
        json_config('{"locals":\n{"a": "\\n\\n${b oops}"}}')
    assert (caught.value.span.line, caught.value.span.text) == (2, "oops")


def test_a_providers_repeated_blocks_are_one_tuple():
    block = json_config('{"resource": {"a": {"b": {"disk": {"//": "${"}, "disk": [{}, {}]}}}}').blocks[0]
    assert shape(block.expr("disk")) == "TupleExpr([ObjectExpr([['//' '${']]) ObjectExpr([]) ObjectExpr([])])"


def test_terraform_0_11_has_its_own_templates_and_quoted_references():
    file = json_config('{"resource": {"a": {"b": {"c": "%{ $$", "depends_on": ["d.e"]}}}}', legacy=True)
    assert shape(file.blocks[0].arguments) == "[Argument(c '%{ $') Argument(depends_on TupleExpr(['d.e']))]"


def test_variables_are_literal():
    file = parse_variables(Source("a.tfvars.json", '{"//": 1, "locals": {"${a}": "${b"}}'))
    assert shape(file) == "File([Argument(locals ObjectExpr([['${a}' '${b']]))] [])"


@pytest.mark.parametrize("text", samples.LEGACY_JSON_VALID)
def test_terraform_0_11_is_lax_about_punctuation(text):
    assert shape(json_config(text, legacy=True)) == shape(config("locals {\n a = [1, 2]\n b = 3\n}"))
