"""What the fixes for an unknown for_each write, and when new keys are applied."""

import json
import re

import pytest

from scripts.engines import ENGINES, target, version, workspace
from tests.fix.support import FIX, cases, read, squeezed
from tests.repo import CONFIG

CASES = cases("keys.txt")
NEW = (*FIX, "--since", "HEAD")
SUBNET = 'resource "null_resource" "a" {}\n'
USE = 'resource "null_resource" "use" {\n  for_each = toset([null_resource.a.id])\n}\n'
MODULE = {"list/main.tf": CASES["names"].files["list/main.tf"]}


def call(name, ids, source="./list"):
    return f'module "{name}" {{\n  source = "{source}"\n  ids    = {ids}\n}}\n'


def state(*instances):
    """Each instance is its module, name, key and id."""
    resources = [
        {"mode": "managed", "type": "null_resource", "name": name, **({"module": module} if module else {})}
        | {"instances": [{"attributes": {"id": id_}, **({"index_key": key} if key else {})}]}
        for module, name, key, id_ in instances
    ]
    return json.dumps({"version": 4, "resources": resources})


def refusal(repo, *flags):
    before = read(repo.top)
    fixes = [each["fix"] for each in repo.findings(*FIX, *flags)]
    assert read(repo.top) == before
    assert {fix["tier"] for fix in fixes} == {"shown"}
    return fixes[0]["title"]


@pytest.mark.parametrize("name", CASES)
def test_case(repo, name):
    case = CASES[name]
    repo.commit({})
    repo.write(case.files)
    outcome = repo.check(*NEW)
    if not case.lines:
        assert read(repo.top) == case.files
        assert "error[computed-for-each]" in outcome.out
        return
    written = squeezed("".join(read(repo.top).values()))
    assert not [line for line in case.lines if line not in written], "\n".join(written)
    assert "no findings" in outcome.out, outcome
    assert repo.check(*NEW).code == 0


def test_a_file_with_crlf_and_tabs_keeps_them(repo):
    repo.commit({})
    text = CASES["nested-loops"].files["main.tf"].replace("  ", "\t")
    repo.write({"new.tf": CASES["names"].files["new.tf"], "main.tf": text.replace("\n", "\r\n").encode()})
    assert "no findings" in repo.check(*NEW).out
    assert not re.search(r"(?m)(?<!\r)\n|^\t* ", read(repo.top)["main.tf"])


def test_with_nothing_known_of_what_exists_the_flags_are_named(repo):
    repo.write({"main.tf": SUBNET + USE})
    assert "--since REF or --state FILE" in refusal(repo)


def test_a_data_source_has_nothing_to_destroy(repo):
    repo.write({"main.tf": SUBNET + USE.replace('resource "null_resource"', 'data "null_data_source"')})
    assert "no findings" in repo.check(*FIX).out


def test_a_commit_cannot_tell_the_keys_of_what_exists(repo):
    repo.commit({"main.tf": SUBNET + USE})
    assert "with --state FILE" in refusal(repo, "--since", "HEAD")


def test_a_block_that_had_no_instances_gets_new_keys(repo):
    repo.commit({"main.tf": USE.replace("null_resource.a.id", "")})
    repo.write({"main.tf": SUBNET + USE})
    assert "no findings" in repo.check(*NEW).out


def test_a_caller_with_plain_strings_keeps_its_keys(repo):
    repo.commit({**MODULE, "main.tf": call("old", '["x", "y"]')})
    repo.write({"new.tf": SUBNET + call("new", "[null_resource.a.id]")})
    assert "no findings" in repo.check(*NEW).out
    assert "item => item" in repo.read("main.tf")


def test_positions_would_destroy_what_another_caller_has(repo):
    module = {"list/main.tf": CASES["list-whose-order-matters"].files["ordered/main.tf"]}
    repo.commit({**module, "other/main.tf": call("old", '["x"]', "../list")})
    repo.write({"main.tf": SUBNET + call("new", "[null_resource.a.id]")})
    assert "with --state FILE" in refusal(repo, "--since", "HEAD")


@pytest.mark.parametrize("earlier", [{}, {"examples/basic/main.tf": call("m", '["x"]', "../../list")}])
def test_a_library_has_callers_elsewhere(repo, earlier):
    repo.commit({**MODULE, **earlier})
    repo.write({"main.tf": SUBNET + call("new", "[null_resource.a.id]")})
    assert "other repositories" in refusal(repo, "--since", "HEAD")


