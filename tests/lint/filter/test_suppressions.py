import json

import pytest

from tests.repo import CHILD, CONFIG, COUNT, FAULT, ZONE, call

IGNORE = "# tflint-py: ignore[computed-count] the zone is applied first"
UNUSED = ("--select", "default,unused-suppression")


def record(above="", inside="", after="", below=""):
    return f'{ZONE}{above}\nresource "null_resource" "record" {{\n  {inside}\n  {COUNT} {after}\n  {below}\n}}\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "where",
    [
        {"after": IGNORE},
        {"inside": IGNORE},
        {"above": IGNORE},
        {"above": f"{IGNORE}\n# More words.\n"},
        {"after": "// tflint-py: ignore[fragile-count, computed-count]"},
        {"inside": "/* tflint-py: ignore[all] */"},
        {"after": "#checkov:skip=X # tflint-py:ignore[computed-count]"},
        {"below": "# tflint-py: ignore-file[computed-count]"},
        {"inside": "# tflint-ignore: aws_instance_invalid_type, computed-count"},
        {"after": "# tflint-ignore: all"},
        {"above": "# tflint-ignore-file: computed-count"},
    ],
    ids=str,
)
def test_a_comment_silences(repo, where, newline):
    repo.write({"main.tf": record(**where).replace("\n", newline).encode()})
    assert repo.found(*UNUSED) == []


@pytest.mark.parametrize(
    "where",
    [
        {"below": IGNORE},
        {"inside": f"{IGNORE}\n  triggers = {{}}"},
        {"inside": f"triggers = {{}} {IGNORE}"},
        {"above": f"{IGNORE}\nlocals {{}}"},
        {"after": "# tflint-py: ignore[computed-for-each]"},
        {"above": "# tflint-ignore: computed-count"},
        {"above": 'locals { a = "# tflint-py: ignore-file[computed-count]" }'},
        {"above": "locals {\n  a = <<-T\n    # tflint-py: ignore-file[computed-count]\n  T\n}"},
    ],
    ids=str,
)
def test_a_comment_reaches_no_further(repo, where):
    repo.write({"main.tf": record(**where)})
    assert [each["rule"] for each in repo.findings()] == ["computed-count"]


def test_a_comment_above_an_argument_covers_all_its_lines(repo):
    code = "locals {\n  # tflint-py: ignore[deprecated-index]\n  a = [\n    [1].0,\n  ]\n  b = [1].0\n}\n"
    repo.write({"main.tf": code})
    assert repo.found("--select", "deprecated-index") == ["main.tf:6 warning deprecated-index"]


def test_a_comment_on_the_first_line_covers_a_finding_on_the_whole_module(repo):
    repo.write({"main.tf": f"# tflint-py: ignore[required-version]\n{ZONE}"})
    assert repo.found("--select", "required-version,unused-suppression") == []


def test_a_comment_in_json_covers_its_block(repo):
    count = {"count": "${length(null_resource.zone.id)}"}
    resources = {"zone": {}, "a": {"//": "tflint-py: ignore[computed-count]", **count}, "b": count}
    repo.write({"main.tf.json": json.dumps({"resource": {"null_resource": resources}}, indent=1)})
    assert [each["reached_by"][0]["address"] for each in repo.findings()] == ["null_resource.b"]


def test_a_file_that_does_not_parse_can_be_silenced(repo):
    repo.write({"main.tf": "# tflint-py: ignore-file[syntax-error] a template\n{{ name }}\n"})
    assert repo.found() == []


def test_a_comment_at_a_caller_excuses_that_caller_alone(repo):
    repo.write({"child/main.tf": CHILD, "main.tf": ZONE + call("a", comment=IGNORE) + call("b")})
    [finding] = repo.findings(*UNUSED)
    assert [each["address"] for each in finding["reached_by"]] == ["module.b.null_resource.record"]
    repo.write({"main.tf": ZONE + call("a", comment=IGNORE) + f"{IGNORE}\n" + call("b")})
    assert repo.found(*UNUSED) == []


