import gc
import json
import sys

from tests.repo import CHILD, FAULT, ZONE, call
from tflint_py import api
from tflint_py.lint.options import Options
from tflint_py.session import Session


def rules(session):
    return [each.rule for each in session.check().findings]


def test_the_overlay_replaces_adds_and_removes_files(repo):
    repo.write({"main.tf": FAULT})
    session = Session(Options())
    assert rules(session) == ["computed-count"]
    session.set_overlay({"main.tf": ZONE.encode()})
    assert rules(session) == []
    session.set_overlay({"main.tf": (ZONE + call("a", "./new")).encode(), "new/main.tf": CHILD.encode()})
    assert [each.place.path for each in session.check().findings] == [str(repo.top / "new" / "main.tf")]
    session.set_overlay({"main.tf": None})
    assert session.check().files == 0
    session.set_overlay({})
    assert rules(session) == ["computed-count"]
    assert repo.read("main.tf") == FAULT


def test_functions_see_the_overlay(repo):
    repo.write({"main.tf": 'output "o" { value = sort(fileset(path.module, "*.txt"))[0] }\n', "a.txt": ""})
    session = Session(Options())
    assert rules(session) == []
    session.set_overlay({"a.txt": None})
    assert rules(session) == ["invalid-expression"]


def test_a_session_keeps_a_file_until_it_is_told_of_a_change(repo):
    repo.write({"main.tf": ZONE})
    session = Session(Options())
    assert rules(session) == []
    repo.write({"main.tf": FAULT, "other/main.tf": FAULT})
    assert rules(session) == []
    session.changed("main.tf", "other")
    assert rules(session) == ["computed-count"] * 2


def test_a_check_leaves_the_settings_of_the_host_alone(repo):
    seen = []

    class Watch(api.Rule):
        id = "watch"

        def check_plan(self, plan):
            seen.append((gc.isenabled(), sys.getrecursionlimit(), sys.getswitchinterval()))
            return ()

    repo.write({"main.tf": FAULT})
    Session(Options(), [Watch]).check()
    assert seen == [(True, sys.getrecursionlimit(), sys.getswitchinterval())]


def test_deep_code_gives_a_host_program_what_it_gives_the_command(repo):
    deep = "[for x in " * 90 + "compact([null_resource.zone.id])" + " : x]" * 90
    repo.write({"main.tf": f'{ZONE}resource "null_resource" "a" {{\n  count = length({deep})\n}}\n'})
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(300)
    try:
        found = [each.rule for each in api.check()]
    finally:
        sys.setrecursionlimit(limit)
    assert found == [each["rule"] for each in json.loads(repo.check("--format", "json").out)["findings"]]
    assert found == ["computed-count"]


def test_a_path_does_not_make_a_module_somebody_elses(repo):
    repo.write({".terraform/stack/main.tf": ZONE + call("a"), ".terraform/stack/child/main.tf": CHILD})
    assert repo.found(".terraform/stack") == [".terraform/stack/child/main.tf:3 error computed-count"]