def test_a_renamed_block_is_not_a_new_one(repo):
    repo.commit({"main.tf": SUBNET + call("old", "[null_resource.a.id]"), **MODULE})
    moved = "moved {\n  from = module.old\n  to   = module.new\n}\n"
    repo.write({"main.tf": SUBNET + call("new", "[null_resource.a.id]") + moved})
    assert "moved block is yet to move" in refusal(repo, "--since", "HEAD")


APPLIED = state(("", "a", None, "111"), ("module.m", "use", "111", "5"))


def test_a_state_gives_the_moves(repo):
    repo.write({**MODULE, "main.tf": SUBNET + call("m", "[null_resource.a.id]"), "state.json": APPLIED})
    assert "no findings" in repo.check(*FIX, "--state", "state.json").out
    assert squeezed(repo.read("main.tf"))[-3:-1] == [
        'from = module.m.null_resource.use["111"]',
        'to = module.m.null_resource.use["a"]',
    ]


def test_a_key_from_a_state_stays_text(repo):
    key = '${file("x")}"\n'
    repo.write({"main.tf": SUBNET + USE, "state.json": state(("", "a", None, key), ("", "use", key, "5"))})
    assert "no findings" in repo.check(*FIX, "--state", "state.json").out
    assert 'from = null_resource.use["$${file(\\"x\\")}\\"\\n"]' in repo.read("main.tf")


def test_keys_that_the_code_does_not_give_are_not_guessed(repo):
    repo.write({"main.tf": SUBNET + USE, "state.json": state(("", "a", None, "111"), ("", "use", "222", "5"))})
    assert "whose keys the code does not give" in refusal(repo, "--state", "state.json")


def test_one_state_says_nothing_of_another_root(repo):
    root = SUBNET + call("m", "[null_resource.a.id]", "../list")
    repo.write({**MODULE, "one/main.tf": root, "two/main.tf": root, "state.json": APPLIED})
    assert "two has this block too" in refusal(repo, "--state", "state.json", "one")


def test_one_state_says_nothing_of_another_environment(repo):
    files = {"main.tf": 'variable "name" {}\n' + SUBNET + call("m", "[null_resource.a.id]"), "state.json": APPLIED}
    repo.write({**MODULE, **files, "prod.tfvars": 'name = "p"\n', "dev.tfvars": 'name = "d"\n'})
    assert "dev.tfvars has this block too" in refusal(repo, "--state", "state.json", "--var-file", "prod.tfvars")


def test_each_root_moves_by_its_own_state(repo):
    root = SUBNET + call("m", "[null_resource.a.id]", "../list")
    config = "roots:\n  - {path: one, state: one.json}\n  - {path: two, state: two.json}\n"
    states = {"one/one.json": APPLIED, "two/two.json": APPLIED.replace("111", "222")}
    repo.write({**MODULE, "one/main.tf": root, "two/main.tf": root, CONFIG: config, **states})
    assert "no findings" in repo.check(*FIX).out
    assert '["111"]' in repo.read("one/main.tf")
    assert '["222"]' in repo.read("two/main.tf")


def test_a_state_stays_with_its_root_while_other_callers_are_checked(repo):
    module = 'variable "ids" {}\nresource "null_resource" "use" {\n  count = length(compact(var.ids))\n}\n'
    root = SUBNET + call("m", "[null_resource.a.id]", "../list")
    repo.write({"list/main.tf": module, "one/main.tf": root, "two/main.tf": call("m", "[]", "../list")})
    repo.write({"state.json": state()})
    assert "no findings" in repo.check(*FIX, "--state", "state.json", "one").out


def test_a_new_order_must_not_change_what_exists(repo):
    both = USE.replace("a.id", "a.id, null_resource.b.id") + SUBNET.replace('"a"', '"b"')
    reader = 'resource "null_resource" "all" {\n  triggers = { ids = join(",", values(null_resource.use)[*].id) }\n}\n'
    applied = state(("", "a", None, "9"), ("", "b", None, "1"), ("", "use", "9", "5"), ("", "use", "1", "6"))
    repo.write({"main.tf": SUBNET + both + reader, "state.json": applied})
    assert "no findings" in repo.check(*FIX, "--state", "state.json").out
    assert "values({ for key, instance in null_resource.use : local.use_by_key[key] => instance })" in repo.read(
        "main.tf"
    )


