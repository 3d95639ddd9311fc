"""Results of earlier runs. Each is used only if all that it read from the disk is still the same."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from hashlib import blake2b
from importlib.util import find_spec
from operator import attrgetter
from typing import TYPE_CHECKING

from tflint_py import cache_folder
from tflint_py.discovery.link_index import LinkIndex
from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.finding import RuleInfo
from tflint_py.lint.options import Options
from tflint_py.lint.runner.shelf import Shelf
from tflint_py.model.files import Tracked
from tflint_py.sources.manifest import data_folder_name

if TYPE_CHECKING:
    from tflint_py.lint.incremental.record import CheckRecord

_SUBFOLDER = "results"
_MOST_BYTES, _MOST_FILES = 200 * 2**20, 1_000
_OUR_PACKAGES = ("tflint_py", "tflint_py_rules")


class ResultCache:
    """The results for one repository under one set of rules. With no name, they are kept only in memory."""

    def __init__(self, repository: Repository, name: str | None) -> None:
        def folders() -> int:
            return len(repository.files.listing(repository.asks_git).folders)

        self._repository, self._name = repository, name
        self.rules: list[RuleInfo] | None = None
        self._roots = Shelf(name and f"{name}-roots", folders)
        self._links = Shelf(name and f"{name}-links", folders)
        self._records = Shelf(name and f"{name}-records", folders)
        index = b""
        if data := name and cache_folder.read(name):
            self.rules, index = pickle.loads(data)
        # A repository that is shared with another session has its links already.
        if name and repository.surveyor.index is None:
            repository.surveyor.known, repository.surveyor.index = self._links, LinkIndex(index)

    def get(self, spec: RootSpec) -> Tracked | None:
        known = self._roots.get(_key(spec))
        return known if known and self._repository.files.is_current(known) else None

    def records(self, specs: list[RootSpec]) -> dict[RootSpec, CheckRecord]:
        """What the latest checks of these roots have left, where only the modules' own files have changed since."""
        found = ((spec, self._records.get(_record_key(spec))) for spec in specs)
        return {spec: each.result for spec, each in found if each and self._repository.files.is_current(each)}

    def save(self, results: dict[RootSpec, Tracked], rules: list[RuleInfo]) -> None:
        for spec, tracked in results.items():
            if record := tracked.result.record:
                self._records[_record_key(spec)] = record
                tracked = tracked._replace(result=tracked.result._replace(record=None))
            self._roots[_key(spec)] = tracked
        has_written = self._roots.save() | self._links.save() | self._records.save()
        index = self._repository.surveyor.index
        if self._name and index is not None and (index.has_grown or self.rules is None):
            self.rules, index.has_grown, has_written = rules, False, True
            cache_folder.write(self._name, pickle.dumps((rules, index.to_bytes()), pickle.HIGHEST_PROTOCOL))
        if has_written:
            cache_folder.trim(_SUBFOLDER, _MOST_BYTES, _MOST_FILES)


def open_cache(repository: Repository, options: Options) -> ResultCache:
    if not options.uses_cache:
        return ResultCache(repository, None)
    # These only say which roots are checked, or what is done with the results.
    settings = options._replace(
        paths=(), deleted=(), baseline=None, fail_on="never", fetch=False, discovers=True, jobs=1
    )
    settings = settings._replace(since=None, state=None, state_paths=(), target=None, var_files=(), variables=())
    # Two installs from git may have one version number.
    own_code = [(status.st_mtime_ns, status.st_size) for status in map(os.stat, _files_of(_OUR_PACKAGES))]
    theirs = [*_files_of(options.plugins), *options.provider_schemas]
    code = __file__, sys.version, own_code, [*map(_digest, theirs)]
    key = _key((repository.files.top, repository.asks_git, settings, code, data_folder_name()))
    return ResultCache(repository, f"{_SUBFOLDER}/{key}")


def _record_key(spec: RootSpec) -> str:
    """A record is of the plan from empty state, so it outlasts a commit."""
    return _key(spec._replace(since=None))


def _key(value: object) -> str:
    """A digest, since a variable's value may be a secret."""
    return blake2b(ascii(value).encode(), digest_size=20).hexdigest()


def _digest(path: str) -> tuple[str, bytes | None]:
    try:
        with open(path, "rb") as file:
            return path, blake2b(file.read()).digest()
    except OSError:
        return path, None


def _files_of(packages: tuple[str, ...]) -> Iterator[str]:
    """The files of each path or importable package, found without running any of its code."""
    for place in (place for package in packages for place in _places(package)):
        yield from [place] if os.path.isfile(place) else _files_under(place)


def _files_under(folder: str) -> Iterator[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in sorted(entries, key=attrgetter("name")):
            if entry.is_file():
                yield entry.path
            elif entry.name != "__pycache__" and not (entry.name.startswith(".") or entry.is_symlink()):
                yield from _files_under(entry.path)


def _places(package: str) -> list[str]:
    if os.path.isabs(package):
        return [package]
    spec = find_spec(package.partition(".")[0])
    return [*(spec.submodule_search_locations or filter(None, [spec.origin]))] if spec else []
