import json
from base64 import b64encode

import pytest

from tests.sources.calls import MODULE, SECRET, cache_holds, cached, fetch, fetched_text
from tests.sources.servers import Server, zip_of
from tflint_py.sources.fetch.cli_config import CliConfig

HOST = "corp.example.test"
SOURCE = f"{HOST}/{MODULE}"
VARIABLE = "TF_TOKEN_corp_example_test"
VERSIONS = f"/v1/modules/{MODULE}/versions"
LISTED = {"modules": [{"versions": [{"version": "1.0.0"}]}]}


def block(token=SECRET, host=HOST):
    return f'credentials "{host}" {{\n  token = "{token}"\n}}\n'


def as_json(token=SECRET):
    return json.dumps({"credentials": {HOST: {"token": token}}})


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write(text)


@pytest.fixture
def locked(registry):
    registry.publish(MODULE, "1.0.0", {"main.tf": "private"})
    registry.require_token(SECRET)
    return registry


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".terraformrc", block()),
        (".terraformrc", block("other", "other.test") + block(host=HOST.upper()) + block("other", "last.test")),
        (".terraformrc", f'plugin_cache_dir = "$HOME/${{X}}"\ncredentials "{HOST}" {{ token = "{SECRET}" }}'),
        (".terraformrc", f'credentials = {{ "{HOST}" = {{ token = "{SECRET}" }} }}'),
        (".terraformrc", 'provider_installation {\n  direct {\n    exclude = ["a/b"]\n  }\n}\n' + block()),
        (".tofurc", block()),
        (".terraform.d/credentials.tfrc.json", as_json()),
        (".terraform.d/team.tfrc", block()),
    ],
)
def test_a_token_in_a_file(locked, home, name, text):
    write(home / name, text)
    assert fetched_text(SOURCE) == "private"
    assert not cache_holds(SECRET)


def test_a_variable_overrides_the_files(locked, home, monkeypatch):
    write(home / ".terraform.d/credentials.tfrc.json", as_json("old"))
    monkeypatch.setenv(VARIABLE, SECRET)
    assert fetched_text(SOURCE) == "private"


@pytest.mark.parametrize(
    ("name", "host"),
    [("my__corp_test", "my-corp.test"), ("my-corp.test", "my-corp.test"), ("xn____caf__dma_test", "café.test")],
)
def test_the_spellings_of_a_variable(monkeypatch, name, host):
    monkeypatch.setenv(f"TF_TOKEN_{name}", SECRET)
    assert (CliConfig().token(host), CliConfig().token(f"a.{host}")) == (SECRET, "")


def test_a_chosen_file_replaces_the_others(locked, home, monkeypatch):
    write(home / ".terraform.d/credentials.tfrc.json", as_json())
    write(home / "chosen", locked.host_blocks(HOST))
    monkeypatch.setenv("TF_CLI_CONFIG_FILE", str(home / "chosen"))
    assert "401" in fetch(SOURCE)
    write(home / "chosen", block())
    assert fetch(SOURCE) is None


def test_a_missing_token_is_explained(locked):
    advice = f"to supply a token, run `terraform login {HOST}` or set {VARIABLE}"
    assert fetch(SOURCE) == f"{locked.host} answered 401 (not authorised): {advice}"


def test_a_refused_token_is_explained(locked, monkeypatch):
    monkeypatch.setenv(VARIABLE, f"{SECRET}-old")
    assert "the token that was refused" in fetch(SOURCE)


def test_a_broken_file_is_named_but_not_quoted(locked, home):
    write(home / ".tofurc", block().replace("}", ""))
    assert fetch(SOURCE).endswith(f"cannot read {home / '.tofurc'}")


@pytest.mark.parametrize("token", [f"{SECRET}\nHeader: x", f"{SECRET}☃"])
def test_a_token_that_cannot_be_sent_is_not_quoted(locked, monkeypatch, token):
    monkeypatch.setenv(VARIABLE, token)
    assert "not valid" in fetch(SOURCE)


def test_a_token_is_not_sent_for_another_registry(locked, monkeypatch):
    monkeypatch.setenv(VARIABLE, SECRET)
    assert "401" in fetch(MODULE)
    assert {seen.authorization for seen in locked.requests} == {None}


