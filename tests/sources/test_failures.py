import socket

import pytest

from tests.sources.calls import MODULE, SECRET, cached, cached_text, fetch, packages, request
from tests.sources.servers import zip_of
from tflint_py.sources.fetch import limits
from tflint_py.sources.fetch.fetcher import Fetcher

STEPS = ["/versions", "/download", "/archives/"]


@pytest.fixture(autouse=True)
def published(registry):
    registry.publish(MODULE, "1.0.0", {"main.tf": "1"}, as_json=True)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(("status", "attempts"), [(401, 1), (404, 1), (429, 3), (503, 3)])
def test_a_status_is_named(registry, step, status, attempts):
    registry.fail(step, status)
    assert fetch(MODULE).startswith(f"{registry.host} answered {status} (")
    assert len(registry.paths(step)) == attempts
    assert cached(MODULE) is None


@pytest.mark.parametrize("status", [429, 500, 502])
def test_a_passing_failure_is_retried(registry, status):
    registry.fail("/archives/", status, times=2)
    assert fetch(MODULE) is None


@pytest.mark.parametrize("step", STEPS)
def test_a_cut_off_answer_leaves_nothing(registry, scratch, step):
    registry.fail(step, "cut", times=1)
    assert fetch(MODULE) == f"the download from {registry.host} was cut off or damaged"
    assert not packages()
    assert not list(scratch.iterdir())
    assert fetch(MODULE) is None


@pytest.mark.parametrize("step", STEPS)
def test_an_oversized_answer(registry, monkeypatch, step):
    monkeypatch.setattr(limits, "MAX_ANSWER_BYTES", limits.MB)
    monkeypatch.setattr(limits, "MAX_ARCHIVE_BYTES", limits.MB)
    registry.fail(step, "endless")
    assert fetch(MODULE) == f"the download from {registry.host} is too large: over 1 MB"


@pytest.mark.parametrize("status", [302, 503])
def test_the_body_of_a_redirect_or_an_error_is_not_read(server, status):
    url = server.serve("/a.zip", status=status, headers={"Location": "/missing"})
    server.fail("/a.zip", "endless")
    assert "answered" in fetch(url)


def test_a_download_that_never_ends(registry, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    registry.fail("/versions", "endless")
    assert "timed out" in fetch(MODULE)


def test_a_silent_host_is_waited_for_once(registry, monkeypatch):
    monkeypatch.setattr(limits, "HTTP_SILENCE_SECONDS", 0.1)
    registry.fail("/", "hang")
    fetcher = Fetcher()
    for source in (MODULE, "acme/second/aws"):
        assert fetcher.fetch([request(source)]) == {request(source): f"{registry.host} timed out: no answer for 0.1 s"}
    assert not registry.paths("second")


def test_a_refused_connection():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert fetch(f"http://me:{SECRET}@{host}/a.zip?token={SECRET}") == f"cannot connect to {host}"


def test_a_loop_of_redirects(server):
    assert fetch(server.redirect("/a.zip", "/a.zip")) == f"{server.host} redirects too many times"


def test_a_redirect_to_a_local_file_is_not_followed(server, tmp_path):
    (tmp_path / "a.zip").write_bytes(zip_of({"main.tf": ""}))
    assert "not valid" in fetch(server.redirect("/a.zip", (tmp_path / "a.zip").as_uri()))


def test_a_failure_does_not_stop_the_rest():
    good, bad, done = request(MODULE), request("acme/gone/aws"), []
    causes = Fetcher().fetch([bad, good, bad], done.append)
    assert causes[good] is None
    assert "404" in causes[bad]
    assert sorted(done) == sorted([good, bad])


def test_a_failed_refresh_keeps_the_old_copy(registry):
    fetch(MODULE)
    registry.fail("/", 503)
    assert "503" in fetch(MODULE)
    assert cached_text(MODULE) == "1"
