"""What the configuration says about parts of a repository. None of it is needed inside one root's check."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple

from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.finding import EVERY_RULE, LEVELS, Level, RuleInfo
from tflint_py.model.file_names import UNIT_NAME, is_config_name
from tflint_py.model.files import Files
from tflint_py.model.paths import is_within
from tflint_py.model.target import Target

Setting = Level | Literal["on", "off"]
"""Under "on", each finding keeps the level that its rule gave it."""
SETTINGS: tuple[Setting, ...] = ("off", "on", *LEVELS)
Levels = tuple[tuple[str, Setting], ...]
"""Settings by the id of a rule or by a preset."""


class Override(NamedTuple):
    paths: tuple[str, ...]
    target: Target | None = None
    levels: Levels = ()
    is_from_empty: bool = False


class Policy(NamedTuple):
    """Patterns read as in .gitignore, from the first of `bases` that holds the path. Later overrides win."""

    bases: tuple[str, ...] = ()
    target: Target | None = None
    exclude: tuple[str, ...] = ()
    levels: Levels = ()
    overrides: tuple[Override, ...] = ()
    roots: tuple[RootSpec, ...] = ()

    @property
    def root_folders(self) -> list[str]:
        return [spec.folder for spec in self.roots]

    def excludes(self, path: str) -> bool:
        return self._matches(self.exclude, path)

    def excludes_folder(self, files: Files, folder: str) -> bool:
        return bool(self.exclude) and all(map(self.excludes, _files_in(files, folder)))

    def level(self, rule: RuleInfo, path: str) -> Setting:
        matching = [each.levels for each in self.overrides if each.levels and self._matches(each.paths, path)]
        local = [setting for levels in reversed(matching) for setting in _settings(levels, rule.id, rule.preset)]
        settings = [*local, *_settings(self.levels, rule.id, rule.preset)]
        if settings[:1] == ["off"] or (rule.is_local and not local):
            return "off"
        return _first_level(settings) or "on"

    def usual_level(self, rule: str, preset: str | None) -> Level | None:
        """The level that is set for paths with no override."""
        return _first_level(_settings(self.levels, rule, preset))

    def is_off(self, rule: str, preset: str | None) -> bool:
        """Whether a rule is off on every path."""
        elsewhere = (_settings(override.levels, rule, preset)[:1] for override in self.overrides)
        return _settings(self.levels, rule, preset)[:1] == ["off"] and all(each in ([], ["off"]) for each in elsewhere)

    def specs(self, files: Files, asked: RootSpec, guessed: list[RootSpec]) -> list[RootSpec]:
        """A root once for each of its environments. `asked` holds the flags, which are the stronger."""
        listed = [each for each in self.roots if each.folder == asked.folder]
        retargets = [each for each in reversed(self.overrides) if each.target]
        emptied = [each for each in self.overrides if each.is_from_empty]
        paths = _files_in(files, asked.folder) if retargets or emptied else []
        is_from_empty = any(self._matches(each.paths, path) for each in emptied for path in paths)
        target = next(
            (each.target for each in retargets for path in paths if self._matches(each.paths, path)), self.target
        )
        return [
            spec._replace(
                target=asked.target or spec.target or target,
                var_files=spec.var_files + asked.var_files,
                variables=spec.variables + asked.variables,
                is_unit=asked.is_unit,
                is_from_empty=is_from_empty or spec.is_from_empty,
            )
            for spec in listed or guessed or [RootSpec(asked.folder)]
        ]

    def _matches(self, patterns: tuple[str, ...], path: str) -> bool:
        base = next((each for each in self.bases if is_within(path, each)), None) if patterns else None
        return base is not None and matcher(patterns)(path[len(base) :].lstrip(os.sep))


@cache
def matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    """Raises ValueError for a pattern that is not valid."""
    from pathspec import GitIgnoreSpec

    return cache(GitIgnoreSpec.from_lines(patterns).match_file)


def _settings(levels: Levels, rule: str, preset: str | None) -> list[Setting]:
    """The most particular first."""
    by_name = dict(levels)
    return [by_name[name] for name in (rule, preset, EVERY_RULE) if name in by_name]


def _first_level(settings: list[Setting]) -> Level | None:
    return next((each for each in settings if each != "on" and each != "off"), None)


def _files_in(files: Files, folder: str) -> list[str]:
    """A module's files. For any other folder, a name that only a pattern for all that it holds matches."""
    names = [name for name in files.names(folder) or () if is_config_name(name) or name == UNIT_NAME]
    return [os.path.join(folder, name) for name in names or ["*"]]
