"""HTTP requests, bounded in size and time. The library's error texts quote URLs and headers, so none is passed on."""

import io
import os
import ssl
import time
from collections.abc import Mapping
from http.cookiejar import DefaultCookiePolicy
from typing import IO, NamedTuple
from urllib.parse import urlsplit

import requests
import urllib3

from tflint_py import __version__
from tflint_py.sources.fetch import limits
from tflint_py.sources.fetch.limits import FetchError, TimedOut


class Answer(NamedTuple):
    url: str  # After redirects.
    headers: Mapping[str, str]
    body: bytes


class StatusError(FetchError):
    def __init__(self, host: str, status: int) -> None:
        meanings = {401: "not authorised", 403: "forbidden", 404: "not found", 429: "too many requests"}
        meaning = meanings.get(status, "a server error" if status >= 500 else "unexpected")
        super().__init__(f"{host} answered {status} ({meaning})")
        self.status = status


class _Session(requests.Session):
    """What the library would do at a redirect differs from the engines."""

    def rebuild_auth(self, prepared_request: requests.PreparedRequest, response: requests.Response) -> None:
        """A login in ~/.netrc must not replace a token that may still be sent."""
        is_kept = not self.should_strip_auth(response.request.url, prepared_request.url)  # type: ignore[no-untyped-call]
        if not (is_kept and "Authorization" in prepared_request.headers):
            super().rebuild_auth(prepared_request, response)  # type: ignore[no-untyped-call]

    def rebuild_proxies(self, prepared_request: requests.PreparedRequest, proxies: object) -> object:
        """NO_PROXY applies to each URL by itself."""
        return super().rebuild_proxies(prepared_request, {})  # type: ignore[no-untyped-call]


class Http:
    def __init__(self) -> None:
        self._timed_out: set[str] = set()
        self._session = _Session()
        self._session.headers["User-Agent"] = f"tflint-py/{__version__}"
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        self._session.max_redirects = 10
        self._session.hooks["response"].append(_skip_redirect_body)
        # The system's authorities, as the engines use. REQUESTS_CA_BUNDLE and CURL_CA_BUNDLE override this.
        chosen = os.environ.get("SSL_CERT_FILE") or os.environ.get("SSL_CERT_DIR")
        self._session.verify = chosen or ssl.get_default_verify_paths().cafile or True

    def get(self, url: str, token: str = "") -> Answer:
        body = io.BytesIO()
        response = self._request(url, token, body, limits.MAX_ANSWER_BYTES)
        return Answer(response.url, response.headers, body.getvalue())

    def download(self, url: str, file: IO[bytes]) -> None:
        self._request(url, "", file, limits.MAX_ARCHIVE_BYTES)

    def close(self) -> None:
        """Close the idle connections. Later requests open new ones."""
        self._session.close()

    def _request(self, url: str, token: str, file: IO[bytes], most_bytes: int) -> requests.Response:
        """The library's own retries would read the body of each error, however long."""
        for pause in limits.RETRY_PAUSES:
            try:
                return self._attempt(url, token, file, most_bytes)
            except StatusError as error:
                if error.status not in (429, 500, 502, 503, 504):
                    raise
                time.sleep(pause)
        return self._attempt(url, token, file, most_bytes)

    def _attempt(self, url: str, token: str, file: IO[bytes], most_bytes: int) -> requests.Response:
        def bearer(request: requests.PreparedRequest) -> requests.PreparedRequest:
            # The library drops this header when a redirect changes the host, the port or the scheme.
            request.headers["Authorization"] = f"Bearer {token}"
            return request

        host, seconds = host_of(url), _silence_seconds()
        timed_out = TimedOut(f"{host} timed out: no answer for {seconds:g} s")
        if host in self._timed_out:
            raise timed_out
        try:
            with self._session.get(url, auth=bearer if token else None, stream=True, timeout=seconds) as response:
                if not 200 <= response.status_code < 300:
                    raise StatusError(host_of(response.url), response.status_code)
                _copy(response, file, most_bytes)
                return response
        except (requests.Timeout, urllib3.exceptions.TimeoutError):
            self._timed_out.add(host)
            raise timed_out from None
        except requests.exceptions.SSLError:
            advice = "if a private authority signs its certificate, set SSL_CERT_FILE"
            raise FetchError(f"cannot make a trusted connection to {host}: {advice}") from None
        except requests.exceptions.ProxyError:
            raise FetchError(f"cannot connect to {host} through the proxy") from None
        except requests.ConnectionError:
            raise FetchError(f"cannot connect to {host}") from None
        except requests.TooManyRedirects:
            raise FetchError(f"{host} redirects too many times") from None
        except (requests.RequestException, ValueError):
            raise FetchError(f"cannot send a request to {host}: a URL, proxy or token is not valid") from None
        except urllib3.exceptions.HTTPError:
            raise FetchError(f"the download from {host} was cut off or damaged") from None


def host_of(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2].lower()


def _silence_seconds() -> float:
    chosen = os.environ.get("TF_REGISTRY_CLIENT_TIMEOUT", "")
    return (chosen.isdecimal() and min(float(chosen), limits.MAX_SECONDS)) or limits.HTTP_SILENCE_SECONDS


def _skip_redirect_body(response: requests.Response, **_: object) -> None:
    """The library would read it into memory, however long."""
    if response.is_redirect:
        response.close()


def _copy(response: requests.Response, file: IO[bytes], most_bytes: int) -> None:
    host, deadline = host_of(response.url), time.monotonic() + limits.MAX_SECONDS
    # read1 returns what has arrived, so a server that trickles cannot hold us past the deadline.
    while chunk := response.raw.read1(2**16, decode_content=True):
        file.write(chunk)
        if file.tell() > most_bytes:
            raise FetchError(f"the download from {host} is too large: over {most_bytes // limits.MB} MB")
        if time.monotonic() > deadline:
            raise TimedOut(f"the download from {host} timed out after {limits.MAX_SECONDS:g} s")
