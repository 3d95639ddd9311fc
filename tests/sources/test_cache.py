import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.repo import TOP
from tests.sources.calls import MODULE, cached, cached_text, fetch, fetched_text, packages, request
from tflint_py import cache_folder
from tflint_py.sources import cache
from tflint_py.sources.fetch import store
from tflint_py.sources.fetch.fetcher import Fetcher

VERSIONS = ("1.0.0", "1.1.0", "2.0.0")


@pytest.fixture(autouse=True)
def published(registry):
    for version in VERSIONS:
        registry.publish(MODULE, version, {"main.tf": version, "a/main.tf": ""})


@contextmanager
def run(source, before=""):
    """Another process that fetches."""
    code = f"{before}\nimport sys; from tests.sources.calls import fetch; sys.exit(fetch(sys.argv[1]))"
    with subprocess.Popen([sys.executable, "-c", code, source], cwd=TOP, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def make_old(*paths):
    for order, path in enumerate(paths):
        os.utime(path, (order, order))


def test_each_version_is_downloaded_once(registry):
    wanted = [request(source, each) for source in (MODULE, f"{MODULE}//a") for each in ("1.1.0", "~> 1.0", "< 2")]
    assert not any(Fetcher().fetch(wanted).values())
    assert fetch(MODULE, "~> 1.1") is None
    assert registry.downloads == [f"{MODULE}/1.1.0"]


def test_several_are_downloaded_at_a_time(registry):
    together = threading.Barrier(len(VERSIONS), timeout=30)
    registry.on_request = lambda seen: "/archives/" in seen.path and together.wait()
    assert not any(Fetcher().fetch(request(MODULE, version) for version in VERSIONS).values())


def test_an_exact_version_is_not_asked_for_again(registry):
    fetch(MODULE)
    registry.requests.clear()
    assert fetched_text(MODULE, "= 2.0") == "2.0.0"
    assert not registry.requests


def test_a_floating_version_is_refreshed(registry):
    fetch(MODULE, "~> 1.0")
    registry.publish(MODULE, "1.2.0", {"main.tf": "1.2.0"})
    assert (cached_text(MODULE, "~> 1.0"), fetched_text(MODULE, "~> 1.0")) == ("1.1.0", "1.2.0")


def test_offline_the_newest_allowed_copy_stands_in():
    for version in VERSIONS:
        fetch(MODULE, version)
    assert cached(MODULE, "< 2")[2:] == ("1.1.0", True)
    assert cached(MODULE, "> 2") is None
    assert cached(f"corp.example.test/{MODULE}") is None


def test_a_range_is_missing_until_it_is_resolved():
    def is_missing(constraint):
        return cache.is_missing(request(MODULE, constraint), store.read)

    assert is_missing("1.0.0")
    fetch(MODULE, "1.0.0")
    assert (is_missing("= 1.0"), is_missing("~> 1.0")) == (False, True)
    fetch(MODULE, "~> 1.0")
    assert not is_missing("~> 1.0")


def test_looking_up_creates_nothing():
    assert cached(MODULE) is None
    assert not os.path.exists(os.environ["TFLINT_PY_CACHE_DIR"])


def test_a_cache_inside_the_repository_is_not_used(tmp_path, monkeypatch):
    fetch(MODULE)
    monkeypatch.setattr(cache_folder, "_checked", {str(tmp_path.resolve())})
    assert cached(MODULE) is None
    assert "TFLINT_PY_CACHE_DIR" in fetch(MODULE)


def test_a_cache_that_cannot_be_written():
    Path(os.environ["TFLINT_PY_CACHE_DIR"]).write_text("")
    assert fetch(MODULE).startswith("cannot download or store it: ")


@pytest.mark.parametrize("pattern", ["index/*", "packages/*/size", "packages/*/files"])
def test_a_damaged_cache_is_mended(pattern):
    fetch(MODULE)
    for path in Path(cache.path_of()).glob(pattern):
        shutil.rmtree(path) if path.is_dir() else path.write_bytes(b"")
    assert cached(MODULE) is None
    assert fetched_text(MODULE) == "2.0.0"


@pytest.mark.parametrize(("limit", "most"), [("MAX_PACKAGES", 2), ("MAX_BYTES", 10)])
def test_what_was_used_longest_ago_is_evicted(monkeypatch, limit, most):
    fetch(MODULE, "1.0.0")
    fetch(MODULE, "1.1.0")
    make_old(*(Path(cached(MODULE, version).root).parent for version in ("1.0.0", "1.1.0")))
    assert cached(MODULE, "1.0.0")
    monkeypatch.setattr(store, limit, most)
    fetch(MODULE, "2.0.0")
    assert [bool(cached(MODULE, version)) for version in VERSIONS] == [True, False, True]
    assert len(packages()) == 2
    assert cached(MODULE, "< 2").version == "1.0.0"


def test_what_another_run_may_be_reading_is_not_evicted(monkeypatch):
    monkeypatch.setattr(store, "MAX_PACKAGES", 1)
    for version in VERSIONS:
        fetch(MODULE, version)
    assert len(packages()) == 3


def test_concurrent_runs_share_one_copy(registry):
    together = threading.Barrier(2, timeout=30)
    registry.on_request = lambda seen: "/archives/" in seen.path and together.wait()
    with run(MODULE) as first, run(MODULE) as second:
        assert (first.wait(), second.wait()) == (0, 0)
    assert cached_text(MODULE) == "2.0.0"
    assert len(packages()) == 1
    assert not os.listdir(cache.path_of("staging"))


@pytest.mark.parametrize("step", ["shutil.move", "os.utime", "store.write_entry"])
def test_a_kill_leaves_nothing_half_done(step):
    imports = "import os, shutil; from tflint_py.sources.fetch import store"
    with run(MODULE, f"{imports}; {step} = lambda *_: os.kill(os.getpid(), 9)") as process:
        assert process.wait() == -signal.SIGKILL
    assert cached(MODULE) is None
    make_old(*Path(cache.path_of("staging")).iterdir())
    assert fetched_text(MODULE) == "2.0.0"
    assert not os.listdir(cache.path_of("staging"))


def test_an_interrupt_ends_git_and_removes_its_files(server, scratch):
    asked = threading.Event()
    server.on_request = lambda _: asked.set()
    server.fail("/", "hang")
    before = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with run(f"git::{server.url}/net.git", before) as process:
        assert asked.wait(30)
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    assert not list(scratch.iterdir())
