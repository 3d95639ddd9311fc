"""From the paths that the user names to the roots that must be planned."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from tflint_py import cache_folder
from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.finding import Finding
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.policy import Policy
from tflint_py.model.diagnostic import Notice
from tflint_py.model.file_names import is_config_name, is_source_name
from tflint_py.model.files import Files, Tracked
from tflint_py.model.overlay import Overlay
from tflint_py.model.paths import LEAVES, git_top, is_within, leaving_link, upwards


class Coverage(NamedTuple):
    """All that the `whole` roots reach is reported. The other roots are planned for the sake of `folders` alone.

    Only a plan shows who reads `data_files`, so at first the `possible_readers` are among the roots.
    """

    repository: Repository
    roots: list[RootSpec]
    whole: set[str]
    folders: list[str]
    data_files: list[str]
    possible_readers: set[str]
    notices: tuple[Notice, ...] = ()

    def narrowed(self, results: Mapping[RootSpec, Tracked]) -> Coverage:
        readers = {spec.folder for spec in self.roots if any(map(results[spec].depends_on, self.data_files))}
        roots = [spec for spec in self.roots if spec.folder in readers or spec.folder not in self.possible_readers]
        return self._replace(roots=roots, whole=self.whole | readers, possible_readers=set())

    def includes(self, root: str, finding: Finding) -> bool:
        places = [finding.place, *(step.place for step in finding.trace)]
        return root in self.whole or any(is_within(p.path, folder) for p in places for folder in self.folders)


def cover(options: Options, overlay: Overlay, repository_at: Callable[[str, bool], Repository]) -> list[Coverage]:
    """One coverage for each repository that the paths lie in. `repository_at` takes its top, and whether to ask git."""
    for path in (*options.paths, *options.var_files):
        if not overlay.exists(path):
            raise UsageError(f"no such file or folder: {path}")
    grouped: dict[Repository, list[str]] = {}
    # A hook names whatever a commit holds.
    links = {path: leaving_link(path if os.path.isdir(path) else os.path.dirname(path)) for path in options.paths}
    for link in filter(None, links.values()):
        grouped.setdefault(repository_at(top_of(os.path.realpath(os.path.dirname(link))), True), [])
    for path in map(_absolute, (*(path for path, link in links.items() if not link), *options.deleted)):
        repository = repository_at(top_of(path), True)
        # A folder that is hidden, or that git ignores, is still checked when the user names it.
        is_listed = not overlay.is_folder(path) or _has_listed_files(repository, path)
        if not (is_listed or options.policy.excludes_folder(repository.files, path)):
            is_top = path == repository.files.top
            repository = repository if is_top else repository_at(path, False)
        grouped.setdefault(repository, []).append(path)
    first, *others = (_cover(repository, paths, options) for repository, paths in grouped.items())
    notices = (Notice(link, 0, f"not checked: it is {LEAVES}") for link in links.values() if link)
    return [first._replace(notices=(*first.notices, *notices)), *others]


def _has_listed_files(repository: Repository, folder: str) -> bool:
    return any(is_within(each, folder) for each in (*repository.folders, *repository.variable_files))


def open_repository(files: Files, ask_git: bool, options: Options) -> Repository:
    cache_folder.keep_out_of(files.top)
    return Repository(files, partial(options.policy.excludes_folder, files), ask_git, options.policy.excludes)


def top_of(path: str) -> str:
    """The top of the repository. Outside git it is the working folder, if that is a likely one."""
    folder = path if os.path.isdir(path) else os.path.dirname(path)
    here = os.path.realpath(os.getcwd())
    is_likely = is_within(folder, here) and not is_within(os.path.realpath(os.path.expanduser("~")), here)
    return git_top(folder) or (here if is_likely else folder)


def _absolute(path: str) -> str:
    """A linked file belongs to the module that holds the link."""
    if os.path.isdir(path):
        return os.path.realpath(path)
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(os.path.realpath(folder), name)


def _cover(repository: Repository, paths: list[str], options: Options) -> Coverage:
    files, policy = repository.files, options.policy
    folders = [*filter(files.overlay.is_folder, paths)]
    modules = [*repository.folders, *policy.root_folders]
    prefixes = tuple(os.path.join(folder, "") for folder in folders)
    inside = [each for each in modules if (each + os.sep).startswith(prefixes)] if folders else []
    # Whoever names a variable file has said what the inputs are.
    is_guessing = options.discovers and not options.var_files
    guessed = repository.environments(policy.root_folders) if is_guessing else {}
    readers = [(spec.folder, spec.var_files) for specs in (policy.roots, *guessed.values()) for spec in specs]
    readers += [(folder, tuple(unit.reads)) for folder, unit in repository.units.items()]
    placed = {path for _, read in readers for path in read}
    affected = {path: _affected(repository, path, placed) for path in paths if path not in folders}
    data_files = [path for path, modules in affected.items() if modules is None]
    edited = [module for modules in affected.values() for module in modules or ()]
    named = {*paths}
    edited += [root for root, read in readers if any(not named.isdisjoint(upwards(path)) for path in read)]
    whole = {*repository.roots_for(edited, policy.root_folders), *inside}
    asked = RootSpec("", options.target, tuple(map(os.path.abspath, options.var_files)), options.variables)
    needed = repository.roots_for([*inside, *edited], policy.root_folders)
    possible_readers: set[str] = set()
    if data_files:
        from tflint_py.discovery.readers import may_read

        possible_readers = {
            *repository.roots_for(may_read(repository, modules, readers, data_files), policy.root_folders)
        } - {*needed}
    roots = [
        spec
        for folder in sorted([*needed, *possible_readers])
        if not policy.excludes_folder(files, folder) and files.overlay.is_folder(folder)
        for spec in policy.specs(
            files, asked._replace(folder=folder, is_unit=folder in repository.units), guessed.get(folder, [])
        )
    ]
    if options.since or options.state or any(spec.state for spec in roots):
        from tflint_py.lint.applied import with_prior

        if options.state and options.state_paths:
            named_first = _cover(repository, [*map(_absolute, options.state_paths)], options._replace(state_paths=()))
            needed = [spec.folder for spec in named_first.roots if spec.state == options.state]
        roots = with_prior(roots, files.top, options, {*needed})
    return Coverage(
        repository, roots, whole, folders, data_files, possible_readers, (*_skipped(repository, folders, policy),)
    )


def _skipped(repository: Repository, folders: list[str], policy: Policy) -> Iterator[Notice]:
    """What lies in the named folders and is not listed."""
    files = repository.files
    listing = files.listing(repository.asks_git)
    for path in (*listing.unreadable, *listing.nested):
        if policy.excludes(os.path.join(path, "*")) or not any(is_within(path, each) for each in folders):
            continue
        if path in listing.unreadable:
            yield Notice(path, 0, "not checked: we may not read this folder")
            continue
        inside = {*Files(path, files.overlay).listing(ask_git=False).folders}
        # A repository of modules is checked through its callers. Its own examples are its author's business.
        called = inside.intersection(repository.reached_from(repository.folders)) if inside else inside
        if any(not called or repository.links(each).has_backend for each in inside - called):
            yield Notice(path, 0, "not checked: it is a git repository of its own; name it to check its roots")


def _affected(repository: Repository, path: str, placed: set[str]) -> list[str] | None:
    """The modules that a file is part of, or sets values for. None if it matters only where a function reads it.

    `placed` are the files whose roots are known already.
    """
    folder, name = os.path.split(path)
    if is_config_name(name):
        return [folder, *repository.holding(repository.files.real(path))]
    if name.startswith("."):
        return repository.folders
    if name.endswith(".hcl") and path in placed:
        return []
    if not is_source_name(name):
        return repository.holding(path) or None
    modules = set(repository.folders)
    nearest = next((each for each in upwards(folder) if each in modules), None)
    if nearest:
        return [nearest, *repository.holding(path)]
    return repository.holding(path) if path in placed else repository.folders
