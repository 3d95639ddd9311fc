import pytest

from scripts import engines
from scripts.record_verdicts import first_plan
from tflint_py.lint.options import Options
from tflint_py.model.target import Target
from tflint_py.session import Session

RESOURCE = 'resource "null_resource" "@" {\n%s\n}\n'
LIFECYCLE = RESOURCE % "lifecycle {\n%s\n}"
VARIABLE = 'variable "@" {\ndefault = null\n%s\n}\n'
OUTPUT = 'output "@" {\nvalue = 1\n%s\n}\n'
CALL = 'module "@" {\nsource = "./child"\n%s\n}\n'
CONDITION = '%s {\ncondition = %s\nerror_message = "It is wrong."\n}\n'
IMPORT = 'resource "random_integer" "@" {\nmin = 1\nmax = 2\n}\nimport {\nto = random_integer.@\n%s\n}\n'
REQUIRED = "terraform {\nrequired_providers {\n%s\n}\n}\n"
BUILT_IN = REQUIRED % 'terraform = { source = "terraform.io/builtin/terraform" }'
SHARED = {"shared.tf": 'variable "id" { default = "1,1,2" }\n', "child/main.tf": 'variable "a" { default = 1 }\n'}

# The code, and the first releases of Terraform and of OpenTofu that take it. "" is for all, and None for none.
SAMPLES = {
    "for_each": (RESOURCE % "for_each = {}", "0.12.6", ""),
    "module_count": (CALL % "count = 1", "0.13.0", ""),
    "module_for_each": (CALL % "for_each = {}", "0.13.0", ""),
    "module_depends_on": (CALL % "depends_on = []", "0.13.0", ""),
    "validation": (VARIABLE % (CONDITION % ("validation", "var.@ == null")), "0.13.0", ""),
    "sensitive": (VARIABLE % "sensitive = true", "0.14.0", ""),
    "one": ("locals { @ = one([]) }\n", "0.15.0", ""),
    "nullable": (VARIABLE % "nullable = true", "1.1.0", ""),
    "moved": (RESOURCE % "" + "moved {\nfrom = null_resource.old\nto = null_resource.@\n}\n", "1.1.0", ""),
    "precondition": (LIFECYCLE % (CONDITION % ("precondition", 'var.id != ""')), "1.2.0", ""),
    "output_precondition": (OUTPUT % (CONDITION % ("precondition", 'var.id != ""')), "1.2.0", ""),
    "replace": (LIFECYCLE % "replace_triggered_by = []", "1.2.0", ""),
    "optional": (VARIABLE % "type = object({ a = optional(string) })", "1.3.0", ""),
    "terraform_data": ('resource "terraform_data" "@" {}\n', "1.4.0", ""),
    "check": ('check "@" {\n%s}\n' % (CONDITION % ("assert", 'var.id != ""')), "1.5.0", ""),
    "strcontains": ('locals { @ = "a${strcontains("a", "b")}" }\n', "1.5.0", ""),
    "import": (IMPORT % 'id = "1,1,2"', "1.5.0", ""),
    "import_id": (IMPORT % "id = var.id", "1.6.0", ""),
    "import_function": (IMPORT % 'id = lower("1,1,2")', "1.6.0", ""),
    "import_for_each": (IMPORT % 'for_each = [1]\nid = "1,1,2"', "1.7.0", "1.7.0"),
    "removed": ("removed {\nfrom = null_resource.@\nlifecycle {\ndestroy = false\n}\n}\n", "1.7.0", "1.10.0"),
    "namespace": ('locals { @ = core::upper("a") }\n', "1.8.0", "1.7.0"),
    "validation_other": (VARIABLE % (CONDITION % ("validation", "var.@ != var.id")), "1.9.0", "1.9.0"),
    "ephemeral_variable": (VARIABLE % "ephemeral = true", "1.10.0", "1.11.0"),
    "ephemeral": ('ephemeral "random_password" "@" { length = 8 }\n', "1.10.0", "1.11.0"),
    "deprecated": (VARIABLE % 'deprecated = "It is."', "1.15.0", "1.10.0"),
    "output_type": (OUTPUT % "type = number", "1.15.0", None),
    "cidrcontains": ('locals { @ = cidrcontains("10.0.0.0/8", "10.0.0.1") }\n', None, "1.7.0"),
    "provider_for_each": ('provider "null" {\nalias = "@"\nfor_each = {}\n}\n', None, "1.9.0"),
    "enabled": (LIFECYCLE % "enabled = true", None, "1.11.0"),
}


