import json
import re
import subprocess
import sys

import jsonschema
import pytest
from ruamel.yaml import YAML

from tests.repo import CHILD, CONFIG, FAULT, TOP, ZONE, call
from tflint_py.config import reader

SCHEMA = json.loads((TOP / "tflint_py/config/schema.json").read_bytes())
ERROR = "main.tf:3 error computed-count"
BY_FLAG = f"""
variable "on" {{ default = "no" }}
{ZONE}resource "null_resource" "record" {{
  count = var.on == "yes" ? length(null_resource.zone.id) : 0
}}
"""
SOUND = [
    "",
    "# nothing yet\n",
    "exclude:\nrules:\ntarget:\nroots:\n",
    "target: opentofu\nexclude: vendor\nfail-on: never\nignore: [hygiene]\nbaseline: known.json",
    "rules: {hygiene: note, computed-count: false, fragile-count: on, module-version: {level: error, exact: true}}",
    "rules: {module-pinned-source: {style: semver, default_branches: [next]}}",
    "roots: [app, {path: app, var-files: [prod.tfvars], vars: {n: 1, on: true}, target: terraform@0.11.14}]",
    "roots:\n- &app {path: app, target: terraform@1.5}\n- {<<: *app, var-files: prod.tfvars}",
    "overrides: [{paths: [a, '!b'], target: terraform@1.10, rules: {all: off, computed-count: {level: note}}}]",
]
WRONG_IN_SHAPE = [
    ("# a\n\nexlude: [a]", 3, 'did you mean "exclude"'),
    ("fail_on: error", 1, 'did you mean "fail-on"'),
    ("fail-on: errors", 1, 'did you mean "error"'),
    ("rules:\n  computed-count: warn", 2, 'did you mean "warning"'),
    ("rules:\n  computed-count:", 2, "has no value"),
    ("rules: [computed-count]", 1, "must be a mapping"),
    ("rules:\n  terraform_comment_syntax: off", 2, 'did you mean "comment-syntax"'),
    ("rules:\n  module-version:\n    exakt: true", 3, 'did you mean "exact"'),
    ("rules:\n  module-version:\n    level: off\n    exact: 3", 4, "exact must be true or false"),
    ("rules:\n  module-pinned-source:\n    style: semvar", 3, 'did you mean "semver"'),
    ("rules:\n  module-pinned-source:\n    default_branches: [1]", 3, "each item of default_branches must be text"),
    ("rules:\n  computed-count:\n    levl: note", 3, 'did you mean "level"'),
    ("target: 1.9", 1, "write terraform@VERSION"),
    ("target: [terraform@1.9]", 1, "a single value"),
    ("roots:\n  - path: app\n    var_files: [a]", 3, 'did you mean "var-files"'),
    ("roots:\n  - var-files: [a]", 2, "needs a `path`"),
    ("overrides:\n  - target: terraform@1.9", 2, "needs `paths`"),
    ("overrides:\n  - path: [a]", 2, 'did you mean "paths"'),
    ("overrides:\n  - paths: [a]\n    rules:\n      module-version: {exact: true}", 4, "only levels"),
    ("- a", 1, "must be a mapping"),
]
WRONG_OTHERWISE = [
    ("select:\n  - default\n  - hygeine", 3, 'did you mean "hygiene"'),
    ("overrides:\n  - paths: [a]\n    rules:\n      computed-cuont: off", 4, 'did you mean "computed-count"'),
    ("rules:\n  hygiene:\n    exact: true", 3, "is a preset"),
    ("rules:\n  naming-convention:\n    custom: '('", 3, "naming-convention"),
    ("target: terraform@9.9", 1, "the releases of terraform"),
    ("roots:\n  - path: apps", 2, 'did you mean "app"'),
    ("roots:\n  - path: .git", 2, "holds no Terraform files"),
    ("roots:\n  - path: app\n    var-files:\n      - prd.tfvars", 4, 'did you mean "prod.tfvars"'),
    ("provider-schemas: [none.json]", 1, "there is no file none.json"),
    ("plugins: [./none]", 1, "there is no file or folder none"),
    ("exclude: [a]\nexclude: [b]", 2, "already set on line 1"),
    ("exclude:\n  - **/old", 2, "put quotes"),
    ("exclude:\n  - !keep", 2, "put quotes"),
    ("exclude: [../a]", 1, "would match nothing"),
    ("rules:\n\tcomputed-count: off", 2, "indent with spaces"),
    ("target:\xa0opentofu\nexclude: [a]", 2, "no-break space"),
    ("exclude: [a\n", 2, "not valid YAML"),
    ("exclude: [a]\n---\nexclude: [b]", 2, "not valid YAML"),
    (b"\n# caf\xe9\n", 2, "UTF-8"),
]


@pytest.fixture
def with_app(repo):
    repo.write({"app/main.tf": ZONE, "app/prod.tfvars": ""})
    return repo


