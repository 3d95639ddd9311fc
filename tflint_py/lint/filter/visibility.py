"""Which files a run has checked so completely that a missing finding proves it is gone."""

from __future__ import annotations

import os
from functools import cache

from tflint_py.lint.coverage import Coverage
from tflint_py.lint.policy import Policy
from tflint_py.lint.result import RootResult
from tflint_py.model.file_names import is_config_name
from tflint_py.model.paths import is_within


class Visibility:
    """`results` are those of the coverage's roots, in their order."""

    def __init__(self, coverage: Coverage, results: list[RootResult], policy: Policy) -> None:
        self.coverage = coverage
        self.results = results
        self._policy = policy
        pairs = [*zip(coverage.roots, results, strict=True)]
        self._checked = {spec.folder for spec in coverage.roots}
        self._partly_checked = {spec.folder for spec, result in pairs if result.is_partial}
        self._lacks_downloads = {spec.folder for spec, result in pairs if result.unfollowed}
        self._roots_of = cache(self._find_roots)

    def has_every_caller(self, path: str) -> bool:
        return self._checked.issuperset(self._roots_of(path))

    def sees(self, root: str, path: str, needs_downloads: bool) -> bool:
        """Whether all that this root has to say about a file was reported."""
        if root in self._partly_checked or (needs_downloads and root in self._lacks_downloads):
            return False
        if root in self._checked:
            return self._is_requested(path) or root in self.coverage.whole
        return self._is_requested(root) and not self._is_skipped(root)

    def sees_file(self, path: str, needs_downloads: bool) -> bool:
        """Whether the same holds for every root that reaches the file."""
        return all(self.sees(root, path, needs_downloads) for root in self._roots_of(path))

    def _find_roots(self, path: str) -> list[str]:
        repository = self.coverage.repository
        folder, holders = os.path.dirname(path), repository.holding(path)
        # A hidden folder whose files others link to is no module of its own.
        is_module = (
            not holders
            or folder in repository.folders
            or folder in repository.reached_from([*repository.folders, *self._policy.root_folders])
        )
        return repository.roots_for([*[folder] * is_module, *holders], self._policy.root_folders)

    def _is_requested(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in self.coverage.folders)

    def _is_skipped(self, folder: str) -> bool:
        """Whether it is a hidden or ignored module, which is checked only when it is named."""
        repository = self.coverage.repository
        is_module = any(map(is_config_name, repository.files.names(folder) or ()))
        return (
            is_module
            and folder not in repository.folders
            and not self._policy.excludes_folder(repository.files, folder)
        )