def requiring(constraint):
    return f'terraform {{ required_version = "{constraint}" }}\n'


def files_of(*names):
    return SHARED | {f"{name}.tf": SAMPLES[name][0].replace("@", f"a_{name}") for name in names}


@pytest.fixture
def check(tmp_path):
    def findings(files, target=None):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = Session(
            Options((str(tmp_path),), target and Target.parse(target), select=("unsupported-feature",))
        ).check()
        assert not result.crashes
        return result.findings

    return findings


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("engine", ["terraform", "opentofu"])
def test_names_the_first_release(check, name, engine):
    first = SAMPLES[name][1 if engine == "terraform" else 2]
    found = check(files_of(name) | {"versions.tf": requiring(">= 0.12")}, engine)
    if first:
        assert any(f" {first}, but required_version allows" in each.message for each in found)
        assert all(each.advice[0].startswith(f"require {first} or later") for each in found)
        assert not check({"versions.tf": requiring(f">= {first}")}, engine)
    else:
        assert not found


@pytest.mark.engine
@pytest.mark.parametrize("engine", engines.ENGINES[1:])
def test_the_engines_agree(engine):
    def takes(name):
        first = SAMPLES[name][2 if engine.startswith("opentofu") else 1]
        return first is not None and (not first or engines.version(engine) >= engines.version(f"-{first}"))

    assert not first_plan(engine, files_of(*filter(takes, SAMPLES)))
    assert [name for name in SAMPLES if not takes(name) and not first_plan(engine, files_of(name))] == []


def test_a_feature_is_reported_once_at_its_first_use(check):
    calls = 'locals {\n%s = startswith("a", "b")\n%s = startswith("a", "c")\n}\n'
    [found] = check({"a.tf": calls % ("a", "b"), "b.tf": calls % ("c", "d") + requiring(">= 1.0, < 2.0")})
    assert (found.place.path[-4:], found.place.line, found.level) == ("a.tf", 2, "warning")
    assert found.message == "the function startswith needs Terraform 1.3.0, but required_version allows 1.0.0"
    assert found.related[0].place.line == 5


@pytest.mark.parametrize(
    ("root", "child", "sibling", "count"),
    [(">= 1.0", "", "", 1), ("", "", "", 0), (">= 1.0", "", ">= 1.1", 0), (">= 1.5", ">= 1.0", "", 1)],
)
def test_a_called_module(check, root, child, sibling, count):
    files = {
        "main.tf": 'module "a" { source = "./a" }\nmodule "b" { source = "./b" }\n' + (root and requiring(root)),
        "a/main.tf": 'variable "a" { nullable = false }\n' + (child and requiring(child)),
        "b/main.tf": sibling and requiring(sibling),
    }
    assert len(check(files)) == count


@pytest.mark.parametrize(
    ("constraint", "code", "count"),
    [
        (">= 0.11", 'locals { a = "${upper("a")}" }', 0),
        (">= 0.11", 'locals { a = [upper("a")] }', 1),
        (">= 0.11", 'variable "a" { type = "list" }', 0),
        (">= 0.12", REQUIRED % 'null = { source = "hashicorp/null" }', 1),
        (">= 0.12.26", REQUIRED % 'null = { source = "hashicorp/null" }', 0),
        (">= 0.13", REQUIRED % "null = { configuration_aliases = [null.a] }", 1),
        (">= 1.0", "terraform {\ncloud {}\n}", 1),
        (">= 1.0", BUILT_IN + "locals { a = provider::terraform::encode_expr(core::upper(1)) }", 1),
        (">= 1.0", '# startswith(a)\nlocals { a = "startswith(a)" }', 0),
        (">= 1.0", 'locals { a = startswith ("a", "b") }', 1),
        (">= 1.0", "locals { a = no_such_function(1) }", 0),
        (">= 1.0", 'resource "a_b" "c" {\nnullable = true\ncheck {}\n}', 0),
        (
            "~> 1.2.0",
            "terraform { experiments = [module_variable_optional_attrs] }\n"
            'variable "a" { type = object({ a = optional(string) }) }',
            0,
        ),
        (">= 0.12", "locals { a = true ? 1:-sum([1]) }", 1),
        ("> 9", "locals { a = one([]) }", 0),
        ("soon", "locals { a = 1 }", 0),
    ],
)
def test_odd_cases(check, constraint, code, count):
    assert len(check({"main.tf": requiring(constraint) + code})) == count
