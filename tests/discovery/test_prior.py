"""--since and --state. scenarios/changes.txt and the differential test hold what each kind of edit does."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.repo import CONFIG, FAULT, ZONE
from tests.sources.servers import GitRepository
from tflint_py.api import UsageError, check
from tflint_py.syntax import parse

SECRET = "hunter2-hunter2"
RECORD = FAULT.removeprefix(ZONE)
NOTE, WARNING, ERROR = ([level] for level in ("note", "warning", "error"))


def levels(repo, *arguments):
    return [each["level"] for each in repo.findings(*arguments)]


def since(repo):
    return levels(repo, "--since", "main")


def zone(triggers):
    return f'resource "null_resource" "zone" {{\n  triggers = {{ a = {triggers} }}\n}}\n{RECORD}'


def state(*resources, **more):
    listed = [
        {"mode": "managed", "type": type_, "name": name, "instances": [{"attributes": attributes, **more}]}
        for type_, name, attributes in resources
    ]
    return json.dumps({"version": 4, "resources": listed})


APPLIED = ("null_resource", "zone", {"id": SECRET, "triggers": None})


def test_a_fault_that_only_a_rebuild_meets_is_a_note_that_a_team_can_raise(repo):
    repo.commit({"main.tf": FAULT})
    assert levels(repo) == ERROR
    done = repo.check("--since", "main")
    assert done.code == 0 and "note[computed-count]" in done.out and "only a rebuild" in done.out
    repo.write({CONFIG: "since: main\nrebuild-level: warning"})
    assert levels(repo) == WARNING
    assert [each.level for each in check(since="main", isolated=True)] == NOTE


def test_the_trace_starts_at_the_change(repo):
    repo.commit({"main.tf": zone(1)})
    repo.write({"main.tf": zone(2)})
    (finding,) = repo.findings("--since", "main")
    assert finding["message"] == "count is not known until apply, so the next plan fails"
    assert (finding["trace"][0]["line"], finding["trace"][0]["message"]) == (
        2,
        "triggers changed, so null_resource.zone is replaced",
    )


def test_the_merge_base_is_applied_and_not_the_ref(repo):
    repo.commit({"main.tf": zone(1)})
    repo.git("branch", "topic")
    repo.commit({"main.tf": zone(2)})
    repo.git("switch", "topic")
    assert since(repo) == NOTE
    repo.commit({"main.tf": zone(2), "README.md": ""})
    assert since(repo) == ERROR


def test_a_cached_result_is_not_used_for_another_commit(repo):
    repo.commit({"main.tf": zone(1)})
    repo.write({"main.tf": zone(2)})
    assert since(repo) == ERROR
    repo.commit({})
    assert since(repo) == NOTE


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ('"${var.a}-x"', '"${var.a}-x"', NOTE),
        ("lower(var.a)", "local.lower", NOTE),
        ("[for each in var.b : each.c][0]", "[for each in var.b :   each.c][0]", NOTE),
        ("data.aws_vpc.a.id", "data.aws_vpc.a.id", NOTE),
        ('"${var.a}-x"', '"${var.a}-y"', WARNING),
        ("var.a", '"known"', WARNING),
        ("null_resource.one.id", "null_resource.two.id", ERROR),
    ],
)
def test_values_that_we_cannot_see(repo, before, after, expected):
    others = 'variable "a" {}\nvariable "b" {}\nlocals {\n  lower = lower(var.a)\n}\ndata "aws_vpc" "a" {}\n'
    repo.commit(
        {"main.tf": zone(before), "others.tf": others + ZONE.replace("zone", "one") + ZONE.replace("zone", "two")}
    )
    repo.write({"main.tf": zone(after)})
    assert since(repo) == expected
    assert expected != WARNING or "if triggers of null_resource.zone has changed" in repo.check("--since", "main").out


@pytest.mark.parametrize(
    ("type_", "before", "after", "expected"),
    [
        ("aws_vpc", 'cidr_block = "10.0.0.0/16"', 'cidr_block = "10.1.0.0/16"', ERROR),
        ("aws_vpc", 'tags = { a = "a" }', 'tags = { a = "b" }', NOTE),
        ("aws_vpc", 'cidr_block = "10.0.0.0/16"', "", NOTE),
        ("aws_vpc", 'instance_tenancy = "dedicated"', 'instance_tenancy = "default"', WARNING),
        ("aws_iam_role", "", 'path = "/"', NOTE),
        ("aws_iam_role", 'name = "app"', 'name = "App"', WARNING),
        ("acme_thing", "size = 1", "size = 2", WARNING),
        ("acme_thing", "size = 1", "size = 0 + 1", NOTE),
    ],
)
def test_what_a_provider_replaces(repo, type_, before, after, expected):
    required = 'assume_role_policy = "{}"' * (type_ == "aws_iam_role")
    text = f'resource "{type_}" "zone" {{\n  %s\n  {required}\n}}\n' + RECORD.replace(
        "null_resource.zone", f"{type_}.zone"
    )
    repo.commit({"main.tf": text % before})
    repo.write({"main.tf": text % after})
    assert since(repo) == expected


def test_replacing_a_cluster_leaves_its_provider_without_a_host(repo):
    required = '  role_arn = "a"\n  vpc_config {\n    subnet_ids = []\n  }\n'
    cluster = 'resource "aws_eks_cluster" "a" {\n  name = "%s"\n  version = "%s"\n' + required + "}\n"
    uses = 'provider "kubernetes" {\n  host = aws_eks_cluster.a.endpoint\n}\n'
    uses += 'resource "kubernetes_manifest" "a" { manifest = {} }\n'
    repo.commit({"main.tf": cluster % ("a", "1.30") + uses})
    repo.write({"main.tf": cluster % ("a", "1.31") + uses})
    assert since(repo) == NOTE
    repo.write({"main.tf": cluster % ("b", "1.30") + uses})
    assert since(repo) == ERROR


@pytest.mark.parametrize(
    ("folder", "config", "expected"),
    [
        ("examples/a", "", ERROR),
        ("test/setup", "", ERROR),
        ("envs/test", "", NOTE),
        ("environments/example", "", NOTE),
        ("stacks/app/examples/a", "", ERROR),
        ("app", "roots: [{path: app, from-empty-state: true}]", ERROR),
        ("app", "overrides: [{paths: app, from-empty-state: true}]", ERROR),
    ],
)
def test_what_is_always_planned_from_empty_state(repo, folder, config, expected):
    repo.commit({f"{folder}/main.tf": FAULT, CONFIG: config})
    assert since(repo) == expected


def test_a_new_root_is_new_and_a_moved_one_is_not(repo):
    repo.commit({"old/main.tf": FAULT})
    repo.git("mv", "old", "moved")
    repo.write({"new/main.tf": FAULT})
    assert repo.found("--since", "main") == [
        "moved/main.tf:3 note computed-count",
        "new/main.tf:3 error computed-count",
    ]


def test_each_environment_is_compared_with_its_own_values(repo):
    repo.commit(
        {"main.tf": 'variable "a" {}\n' + zone("var.a"), **{f"{name}.tfvars": "a = 1" for name in ("dev", "prod")}}
    )
    repo.write({"prod.tfvars": "a = 2", "qa.tfvars": "a = 1"})
    assert [each["environments"] for each in repo.findings("--since", "main")] == [["prod.tfvars", "qa.tfvars"]]


def test_a_units_inputs_are_compared(repo):
    unit = 'terraform {\n  source = "../mod"\n}\ninputs = { a = %s }\n'
    repo.commit({"mod/main.tf": 'variable "a" {}\n' + zone("var.a"), "live/terragrunt.hcl": unit % 1})
    assert since(repo) == NOTE
    repo.write({"live/terragrunt.hcl": unit % 2})
    assert since(repo) == ERROR


def test_the_applied_version_of_a_module_is_fetched_too(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(tmp_path / "cache"))
    origin = GitRepository(tmp_path / "origin")
    for number in (1, 2):
        origin.commit({"main.tf": zone(number)}, tag=f"v{number}")
    call = f'module "a" {{\n  source = "git::{origin.url}?ref=v%s"\n}}\n'
    repo.commit({"main.tf": call % 1})
    repo.write({"main.tf": call % 2})
    repo.run("fetch")
    assert since(repo) == WARNING
    assert levels(repo, "--since", "main", "--fetch") == since(repo) == ERROR


def test_an_imported_instance_is_known(repo):
    repo.commit({"main.tf": ""})
    repo.write({"main.tf": FAULT + 'import {\n  to = null_resource.zone\n  id = "a"\n}\n'})
    assert since(repo) == []


def test_line_ends_that_a_checkout_converts_are_no_change(repo):
    text = zone("<<EOT\na\nEOT\n").replace("\n", "\r\n")
    repo.commit({".gitattributes": "*.tf text eol=crlf", "main.tf": text.encode()})
    repo.write({"main.tf": f"{text}# more\r\n".encode()})
    assert since(repo) == NOTE


def test_a_file_that_did_not_change_is_parsed_once(repo, monkeypatch):
    parsed, original = [], parse._parse_file
    monkeypatch.setattr(
        parse, "_parse_file", lambda source, *a, **k: parsed.append(source.path) or original(source, *a, **k)
    )
    repo.commit({"main.tf": zone("local.a"), "locals.tf": "locals {\n  a = 1\n}"})
    repo.write({"locals.tf": "locals {\n  a = 2\n}"})
    assert since(repo) == ERROR
    assert sorted(map(os.path.basename, parsed)) == ["locals.tf", "locals.tf", "main.tf"]


@pytest.mark.parametrize(
    ("ref", "message"), [("gone", "git has no commit gone"), ("--all", "no commit"), ("", "need a value")]
)
def test_a_ref_that_is_not_there(repo, ref, message):
    repo.commit({"main.tf": FAULT})
    done = repo.check(f"--since={ref}")
    assert (done.code, done.out) == (2, "") and message in done.err


def test_a_shallow_clone(repo, tmp_path):
    repo.commit({"main.tf": FAULT})
    repo.git("switch", "--create", "topic")
    repo.commit({})
    clone = tmp_path / "clone"
    subprocess.run(["git", "clone", "--quiet", "--depth=1", "--no-single-branch", repo.top.as_uri(), clone], check=True)
    with pytest.raises(UsageError, match="--unshallow"):
        check(clone, since="origin/main")


@pytest.mark.parametrize(("more", "expected"), [({}, NOTE), ({"status": "tainted"}, ERROR), ({"deposed": "a"}, ERROR)])
def test_a_state(repo, more, expected):
    repo.write({"main.tf": FAULT, "a.tfstate": state(APPLIED, **more)})
    assert levels(repo, "--state", "a.tfstate") == [each.level for each in check(state=Path("a.tfstate"))] == expected


def test_each_root_may_name_its_state(repo):
    config = 'roots:\n  - {path: "*", state: applied.json}'
    repo.write({"a/main.tf": FAULT, "b/main.tf": FAULT, "a/applied.json": state(APPLIED), "b/applied.json": state()})
    assert "name one root" in repo.check("--state", "a/applied.json").err
    repo.write({CONFIG: config})
    assert levels(repo) == NOTE + ERROR
    assert "applied:   the state a/applied.json" in repo.run("roots").out
    repo.write({"b/applied.json": state(APPLIED)})
    assert levels(repo) == NOTE + NOTE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (state(APPLIED)[:-9], "not valid JSON"),
        (b"\xff\x00", "not valid JSON"),
        ("[]", "not a state"),
        (json.dumps({"version": 4, "resources": [{"mode": SECRET}, 1]}), "not a state"),
        (json.dumps({"encrypted_data": SECRET}), "it is encrypted"),
        (json.dumps({"version": 3, "backend": {"config": SECRET}}), "only the settings of a backend"),
        (json.dumps({"format_version": "1.2", "planned_values": {}}), "it is a plan"),
        (state(("aws_vpc", "a", {"id": SECRET})), "another root's"),
    ],
)
def test_a_state_that_cannot_be_used(repo, content, message):
    repo.write({"main.tf": FAULT, **({"a.tfstate": content} if content else {})})
    done = repo.check("--state", "a.tfstate")
    assert (done.code, done.out) == (2, "") and message in done.err and SECRET not in done.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_state_as_powershell_saves_it(repo, encoding):
    repo.write({"main.tf": FAULT, "a.tfstate": state(APPLIED).encode(encoding)})
    assert levels(repo, "--state", "a.tfstate") == NOTE


def test_no_value_of_a_state_is_printed_or_cached(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(tmp_path / "cache"))
    uses = [
        'output "b" { value = { (null_resource.zone.id) = 1 }["hunter2-hunter"] }',
        'output "c" { value = tonumber(null_resource.zone.id) }',
        'output "d" { value = null_resource.zone.id == true }',
    ]
    repo.write({"main.tf": FAULT + "\n".join(uses), "a.tfstate": state(APPLIED)})
    printed = [
        repo.check("--state", "a.tfstate", "--select", "all", "--format", each) for each in ("text", "json", "sarif")
    ]
    assert "with values from the state" in printed[0].out and SECRET not in repr(printed)
    assert not any(SECRET.encode() in each.read_bytes() for each in (tmp_path / "cache").rglob("*") if each.is_file())


SEED = 'resource "null_resource" "seed" {}\n'


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("null_resource.seed.id", '"blue"', ERROR),
        ('"blue"', "upper(null_resource.seed.id)", ERROR),
        ('"x-${null_resource.seed.id}"', "null_resource.seed.id", ERROR),
        ("null", '"x-${null_resource.seed.id}"', ERROR),
        # The id may have been pasted in.
        ("null_resource.seed.id", '"5577006791947779410"', WARNING),
        ('"x-${null_resource.seed.id}"', '"x-5577006791947779410"', WARNING),
        ("null_resource.seed.id", "upper(null_resource.seed.id)", WARNING),
        ('"x-y${null_resource.seed.id}"', '"x-${"y${null_resource.seed.id}"}"', NOTE),
    ],
)
def test_an_id_differs_from_what_it_cannot_be(repo, before, after, expected):
    repo.commit({"main.tf": SEED + zone(before)})
    repo.write({"main.tf": SEED + zone(after)})
    assert since(repo) == expected
