"""Which roots a variable file is meant for, by its place and by the names that it sets."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tflint_py.discovery.path_words import COMMON, CONTAINERS, SAMPLES, is_environment, own_parts, stem, words
from tflint_py.model.file_names import variable_file_names
from tflint_py.model.files import Files
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_within, relative, upwards

_BACKEND_SETTINGS = frozenset(
    [
        "access_key",
        "acl",
        "address",
        "assume_role",
        "bucket",
        "client_id",
        "client_secret",
        "container_name",
        "credentials",
        "dynamodb_table",
        "encrypt",
        "endpoint",
        "endpoints",
        "environment",
        "hostname",
        "impersonate_service_account",
        "key",
        "kms_key_id",
        "lock_address",
        "organization",
        "password",
        "path",
        "prefix",
        "profile",
        "region",
        "resource_group_name",
        "role_arn",
        "sas_token",
        "secret_key",
        "storage_account_name",
        "subscription_id",
        "tenant_id",
        "unlock_address",
        "use_azuread_auth",
        "use_lockfile",
        "use_msi",
        "use_oidc",
        "username",
        "workspace_key_prefix",
    ]
)
_IGNORED_SECRETS = rb"(?m)^(?![#!]).*(secret|sensitive|credential|private)[\w.*-]*\.tfvars"
_STATE_WORDS = frozenset({"backend", "backends", "state", "tfstate", "tfbackend"})


class Fit(NamedTuple):
    """A variable file for one root. `names` are the root's variables that it sets, or None if we cannot read it."""

    path: str
    names: frozenset[str] | None
    reason: str
    is_doubtful: bool
    is_placed: bool = False
    """Whether its place alone says which root it is for."""


class Layout(NamedTuple):
    """`modules` are all folders that hold one. `others` are the roots that take no guess: listed ones, and units."""

    top: str
    modules: Collection[str]
    roots: Collection[str]
    others: Collection[str]
    declares: Callable[[str], frozenset[str]]
    sets: Callable[[str], frozenset[str] | None]


def is_automatic(path: str) -> bool:
    return bool(variable_file_names([os.path.basename(path)]))


def ignores_secrets(files: Files, root: str) -> bool:
    """By .gitignore and not by the disk, so that a laptop and CI agree."""
    for folder in (each for each in upwards(root) if is_within(each, files.top)):
        with suppress(Unreadable):
            if re.search(_IGNORED_SECRETS, files.read(os.path.join(folder, ".gitignore"))):
                return True
    return False


def fits(paths: list[str], layout: Layout) -> dict[str, list[Fit]]:
    """The variable files of each root, less those that the engine loads by itself."""
    matcher, found = _Matcher(layout, paths), dict[str, list[Fit]]()
    for path in paths:
        for root, fit in matcher.match(path):
            found.setdefault(root, []).append(fit)
    return found


