"""The user's cache of remote modules, and finding a module in it offline. `fetch/store.py` fills it.

modules/packages/NAME/files/   a package, named by a hash of its content and never changed
modules/packages/NAME/size     its size in bytes. The time of the folder NAME says when it was last used
modules/index/HASH             an Entry for one address and constraint, or the cached versions of a registry module
modules/staging/               what is being written or removed
"""

import hashlib
import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tflint_py import cache_folder
from tflint_py.sources import versions
from tflint_py.sources.address import Address, without_userinfo

Read = Callable[[str], bytes | None]


class Request(NamedTuple):
    address: Address
    constraint: str

    @property
    def shown(self) -> str:
        return f"{self.address.shown} {constraint_of(self)}".rstrip()


class Package(NamedTuple):
    root: str
    folder: str  # The module's folder in the package.
    version: str  # For messages. It is empty for an archive.
    is_floating: bool  # A later download could give other code.


class Entry(NamedTuple):
    """What an address resolved to."""

    name: str
    subfolder: str  # The one that a server's answer named, not the address's own.
    version: str
    is_floating: bool


def look_up(request: Request, read: Read) -> Package | None:
    """The cached module, if any. All that the answer depends on is read through `read`."""
    address, constraint = request.address, constraint_of(request)
    if address.kind == "other":
        return None
    try:
        entry = read_entry(address.package, constraint, read)
        if address.kind == "registry":
            entry = entry or _best_version(address.package, constraint, read)
            entry = entry and entry._replace(is_floating=not versions.is_exact(constraint))
        return entry and package_of(entry, address.subfolder)
    except OSError:
        return None


def is_missing(request: Request, read: Read) -> bool:
    """A version that was downloaded for another constraint may stand in for a range, which is still to be resolved."""
    package = look_up(request, read)
    return not package or (
        package.is_floating and not read_entry(request.address.package, constraint_of(request), read)
    )


def constraint_of(request: Request) -> str:
    return (request.constraint or request.address.version) if request.address.kind == "registry" else ""


def path_of(*names: str) -> str:
    return os.path.join(cache_folder.path_of("modules"), *names)


def index_path(package: str, constraint: str | None) -> str:
    """Where an entry is kept, or for None the list of versions. A new password or key finds the same entry."""
    public = re.sub(r"[?&]sshkey=[^&]*", "", without_userinfo(package))
    return path_of("index", hashlib.sha256(json.dumps([public, constraint]).encode()).hexdigest()[:32])


def read_entry(package: str, constraint: str, read: Read) -> Entry | None:
    """The entry, if its package is still there. That package then counts as used."""
    match _load(read(index_path(package, constraint))):
        case [str(name), str(subfolder), str(version), bool(is_floating)] if re.fullmatch("[0-9a-f]{32}", name):
            # Reading the size makes a cached result depend on whether the package has been evicted.
            if read(path_of("packages", name, "size")) and os.path.isdir(path_of("packages", name, "files")):
                with suppress(OSError):
                    os.utime(path_of("packages", name))
                return Entry(name, subfolder, version, is_floating)
    return None


def read_versions(package: str, read: Read) -> list[str]:
    listed = _load(read(index_path(package, None)))
    return [version for version in listed if isinstance(version, str)] if isinstance(listed, list) else []


def package_of(entry: Entry, subfolder: str) -> Package | None:
    """None if the package has no such folder."""
    root = folder = os.path.realpath(path_of("packages", entry.name, "files"))
    if pattern := "/".join(filter(None, (entry.subfolder, subfolder))):
        matches = [pattern]
        if re.search(r"[*?\[]", pattern):
            from pathlib import Path

            # As in the engine, * matches hidden names too, and ** is no more than *.
            matches = [str(match) for match in Path(root).glob(re.sub(r"\*+", "*", pattern))]
        if len(matches) != 1:
            return None
        folder = os.path.realpath(os.path.join(root, matches[0]))
    is_inside = os.path.join(folder, "").startswith(os.path.join(root, ""))
    return Package(root, folder, entry.version, entry.is_floating) if is_inside and os.path.isdir(folder) else None


def _best_version(package: str, constraint: str, read: Read) -> Entry | None:
    cached = read_versions(package, read)
    while version := versions.newest(constraint, cached):
        if entry := read_entry(package, version, read):
            return entry
        cached.remove(version)
    return None


def _load(data: bytes | None) -> object:
    try:
        return json.loads(data or b"null")
    except ValueError:
        return None