def test_a_token_is_not_sent_to_the_download(locked, server, monkeypatch):
    monkeypatch.setenv(VARIABLE, SECRET)
    locked.publish(MODULE, "2.0.0", location=server.serve("/a.zip", zip_of({"main.tf": "2"})) + f"?signed={SECRET}")
    assert fetched_text(SOURCE) == "2"
    assert [(seen.path, seen.authorization) for seen in server.requests] == [(f"/a.zip?signed={SECRET}", None)]
    assert not cache_holds(SECRET)


@pytest.mark.parametrize("netrc", ["", "machine 127.0.0.1 login me password other\n"])
def test_a_token_follows_a_redirect_within_its_host(locked, home, monkeypatch, netrc):
    monkeypatch.setenv(VARIABLE, SECRET)
    write(home / ".netrc", netrc)
    locked.redirect(VERSIONS, locked.serve("/moved", LISTED))
    assert fetch(SOURCE) is None


def test_a_token_does_not_follow_a_redirect_to_another_port(locked, server, monkeypatch):
    monkeypatch.setenv(VARIABLE, SECRET)
    locked.redirect(VERSIONS, server.redirect("/first", server.serve("/second", LISTED)))
    assert fetch(SOURCE) is None
    assert [seen.authorization for seen in server.requests] == [None, None]


def test_a_token_does_not_follow_a_redirect_to_another_name(locked, monkeypatch):
    monkeypatch.setenv(VARIABLE, SECRET)
    locked.serve("/moved", LISTED, public=True)
    locked.redirect(VERSIONS, f"http://other.test:{locked.port}/moved")
    assert fetch(SOURCE) is None
    assert [seen.authorization for seen in locked.requests if seen.path == "/moved"] == [None]


@pytest.mark.parametrize(
    ("service", "is_sent"), [("example.test", True), ("api.example.test", True), ("127.0.0.1", False)]
)
def test_discovery_hands_a_token_on_only_within_its_domain(private, home, service, is_sent):
    host = f"example.test:{private.port}"
    write(home / ".terraformrc", block(host=host))
    private.serve("/.well-known/terraform.json", {"modules.v1": f"https://{service}:{private.port}/v1/modules/"})
    private.publish(MODULE, "1.0.0", {"main.tf": ""})
    private.require_token(SECRET)
    cause = fetch(f"{host}/{MODULE}")
    assert cause is None if is_sent else "only if a `host` block names" in cause


def test_discovery_does_not_hand_a_token_to_plain_http(private, server, home):
    write(home / ".terraformrc", block(host=private.host))
    private.serve("/.well-known/terraform.json", {"modules.v1": server.url})
    assert "404" in fetch(f"{private.host}/{MODULE}")
    assert [seen.authorization for seen in server.requests] == [None]


def test_an_archive_behind_a_login(server, home):
    url = server.serve("/a.zip", zip_of({"main.tf": "private"}))
    server.authorization = "Basic " + b64encode(f"me:{SECRET}".encode()).decode()
    assert ".netrc" in fetch(url)
    assert "401" in fetch(url.replace("://", f"://me:{SECRET}-old@"))
    assert fetch(url.replace("://", f"://me:{SECRET}@")) is None
    assert cached(url.replace("://", "://me:renewed@"))
    write(home / ".netrc", f"machine 127.0.0.1 login me password {SECRET}\n")
    assert fetch(url) is None
    assert not cache_holds(SECRET)


def test_a_proxy_is_used_unless_the_host_is_exempt(server, monkeypatch):
    url = server.serve("/a.zip", zip_of({"main.tf": "direct"}))
    with Server() as proxy:
        proxy.serve("/a.zip", zip_of({"main.tf": "proxied"}))
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert (fetched_text(url), proxy.paths()) == ("proxied", [url])
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert fetched_text(url) == "direct"
        proxy.redirect("/moved.zip", url)
        assert fetched_text(f"http://example.test:{server.port}/moved.zip") == "direct"


def test_a_proxy_that_refuses_a_tunnel_sees_no_token(private, server, home, monkeypatch):
    write(home / ".terraformrc", block("token", private.host))
    monkeypatch.setenv("HTTPS_PROXY", f"http://me:{SECRET}@{server.host}")
    assert fetch(f"{private.host}/{MODULE}") == f"cannot connect to {private.host} through the proxy"
    assert [(seen.path, seen.authorization) for seen in server.requests] == [(private.host, None)]
