import hashlib
import os
import stat
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.sources.calls import cached, fetch, fetched_text, packages
from tests.sources.servers import tar_of, zip_of
from tflint_py.sources.fetch import limits

FILES = {"main.tf": "top", "./modules/a/main.tf": "a"}


def link(target, kind=tarfile.SYMTYPE):
    return {"type": kind, "linkname": str(target)}


@pytest.fixture
def outside(tmp_path):
    """A folder that no archive may change."""
    folder = tmp_path / "outside"
    folder.mkdir()
    (folder / "main.tf").write_text("mine")
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"main.tf": "mine"}


@pytest.mark.parametrize(
    ("name", "compression"), [("a.zip", ""), ("a.tar.gz", "gz"), ("a.tgz", "gz"), ("a.tar.bz2", "bz2"), ("a.txz", "xz")]
)
def test_formats(server, name, compression):
    url = server.serve(f"/{name}", tar_of(FILES, compression) if compression else zip_of(FILES))
    assert fetched_text(f"{url}//modules/a") == "a"
    assert cached(url)[2:] == ("", True)


def test_the_archive_parameter_is_not_sent(server):
    assert fetched_text(server.serve("/get", zip_of(FILES)) + "?z=a%2Fb&archive=zip&a=1") == "top"
    assert server.paths() == ["/get?z=a%2Fb&a=1"]


def test_an_archive_whose_compression_is_undone_in_transit(server):
    assert fetched_text(server.serve("/a.tar.gz", tar_of(FILES), headers={"Content-Encoding": "gzip"})) == "top"


def test_a_checksum_pins_an_archive(server):
    body = zip_of(FILES)
    url = server.serve("/a.zip", body)
    pinned = f"{url}?checksum=sha256:{hashlib.sha256(body).hexdigest()}"
    assert fetch(pinned) is fetch(pinned) is None
    assert not cached(pinned).is_floating
    assert server.paths() == ["/a.zip"]
    assert fetch(f"{url}?checksum={'0' * 64}") == "the archive does not match its checksum"


def test_a_url_may_name_its_source(server):
    url = server.serve("/a.zip", zip_of(FILES))
    assert fetched_text(server.serve("/header", headers={"X-Terraform-Get": f"{url}//modules"}) + "//a") == "a"
    assert fetched_text(server.serve("/page", f'<head><meta content="{url}" name="terraform-get" /></head>')) == "top"
    assert server.paths("/page") == ["/page?terraform-get=1"]


def test_a_url_that_leads_nowhere(server):
    assert "names no source" in fetch(server.serve("/page", "<html>"))
    assert "too many times" in fetch(server.serve("/loop", headers={"X-Terraform-Get": "/loop"}))


@pytest.mark.parametrize("name", ["a.zip", "a.tgz"])
@pytest.mark.parametrize("body", [b"", b"<html>", zip_of(FILES)[:-30], tar_of(FILES)[:-4]], ids=range(4))
def test_a_damaged_archive(server, name, body):
    assert fetch(server.serve(f"/{name}", body)) == "the archive is damaged or cut off"
    assert not packages()


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zip_of), ("a.tgz", tar_of)])
@pytest.mark.parametrize("path", ["../../../../outside/x", "a/../../x", "..\\x", "{outside}/x"])
def test_a_path_that_leads_outside(server, outside, name, pack, path):
    url = server.serve(f"/{name}", pack({path.format(outside=outside): ""}))
    assert fetch(url) == "the archive holds a path that leads outside it"


def test_nothing_is_written_through_a_link(server, outside):
    files = {"a": link(outside), "a/main.tf": "theirs", "b": link(outside), "b/link": link("main.tf")}
    assert fetched_text(server.serve("/a.tgz", tar_of(files)) + "//a") == "theirs"


def test_only_files_and_links_that_stay_inside_are_kept(server, outside):
    files = {
        "main.tf": "top",
        "a/main.tf": link("../main.tf"),
        "hard.tf": link("main.tf", tarfile.LNKTYPE),
        "absolute": link(outside),
        "relative": link("../../../../outside"),
        "chain": link("absolute/main.tf"),
        "loop": link("loop"),
        "pipe": {"type": tarfile.FIFOTYPE},
        ".git/config": "",
    }
    url = server.serve("/a.tgz", tar_of(files))
    assert fetched_text(f"{url}//a") == "top"
    assert sorted(os.listdir(cached(url).root)) == ["a", "hard.tf", "main.tf"]
    assert fetch(f"{url}//absolute") == 'the package has no folder "absolute"'


def test_a_hard_link_to_a_file_outside(server, outside):
    assert "damaged" in fetch(server.serve("/a.tgz", tar_of({"main.tf": link(outside / "main.tf", tarfile.LNKTYPE)})))


def test_links_in_a_zip(server, outside):
    inner, outer = zipfile.ZipInfo("inner.tf"), zipfile.ZipInfo("outer")
    inner.external_attr = outer.external_attr = stat.S_IFLNK << 16
    url = server.serve("/a.zip", zip_of({"main.tf": "top", inner: "main.tf", outer: str(outside)}))
    assert fetch(url) is None
    assert {path.name: path.read_text() for path in Path(cached(url).root).iterdir()} == {
        "main.tf": "top",
        "inner.tf": "top",
    }


def test_a_pattern_must_match_one_folder(server):
    url = server.serve("/a.zip", zip_of({"a/main.tf": "", "b/main.tf": ""}))
    assert fetch(f"{url}//*") == 'the package has no single folder "*"'


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zip_of), ("a.tgz", tar_of)])
@pytest.mark.parametrize("files", [{"main.tf": " " * 2**21}, {f"{number}/main.tf": "" for number in range(6)}])
def test_an_archive_that_unpacks_to_too_much(server, monkeypatch, name, pack, files):
    monkeypatch.setattr(limits, "MAX_PACKAGE_BYTES", limits.MB)
    monkeypatch.setattr(limits, "MAX_PACKAGE_ENTRIES", 10)
    assert "the package is too large" in fetch(server.serve(f"/{name}", pack(files)))
    assert not packages()
