"""Fetching as the command line and the API offer it."""

import json
import subprocess
import sys

import pytest

from tests.repo import CHILD, CONFIG, ZONE
from tests.sources.calls import MODULE, SECRET, cache_holds
from tests.sources.servers import zip_of
from tflint_py.api import check

ERROR = ["main.tf:5 error computed-count"]
WARNING = ["main.tf:5 warning computed-count"]


def root(version="1.0.0", source=MODULE, more="id      = null_resource.zone.id"):
    pinned = f'version = "{version}"' if version else ""
    return {"main.tf": f'{ZONE}module "net" {{\n  source  = "{source}"\n  {pinned}\n  {more}\n}}\n'}


@pytest.fixture(autouse=True)
def published(registry, repo):
    registry.publish(MODULE, "1.0.0", {"main.tf": CHILD})
    repo.write(root())


def test_nothing_is_fetched_unless_asked(repo, registry):
    done = repo.check()
    assert (done.code, registry.requests) == (0, [])
    assert "--fetch" in done.out and "main.tf:2: module.net  acme/net/aws 1.0.0" in done.out


@pytest.mark.parametrize("flags", [[], ["--no-cache"], ["--fetch"]])
def test_a_later_run_uses_the_copy_without_the_network(repo, registry, flags):
    assert repo.found() == []
    assert repo.found("--fetch") == ERROR
    registry.requests.clear()
    assert (repo.found(*flags), registry.requests) == (ERROR, [])
    assert sorted(path.name for path in repo.top.iterdir()) == [".git", "main.tf"]


def test_the_configuration_turns_it_on(repo, registry):
    repo.write({CONFIG: "fetch: true"})
    assert repo.found("--isolated") == repo.found("--no-fetch") == registry.requests == []
    assert repo.found() == ERROR
    repo.write({CONFIG: "fetch: always"})
    assert "fetch cannot be 'always'" in repo.check().err


def test_the_api_fetches(repo):
    assert check() == []
    assert [each.rule for each in check(fetch=True)] == ["computed-count"]


def test_the_modules_that_a_download_calls_are_fetched(repo, registry):
    outer = f'variable "id" {{}}\nmodule "inner" {{\n source = "{MODULE}"\n version = "1.0.0"\n id = var.id\n}}'
    registry.publish("acme/outer/aws", "1.0.0", {"main.tf": outer})
    repo.write(root(source="acme/outer/aws"))
    registry.fail(f"/{MODULE}/", 404, times=1)
    assert "main.tf:2: module.net.module.inner" in repo.check("--fetch").out
    assert repo.found("--fetch") == ERROR


def test_workers_see_what_was_fetched(repo, registry):
    repo.write({f"{name}/main.tf": root()["main.tf"] for name in "abc"})
    assert len(repo.found("--fetch", "--jobs", "2")) == 4
    assert registry.downloads == [f"{MODULE}/1.0.0"]


def test_an_error_against_a_floating_version_is_a_warning_until_it_is_confirmed(repo, registry):
    repo.write(root("~> 1.0"))
    assert repo.found("--fetch") == ERROR
    assert repo.found() == WARNING
    assert "acme/net/aws 1.0.0, which may be out of date" in repo.check().out
    assert repo.found("--fetch") == ERROR
    registry.fail("/", 503)
    assert repo.found("--fetch") == WARNING
    assert "could not be refreshed" in repo.check("--fetch").err


def test_an_old_copy_causes_no_false_error(repo, registry):
    repo.write(root("~> 1.0", more='id = "a"'))
    assert repo.found("--fetch") == []
    registry.publish(MODULE, "1.1.0", {"main.tf": 'variable "tier" {}'})
    repo.write(root("~> 1.0", more='tier = "a"'))
    assert {each["level"] for each in repo.findings()} == {"warning"}
    assert repo.found("--fetch") == []


def test_a_known_value_from_a_floating_version_is_in_doubt_too(repo, registry):
    registry.publish(MODULE, "1.1.0", {"main.tf": 'output "zones" { value = ["a"] }'})
    uses = "locals {\n  zones = module.net.zones\n  b = local.zones[1]\n  c = [][0]\n}\n"
    repo.write({**root("~> 1.0", more=""), "uses.tf": uses})
    repo.run("fetch")
    assert repo.found() == ["uses.tf:3 warning invalid-expression", "uses.tf:4 error invalid-expression"]


