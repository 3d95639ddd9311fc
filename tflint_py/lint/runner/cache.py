"""Results of earlier runs. Each is used only if all that it read from the disk is still the same."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Collection, Iterator
from hashlib import blake2b
from importlib.util import find_spec

from tflint_py import cache_folder
from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.finding import RuleInfo
from tflint_py.lint.options import Options
from tflint_py.model.files import Files, Tracked
from tflint_py.sources.manifest import data_folder_name

_SUBFOLDER = "results"
_MOST_BYTES, _MOST_FILES = 200 * 2**20, 200
# Past this, a cache keeps only what the latest run used.
_MOST_ENTRIES = 20_000
_OUR_PACKAGES = ("tflint_py", "tflint_py_rules")


class ResultCache:
    """The results for one repository under one set of rules. With no name, they are kept only in memory."""

    def __init__(self, files: Files, name: str | None) -> None:
        self._files = files
        self._name = name
        self.rules: list[RuleInfo] | None = None
        self.links: dict[str, Tracked] = {}
        self._roots: dict[bytes, Tracked] = {}
        if data := name and cache_folder.read(name):
            self.rules, self.links, self._roots = pickle.loads(data)
        self._saved_links = dict(self.links)

    def get(self, spec: RootSpec) -> Tracked | None:
        known = self._roots.get(_key(spec))
        return known if known and self._files.is_current(known) else None

    def save(self, results: dict[RootSpec, Tracked], rules: list[RuleInfo], in_use: Collection[str]) -> None:
        """`in_use` are the keys of the links that are worth keeping."""
        used = {_key(spec): tracked for spec, tracked in results.items()}
        has_changed = any(self._roots.get(key) is not tracked for key, tracked in used.items())
        if has_changed or any(self._saved_links.get(each) is not self.links.get(each) for each in in_use):
            self._roots = used if len(self._roots) > _MOST_ENTRIES else self._roots | used
            self._saved_links = {key: self.links[key] for key in in_use if key in self.links}
            if self._name:
                data = pickle.dumps((rules, self._saved_links, self._roots), pickle.HIGHEST_PROTOCOL)
                cache_folder.write(self._name, data)
                cache_folder.trim(_SUBFOLDER, _MOST_BYTES, _MOST_FILES)


def open_cache(repository: Repository, options: Options) -> ResultCache:
    if not options.uses_cache:
        return ResultCache(repository.files, None)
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
    return ResultCache(repository.files, f"{_SUBFOLDER}/{key.hex()}")


def _key(value: object) -> bytes:
    """A digest, since a variable's value may be a secret."""
    return blake2b(ascii(value).encode(), digest_size=20).digest()


def _digest(path: str) -> tuple[str, bytes | None]:
    try:
        with open(path, "rb") as file:
            return path, blake2b(file.read()).digest()
    except OSError:
        return path, None


def _files_of(packages: tuple[str, ...]) -> Iterator[str]:
    """The files of each path or importable package, found without running any of its code."""
    for place in (place for package in packages for place in _places(package)):
        if os.path.isfile(place):
            yield place
        for folder, subfolders, names in os.walk(place):
            subfolders[:] = sorted(name for name in subfolders if name != "__pycache__" and not name.startswith("."))
            yield from filter(os.path.isfile, (os.path.join(folder, name) for name in sorted(names)))


def _places(package: str) -> list[str]:
    if os.path.isabs(package):
        return [package]
    spec = find_spec(package.partition(".")[0])
    return [*(spec.submodule_search_locations or filter(None, [spec.origin]))] if spec else []
