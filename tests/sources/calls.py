"""Short ways to call the backend."""

import os
from pathlib import Path

from tflint_py.sources import cache
from tflint_py.sources.address import parse_address
from tflint_py.sources.fetch import store
from tflint_py.sources.fetch.fetcher import Fetcher

MODULE = "acme/net/aws"
SECRET = "s3cr3t-value"


def request(source, constraint=""):
    return cache.Request(parse_address(source, "registry.terraform.io"), constraint)


def fetch(source, constraint=""):
    """One run. It gives None, or the cause of the failure."""
    (cause,) = Fetcher().fetch([request(source, constraint)]).values()
    assert SECRET not in (cause or "")
    return cause


def cached(source, constraint=""):
    return cache.look_up(request(source, constraint), store.read)


def cached_text(source, constraint=""):
    return Path(cached(source, constraint).folder, "main.tf").read_text()


def fetched_text(source, constraint=""):
    assert fetch(source, constraint) is None
    return cached_text(source, constraint)


def packages():
    return list(Path(cache.path_of("packages")).glob("*"))


def cache_holds(text):
    paths = list(Path(os.environ["TFLINT_PY_CACHE_DIR"]).rglob("*"))
    assert paths
    return any(text in path.name or (path.is_file() and text.encode() in path.read_bytes()) for path in paths)