def test_a_comment_at_the_source_of_the_value(repo):
    repo.write({"main.tf": f"{ZONE}locals {{\n  id = null_resource.zone.id {IGNORE}\n}}\n"})
    repo.write({"use.tf": 'resource "null_resource" "a" {\n  count = length(local.id)\n}\n'})
    assert repo.found(*UNUSED) == []


def test_tflints_names_silence_our_rules(repo):
    repo.write({"main.tf": '# tflint-ignore: terraform_unused_declarations\nvariable "a" {}\nvariable "b" {}\n'})
    assert repo.found("--select", "unused-declarations") == ["main.tf:3 warning unused-declarations"]
    assert repo.found() == []


@pytest.mark.parametrize(
    ("comment", "words"),
    [
        ("tflint-py: ignore[computed-cuont]", 'did you mean "computed-count"'),
        ("tflint-py: ignore-file[computed_count]", 'did you mean "computed-count"'),
        ("tflint-py: ignore[nonsense]", 'no rule "nonsense"'),
        ("tflint-py: ignore", "write ignore[RULE"),
        ("tflint-py: ignore[]", "write ignore[RULE"),
        ("tflint-py: disable=computed-count", "write ignore[RULE"),
        ("tflint-py ignore[computed-count]", "write ignore[RULE"),
        ("tflint-ignore: terraform_unused_declaration", 'did you mean "terraform_unused_declarations"'),
        ("tflint-ignore: computed-cuont", 'did you mean "computed-count"'),
    ],
)
def test_a_misspelling_is_reported_whatever_is_selected(repo, comment, words):
    repo.write({"main.tf": f"# {comment}\n{ZONE}"})
    [finding] = repo.findings("--select", "computed-for-each")
    assert finding["rule"] == "invalid-suppression" and words in finding["message"]


@pytest.mark.parametrize(
    "comment",
    [
        "tflint-ignore: aws_instance_invalid_type, azurerm_resource_missing_tags,google_disabled_api",
        "tflint-ignore: terraform_a_rule_of_a_later_release",
        "tflint-ignore: opa_deny_x # why",
        "tflint-py: ignore[naming-convention]",
        "tflint-py: it runs in CI",
    ],
)
def test_other_names_are_no_misspellings(repo, comment):
    repo.write({"main.tf": f"# {comment}\n{ZONE}"})
    assert repo.found(*UNUSED) == []


def test_an_unused_comment_is_reported_on_request(repo):
    repo.write({"main.tf": record(after="# tflint-py: ignore[computed-count, computed-for-each]")})
    assert repo.found() == []
    [finding] = repo.findings(*UNUSED)
    assert finding["message"].endswith("computed-for-each")
    repo.write({"main.tf": record(after="# tflint-py: ignore[computed-count, computed-for-each, unused-suppression]")})
    assert repo.found(*UNUSED) == []


def test_a_comment_that_one_root_needs_is_used(repo):
    sound = 'module "a" {\n  source = "../child"\n  id     = "z"\n}\n'
    repo.write({"child/main.tf": CHILD.replace(": 0", f": 0 {IGNORE}"), "sound/main.tf": sound})
    repo.write({"faulty/main.tf": ZONE + call("a", "../child")})
    assert repo.found(*UNUSED) == repo.found(*UNUSED, "sound/main.tf") == []
    repo.write({"faulty/main.tf": sound})
    assert repo.found(*UNUSED) == ["child/main.tf:3 warning unused-suppression"]


@pytest.mark.parametrize("other", ['module "a" { source = "acme/net/aws" }', "locals {"])
def test_a_comment_is_not_called_unused_where_the_check_has_gaps(repo, other):
    repo.write({"main.tf": f"{IGNORE}\n{ZONE}", "other.tf": other})
    assert "unused-suppression" not in [each["rule"] for each in repo.findings(*UNUSED)]


def test_the_report_of_misspellings_can_be_turned_off(repo):
    repo.write({"main.tf": f"{FAULT}# tflint-py: ignore[nonsense]\n", CONFIG: "rules: {invalid-suppression: off}"})
    assert repo.found() == ["main.tf:3 error computed-count"]
