"""The source address that a server answers with, in place of a package."""

import html
import re
from urllib.parse import urljoin, urlsplit

from tflint_py.sources.address import Address, parse_address, split_subfolder
from tflint_py.sources.fetch.http import Http, host_of
from tflint_py.sources.fetch.limits import FetchError


def ask_location(http: Http, url: str) -> Address:
    """Where a URL that is no archive says that its module is."""
    answer = http.get(f"{url}{'&' if '?' in url else '?'}terraform-get=1")
    if location := answer.headers.get("X-Terraform-Get") or _meta_location(answer.body.decode(errors="replace")):
        return parse_location(location, url)
    raise FetchError(f"the URL is not that of an archive, and {host_of(url)} names no source for it")


def parse_location(location: str, asked: str) -> Address:
    if location.startswith("//"):
        location = f"{urlsplit(asked).scheme}:{location}"
    elif location.startswith(("/", "./", "../")):
        # urljoin would fold the subfolder's two slashes into one.
        relative, subfolder = split_subfolder(location)
        base, mark, query = urljoin(asked, relative).partition("?")
        location = f"{base}//{subfolder}{mark}{query}"
    address = parse_address(location, "")
    if address.kind not in ("git", "http"):
        raise FetchError(f"{host_of(asked)} points to a kind of source that only `terraform get` can download")
    return address


def _meta_location(page: str) -> str:
    for tag in re.findall(r"(?i)<meta\s[^<>]*>", page):
        found = re.findall(r"""(?i)\s(name|content)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""", tag)
        attributes = {name.lower(): value.strip("\"'") for name, value in found}
        if attributes.get("name") == "terraform-get":
            # Only whole entities: a query may hold a bare &copy=1.
            return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), attributes.get("content", ""))
    return ""
