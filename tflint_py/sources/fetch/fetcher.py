"""Resolves requests against their origins, several at a time, and puts what is missing into the cache."""

import os
import posixpath
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from tflint_py.sources import cache
from tflint_py.sources.address import Address
from tflint_py.sources.cache import Entry, Request
from tflint_py.sources.fetch import archive, store
from tflint_py.sources.fetch.git import Git, remote_of
from tflint_py.sources.fetch.http import Http
from tflint_py.sources.fetch.limits import FetchError
from tflint_py.sources.fetch.location import ask_location
from tflint_py.sources.fetch.once import Once
from tflint_py.sources.fetch.registry import Registries

WORKERS = 8
MAX_LOCATIONS = 10  # How many URLs in a row may point to another.


class Fetcher:
    """Serves one run: it remembers every answer and failure, and is of no more use once interrupted."""

    def __init__(self) -> None:
        self._http = Http()
        self._git = Git()
        self._registries = Registries(self._http)
        self._entries = Once[Entry]()
        self._locations = Once[Address]()

    def fetch(
        self, requests: Iterable[Request], on_done: Callable[[Request], None] = lambda _: None
    ) -> dict[Request, str | None]:
        """For each request, None if `look_up` now finds it up to date, else why not. `on_done` runs in this thread."""
        causes: dict[Request, str | None] = dict.fromkeys(requests)
        pending: SimpleQueue[Request] = SimpleQueue()
        done: SimpleQueue[tuple[Request, str | None]] = SimpleQueue()
        for request in causes:
            pending.put(request)

        def work(scratch: str) -> None:
            with suppress(Empty):
                while True:
                    request = pending.get_nowait()
                    done.put((request, self._attempt(request, scratch)))

        # Downloads start outside the cache, because a clone's settings hold the credentials of its URL.
        temporary = tempfile.TemporaryDirectory(prefix="tflint-py-", ignore_cleanup_errors=True)
        with temporary as scratch, closing(self._http):
            try:
                for _ in range(min(WORKERS, len(causes))):
                    # Not a pool, whose threads would hold up the exit after Ctrl-C until their sockets time out.
                    threading.Thread(target=work, args=(scratch,), daemon=True).start()
                for _ in range(len(causes)):
                    request, causes[request] = done.get()
                    on_done(request)
            except BaseException:
                with suppress(Empty):
                    while True:
                        pending.get_nowait()
                self._git.commands.stop()
                raise
        store.trim()
        return causes

    def _attempt(self, request: Request, scratch: str) -> str | None:
        try:
            self._fetch(request, scratch)
        except FetchError as error:
            return "".join(letter if letter.isprintable() else " " for letter in str(error))
        except OSError as error:
            return f"cannot download or store it: {error.strerror or 'a file is missing, such as the CA bundle'}"
        except Exception as error:  # A library choked on an odd answer. Its text may quote a secret.
            return f"cannot read the server's answer ({type(error).__name__})"
        return None

    def _fetch(self, request: Request, scratch: str) -> None:
        address, constraint = request.address, cache.constraint_of(request)
        if address.kind == "other":
            raise FetchError("this kind of source cannot be fetched: run `terraform get`")
        cached = cache.look_up(request, store.read)
        if cached and not cached.is_floating:
            return
        store.prepare()
        if address.kind == "registry":
            version = self._registries.select(address.package, constraint)
            entry = self._kept(address.package, version, lambda: self._release(address.package, version, scratch))
            store.add_version(address.package, version)
        else:
            entry = self._download(address._replace(subfolder=""), scratch)
        # Recorded even if the subfolder is gone: the old copy would hide that.
        store.write_entry(address.package, constraint, entry)
        if not cache.package_of(entry, address.subfolder):
            subfolder = posixpath.join(entry.subfolder, address.subfolder).rstrip("/")
            raise FetchError(f'the package has no {"single " if "*" in subfolder else ""}folder "{subfolder}"')

    def _kept(self, package: str, pin: str, download: Callable[[], Entry]) -> Entry:
        """A version, commit or checksummed archive, which is downloaded only if the cache lacks it."""

        def find() -> Entry:
            if not (entry := cache.read_entry(package, pin, store.read)):
                entry = download()
                store.write_entry(package, pin, entry)
            return entry

        return self._entries.get((package, pin), find)

    def _release(self, module: str, version: str, scratch: str) -> Entry:
        entry = self._download(self._registries.location(module, version), scratch)
        return entry._replace(version=version, is_floating=False)

    def _download(self, address: Address, scratch: str, hops: int = 0) -> Entry:
        url = address.package
        if address.kind == "git":
            entry = self._clone(url, scratch)
        elif found := archive.archive_at(url):

            def unpack() -> Entry:
                name = _publish(lambda folder: archive.download(self._http, found, folder), scratch)
                return Entry(name, "", "", not found.checksum)

            entry = self._kept(url, "", unpack) if found.checksum else self._entries.get(url, unpack)
        elif hops < MAX_LOCATIONS:
            location = self._locations.get(url, lambda: ask_location(self._http, url))
            entry = self._download(location, scratch, hops + 1)._replace(is_floating=True)
        else:
            raise FetchError("the URL points to other URLs too many times")
        return entry._replace(subfolder=posixpath.join(entry.subfolder, address.subfolder).rstrip("/"))

    def _clone(self, package: str, scratch: str) -> Entry:
        remote = remote_of(package)
        commit, label, is_floating = self._git.resolve(remote, scratch)

        def check_out() -> Entry:
            return Entry(_publish(lambda folder: self._git.check_out(remote, commit, folder), scratch), "", "", False)

        return self._kept(f"git::{remote.url}", commit, check_out)._replace(version=label, is_floating=is_floating)


def _publish(fill: Callable[[str], None], scratch: str) -> str:
    """A failed download is removed at once, since it may be large."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as parent:
        folder = os.path.realpath(tempfile.mkdtemp(dir=parent))
        fill(folder)
        return store.publish(folder)
