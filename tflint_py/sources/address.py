"""Remote source addresses, normalised so that the spellings of one source compare equal."""

import posixpath
import re
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from tflint_py.model.features import OPENTOFU, TERRAFORM

PUBLIC_HOSTS = {TERRAFORM: "registry.terraform.io", OPENTOFU: "registry.opentofu.org"}
_NAME = r"[0-9A-Za-z](?:[0-9A-Za-z_-]{0,62}[0-9A-Za-z])?"
_REGISTRY = rf"(?:([\w-]+(?:\.[\w-]+)+(?::[0-9]+)?)/)?({_NAME}/{_NAME}/[0-9a-z]{{1,64}})"
# The second form is a password that holds an unescaped / or ?.
_USERINFO = r"(?<=://)(?!git@)(?:[^/?]*@|[^/?:\[]*:(?![0-9]+[/?])[^@]*@)"
_PUBLIC_PARAMETERS = ("archive", "depth", "ref", "version")


class Address(NamedTuple):
    kind: Literal["registry", "git", "http", "other"]
    package: str  # host/namespace/name/system, git::URL or URL. It may hold credentials.
    subfolder: str = ""
    version: str = ""  # Only Terragrunt's tfr:// has the version in the address.

    @property
    def name(self) -> str:
        """The package alone, for a message that gives its version too."""
        return self._replace(subfolder="").shown.partition("?")[0].removeprefix("git::")

    @property
    def shown(self) -> str:
        """The address for a message, without what may be a secret."""
        base, mark, query = self.package.partition("?")
        text = f"{base}//{self.subfolder}{mark}{query}" if self.subfolder else self.package
        base, _, query = without_userinfo(text).partition("?")
        if base.partition("/")[0] in PUBLIC_HOSTS.values():
            base = base.partition("/")[2]
        public = "&".join(pair for pair in query.split("&") if pair.partition("=")[0] in _PUBLIC_PARAMETERS)
        return f"{base}?{public}" if public else base


def parse_address(source: str, default_host: str) -> Address:
    """Any source that is not a local path. One that we cannot read or fetch is of the kind "other"."""
    try:
        return _parse(source, default_host)
    except ValueError:
        return Address("other", source)


def split_subfolder(source: str) -> tuple[str, str]:
    """The source without its `//subfolder`, and that subfolder."""
    base, mark, query = source.partition("?")
    start = base.find("://") + 3 if "://" in base else 0
    path, _, subfolder = base[start:].partition("//")
    return base[:start] + path + mark + query, subfolder


def normal_host(host: str) -> str:
    return host.lower().removesuffix(":443")


def without_userinfo(text: str) -> str:
    return re.sub(_USERINFO, "", text)


def _parse(source: str, default_host: str) -> Address:
    forced = re.match(r"([A-Za-z0-9]+)::", source)
    getter = forced[1] if forced else ""
    package, subfolder = split_subfolder(source[forced.end() :] if forced else source)
    version = ""
    if not getter and package.startswith("tfr://"):
        url = urlsplit(package)
        package, version = (url.netloc or default_host) + url.path, dict(parse_qsl(url.query)).get("version", "")
    if not getter and (module := re.fullmatch(_REGISTRY, package)):
        host = normal_host(module[1] or default_host)
        if host not in ("github.com", "bitbucket.org"):
            # Only the host is folded: a registry may tell Acme from acme.
            return Address("registry", f"{host}/{module[2]}", _clean(subfolder), version)

    implied, package, parent = _expand_shorthand(package)
    subfolder = _clean(f"{parent}/{subfolder}")
    url = urlsplit(package)
    getter = getter or implied or url.scheme
    # ssh would take a user or host that starts with a dash for an option.
    is_sound = unquote(package).isprintable() and not re.search(r"(^|@)\[?-", unquote(url.netloc))
    if is_sound and package.lower().startswith(f"{url.scheme}://") and (url.hostname or url.scheme == "file"):
        _ = url.port  # Raises if it is not a number.
        if getter == "git" and url.scheme in ("https", "http", "ssh", "git", "file"):
            query = urlencode(sorted(parse_qsl(url.query)), safe="/@")
            return Address("git", f"git::{url.scheme}://{url.netloc}{url.path}{'?' if query else ''}{query}", subfolder)
        if getter in ("http", "https") and url.scheme in ("http", "https"):
            return Address("http", package, subfolder)
    return Address("other", package if getter == url.scheme else f"{getter}::{package}", subfolder)


def _expand_shorthand(package: str) -> tuple[str, str, str]:
    """The download method that a spelling implies, its URL, and any subfolder that it names without `//`."""
    base, mark, query = package.partition("?")
    if github := re.fullmatch(r"(github\.com/[^/]+/[^/]+)(.*)", base):
        query, _, late = query.partition("//")  # Terraform 1.5 and older take a subfolder after the query.
        return "git", f"https://{github[1].removesuffix('.git')}.git{mark}{query}", f"{github[2]}/{late}"
    if base.startswith("bitbucket.org/"):
        return "git", f"https://{base.removesuffix('.git')}.git{mark}{query}", ""
    if scp := re.fullmatch(r"git@([^:/]+):/?(.+)", package):
        return "git", f"ssh://git@{scp[1]}/{scp[2]}", ""
    if package.startswith("/"):
        return "", f"file://{package}", ""
    # We do not fetch from buckets, but must recognise what the engine downloaded from one.
    if gcs := re.fullmatch(r"[\w.-]*googleapis\.com/[^/]+/(.+)", package):
        return "gcs", f"https://www.googleapis.com/storage/{gcs[1]}", ""
    if s3 := re.fullmatch(r"(?:([\w-]+)\.)?((?:s3\.)?[\w-]+\.amazonaws\.com)/(.+)", package):
        return "s3", "https://" + "/".join(filter(None, (s3[2], s3[1], s3[3]))), ""
    return "", package, ""


def _clean(subfolder: str) -> str:
    path = posixpath.normpath(subfolder.lstrip("/"))
    if path.partition("/")[0] == ".." or not path.isprintable():
        raise ValueError("not a folder in the package")
    return "" if path == "." else path