def test_no_refresh_without_an_error_to_report(repo, registry):
    repo.write(root("~> 1.0"))
    repo.check("--fetch", "--write-baseline")
    registry.requests.clear()
    assert (repo.found("--fetch"), registry.requests) == ([], [])


def test_the_fetch_command_refreshes_a_branch(repo, origin):
    origin.commit({"main.tf": 'variable "id" {}'})
    repo.write(root("", f"git::{origin.url}?ref=main"))
    assert repo.found("--fetch") == []
    origin.commit({"main.tf": CHILD})
    assert repo.found("--fetch") == []
    done = repo.run("fetch")
    assert (done.code, done.out.splitlines()[-1]) == (0, "Fetched 1 module.")
    assert repo.found() == WARNING


def test_a_failure_is_named_and_the_rest_is_checked(repo, registry):
    repo.write({"other.tf": 'module "gone" {\n  source = "acme/gone/aws"\n}\n'})
    report = json.loads(repo.check("--fetch", "--format", "json").out)
    (notice,) = report["notices"]
    assert (notice["path"], notice["line"], len(report["findings"])) == ("other.tf", 1, 1)
    assert "module.gone" in notice["message"] and "404" in notice["message"]
    done = repo.run("fetch")
    assert done.code == 1 and "module.gone" in done.err


@pytest.mark.parametrize("format", ["text", "json", "sarif", "github", "gitlab"])
def test_every_format_names_a_call_and_the_way_to_follow_it(repo, format):
    done = repo.check("--format", format)
    assert done.code == 0 and "module.net" in done.out and "--fetch" in done.out


def test_another_kind_of_source_needs_the_engine(repo, registry):
    repo.write(root("", "s3::https://example.test/net.zip"))
    assert "run `terraform get`" in repo.check("--fetch").out
    assert repo.found("--select", "unfollowed-module") == ["main.tf:2 warning unfollowed-module"]


@pytest.mark.parametrize("status", [200, 401])
def test_a_password_in_a_source_is_neither_printed_nor_cached(repo, server, status):
    url = server.serve("/net.zip", zip_of({"main.tf": CHILD}), status).replace("://", f"://me:{SECRET}@")
    repo.write(root("", f"{url}?token={SECRET}"))
    printed = [repo.check(), repo.check("--fetch"), repo.check("--format", "sarif"), repo.run("fetch")]
    assert "net.zip" in printed[0].out
    assert SECRET not in repr(printed) and not cache_holds(SECRET)


def test_a_download_reads_its_own_files_and_no_others(repo, registry, tmp_path):
    (tmp_path / "outside.json").write_text("[]")
    reads = 'output "%s" {{ value = jsondecode(file("{}"))[0] }}\n'
    code = (reads % "a").format("${path.module}/empty.json") + (reads % "b").format(tmp_path / "outside.json")
    registry.publish(MODULE, "2.0.0", {"main.tf": code, "empty.json": "[]"})
    repo.write(root("2.0.0", more=""))
    (finding,) = repo.findings("--fetch")
    assert [step["line"] for step in finding["trace"]] == [1]


def test_a_local_call_does_not_leave_a_download(repo, registry):
    registry.publish(MODULE, "2.0.0", {"main.tf": 'module "up" {\n  source = "../"\n}\n'})
    repo.write(root("2.0.0", more=""))
    assert "not followed" not in repo.check("--fetch").out


@pytest.mark.parametrize("format", ["text", "sarif", "github"])
def test_a_cached_file_is_named_by_its_module(repo, format):
    out = repo.check("--fetch", "--format", format).out
    assert "<acme/net/aws 1.0.0>/main.tf:3" in out and "packages" not in out


def test_a_check_that_needs_no_download_imports_no_http_library(repo):
    repo.check("--fetch")
    code = (
        "import sys; from tflint_py.cli import main; main(['check', '--fetch']); assert 'requests' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
