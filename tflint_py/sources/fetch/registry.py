"""A client of the module registry protocol."""

import json
import re
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urljoin

from tflint_py.sources import versions
from tflint_py.sources.address import PUBLIC_HOSTS, Address
from tflint_py.sources.fetch.cli_config import CliConfig, token_variable
from tflint_py.sources.fetch.http import Answer, Http, StatusError, host_of
from tflint_py.sources.fetch.limits import FetchError
from tflint_py.sources.fetch.location import parse_location
from tflint_py.sources.fetch.once import Once


class _NotFound(FetchError):
    pass


class _Service(NamedTuple):
    url: str
    token: str


class Registries:
    """A module is given as host/namespace/name/system."""

    def __init__(self, http: Http) -> None:
        self._http = http
        self._config = CliConfig()
        self._services = Once[_Service]()
        self._versions = Once[list[str]]()

    def select(self, module: str, constraint: str) -> str:
        listed = self._versions.get(module, lambda: self._list(module))
        if version := versions.newest(constraint, listed):
            return versions.normal(version)
        latest = versions.newest("", listed)
        wanted = f'no version matches "{constraint}"' if constraint else "the registry lists no release"
        raise FetchError(f"{wanted}: the newest is {latest}" if latest else wanted)

    def location(self, module: str, version: str) -> Address:
        answer = self._ask(module, f"{version}/download")
        match _json(answer):
            case {"location": str(location)} if location:
                return parse_location(location, answer.url)
        if header := answer.headers.get("X-Terraform-Get"):
            return parse_location(header, answer.url)
        raise FetchError(f"{host_of(answer.url)} did not say where to download version {version}")

    def _list(self, module: str) -> list[str]:
        answer = self._ask(module, "versions")
        match _json(answer):
            case {"modules": [{"versions": list(listed)}, *_]}:
                return [str(each.get("version")) for each in listed if isinstance(each, dict)]
        raise FetchError(f"{host_of(answer.url)} did not answer with a list of versions")

    def _ask(self, module: str, what: str) -> Answer:
        host, _, path = module.partition("/")
        service = self._services.get(host, lambda: self._discover(host))
        return self._get(host, f"{service.url}/{path}/{what}", service.token)

    def _discover(self, host: str) -> _Service:
        base, token = f"https://{host}/.well-known/terraform.json", self._config.token(host)
        services: object = self._config.services(host)
        is_configured = services is not None
        if not is_configured:
            with suppress(_NotFound):
                answer = self._get(host, base, token)
                services, base = _json(answer), answer.url
        match services:
            case {"modules.v1": str(relative)}:
                url = urljoin(base, relative).rstrip("/")
                return _Service(url, token if is_configured or _is_own(url, host) else "")
        raise FetchError(f"{host} is not a module registry")

    def _get(self, host: str, url: str, token: str) -> Answer:
        try:
            return self._http.get(url, token)
        except StatusError as error:
            # A private registry may answer 404 to hide a module from strangers.
            if error.status in (401, 403) or (error.status == 404 and not token and host not in PUBLIC_HOSTS.values()):
                advice = f": {self._token_advice(host, url, token)}"
            else:
                advice = ""
            raise (_NotFound if error.status == 404 else FetchError)(f"{error}{advice}") from None

    def _token_advice(self, host: str, url: str, sent: str) -> str:
        if self._config.token(host) and not sent:
            return f"the token for {host} goes to {host_of(url)} only if a `host` block names that address"
        ways = f"run `terraform login {host}`" + ("" if ":" in host else f" or set {token_variable(host)}")
        unread = "".join(f"; cannot read {path}" for path in self._config.unreadable)
        return f"{'to replace the token that was refused' if sent else 'to supply a token'}, {ways}{unread}"


def _is_own(url: str, host: str) -> bool:
    """Whether a URL is served over TLS by the host or a subdomain of it."""
    # Matched whole, since URL parsers disagree on where a host with odd characters ends.
    return bool(re.match(rf"(?i)https://([\w-]+\.)*{re.escape(host)}(:443)?(/|$)", url))


def _json(answer: Answer) -> object:
    try:
        return json.loads(answer.body)
    except (ValueError, RecursionError):
        return None
