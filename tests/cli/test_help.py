import io
import os
import re

import pytest

from scripts.engines import workspace
from scripts.generate_docs import PAGES, generated
from tests.repo import CONFIG
from tflint_py.cli.progress import progress_on
from tflint_py.lint.rule.engine_errors import rules_for
from tflint_py.lint.rule.example import files_of
from tflint_py.lint.rule.registry import built_in_rules


def test_generated_files_are_current():
    files = generated()
    outdated = [path.name for path, text in files.items() if not path.exists() or path.read_text("utf-8") != text]
    left_over = [path.name for path in PAGES.iterdir() if path not in files]
    assert not outdated + left_over, "run python -m scripts.generate_docs"


def test_the_index_has_every_rule():
    index = generated()[PAGES / "README.md"]
    assert not [rule.id for rule in built_in_rules() if f"({rule.id}.md)" not in index]


def test_rules_says_what_runs(repo):
    repo.write({CONFIG: "rules: {comment-syntax: note, computed-count: off}"})
    rows = {row.split()[0]: row.split()[1:5] for row in repo.run("rules").out.splitlines()[1:]}
    assert {*rows} == {rule.id for rule in built_in_rules()}
    assert rows["comment-syntax"] == ["yes", "note", "hygiene", "yes"]
    assert rows["computed-count"][:3] == ["no", "error", "default"]


def test_explain(repo):
    page = repo.run("explain", "comment-syntax").out
    assert "## Reported\n\n```hcl\n// One" in page and "The fix gives:\n\n```hcl\n# One" in page
    done = repo.run("explain", "computed-cuont")
    assert done.code == 2 and 'did you mean "computed-count"' in done.err


@pytest.fixture
def terminal(monkeypatch):
    pty = pytest.importorskip("pty", exc_type=ImportError)
    monkeypatch.setenv("TERM", "xterm")
    screen, device = pty.openpty()
    with open(screen, "rb", buffering=0) as screen, open(device, "w") as stream:
        yield screen, stream


def read_up_to(screen, ending):
    seen = b""
    while ending not in seen:
        seen += screen.read(1)
    return seen


def test_progress_is_drawn_and_wiped(terminal):
    screen, stream = terminal
    with progress_on(stream, quiet_seconds=0) as progress:
        progress(1, 4)
        line = read_up_to(screen, b"1/4 roots").rpartition(b"\r")[2]
    os.write(stream.fileno(), b"end")
    assert line == b"Checking [#####...............] 1/4 roots"
    assert read_up_to(screen, b"end").endswith(b"\r" + b" " * len(line) + b"\rend")


def test_a_short_run_shows_no_progress(terminal):
    screen, stream = terminal
    with progress_on(stream, quiet_seconds=3600) as progress:
        progress(1, 4)
    os.write(stream.fileno(), b"end")
    assert read_up_to(screen, b"end") == b"end"


PASTED = """
\x1b[31m╷\x1b[0m
│ Error: Invalid for_each argument
│
│   on main.tf line 2, in resource "null_resource" "a":
│
│ The given "for_each"
│ argument value is unsuitable: the "for_each" argument must be a map, or set of strings
╵
"""


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        (["Invalid count argument"], "computed-count"),
        (["invalid", "for_each", "argument"], "computed-for-each"),
        (["Error: Cycle: local.a, local.b"], "dependency-cycle"),
        (["Unsupported argument"], "schema-mismatch"),
        (['Unsupported argument on main.tf line 3, in module "a":'], "invalid-module-call"),
        (["cycle"], "dependency-cycle"),
        (["value of 'count' cannot be computed"], "computed-count"),
        (["refers to sensitive"], "exposed-secret"),
        (["Variables not allowed\n  prevent_destroy = var.x"], "non-literal-lifecycle"),
        ([PASTED], "invalid-for-each"),
    ],
)
def test_explain_takes_an_error_of_the_engine(repo, words, rule):
    assert repo.run("explain", *words).out.startswith(f"# {rule}\n")


def test_explain_names_the_other_rules_for_an_error_and_reads_a_pipe(repo, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff Error: Invalid count argument")))
    assert "- `invalid-count`: " in repo.run("explain", "-").out
    done = repo.run("explain", "the cloud is on fire")
    assert (done.code, done.out) == (2, "")


@pytest.mark.engine
@pytest.mark.parametrize("rule", [each for each in built_in_rules() if each.level == "error"], ids=lambda each: each.id)
def test_the_real_error_of_each_example_leads_to_its_rule(rule):
    files = files_of('resource "null_resource" "a" { b = 1 }' if rule.id == "schema-mismatch" else rule.bad[0].code)
    with workspace("opentofu-1.11.5" if rule.id == "computed-enabled" else "terraform-1.15.5", files) as space:
        space.env = {
            f"TF_VAR_{name}": "true" for name in re.findall(r'variable "(\w+)" {(?![^}]*default)', files["main.tf"])
        }
        succeeded, output = space.plan()
    assert not succeeded
    assert rule in rules_for(output, built_in_rules())[:2]
