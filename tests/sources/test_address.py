import subprocess
import sys

import pytest

from tests.sources.calls import SECRET
from tflint_py.sources.address import Address, parse_address


def parse(source):
    return parse_address(source, "default.test")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("acme/net/aws", ("registry", "default.test/acme/net/aws")),
        ("Corp.Test:443/Acme/net/aws//a/./b/", ("registry", "corp.test/Acme/net/aws", "a/b")),
        ("corp.test:8443/acme/net/aws", ("registry", "corp.test:8443/acme/net/aws")),
        ("tfr:///acme/net/aws//a?version=1.2.0", ("registry", "default.test/acme/net/aws", "a", "1.2.0")),
        ("github.com/acme/net", ("git", "git::https://github.com/acme/net.git")),
        ("github.com/acme/net/a/b", ("git", "git::https://github.com/acme/net.git", "a/b")),
        ("github.com/acme/net.git//a?ref=v1", ("git", "git::https://github.com/acme/net.git?ref=v1", "a")),
        ("bitbucket.org/acme/net", ("git", "git::https://bitbucket.org/acme/net.git")),
        ("git@corp.test:acme/net.git//a?ref=b/c", ("git", "git::ssh://git@corp.test/acme/net.git?ref=b/c", "a")),
        ("git::git@corp.test:acme/net.git", ("git", "git::ssh://git@corp.test/acme/net.git")),
        ("git::ssh://me@corp.test:2222/net", ("git", "git::ssh://me@corp.test:2222/net")),
        ("git::https://corp.test/net?ref=v1&depth=1", ("git", "git::https://corp.test/net?depth=1&ref=v1")),
        ("git::/srv/net", ("git", "git::file:///srv/net")),
        ("https://corp.test/net.zip//a?b=c", ("http", "https://corp.test/net.zip?b=c", "a")),
        ("hg::https://corp.test/net", ("other", "hg::https://corp.test/net")),
        ("bucket.s3.amazonaws.com/net.zip", ("other", "s3::https://s3.amazonaws.com/bucket/net.zip")),
    ],
)
def test_spellings(source, expected):
    assert parse(source) == Address(*expected)


@pytest.mark.parametrize(
    "source",
    [
        "",
        "acme/net",
        "oci://corp.test/net",
        "git::--upload-pack=touch x",
        "git::-u./x",
        "git::ext::touch x",
        "git::ext://touch x",
        "git::fd::0",
        "git::ssh://-oProxyCommand=x/net",
        "git::ssh://%2DoProxyCommand=x/net",
        "git::ssh://git@-oProxyCommand=x/net",
        "git@-oProxyCommand=x:net",
        "git::https://corp.test/net%0ahost=other.test",
        "git::https://corp.test/net\n",
        "git::https://corp.test:port/net",
        "git::https://[/net",
        "acme/net/aws//..",
        "git::https://corp.test/net//a/../../b",
        "github.com/acme/net/../../b",
    ],
)
def test_what_is_never_fetched(source):
    assert parse(source).kind == "other"


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (f"git::https://me:{SECRET}@corp.test/net//a?ref=v1", "git::https://corp.test/net//a?ref=v1"),
        (f"git::https://{SECRET}@corp.test/net", "git::https://corp.test/net"),
        (f"git::https://me:{SECRET}/x@corp.test/net", "git::https://corp.test/net"),
        (f"git::https://me:x@{SECRET}@corp.test/net", "git::https://corp.test/net"),
        (f"git@corp.test:net?sshkey={SECRET}&ref=a@1", "git::ssh://git@corp.test/net?ref=a@1"),
        (f"https://corp.test:8443/net.zip?token={SECRET}", "https://corp.test:8443/net.zip"),
        (f"s3::https://corp.test/net.zip?aws_access_key_secret={SECRET}", "s3::https://corp.test/net.zip"),
    ],
)
def test_an_address_is_shown_without_secrets(source, shown):
    assert parse(source).shown == shown


def test_an_offline_run_imports_nothing_heavy():
    code = "import sys; old = set(sys.modules); import tflint_py.sources.cache; print(*set(sys.modules) - old)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"requests", "ssl", "subprocess", "tempfile", "lark", "tflint_py.sources.fetch"} & set(imported)
