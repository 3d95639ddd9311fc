import socket
import tempfile

import pytest
import trustme

from tests.sources.servers import GitRepository, Registry, Server, isolate
from tflint_py.sources.fetch import limits


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RETRY_PAUSES", (0, 0))
    return isolate(monkeypatch, tmp_path)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Where downloads start."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """Names under .test are the loopback address, and no other name is looked up."""
    resolve = socket.getaddrinfo

    def loopback(host, *arguments, **options):
        assert host == "127.0.0.1" or host.endswith(".test")
        return resolve("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback)


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def registry(home):
    """It stands for the public registries and for corp.example.test."""
    with Registry() as registry:
        (home / ".terraformrc").write_text(registry.host_blocks() + registry.host_blocks("corp.example.test"))
        yield registry


@pytest.fixture
def private(home, authority, monkeypatch):
    """A registry that is found by discovery."""
    authority.cert_pem.write_to_path(home / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(home / "authority.pem"))
    with Registry(authority) as registry:
        yield registry


@pytest.fixture
def origin(tmp_path):
    return GitRepository(tmp_path / "origin")
