import json
import re
import sys

import pytest

from tests.repo import CHILD, FAULT, ZONE, call


def sarif_results(done):
    return json.loads(done.out)["runs"][0]["results"]


def paths(repo, *arguments):
    """The first finding's path as text, JSON, SARIF, GitHub and GitLab have it."""
    text, _, sarif, github, gitlab = (
        repo.check("--format", name, *arguments) for name in ("text", "json", "sarif", "github", "gitlab")
    )
    return [
        re.search(r"--> (.*):\d+:\d+", text.out)[1],
        repo.findings(*arguments)[0]["path"],
        sarif_results(sarif)[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        re.search("file=(.*?),", github.out)[1],
        json.loads(gitlab.out)[0]["location"]["path"],
    ]


def test_json(repo):
    repo.write({"main.tf": ZONE + call("a"), "child/main.tf": CHILD})
    [finding] = repo.findings()
    where = {"path": "child/main.tf", "line": 3, "column": 11, "end_line": 3, "end_column": 31}
    assert finding.items() >= {"rule": "computed-count", "level": "error", **where}.items()
    assert "not known until apply" in finding["message"]
    assert ("main.tf", 4) in [(step["path"], step["line"]) for step in finding["trace"]]
    assert finding["reached_by"] == [{"root": ".", "address": "module.a.null_resource.record"}]


def test_github(repo):
    repo.write({"main.tf": FAULT, "other.tf": 'variable "a" {}'})
    error, note = repo.check("--format", "github", "--select", "default,documented-variables").out.splitlines()
    assert error.startswith("::error file=main.tf,line=3,endLine=3,col=11,endColumn=46,title=computed-count::count is")
    assert "%0A1. null_resource.zone.id" in error
    assert note.startswith("::notice file=other.tf,line=1,")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such names")
def test_a_name_cannot_start_a_workflow_command(repo):
    repo.write({"a,b%0A\r\n::warning::\x1b/main.tf": FAULT})
    [line] = repo.check("--format", "github").out.splitlines()
    assert line.startswith("::error file=a%2Cb%250A%0D%0A%3A%3Awarning%3A%3A\\x1b/main.tf,line=3,")


def test_gitlab_fingerprints_are_unique_and_survive_a_move(repo):
    def issues():
        return json.loads(repo.check("--format", "gitlab", "--select", "default,comment-syntax").out)

    repo.write({"a/main.tf": FAULT + "// a\n// a\n", "b/main.tf": FAULT})
    before = issues()
    assert before[0]["location"] == {"path": "a/main.tf", "lines": {"begin": 3, "end": 3}}
    assert (before[0]["check_name"], before[0]["severity"]) == ("computed-count", "critical")
    assert len({each["fingerprint"] for each in before}) == 4
    repo.write({"a/main.tf": "# Moved.\n" + repo.read("a/main.tf")})
    assert [each["fingerprint"] for each in issues()] == [each["fingerprint"] for each in before]


def test_sarif_leaves_out_what_the_baseline_holds(repo):
    repo.write({"main.tf": FAULT})
    [result] = sarif_results(repo.check("--format", "sarif"))
    assert result["partialFingerprints"] == {"tflintPy/v1": repo.findings()[0]["fingerprint"]}
    repo.check("--write-baseline")
    assert sarif_results(repo.check("--format", "sarif")) == []


def test_a_clean_run_still_gives_a_document(repo):
    repo.write({"main.tf": ZONE})
    assert repo.findings() == json.loads(repo.check("--format", "gitlab").out) == []
    assert repo.check("--format", "github") == (0, "", "")


def test_paths_from_a_subfolder(repo, monkeypatch):
    repo.write({"stacks/my app/main.tf": FAULT})
    monkeypatch.chdir("stacks")
    assert paths(repo) == [*["my app/main.tf"] * 2, "stacks/my%20app/main.tf", *["stacks/my app/main.tf"] * 2]


@pytest.mark.parametrize("folder", [".hidden", "submodule"])
def test_paths_in_a_folder_that_is_checked_by_itself(repo, folder):
    repo.write({f"{folder}/main.tf": FAULT, "submodule/.git": "gitdir: none"})
    assert paths(repo, folder) == [f"{folder}/main.tf"] * 5


@pytest.mark.parametrize("name", ["text", "json", "sarif", "github", "gitlab"])
def test_output_takes_the_format_and_the_terminal_text(repo, name):
    repo.write({"main.tf": FAULT})
    assert repo.check("--format", name, "--output", "reports/out") == repo.check()
    assert repo.read("reports/out") == repo.check("--format", name).out


def test_output_that_cannot_be_written(repo):
    repo.write({"main.tf": FAULT})
    done = repo.check("--output", "main.tf/out")
    assert done.code == 2 and "cannot write main.tf/out" in done.err and "computed-count" in done.out
