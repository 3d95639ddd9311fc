"""Fetches the remote modules of deployments, and those that they call in turn."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.result import RootResult, Unfollowed, unfollowed_in
from tflint_py.model.diagnostic import Notice
from tflint_py.sources import cache
from tflint_py.sources.cache import Request
from tflint_py.values.errors import MAX_MODULE_DEPTH

Roots = list[tuple[Repository, RootSpec]]


class Fetched(NamedTuple):
    """The addresses that are now up to date, why each other one is not, and the calls that still lead nowhere."""

    current: list[str]
    failed: dict[str, str]
    unfollowed: list[Unfollowed]


class ModuleFetcher:
    """It asks for each module once. `on_change` is told of the folder in which files have changed."""

    def __init__(self, on_change: Callable[[str], object]) -> None:
        from tflint_py.sources.fetch.fetcher import Fetcher

        self.causes: dict[Request, str | None] = {}
        """Why each request failed, or None if our copy is now up to date."""
        self._fetcher = Fetcher()
        self._on_change = on_change

    def fetch(self, roots: Roots, refresh: bool, progress: Callable[[int, int], None]) -> None:
        """Get what is missing. With `refresh`, also resolve each floating version again."""
        pending, finished = [*roots], count(len(self.causes) + 1)
        for _ in range(MAX_MODULE_DEPTH):
            wanted = {root: self._wanted(*root, refresh) for root in pending}
            pending = [root for root, requests in wanted.items() if requests]
            if not (requests := {*(request for each in wanted.values() for request in each)}):
                break
            total = len(self.causes) + len(requests)
            progress(len(self.causes), total)
            self.causes |= self._fetcher.fetch(sorted(requests), lambda _: progress(next(finished), total))  # noqa: B023
            with suppress(PermissionError):  # The cache is inside the repository, which each cause says.
                self._on_change(cache.path_of())

    def fetch_all(self, roots: Roots, progress: Callable[[int, int], None]) -> Fetched:
        self.fetch(roots, True, progress)
        deployments = filter(None, (repository.deployment(spec) for repository, spec in roots))
        calls = {self._explained(call) for deployment in deployments for call in unfollowed_in(deployment.tree)}
        failed = {request.shown: cause for request, cause in self.causes.items() if cause}
        return Fetched(sorted({request.shown for request in self.causes} - failed.keys()), failed, sorted(calls))

    def completed(self, repository: Repository, spec: RootSpec, result: RootResult) -> RootResult:
        """A result with what only this run knows: why a download failed, and whether our copies are up to date."""
        if result.if_current:
            remote = repository.remote_modules(spec)[0]
            if not remote.has_unverified and all(
                self.causes.get(each, "not asked") is None for each in remote.floating
            ):
                findings = [result.if_current.get(position, each) for position, each in enumerate(result.findings)]
                result = result._replace(findings=findings, if_current={})
            failed = {each.shown: cause for each in remote.floating if (cause := self.causes.get(each))}
            notices = (Notice(spec.folder, 0, not_refreshed(*each)) for each in failed.items())
            result = result._replace(notices=[*result.notices, *notices])
        return result._replace(unfollowed=[*map(self._explained, result.unfollowed)])

    def _wanted(self, repository: Repository, spec: RootSpec, refresh: bool) -> list[Request]:
        wanted = (
            each for remote in repository.remote_modules(spec) for each in (*remote.missing, *remote.floating * refresh)
        )
        return [each for each in wanted if each not in self.causes]

    def _explained(self, call: Unfollowed) -> Unfollowed:
        cause = next((cause for request, cause in self.causes.items() if cause and request.shown == call.source), None)
        return call._replace(reason=f"fetching failed: {cause}", can_fetch=False) if cause else call


def not_refreshed(source: str, cause: str) -> str:
    return f"{source} could not be refreshed, so our copy is used: {cause}"