def test_an_element_that_we_cannot_see_may_be_one_that_exists(repo):
    files = 'variable "id" {}\n' + SUBNET + USE.replace("a.id", "a.id, var.id")
    repo.write({"main.tf": files, "state.json": state(("", "a", None, "111"), ("", "use", "111", "5"))})
    assert "whose keys the code does not give" in refusal(repo, "--state", "state.json")


def test_an_instance_that_would_be_made_anew_is_not_kept(repo):
    ignoring = USE.replace("\n}", "\n  triggers = { id = each.key }\n  lifecycle { ignore_changes = all }\n}")
    replaced = SUBNET.replace("{}", '{ triggers = { a = "new" } }')
    repo.write({"main.tf": replaced + ignoring, "state.json": state(("", "a", None, "1"), ("", "use", "1", "5"))})
    assert "a move would keep it" in refusal(repo, "--state", "state.json")


def test_a_rename_that_is_done_is_no_obstacle(repo):
    moved = "moved {\n  from = null_resource.old\n  to   = null_resource.use\n}\n"
    repo.write({"main.tf": SUBNET + USE + moved, "state.json": state(("", "a", None, "1"), ("", "use", "1", "5"))})
    assert "no findings" in repo.check(*FIX, "--state", "state.json").out


@pytest.mark.parametrize("name", ["terraform.tfvars", "tests/a.tftest.hcl"])
def test_a_variable_that_a_test_or_a_file_sets_keeps_its_type(repo, name):
    repo.commit({})
    repo.write({**MODULE, "main.tf": SUBNET + call("m", "[null_resource.a.id]"), f"list/{name}": 'ids = ["x"]\n'})
    assert "no findings" in repo.check(*NEW).out
    assert "list(string)" in repo.read("list/main.tf")


def rooted(found):
    files = {f"{name}/{path}": text for name, case in found.items() for path, text in case.files.items()}
    return files | {"main.tf": "\n".join(f'module "{name}" {{\n  source = "./{name}"\n}}\n' for name in found)}


@pytest.mark.engine
@pytest.mark.parametrize("engine", [each for each in ENGINES if version(each) >= (0, 12)])
def test_the_engine_applies_the_fixed_cases(repo, engine):
    files = rooted({name: case for name, case in CASES.items() if case.lines and case.since <= version(engine)})
    repo.commit({})
    repo.write(files)
    assert "no findings" in repo.check(*NEW, "--target", target(engine)).out
    with workspace(engine, files) as space:
        untidy = space.run("fmt", "-list=true", "-write=false", "-recursive")[1].split()
        space.write(read(repo.top))
        assert {*space.run("fmt", "-list=true", "-write=false", "-recursive")[1].split()} <= {*untidy}
        for ok, output in (space.init(), space.run("apply", "-auto-approve", "-input=false")):
            assert ok, output


@pytest.mark.engine
@pytest.mark.parametrize("engine", [each for each in ENGINES if version(each) >= (1, 5)])
def test_a_stack_that_was_applied_in_steps_only_moves(repo, engine):
    names = ("names", "keys-of-the-source", "twins-and-chains", "read-by-key", "nested-loops", "module-call")
    files = rooted({name: CASES[name] for name in (*names, "map-with-unknown-keys", "positions")})
    first = [f"module.{name}.null_resource.{each}" for name in CASES for each in ("a", "b", "node")]
    with workspace(engine, files) as space:
        space.init()
        for targets in ([*first, "module.keys-of-the-source.module.nodes"], []):
            ok, output = space.run("apply", "-auto-approve", "-input=false", *(f"-target={each}" for each in targets))
            assert ok, output
        repo.write({**files, "state.json": (space.dir / "terraform.tfstate").read_bytes()})
        assert "no findings" in repo.check(*FIX, "--state", "state.json", "--target", target(engine)).out
        space.write(read(repo.top))
        ok, output = space.run("plan", "-input=false")
        assert ok, output
        assert output.count("has moved to") == repo.read("main.tf").count("moved {") > 15
        assert "0 to add, 0 to change, 0 to destroy" in output
        (space.dir / "terraform.tfstate").unlink()
        assert space.run("plan", "-input=false")[0]
