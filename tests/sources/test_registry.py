import pytest

from tests.sources.calls import MODULE, cached, cached_text, fetch, fetched_text, request
from tests.sources.servers import tar_of, zip_of
from tflint_py.sources.fetch.fetcher import Fetcher

DISCOVERY = "/.well-known/terraform.json"


def publish(registry, *versions):
    for version in versions:
        registry.publish(MODULE, version, {"main.tf": version, "modules/a/main.tf": f"a {version}"})


def test_a_private_host_is_discovered_once(private):
    publish(private, "1.0.0", "2.0.0")
    source = f"{private.host}/{MODULE}"
    assert not any(Fetcher().fetch([request(source, "1.0.0"), request(source)]).values())
    assert (cached_text(source, "1.0.0"), cached_text(source)) == ("1.0.0", "2.0.0")
    assert len(private.paths(DISCOVERY)) == len(private.paths("/versions")) == 1


def test_a_service_is_relative_to_where_discovery_was_redirected(private):
    publish(private, "1.0.0")
    private.redirect(DISCOVERY, private.serve("/v1/services.json", {"modules.v1": "modules/"}))
    assert fetched_text(f"{private.host}/{MODULE}") == "1.0.0"


@pytest.mark.parametrize(("body", "status"), [({"providers.v1": "/"}, 200), ("<html>", 200), ("", 404)])
def test_a_host_that_is_no_registry(private, body, status):
    private.serve(DISCOVERY, body, status)
    assert fetch(f"{private.host}/{MODULE}") == f"{private.host} is not a module registry"


def test_an_unknown_certificate_is_refused(private, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "SSL_CERT_FILE" in fetch(f"{private.host}/{MODULE}")
    assert not private.requests


@pytest.mark.parametrize(
    ("constraint", "version", "is_floating"),
    [("", "2.0.0", True), ("~> 1.0", "1.1.0", True), ("1.0", "1.0.0", False), ("3.0.0-rc.1", "3.0.0-rc.1", False)],
)
def test_a_constraint_selects_one_download(registry, constraint, version, is_floating):
    publish(registry, "1.0.0", "2.0.0", "1.1.0", "3.0.0-rc.1")
    assert fetched_text(MODULE, constraint) == version
    assert cached(MODULE, constraint)[2:] == (version, is_floating)
    assert registry.downloads == [f"{MODULE}/{version}"]


def test_a_version_that_is_listed_with_a_v(registry):
    publish(registry, "v1.0.0")
    assert fetch(MODULE) is None
    assert cached(MODULE).version == "1.0.0"


def test_terragrunt_has_the_version_in_the_address(registry):
    publish(registry, "1.0.0", "2.0.0")
    assert fetched_text(f"tfr:///{MODULE}//modules/a?version=1.0.0") == "a 1.0.0"


def test_no_version_matches(registry):
    publish(registry, "1.0.0", "2.0.0-rc.1")
    assert fetch(MODULE, ">= 2") == 'no version matches ">= 2": the newest is 1.0.0'


@pytest.mark.parametrize("as_json", [False, True])
def test_both_forms_of_the_download_answer(registry, origin, as_json):
    commit = origin.commit({"main.tf": "tagged"})
    origin.commit({"main.tf": "later"})
    registry.publish(MODULE, "1.0.0", location=f"git::{origin.url}?ref={commit}", as_json=as_json)
    assert fetched_text(MODULE) == "tagged"
    assert cached(MODULE).version == "1.0.0"


@pytest.mark.parametrize(
    "location", ["./a.zip", "../1.0.0/a.zip", "/v1/modules/{module}/1.0.0/a.zip", "//{host}/a.zip"]
)
def test_a_relative_location(registry, location):
    for path in (f"/v1/modules/{MODULE}/1.0.0/a.zip", "/a.zip"):
        registry.serve(path, zip_of({"main.tf": "found"}))
    registry.publish(MODULE, "1.0.0", location=location.format(module=MODULE, host=registry.host))
    assert fetched_text(MODULE) == "found"


def test_the_subfolder_of_a_call_is_within_that_of_the_answer(registry):
    registry.serve("/tarball", tar_of({"net-abc/main.tf": "top", "net-abc/a/main.tf": "a"}))
    registry.publish(MODULE, "1.0.0", location="/tarball//*?archive=tar.gz")
    assert (fetched_text(MODULE), cached_text(f"{MODULE}//a")) == ("top", "a")


def test_a_missing_subfolder(registry):
    publish(registry, "1.0.0")
    assert fetch(f"{MODULE}//modules/b") == 'the package has no folder "modules/b"'
    assert cached(f"{MODULE}//modules/b") is None


@pytest.mark.parametrize("location", ["s3::https://example.test/a.zip", "git::--upload-pack=x", "/a.zip//../b", MODULE])
def test_a_location_that_we_do_not_download(registry, location):
    registry.publish(MODULE, "1.0.0", location=location)
    assert "`terraform get`" in fetch(MODULE)


def test_a_source_of_another_kind():
    assert "`terraform get`" in fetch("s3::https://example.test/a.zip")


@pytest.mark.parametrize("body", ["<html>", "[]", {"modules": []}, {"modules": [{"versions": None}]}])
def test_an_odd_list_of_versions(registry, body):
    registry.serve(f"/v1/modules/{MODULE}/versions", body)
    assert fetch(MODULE) == f"{registry.host} did not answer with a list of versions"


def test_an_answer_without_a_location(registry):
    registry.publish(MODULE, "1.0.0", location="", as_json=True)
    assert fetch(MODULE) == f"{registry.host} did not say where to download version 1.0.0"
