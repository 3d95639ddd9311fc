"""Nothing is lost: how fixes reach the disk, and which are held back."""

import errno
import json
import os
import pickle
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.fix.support import FIX, read
from tests.repo import CHILD, CONFIG, TOP, ZONE, call
from tflint_py import api
from tflint_py.cli import fix as fix_command
from tflint_py.session import Session

TWO_FILES = {"main.tf": ZONE + call("one", comment="# né"), "child/main.tf": CHILD}
SIMPLE = "locals {\n  a  = (1 < 2) == true # é\n  bb = 2               # two\n}\n"
SIMPLE_FIXED = "locals {\n  a  = (1 < 2) # é\n  bb = 2       # two\n}\n"
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("\n  ", "\n\t").replace("\t  ", "\t\t"),
    "no final newline": lambda text: text.rstrip("\n"),
    "other script": lambda text: text.replace("zone", "зона"),
}
posix = pytest.mark.skipif(os.name != "posix", reason="it needs links, modes or signals")


def fixed(repo, files, *arguments):
    repo.write({name: text.encode() for name, text in files.items()})
    repo.check(*FIX, *arguments)
    return read(repo.top)


LISTS = {
    "main.tf": ZONE + 'module "m" {\n  source = "./m"\n  ids    = [null_resource.zone.id, ""] # both\n}\n',
    "m/main.tf": 'resource "null_resource" "use" {\n  count = length(compact(var.ids))\n}\n\n'
    'variable "ids" {\n  type = any\n}\n',
    "other.tf": SIMPLE,
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_gets_the_same_fix_however_it_was_saved(repo, saved):
    clean = fixed(repo, LISTS)
    assert all(clean[name] != text for name, text in LISTS.items())
    assert fixed(repo, {name: saved(text) for name, text in LISTS.items()}) == {n: saved(t) for n, t in clean.items()}


ODD = {
    f"50% é/{name.replace('main', 'a b%20')}": "\ufeff" + text.replace("\n", "\r\n").rstrip()
    for name, text in LISTS.items()
}


def test_the_diff_is_a_patch_of_what_fix_does(repo):
    repo.write({name: text.encode() for name, text in ODD.items()})
    done = repo.check("--diff", "--unsafe-fixes")
    assert (done.code, read(repo.top)) == (1, ODD)
    assert "would fix 2 findings in 3 files" in done.err
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=done.out.encode(), check=True)
    patched = read(repo.top)
    assert patched == fixed(repo, ODD) != ODD
    assert repo.check("--diff")[:2] == (0, "")


def test_sarif_fixes_are_what_fix_does(repo):
    repo.write({name: text.encode() for name, text in ODD.items()})
    results = json.loads(repo.check("--format", "sarif").out)["runs"][0]["results"]
    assert sorted(result["fixes"][0]["properties"]["tier"] for result in results) == ["safe", "unsafe"]
    applied = {}
    for change in (change for result in results for change in result["fixes"][0]["artifactChanges"]):
        name = unquote(change["artifactLocation"]["uri"])
        text = ODD[name][1:]
        for replacement in reversed(change["replacements"]):
            region, lines = replacement["deletedRegion"], text.split("\n")
            start, end = (
                sum(len(line) + 1 for line in lines[: region[f"{edge}Line"] - 1]) + region[f"{edge}Column"] - 1
                for edge in ("start", "end")
            )
            text = text[:start] + replacement["insertedContent"]["text"] + text[end:]
        applied[name] = "\ufeff" + text
    assert applied == fixed(repo, ODD)


def test_exit_codes_and_flags(repo):
    repo.write({**TWO_FILES, "other.tf": SIMPLE})
    report = repo.check().out
    assert "(--fix)\n" in report
    assert "(--fix --unsafe-fixes)\n" in report
    assert "does nothing without" in repo.check("--unsafe-fixes").err
    assert repo.check("--fix", "--fail-on", "never").code == 1
    assert read(repo.top) == {**TWO_FILES, "other.tf": SIMPLE_FIXED}
    assert [repo.check(*FIX).code for _ in range(2)] == [1, 0]