@pytest.mark.parametrize("text", SOUND)
def test_reader_and_schema_accept(with_app, text):
    with_app.write({CONFIG: text})
    assert with_app.check("--fail-on", "never")[::2] == (0, "")
    jsonschema.validate(YAML(typ="safe", pure=True).load(text), SCHEMA)


@pytest.mark.parametrize(("text", "line", "words"), WRONG_IN_SHAPE + WRONG_OTHERWISE)
def test_a_mistake_is_named_with_its_line(with_app, text, line, words):
    with_app.write({CONFIG: text})
    done = with_app.check()
    assert (done.code, done.out) == (2, "")
    assert done.err.startswith(f"tflint-py: {CONFIG}:{line}: ") and words in done.err


@pytest.mark.parametrize("text", [text for text, *_ in WRONG_IN_SHAPE])
def test_schema_refuses_what_the_reader_does(text):
    assert not jsonschema.Draft7Validator(SCHEMA).is_valid(YAML(typ="safe", pure=True).load(text))


def test_schema_has_the_readers_keys():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    keys = SCHEMA["properties"]
    assert {*keys} == {*reader.KEYS}
    assert {*keys["roots"]["anyOf"][1]["anyOf"][1]["properties"]} == {*reader.ROOT_KEYS}
    assert {*keys["overrides"]["anyOf"][1]["properties"]} == {*reader.OVERRIDE_KEYS}


@pytest.mark.parametrize("text", ["exclude: " + "[" * 600, "rules: &a {<<: *a}"], ids=["deep", "circular"])
def test_endless_nesting_is_refused(with_app, text):
    with_app.write({CONFIG: text})
    assert "nested too deeply" in with_app.check().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(repo, encoding):
    repo.write({"main.tf": FAULT, "café/old/main.tf": FAULT, CONFIG: "exclude:\r\n  - café\\old\r\n".encode(encoding)})
    assert repo.found() == [ERROR]


@pytest.mark.parametrize("pattern", ["vendor/**", "vendor", "vendor/", "./vendor", "/vendor/*", "**/net/*.tf"])
def test_exclude(repo, pattern):
    repo.write({"main.tf": FAULT, "vendor/net/main.tf": FAULT, CONFIG: f"exclude: ['{pattern}']"})
    assert repo.found() == [ERROR]
    assert repo.found("vendor/net/main.tf") == repo.found("vendor/net") == []


def test_an_excluded_module_is_still_followed(repo):
    user = 'module "zone" { source = "./vendor" }\nresource "null_resource" "a" {\n  count = length(module.zone.id)\n}'
    vendored = FAULT + 'output "id" { value = null_resource.zone.id }'
    repo.write({"main.tf": user, "vendor/main.tf": vendored, CONFIG: "exclude: [vendor]"})
    assert repo.found() == repo.found("vendor/main.tf") == [ERROR]


def test_one_file_is_excluded_or_taken_back(repo):
    repo.write({"a/main.tf": FAULT, "a/keep.tf": "x = [", "b/gen.tf": FAULT})
    repo.write({CONFIG: "exclude: ['*.tf', '!gen.tf']"})
    assert repo.found() == ["b/gen.tf:3 error computed-count"]
    repo.write({CONFIG: "exclude: [gen.tf, a]"})
    assert repo.found() == []


def test_levels_and_overrides(repo):
    repo.write({f"{folder}/main.tf": FAULT for folder in ("new", "old", "old/core")})
    repo.write({CONFIG: """
        rules: {computed-count: warning}
        overrides:
          - {paths: [old], rules: {all: off}}
          - {paths: [old/core], rules: {computed-count: note}}
    """})  # fmt: skip
    assert repo.found() == ["new/main.tf:3 warning computed-count", "old/core/main.tf:3 note computed-count"]
    assert (repo.check("new").code, repo.check("old").code) == (1, 0)


def test_a_level_turns_a_rule_on_only_where_it_is_set(repo):
    repo.write({"a/main.tf": "// a\n", "b/main.tf": "// b\n"})
    repo.write({CONFIG: "overrides: [{paths: [a], rules: {comment-syntax: error}}]"})
    assert repo.found() == ["a/main.tf:1 error comment-syntax"]
    repo.write({CONFIG: "rules: {comment-syntax: off}\noverrides: [{paths: [b], rules: {comment-syntax: on}}]"})
    assert repo.found() == ["b/main.tf:1 warning comment-syntax"]


def test_options_reach_the_rule(repo):
    repo.write({"main.tf": 'variable "zone" {}\n', CONFIG: "rules: {naming-convention: {custom: ^in_, level: error}}"})
    assert repo.found() == ["main.tf:1 error naming-convention"]


def test_flags_are_the_stronger(repo):
    repo.write({"main.tf": FAULT + "// a\n"})
    repo.write({CONFIG: "rules: {computed-count: off, comment-syntax: error}\nfail-on: never"})
    assert repo.found() == ["main.tf:5 error comment-syntax"]
    assert repo.found("--select", "computed-count") == repo.found("--isolated") == [ERROR]
    assert repo.found("--select", "comment-syntax") == ["main.tf:5 error comment-syntax"]
    assert repo.found("--select", "default") == repo.found("--ignore", "hygiene") == []
    assert (repo.check().code, repo.check("--fail-on", "error").code) == (0, 1)


