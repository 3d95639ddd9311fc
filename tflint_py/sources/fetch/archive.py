"""Downloads and unpacks an archive. Only files, folders and links are made, and only inside the given folder."""

import bz2
import gzip
import hashlib
import lzma
import os
import re
import stat
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from tflint_py.sources.fetch import limits
from tflint_py.sources.fetch.http import Http, StatusError
from tflint_py.sources.fetch.limits import FetchError

_FORMATS = ("zip", "tar.gz", "tgz", "tar.bz2", "tar.tbz2", "tbz2", "tar.xz", "txz")
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_HASH_BY_LENGTH = {32: "md5", 40: "sha1", 64: "sha256", 128: "sha512"}
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    lzma.LZMAError,
    zlib.error,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
)


class Archive(NamedTuple):
    url: str  # Without the parameters that are meant for us.
    is_zip: bool
    checksum: str


def archive_at(url: str) -> Archive | None:
    """None if the URL does not name an archive."""
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query))
    form = options.get("archive") or next((form for form in _FORMATS if parts.path.endswith(f".{form}")), "")
    if form not in _FORMATS:
        return None
    # The rest stays as written, since it may be signed.
    query = "&".join(pair for pair in parts.query.split("&") if not pair.startswith(("archive=", "checksum=")))
    return Archive(parts._replace(query=query).geturl(), form == "zip", options.get("checksum", ""))


def download(http: Http, archive: Archive, folder: str) -> None:
    with tempfile.TemporaryFile() as file:
        try:
            http.download(archive.url, file)
        except StatusError as error:
            if error.status in (401, 403):
                raise FetchError(f"{error}: put the login for that host in ~/.netrc") from None
            raise
        if archive.checksum:
            _verify(file, archive.checksum)
        file.seek(0)
        tree = _Tree(folder)
        try:
            (_unzip if archive.is_zip else _untar)(file, tree)
        except (*_DAMAGE, OSError) as error:
            if isinstance(error, OSError) and error.errno:  # Decompressors raise it too, without a number.
                raise
            raise FetchError("the archive is damaged or cut off") from None
        tree.make_links()


def _verify(file: IO[bytes], checksum: str) -> None:
    name, _, expected = checksum.lower().rpartition(":")
    name = name or _HASH_BY_LENGTH.get(len(expected), "")
    if name not in _HASH_BY_LENGTH.values():
        raise FetchError("only `terraform get` can verify this kind of checksum")
    digest = hashlib.new(name, usedforsecurity=False)
    file.seek(0)
    while chunk := file.read(limits.MB):
        digest.update(chunk)
    if digest.hexdigest() != expected:
        raise FetchError("the archive does not match its checksum")


class _Tree:
    """The folder being filled. Links are made last, so that nothing is written through one."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._size = self._entries = 0
        self._links: dict[Path, str] = {}

    def place(self, name: str) -> Path:
        """Count an entry, and make its parent folder."""
        parts = re.split(r"[/\\]", name)
        if ".." in parts or name.startswith(("/", "\\")) or (os.name == "nt" and ":" in name):
            raise FetchError("the archive holds a path that leads outside it")
        path = Path(self._root, *parts)
        self._entries += 1 + sum(not parent.exists() for parent in path.parents)
        limits.check_package(self._size, self._entries)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, path: Path, content: IO[bytes]) -> None:
        with content, path.open("wb") as file:
            self._size = _copy(content, file, self._size)

    def link(self, path: Path, target: str) -> None:
        self._links[path] = target

    def make_links(self) -> None:
        for path, target in self._links.items():
            with suppress(OSError, ValueError):
                path.symlink_to(target)


def _unzip(file: IO[bytes], tree: _Tree) -> None:
    with zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            path = tree.place(member.filename)
            if member.filename.endswith(("/", "\\")):
                path.mkdir(exist_ok=True)
            elif stat.S_ISLNK(member.external_attr >> 16):
                with archive.open(member) as target:
                    tree.link(path, os.fsdecode(target.read(4096)))
            else:
                tree.write(path, archive.open(member))


def _untar(file: IO[bytes], tree: _Tree) -> None:
    # By content, since a server may have sent it with a Content-Encoding that is already undone.
    decompress = _DECOMPRESSORS.get(file.read(2))
    file.seek(0)
    with tempfile.TemporaryFile() as plain:
        # First, so that the limit covers the headers too.
        _copy(decompress(file) if decompress else file, plain, 0)
        plain.seek(0)
        with tarfile.open(fileobj=plain, mode="r:") as archive:
            for member in archive:
                path = tree.place(member.name)
                if member.isdir():
                    path.mkdir(exist_ok=True)
                elif member.issym():
                    tree.link(path, member.linkname)
                elif content := archive.extractfile(member):
                    tree.write(path, content)


def _copy(source: IO[bytes], target: IO[bytes], size: int) -> int:
    while chunk := source.read(limits.MB):
        size += len(chunk)
        limits.check_package(size)
        target.write(chunk)
    return size