def test_fixes_are_plain_data(repo):
    repo.write(TWO_FILES)
    [finding] = api.check()
    assert finding.fix.edits
    assert pickle.loads(pickle.dumps(finding)) == finding


def test_workers_see_the_draft(repo):
    files = {f"r{n}/{name}": text for n in range(4) for name, text in TWO_FILES.items()}
    assert fixed(repo, files, "--jobs", "2", "--no-cache") == fixed(repo, files, "--jobs", "1") != files


def test_untidy_neighbours_are_left_alone(repo):
    after = fixed(repo, {"main.tf": "locals {\n  a = (1 < 2) == true   # one\n  bbb = 2 # two\n}\n"})
    assert after["main.tf"] == "locals {\n  a = (1 < 2)   # one\n  bbb = 2 # two\n}\n"


def test_text_that_looks_like_code_is_not_aligned(repo):
    text = 'locals {\n  a = <<EOT\nx {\n}\ny {\n  a = "${1 < 2%s}" # one\n  b = 1                  # two\n}\nEOT\n}\n'
    assert fixed(repo, {"main.tf": text % " == true"})["main.tf"] == text % ""


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"child/main.tf": CHILD.replace(": 0", ": 0 # tflint-py: ignore[computed-count] applied in steps")}, ()),
        ({CONFIG: "rules:\n  computed-count: off\n"}, ()),
        ({CONFIG: "exclude: [child/]\n"}, ()),
        ({CONFIG: "exclude: [/main.tf]\n"}, ()),
        ({}, ("--ignore", "computed-count")),
        ({}, ("--select", "syntax-error")),
    ],
)
def test_what_is_not_reported_is_not_fixed(repo, files, arguments):
    assert fixed(repo, TWO_FILES | files, *arguments) == TWO_FILES | files


def test_what_the_baseline_holds_is_not_fixed(repo):
    repo.write(TWO_FILES)
    repo.check("--write-baseline")
    after = fixed(repo, {"other.tf": SIMPLE}, "--baseline", ".tflint-py-baseline.json")
    assert (after["other.tf"], after["child/main.tf"]) == (SIMPLE_FIXED, CHILD)


def test_only_the_named_root_is_fixed_and_another_can_follow(repo):
    roots = {f"{name}/main.tf": ZONE + call("one", "../child") for name in ("dev", "prod")}
    first = fixed(repo, {**roots, "child/main.tf": CHILD}, "dev")
    assert ["has_id" in first[name] for name in roots] == [True, False]
    second = fixed(repo, {})
    assert second == first | {"prod/main.tf": first["dev/main.tf"]}


def test_on_0_11_an_excluded_caller_stops_the_fix(repo):
    child = 'variable "id" {}\nresource "null_resource" "r" {\n  count = "${var.id == "" ? 0 : 1}"\n}\n'
    files = {
        "child/main.tf": child,
        "a/main.tf": ZONE + 'module "m" {\n  source = "../child"\n  id = "${null_resource.zone.id}"\n}\n',
        "b/main.tf": 'module "m" {\n  source = "../child"\n  id = "x"\n}\n',
        CONFIG: "target: terraform@0.11\nexclude: [b/]\n",
    }
    assert fixed(repo, files) == files


def test_a_downloaded_module_is_never_written(repo):
    manifest = {"Modules": [{"Key": "one", "Source": "acme/one/null", "Dir": ".terraform/modules/one"}]}
    files = {
        "main.tf": ZONE + call("one", "acme/one/null"),
        ".terraform/modules/modules.json": json.dumps(manifest),
        ".terraform/modules/one/main.tf": CHILD + SIMPLE,
    }
    assert fixed(repo, files) == files
    assert repo.found() == ["main.tf:4 error computed-count"]


def test_a_module_outside_the_repository_is_never_written(repo):
    files = {"repo/main.tf": ZONE + call("one", "../child"), "child/main.tf": CHILD + SIMPLE}
    repo.write({f"../{name}": text for name, text in files.items()})
    assert "--fix" not in repo.check(*FIX).out
    assert read(repo.top.parent) == files