def test_a_file_that_does_not_parse_is_reported_whatever_is_selected(repo):
    repo.write({"main.tf": "locals {\n"})
    assert [each["rule"] for each in repo.findings("--select", "comment-syntax")] == ["syntax-error"]


def test_targets_from_the_weakest_to_the_strongest(repo):
    listed = ZONE + 'resource "null_resource" "a" {\n  count = "${length(list(null_resource.zone.id))}"\n}\n'
    repo.write({f"{folder}/main.tf": listed for folder in ("new", "old", "old/moved")})
    repo.write({CONFIG: """
        target: terraform@0.12
        overrides: [{paths: ["old/**"], target: terraform@0.11}]
        roots: [{path: old/moved, target: terraform@0.12}]
    """})  # fmt: skip
    assert repo.found() == ["old/main.tf:3 error computed-count"]
    assert repo.found("--target", "terraform@0.12") == []


def test_a_root_is_planned_for_each_environment(repo):
    repo.write({"app/main.tf": BY_FLAG, "envs/dev.tfvars": 'on = "no"', "envs/prod.tfvars": 'on = "yes"'})
    repo.write({"main.tf": ZONE, CONFIG: "roots:\n- {path: app, var-files: [../envs/dev.tfvars]}"})
    assert repo.found() == []
    repo.write({CONFIG: repo.read(CONFIG) + "\n- {path: app, var-files: [../envs/dev.tfvars, ../envs/prod.tfvars]}"})
    assert repo.found() == repo.found("envs/prod.tfvars") == ["app/main.tf:4 error computed-count"]
    assert repo.found("--var", "on=no") == []
    repo.write({CONFIG: "roots: [{path: app, vars: {on: yes}}]"})
    assert repo.found() == ["app/main.tf:4 error computed-count"]


def test_a_called_module_can_be_a_root_too(repo):
    repo.write({"main.tf": 'module "app" { source = "./app" }', "app/main.tf": BY_FLAG})
    repo.write({CONFIG: "roots: [{path: app, vars: {on: yes}}]"})
    assert repo.found() == repo.found("app/main.tf") == ["app/main.tf:4 error computed-count"]


def test_a_root_in_a_hidden_folder_is_checked(repo):
    repo.write({"main.tf": ZONE, ".infra/main.tf": FAULT, CONFIG: "roots: [.infra]"})
    assert repo.found() == [".infra/main.tf:3 error computed-count"]


def test_provider_schemas(repo):
    block = {"attributes": {"serial": {"type": "string", "optional": True}}}
    schemas = {"example.com/acme/acme": {"resource_schemas": {"acme_box": {"block": block}}}}
    code = (
        'resource "acme_box" "a" {}\nresource "null_resource" "b" {\n  count = acme_box.a.serial == null ? 0 : 1\n}\n'
    )
    repo.write({"main.tf": code, "acme.json": json.dumps({"format_version": "1.0", "provider_schemas": schemas})})
    assert repo.found() == ["main.tf:3 warning computed-count"]
    repo.write({CONFIG: "provider-schemas: [acme.json]"})
    assert repo.found() == []


def test_it_is_found_from_a_subfolder_but_not_above_the_repository(repo, monkeypatch):
    repo.write({"main.tf": ZONE + call("a"), "child/main.tf": CHILD, f"../{CONFIG}": "wrong: 1"})
    monkeypatch.chdir("child")
    assert repo.found() == [ERROR]
    repo.write({CONFIG: "overrides: [{paths: [/child], rules: {computed-count: note}}]"})
    assert repo.found() == ["main.tf:3 note computed-count"]


def test_a_file_elsewhere_applies_to_the_working_repository(repo):
    repo.write({"main.tf": FAULT, "old/main.tf": FAULT, "../shared/lint.yaml": "exclude: [old]"})
    assert repo.found("--config", "../shared/lint.yaml") == [ERROR]
    assert repo.check("--config", "none.yaml") == (
        2,
        "",
        "tflint-py: cannot read none.yaml: No such file or directory\n",
    )


def test_a_file_that_is_passed_over_is_mentioned(repo):
    repo.write({"infra/main.tf": ZONE, f"infra/{CONFIG}": ""})
    assert f"infra/{CONFIG} was not read" in repo.check("infra/main.tf").err


def test_the_manuals_examples_fit_the_schema():
    blocks = re.findall(r"```yaml\n(.*?)```", (TOP / "docs/configuration.md").read_text(encoding="utf-8"), re.S)
    assert blocks
    for block in blocks:
        jsonschema.validate(YAML(typ="safe", pure=True).load(block), SCHEMA)


def test_a_run_without_configuration_imports_no_yaml(repo):
    repo.write({"main.tf": FAULT})
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tflint_py", "check"], capture_output=True, text=True
    )
    assert "computed-count" in done.stdout
    assert not re.search("ruamel|pathspec", done.stderr)
