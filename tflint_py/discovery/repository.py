"""A repository: its modules, who calls whom, and which of them are roots."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from tflint_py.discovery.links import Links, UnitLinks
from tflint_py.discovery.spec import RootSpec
from tflint_py.discovery.survey import Surveyor
from tflint_py.model.file_names import UNIT_NAME, is_config_name
from tflint_py.model.files import Files
from tflint_py.model.paths import git_top, is_within
from tflint_py.model.target import Target

if TYPE_CHECKING:
    from tflint_py.evaluator.deployment import Deployment
    from tflint_py.model.loader import Loader
    from tflint_py.model.module import Module
    from tflint_py.model.tree import ModuleCall
    from tflint_py.sources.remote_modules import RemoteModules
    from tflint_py.syntax.nodes import Block


class Repository:
    """Folders are absolute, with their links followed. `skips` and `skips_file` say what the user has excluded."""

    def __init__(
        self,
        files: Files,
        skips: Callable[[str], bool] = lambda path: False,
        ask_git: bool = True,
        skips_file: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.files = files
        self.asks_git = ask_git and git_top(files.top) is not None
        self.surveyor = Surveyor(files, lambda: self.loader, skips, self.asks_git)
        self._survey = self.surveyor.survey
        self._commits: dict[str, Repository] = {}
        self._skips = skips
        self._skips_file = skips_file

    @cached_property
    def loader(self) -> Loader:
        from tflint_py.model.loader import Loader

        return Loader(self.files)

    @property
    def folders(self) -> list[str]:
        """Every folder that holds a module or a `terragrunt.hcl`."""
        return self._survey().folders

    @property
    def variable_files(self) -> list[str]:
        return self.files.listing(self.asks_git).variable_files

    def holding(self, path: str) -> list[str]:
        """The modules that have a link to a file."""
        return self._survey().holders.get(path, [])

    def links(self, folder: str) -> Links:
        links: Links = self.surveyor.recalled("read_links", folder)
        return links

    @property
    def units(self) -> dict[str, UnitLinks]:
        """Terragrunt's units. A `terragrunt.hcl` that others include is none."""
        return self.files.once("units", self._find_units)

    @property
    def unit_sources(self) -> set[str | None]:
        return self.files.once("unit sources", lambda: {unit.source for unit in self.units.values()})

    @property
    def generated_names(self) -> set[str]:
        """What the files that Terragrunt generates anywhere in the repository declare, such as `var.region`."""

        def find() -> set[str]:
            every = map(self.surveyor.link_finder(), self.files.listing(self.asks_git).folders)
            return {name for links in every if links.unit for name in links.unit.declares}

        return self.files.once_for_many("generated names", find)

    def reached_from(self, folders: Iterable[str]) -> list[str]:
        """These folders and each one that they call, directly or not."""
        return _closure(folders, self._callee_finder())

    def reaching(self, folders: Iterable[str]) -> list[str]:
        """These folders and each one that calls them, directly or not."""
        callers = self._callers
        return _closure(folders, lambda folder: callers.get(folder, ()))

    def roots_for(self, folders: Iterable[str], declared: Iterable[str] = ()) -> list[str]:
        """The roots that reach these folders. A ring of modules that no root reaches gets one of its own."""
        units, called, links = self.units, self._callers, self.surveyor.link_finder()
        candidates = sorted(
            each for each in self.reaching(folders) if each in units or links(each).has_config or not links(each).unit
        )
        named, sources = {*declared}, self.unit_sources
        roots = [
            each
            for each in candidates
            if each in named or each in units or each not in called or (links(each).has_backend and each not in sources)
        ]
        reached = set(self.reached_from(roots))
        for folder in candidates:
            if folder not in reached:
                roots.append(folder)
                reached.update(self.reached_from([folder]))
        return sorted(roots)

    def environments(self, declared: Collection[str] = ()) -> dict[str, list[RootSpec]]:
        """The deployments of each root that has variable files of its own, and is not declared."""
        key, find = f"environments {sorted(declared)}", partial(self._find_environments, declared)
        found: dict[str, list[RootSpec]] = self.files.once_for_many(key, partial(self.surveyor.kept, key, find)).result
        return found

    def required_above(self, folder: str, target: Target) -> set[tuple[str, ...]]:
        """The `required_version` constraints of each root that reaches a module."""

        def find() -> set[tuple[str, ...]]:
            links = self.surveyor.link_finder()
            return {links(root).required_versions[tofu_files] for root in self.roots_for([folder])}

        tofu_files = target.has.tofu_files
        return self.files.once_for_many(("required above", folder, tofu_files), find)

    def calls_to(self, callee: Module, target: Target) -> list[ModuleCall]:
        """Every call of a module in the repository. Excluded callers count too."""
        from tflint_py.model.tree import ModuleCall

        def find() -> list[tuple[Module, Block]]:
            listed = self.files.listing(self.asks_git).folders
            every = self.files.once_for_many("all callers", lambda: self._find_callers(listed))
            callers = filter(None, (self.loader.module(each, target.has) for each in every.get(callee.folder, ())))
            return [
                (caller, call)
                for caller in callers
                for call in caller.calls.values()
                if (folder := caller.local_folder(call)) and self.files.real(folder) == callee.folder
            ]

        return [ModuleCall(*each, callee) for each in self.files.once_for_many(("calls", callee.folder, target), find)]

    def deployment(self, spec: RootSpec, assumes: bool = False, trusts_names: bool = True) -> Deployment | None:
        """None if the root's folder is gone. The flags choose a variant of a Terragrunt unit. Raises BadPrior."""
        deployment = self._from_empty(spec, assumes, trusts_names)
        if deployment and spec.state:
            from tflint_py.discovery.prior.load import with_state

            return with_state(deployment, spec.state)
        if deployment and spec.since:
            from tflint_py.evaluator.applied_code import AppliedCode

            return deployment._replace(prior=AppliedCode(partial(self._earlier, spec, assumes)))
        return deployment

    def remote_modules(self, spec: RootSpec) -> list[RemoteModules]:
        """What a deployment needs from elsewhere, now and as it is applied, as far as the modules that we have tell."""
        from tflint_py.sources.remote_modules import RemoteModules

        found = [self._from_empty(spec), self._earlier(spec) if spec.since and not spec.state else None]
        trees = (each.tree for each in found if each and each.tree.modules)
        return [tree.downloads for tree in trees if isinstance(tree.downloads, RemoteModules)]

    def _from_empty(self, spec: RootSpec, assumes: bool = False, trusts_names: bool = True) -> Deployment | None:
        from tflint_py.discovery.lock_file import with_provider_versions

        if spec.is_unit:
            from tflint_py.discovery.terragrunt.deployment import unit_deployment

            return with_provider_versions(unit_deployment(self.loader, spec, self._outlines, assumes, trusts_names))
        from tflint_py.discovery.deployments import root_deployment

        deployment = root_deployment(self.loader, spec, self._outlines)
        return deployment and with_provider_versions(deployment)

    def at_commit(self, commit: str) -> Repository:
        from tflint_py.model.commit import CommitLoader, CommitOverlay

        if commit not in self._commits:
            files = Files(self.files.top, CommitOverlay(self.files.top, commit))
            then = self._commits[commit] = Repository(files, self._skips, self.asks_git, self._skips_file)
            then.loader = CommitLoader(files, self.loader)
            then.surveyor.inherited = self.surveyor.known
        return self._commits[commit]

    def _earlier(self, spec: RootSpec, assumes: bool = False) -> Deployment | None:
        from tflint_py.discovery.prior.load import earlier_deployment

        then = self.at_commit(str(spec.since))
        load = partial(then._from_empty, assumes=assumes)
        # A download that it lacked may come, so the result depends on that too.
        tracked = then.files.track(lambda: _loaded(earlier_deployment(spec, then.files, load, then._environments_of)))
        self.files.depend_on(each for each in tracked.dependencies if not is_within(each[1], self.files.top))
        deployment: Deployment | None = tracked.result
        return deployment

    def _environments_of(self, folder: str) -> list[RootSpec]:
        return self.environments().get(folder, [])

    def forget_commits(self) -> None:
        """After a change on the disk, through which they are read."""
        self._commits.clear()

    def _outlines(self, root: Module) -> list[Module]:
        callees = _closure([root.folder], lambda folder: self.links(folder).callees)[1:]
        return [root, *filter(None, map(self.loader.outline, callees))]

    def _callee_finder(self) -> Callable[[str], Iterable[str]]:
        links_of, units = self.surveyor.link_finder(), self.units

        def callees(folder: str) -> Iterable[str]:
            if not (unit := units.get(folder)):
                return links_of(folder).callees
            return (unit.source, *unit.callees) if unit.source else (*links_of(folder).callees, *unit.callees)

        return callees

    def _find_units(self) -> dict[str, UnitLinks]:
        every = self._survey().links.items()
        found = {folder: links.unit for folder, links in every if links.unit and not links.unit.is_skipped}
        included = {path for unit in found.values() for path in unit.included}
        return {folder: unit for folder, unit in found.items() if os.path.join(folder, UNIT_NAME) not in included}

    def _find_environments(self, declared: Collection[str]) -> dict[str, list[RootSpec]]:
        read_by_units = {path for unit in self.units.values() for path in unit.reads}
        paths = [path for path in self.variable_files if path not in read_by_units and not self._skips_file(path)]
        if not paths:
            return {}
        from tflint_py.discovery.environments import environments
        from tflint_py.discovery.variable_files import Layout, fits, ignores_secrets

        modules, others = {*self.files.listing(self.asks_git).folders}, {*declared, *self.units}
        roots = {*self.roots_for(self.folders, declared)} - others
        sets = partial(self.surveyor.recalled, "variables_set")
        # Git lists a file until its deletion is staged.
        paths = [path for path in paths if os.path.basename(path) in (self.files.names(os.path.dirname(path)) or ())]
        found = fits(paths, Layout(self.files.top, modules, roots, others, cache(self._own_variables), sets))
        return {root: environments(root, each, ignores_secrets(self.files, root)) for root, each in found.items()}

    def _own_variables(self, folder: str) -> frozenset[str]:
        """A folder of files that other modules link to is a part of those, and takes no inputs itself."""
        paths = [os.path.join(folder, name) for name in self.files.names(folder) or () if is_config_name(name)]
        return frozenset(() if all(map(self.holding, paths)) else self.surveyor.recalled("declared_variables", folder))

    @property
    def _callers(self) -> dict[str, list[str]]:
        return self.files.once("callers", lambda: self._find_callers(self.folders))

    def _find_callers(self, folders: list[str]) -> dict[str, list[str]]:
        callers: dict[str, list[str]] = {}
        callees = self._callee_finder()
        for folder in folders:
            for callee in callees(folder):
                callers.setdefault(callee, []).append(folder)
        return callers


def _loaded(deployment: Deployment | None) -> Deployment | None:
    return deployment if deployment and deployment.tree.modules else None


def _closure(start: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(start))
    seen = set(found)
    for folder in found:
        fresh = [each for each in neighbours(folder) if each not in seen]
        seen.update(fresh)
        found += fresh
    return found
