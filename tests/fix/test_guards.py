"""The checks that keep a fix from being offered, merged or written when it could do harm."""

import os
import shutil

import pytest

from tests.evaluator.support import plan_of
from tests.fix.support import FIX, read
from tests.repo import CHILD, CONFIG, ZONE, call
from tflint_py.fix.disk import write_together
from tflint_py.fix.draft import Draft
from tflint_py.fix.edits import Edit, Fix, Tier, digest, united
from tflint_py.fix.prepare import prepared
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable

TEXT = "locals {\n  a = 1\n}\n"
ONE = TEXT.index("1")
posix = pytest.mark.skipif(os.name != "posix", reason="it needs links or owners")


def setting(value, path="main.tf", tier=Tier.SAFE, example=""):
    """A fix that replaces the number in TEXT."""
    return Fix("set it", tier, (Edit(str(path), ONE, ONE + 1, value),), example)


@pytest.fixture
def file(tmp_path):
    path = tmp_path.resolve() / "main.tf"
    path.write_bytes(TEXT.encode())
    return path


@posix
def test_a_hard_link_holds_back_the_whole_fix(repo):
    files = {"main.tf": ZONE + call("one"), "child/main.tf": CHILD}
    repo.write(files)
    os.link(repo.top / "main.tf", repo.top.parent / "link")
    assert "it has hard links" in repo.check(*FIX).err
    assert read(repo.top) == files


@pytest.fixture
def foreign_file(file, monkeypatch):
    """A file that seems to belong to user 1234 and group 5678. Really giving it away would need root."""
    stat = os.stat

    def with_other_owner(path, **options):
        found = stat(path, **options)
        return os.stat_result((*found[:4], 1234, 5678, *found[6:])) if path == str(file) else found

    monkeypatch.setattr(os, "stat", with_other_owner)
    return file


def test_a_fixed_file_keeps_its_owner(foreign_file, monkeypatch):
    owners = []
    monkeypatch.setattr(shutil, "chown", lambda _, *owner: owners.append(owner))
    write_together(Draft().after([setting("2", foreign_file)]), [str(foreign_file)])
    assert owners == [(1234, 5678)]


def test_a_file_is_fixed_even_if_its_owner_cannot_be_kept(foreign_file, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(shutil, "chown", refuse)
    write_together(Draft().after([setting("2", foreign_file)]), [str(foreign_file)])
    assert foreign_file.read_text() == TEXT.replace("1", "2")


@pytest.mark.parametrize("other", [None, setting("3")], ids=["no fix", "conflicting fix"])
def test_a_fix_that_does_not_suit_every_caller_has_no_edits(other):
    assert united([setting("2"), other]) is None
    assert united([setting("2", example="a = 2"), other]) == Fix("set it", Tier.SHOWN, example="a = 2")


def test_a_merged_fix_is_only_shown_if_one_part_is():
    shown = Fix("by hand", Tier.SHOWN, example="a = 3")
    assert united([setting("2"), shown]) == shown


def test_a_merged_fix_is_unsafe_if_one_part_is():
    safe, unsafe = setting("2"), setting("3", "other.tf", Tier.UNSAFE)
    merged = united([safe, unsafe])
    assert (merged.tier, merged.edits) == (Tier.UNSAFE, safe.edits + unsafe.edits)


@pytest.mark.parametrize("content", [None, b"\xff\xfe"], ids=["deleted", "not UTF-8"])
def test_a_fix_is_outdated_once_its_file_cannot_be_read(file, content):
    fix = setting("2", file)._replace(basis=((str(file), digest(Draft().source(str(file)))),))
    assert Draft().outdated(fix) is None
    if content:
        file.write_bytes(content)
    else:
        file.unlink()
    assert Draft().outdated(fix) == str(file)


def test_a_file_that_ends_up_as_it_was_is_not_rewritten(file):
    draft = Draft().after([setting("2", file)])
    assert list(draft.changed) == [str(file)]
    assert not draft.after([setting("1", file)]).changed


def test_a_fix_whose_own_edits_overlap_is_only_shown(file):
    deployment, fix = plan_of(file.parent)._deployment, setting("2", file)
    assert prepared(fix, deployment).tier is Tier.SAFE
    assert prepared(fix._replace(edits=fix.edits + setting("3", file).edits), deployment) == fix.shown()


def test_a_fix_to_a_downloaded_module_is_only_shown(tmp_path):
    name = ".terraform/modules/one/main.tf"
    deployment = plan_of(tmp_path, {"main.tf": TEXT, name: TEXT})._deployment
    fix = setting("2", tmp_path.resolve() / name)
    assert prepared(fix, deployment) == fix.shown()


def test_tracing_gives_up_after_too_many_steps(tmp_path):
    """The same limit ends a cycle of locals. A long chain fails without it, where a cycle would hang."""
    chain = "".join(f"  a{n} = local.a{n + 1}\n" for n in range(20_001))
    plan = plan_of(tmp_path, {"main.tf": f"locals {{\n{chain}  a20001 = 1\n}}\n"})
    with pytest.raises(Underivable):
        Tracer(plan).origin(Term(plan.root_module.locals["a0"].expr, Scope(plan.root_module)))


@pytest.mark.parametrize(("settings", "is_fixed"), [("", True), ('terraform {\n  backend "local" {}\n}\n', False)])
def test_on_0_11_a_module_with_a_backend_gets_no_required_variable(repo, settings, is_fixed):
    """It is also applied as a root, where no call would set the variable."""
    child = 'variable "id" {}\nresource "null_resource" "r" {\n  count = "${var.id == "" ? 0 : 1}"\n}\n'
    files = {
        "child/main.tf": child + settings,
        "a/main.tf": ZONE + 'module "m" {\n  source = "../child"\n  id = "${null_resource.zone.id}"\n}\n',
        CONFIG: "target: terraform@0.11\n",
    }
    repo.write(files)
    assert "computed-count" in repo.check().out
    repo.check(*FIX)
    assert (read(repo.top) != files) is is_fixed