@posix
def test_links_and_modes_stay(repo):
    repo.write(
        {
            "shared/values.tf": SIMPLE,
            "a/main.tf": "",
            "../outside.tf": SIMPLE.replace("  a ", "  c ").replace("bb", "dd"),
        }
    )
    (repo.top / "a/values.tf").symlink_to("../shared/values.tf")
    (repo.top / "a/outside.tf").symlink_to("../../outside.tf")
    (repo.top / "shared/values.tf").chmod(0o640)
    repo.check("--fix")
    assert (repo.top / "a/values.tf").is_symlink()
    assert (repo.top / "shared/values.tf").stat().st_mode & 0o777 == 0o640
    assert repo.read("shared/values.tf") == SIMPLE_FIXED
    assert "== true" in repo.read("a/outside.tf")


@pytest.mark.parametrize(
    ("owner", "moment"), [(Session, "repairs"), (fix_command, "groups")], ids=["after the check", "before the write"]
)
def test_a_file_that_changed_meanwhile_holds_back_its_whole_fix(repo, monkeypatch, owner, moment):
    repo.write({**TWO_FILES, "other.tf": SIMPLE})
    edited, original = {"child/main.tf": "# edited\n" + CHILD}, getattr(owner, moment)
    monkeypatch.setattr(owner, moment, lambda *arguments: repo.write(edited) or original(*arguments))
    done = repo.check(*FIX)
    after = read(repo.top)
    assert after == TWO_FILES | edited | {"other.tf": SIMPLE_FIXED}
    assert "has changed since it was read" in done.err


@pytest.mark.parametrize(("function", "calls"), [("fsync", 0), ("fsync", 2), ("replace", 0), ("replace", 1)])
@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_full_disk_or_ctrl_c_leaves_every_file_as_it_was(repo, monkeypatch, function, calls, error):
    repo.write(TWO_FILES)
    original, fates = getattr(os, function), iter([*[None] * calls, error])

    def failing(*arguments):
        if fate := next(fates, None):
            raise fate
        return original(*arguments)

    monkeypatch.setattr(os, function, failing)
    done = repo.check(*FIX, "--no-cache")
    assert read(repo.top) == TWO_FILES
    assert done.code == (2 if isinstance(error, OSError) else 130)
    assert done.code == 130 or "No space left on device; 1 other file of the same fix left alone too" in done.err


KILLED = """
import os, sys
from tflint_py.cli import main
replace = os.replace
def replace_and_die(*paths):
    replace(*paths)
    os.replace = replace
    os.kill(os.getpid(), int(sys.argv[1]))
os.replace = replace_and_die
sys.exit(main(["check", "--fix", "--unsafe-fixes", "--no-cache"]))
"""


@posix
@pytest.mark.parametrize("signal", [9, 15, 1], ids=["SIGKILL", "SIGTERM", "SIGHUP"])
def test_a_kill_between_two_files_leaves_each_whole(repo, signal):
    wanted = fixed(repo, TWO_FILES)
    repo.write(TWO_FILES)
    assert subprocess.run(
        [sys.executable, "-c", KILLED, str(signal)], env={**os.environ, "PYTHONPATH": str(TOP)}
    ).returncode
    after = read(repo.top)
    assert all(after[name] in (TWO_FILES[name], wanted[name]) for name in TWO_FILES)
    assert after == TWO_FILES if signal != 9 else after != TWO_FILES
    assert fixed(repo, {}).items() >= wanted.items()


@posix
def test_a_patch_from_a_subfolder_and_for_any_name_applies(repo, monkeypatch):
    fixable = "locals {\n  a = (1 > 2) == true\n}\n"
    repo.commit({"app/main.tf": 'module "a" { source = "../child" }\n', 'child/a\n"b.tf': fixable})
    monkeypatch.chdir(repo.top / "app")
    done = repo.check("--diff")
    assert "apply the patch in .." in done.err
    subprocess.run(["git", "apply"], input=done.out, text=True, cwd=repo.top, check=True)
    assert "== true" not in repo.read('child/a\n"b.tf')
