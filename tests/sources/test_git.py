import os
import shutil
from base64 import b64encode
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.sources.calls import SECRET, cache_holds, cached, cached_text, fetch, fetched_text, packages, request
from tests.sources.servers import GitRepository
from tflint_py.sources.fetch import limits
from tflint_py.sources.fetch.fetcher import Fetcher


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A repository that the tests only read."""
    origin = GitRepository(tmp_path_factory.mktemp("history") / "net.git")
    origin.first = origin.commit({"main.tf": "1", "modules/a/main.tf": "a"}, tag="v1.0.0")
    origin.git("tag", "both")
    origin.commit({"main.tf": "2"})
    origin.git("tag", "light")
    origin.git("branch", "feature/x")
    origin.git("branch", "both")
    origin.commit({"main.tf": "3"})
    return origin


@pytest.fixture
def locked(history, server):
    server.authorization = "Basic " + b64encode(f"me:{SECRET}".encode()).decode()
    return f"git::{history.serve_on(server)}"


def script(path, text):
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


@pytest.mark.parametrize(
    ("suffix", "text", "is_floating"),
    [
        ("", "3", True),
        ("?ref=v1.0.0", "1", False),
        ("?ref=light&depth=1", "2", False),
        ("?ref=refs/tags/light", "2", False),
        ("?ref=feature/x", "2", True),
        ("?ref=origin/feature/x", "2", True),
        ("?ref=both", "1", False),
        ("?ref=both&depth=1", "2", True),
        ("?ref={first}", "1", False),
        ("?ref={first:.8}", "1", False),
        ("//modules/a?ref=v1.0.0", "a", False),
    ],
)
def test_refs(history, suffix, text, is_floating):
    source = f"git::{history.url}{suffix.format(first=history.first)}"
    assert fetched_text(source) == text
    assert cached(source).is_floating == is_floating
    assert sorted(os.listdir(cached(source).root)) == ["main.tf", "modules"]


@pytest.mark.parametrize(
    "source",
    [
        "github.com/acme/net//modules/a?ref=v1.0.0",
        "github.com/acme/net/modules/a",
        "bitbucket.org/acme/net//modules/a",
        "git::https://github.com/acme/net.git//modules/a",
        "git@github.com:acme/net.git//modules/a?ref=v1.0.0",
        "git::ssh://git@github.com/acme/net.git//modules/a",
    ],
)
def test_spellings_follow_the_settings_of_git(history, home, monkeypatch, source):
    hosts = ("https://github.com", "https://bitbucket.org", "ssh://git@github.com")
    rewrites = "".join(f"insteadOf = {host}/acme/net.git\n" for host in hosts)
    (home / ".gitconfig").write_text(f'[url "{history.url}"]\n{rewrites}')
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    assert fetched_text(source) == "a"


def test_a_branch_is_refreshed_and_a_tag_needs_no_origin(origin):
    origin.commit({"main.tf": "1"}, tag="v1.0.0")
    branch, tag = f"git::{origin.url}?ref=main", f"git::{origin.url}?ref=v1.0.0"
    assert fetched_text(branch) == fetched_text(tag) == "1"
    commit = origin.commit({"main.tf": "2"})
    assert (cached_text(branch), fetched_text(branch)) == ("1", "2")
    assert cached(branch).version == f"main ({commit[:7]})"
    shutil.rmtree(origin.folder)
    assert fetched_text(tag) == "1"
    assert fetch(branch).startswith("git failed: ")


def test_a_commit_is_downloaded_once(history, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    suffixes = ("?ref=v1.0.0", "//modules/a?ref=v1.0.0&depth=1", f"?ref={history.first}")
    assert not any(Fetcher().fetch(request(f"git::{history.url}{suffix}") for suffix in suffixes).values())
    assert fetch(f"git::{history.url}?ref=both") is None
    assert (tmp_path / "trace").read_text().count("built-in: git fetch") == 1


@pytest.mark.parametrize("ref", ["v9", "abcdef12", "1" * 40])
def test_a_missing_ref(history, ref):
    cause = fetch(f"git::{history.url}?ref={ref}")
    assert cause.startswith("the repository has no branch")
    assert ref in cause


@pytest.mark.parametrize(
    "query", ["ref=--upload-pack={}", "ref=-u{}", "ref=$({})", "ref=main;{}", "depth=--upload-pack={}"]
)
def test_a_parameter_never_reaches_git(history, tmp_path, monkeypatch, query):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    fetch(f"git::{history.url}?{query.format('planted')}")
    assert "planted" not in (tmp_path / "trace").read_text()


def test_a_path_is_not_read_by_a_shell(tmp_path, home):
    assert fetch(f"git::{tmp_path.as_uri()}/a';touch $HOME/ran;'$(touch $HOME/ran)").startswith("git failed")
    assert not (home / "ran").exists()


def test_a_link_that_leads_outside_is_dropped(origin, home):
    (origin.folder / "out").symlink_to(home)
    origin.commit({"main.tf": ""})
    assert fetch(f"git::{origin.url}//out") == 'the package has no folder "out"'


def test_a_submodule_is_checked_out(origin, history, server):
    history.serve_on(server, "/child.git")
    (origin.folder / "child").mkdir()
    origin.git("update-index", "--add", "--cacheinfo", f"160000,{history.first},child")
    origin.commit({".gitmodules": '[submodule "child"]\npath = child\nurl = ../child.git\n'})
    source = f"git::{origin.serve_on(server)}//child"
    assert fetched_text(source) == "1"
    assert not list(Path(cached(source).root).rglob(".git"))


def test_the_repository_of_a_running_hook_is_left_alone(history, origin, monkeypatch):
    origin.commit({"mine.tf": ""})

    def snapshot():
        return {path: path.read_bytes() for path in origin.folder.rglob("*") if path.is_file()}

    before = snapshot()
    monkeypatch.chdir(origin.folder)
    for name, path in {"GIT_DIR": ".git", "GIT_INDEX_FILE": ".git/index", "GIT_WORK_TREE": ""}.items():
        monkeypatch.setenv(name, str(origin.folder / path))
    assert fetched_text(f"git::{history.url}") == "3"
    assert snapshot() == before


def test_the_hooks_of_the_user_do_not_run(history, home):
    script(home / "post-checkout", "exit 1")
    (home / ".gitconfig").write_text(f"[core]\nhooksPath = {home}\n")
    assert fetch(f"git::{history.url}") is None


def test_a_password_in_the_address(locked):
    assert "refused access" in fetch(locked.replace("://", f"://me:{SECRET}-old@"))
    assert fetched_text(locked.replace("://", f"://me:{SECRET}@")) == "3"
    assert not cache_holds(SECRET)


def test_a_credential_helper(locked, home):
    helper = script(home / "helper", f"echo username=me; echo password={SECRET}")
    (home / ".gitconfig").write_text(f"[credential]\nhelper = {helper}\n")
    assert fetched_text(locked) == "3"


def test_nothing_prompts(locked, home, monkeypatch):
    ask = script(home / "ask", "touch $HOME/asked")
    (home / ".gitconfig").write_text(f"[core]\naskPass = {ask}\n")
    for name, value in {"GIT_ASKPASS": ask, "SSH_ASKPASS": ask, "GIT_TERMINAL_PROMPT": "1"}.items():
        monkeypatch.setenv(name, value)
    assert "without a prompt" in fetch(locked)
    assert not (home / "asked").exists()


def test_an_askpass_program_may_answer_in_ci(locked, home, monkeypatch):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("GIT_ASKPASS", script(home / "ask", f'case "$1" in User*) echo me;; *) echo {SECRET};; esac'))
    assert fetched_text(locked) == "3"


def test_ssh_gets_the_key_and_no_way_to_prompt(history, home, scratch, monkeypatch):
    checks = f'grep -q {SECRET} "$2" && [ "$SSH_ASKPASS_REQUIRE" = never ] && ! (: </dev/tty)'
    monkeypatch.setenv("GIT_SSH_COMMAND", script(home / "ssh", f"{checks} && exec git upload-pack {history.folder}"))
    assert fetched_text(f"git@example.test:net.git?sshkey={quote(b64encode(SECRET.encode()))}") == "3"
    assert not cache_holds(SECRET)
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("git@example.test: Permission denied (publickey).", "git was refused access"),
        ("Host key verification failed.", "git failed: Host key verification failed."),
    ],
)
def test_a_failure_of_ssh(home, monkeypatch, said, cause):
    monkeypatch.setenv("GIT_SSH_COMMAND", script(home / "ssh", f"echo '{said}' >&2; exit 255"))
    assert fetch("git@example.test:net.git").startswith(cause)


@pytest.mark.parametrize(("status", "cause"), [(404, "not found"), (429, "429"), (503, "503")])
def test_a_status_is_named_without_secrets(server, home, status, cause):
    (home / ".gitconfig").write_text(f'[url "http://me:{SECRET}@{server.host}"]\ninsteadOf = {server.url}\n')
    server.fail("/", status)
    assert cause in fetch(f"git::{server.url}/net.git?token={SECRET}")


def test_a_silent_server(server, monkeypatch):
    monkeypatch.setattr(limits, "GIT_SILENCE_SECONDS", 0.1)
    server.fail("/", "hang")
    assert fetch(f"git::{server.url}/net.git") == "git timed out: no answer for 0.1 s"


def test_an_oversized_repository(history, server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLONE_BYTES", 0)
    url = history.serve_on(server)
    server.fail("/objects/", "hang")
    assert "too large" in fetch(f"git::{url}?ref={history.first}")
    assert not packages()


def test_git_is_not_installed(history, home, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert fetch(f"git::{history.url}") == "git is not installed, or not on the PATH"