class _Matcher:
    def __init__(self, layout: Layout, paths: list[str]) -> None:
        self._layout = layout
        self._all_roots = {*layout.roots, *layout.others}
        self._under: dict[str, list[str]] = {}
        self._by_name: dict[tuple[str, ...], list[str]] = {}
        for root in sorted(self._all_roots):
            self._by_name.setdefault(tuple(words(os.path.basename(root))), []).append(root)
            for folder in upwards(root):
                self._under.setdefault(folder, []).append(root)
        self._folders = {os.path.dirname(path) for path in paths}
        self._named = cache(self._find_named)

    def match(self, path: str) -> Iterator[tuple[str, Fit]]:
        roots, reason = self._candidates(path)
        roots = [root for root in roots if root in self._layout.roots and not self._is_sample(path, root)]
        if not roots:
            return
        names, declares = self._layout.sets(path), self._layout.declares
        roots = [root for root in roots if not _is_backend(path, root, names, declares(root))]
        if reason:
            for root in roots:
                taken = None if names is None else names & declares(root)
                if taken or not names:
                    is_doubtful = len(roots) > 1 or 2 * len(taken or ()) < len(names or ())
                    yield root, Fit(path, taken, reason, is_doubtful, is_placed=True)
        else:
            yield from self._shared(path, roots)

    def _shared(self, path: str, roots: list[str]) -> Iterator[tuple[str, Fit]]:
        """A file that lies in no root and names none is for those that declare what it sets."""
        names, declares = self._layout.sets(path), self._layout.declares
        if not names:
            yield from ((root, Fit(path, names, "it lies near the root", len(roots) > 1)) for root in roots)
            return
        taken = {root: names & declares(root) for root in roots if names & declares(root)}
        is_common = not COMMON.isdisjoint(words(stem(path)))
        covered = frozenset[str]().union(*taken.values())
        has_full_fit = names in taken.values()
        for root, own in taken.items():
            is_partial = has_full_fit and own != names
            if is_common or not is_partial or 2 * len(own) >= len(names):
                is_doubtful = is_partial or 4 * len(covered) < 3 * len(names) or self._names_a_stranger(path, root)
                reason = f"it lies near the root, which declares {len(own)} of the {len(names)} names that it sets"
                yield root, Fit(path, own, reason, is_doubtful)

    def _candidates(self, path: str) -> tuple[list[str], str]:
        """The roots that it may be for. With a reason, its place alone says so."""
        layout, folder = self._layout, os.path.dirname(path)
        above = [each for each in upwards(folder) if is_within(each, layout.top)]
        # A folder that holds only a backend or providers beside its variable files is an environment of another.
        modules = (each for each in above if each in layout.modules)
        home = next((each for each in modules if each in layout.others or layout.declares(each)), None)
        if home == folder:
            return [] if is_automatic(path) else [folder], "it lies beside the root"
        # A root's own files may happen to name another, unless they do not fit it.
        scope = home if home and self._takes_all(home, path) else layout.top
        if named := [root for root in self._named(path) if is_within(root, scope) and root != home]:
            return named, "its path names the root"
        for each in above:
            near = [root for root in self._under.get(each, ()) if root in layout.others or layout.declares(root)]
            if each == home and (near in ([], [home]) or self._takes_all(home, path)):
                return [home], "it lies under the root"
            if near := [root for root in near if root == each or not _is_for_others(relative(root, each))]:
                return near, ""
        return [], ""

    def _takes_all(self, root: str, path: str) -> bool:
        return root in self._all_roots and (self._layout.sets(path) or frozenset()) <= self._layout.declares(root)

    def _find_named(self, path: str) -> list[str]:
        """The roots whose folder's name is in the path: those with the longest name, and then the nearest."""
        parts = [words(part) for part in own_parts(path, self._layout.top)]
        runs = {tuple(part[start:end]) for part in parts for end in range(len(part) + 1) for start in range(end)}
        ranked: dict[tuple[int, int, int], list[str]] = {}
        for name in runs & self._by_name.keys():
            for root in self._by_name[name] if not CONTAINERS.issuperset(name) else ():
                if is_within(path, root) or not (root in self._layout.others or self._layout.declares(root)):
                    continue
                own = {word for part in own_parts(path, root) for word in words(part)}
                theirs = words(relative(root, os.path.commonpath([path, root])))
                # live/prod/app takes config/prod/app.tfvars, and not config/dev/app.tfvars.
                is_elsewhere = any(map(is_environment, own)) and any(is_environment(w) and w not in own for w in theirs)
                if own.issuperset(name) and not is_elsewhere and not _is_for_others("/".join(theirs)):
                    nearness = len(os.path.commonpath([path, root]))
                    ranked.setdefault((len(name), nearness, len(own.intersection(theirs))), []).append(root)
        return ranked[max(ranked)] if ranked else []

    def _names_a_stranger(self, path: str, root: str) -> bool:
        """Whether a folder in its path may be the name of a root that is not here, or of another tool."""
        parts = [words(part) for part in own_parts(path, root)]
        if not any(is_environment(word) for word in parts[-1]):
            return not any(w in CONTAINERS or w in COMMON or is_environment(w) for part in parts for w in part)
        return any(not any(w in CONTAINERS or w in COMMON or is_environment(w) for w in part) for part in parts[1:-1])

    def _is_sample(self, path: str, root: str) -> bool:
        # An example may have real variable files, but only in its own folder.
        *folders, name = own_parts(path, root if is_within(path, root) else self._layout.top)
        if not SAMPLES.isdisjoint(word for part in (*folders, name) for word in words(part)):
            return True
        # `test` is an environment where it stands among others.
        if "test" not in folders:
            return False
        parent = next(os.path.dirname(each) for each in upwards(path) if os.path.basename(each) == "test")
        siblings = (relative(each, parent).partition("/")[0] for each in self._folders if is_within(each, parent))
        is_among = any(each != "test" and any(map(is_environment, words(each))) for each in siblings)
        return not (is_among or ("test" in folders[1:] and os.path.basename(parent) in CONTAINERS))


def _is_for_others(path: str) -> bool:
    return not (SAMPLES | {"modules", "test"}).isdisjoint(path.split("/")[:-1])


def _is_backend(path: str, root: str, names: frozenset[str] | None, declared: frozenset[str]) -> bool:
    """Settings for `init -backend-config` have the same syntax, and often the same ending."""
    named = {word for part in own_parts(path, root) for word in words(part)} - {*words(os.path.basename(root))}
    if not _STATE_WORDS.isdisjoint(named):
        return not names or names <= _BACKEND_SETTINGS or not names <= declared
    return bool(names and names <= _BACKEND_SETTINGS and {"bucket", "key", "container_name"} & (names - declared))
