"""What each key of the configuration means."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from glob import glob
from itertools import islice, product
from typing import cast

from tflint_py.config.document import Item, load
from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.finding import LEVELS, Level
from tflint_py.lint.options import FAIL_ON, FailOn, Options, RuleOption, UsageError
from tflint_py.lint.policy import SETTINGS, Levels, Override, Policy, Setting, matcher
from tflint_py.model.file_names import UNIT_NAME, is_config_name
from tflint_py.model.paths import relative
from tflint_py.model.target import Target
from tflint_py.suggest import did_you_mean

KEYS = (
    "target",
    "exclude",
    "select",
    "ignore",
    "rules",
    "roots",
    "overrides",
    "plugins",
    "baseline",
    "fail-on",
    "provider-schemas",
    "fetch",
    "discover",
    "since",
    "state",
    "rebuild-level",
)
ROOT_KEYS = ("path", "var-files", "vars", "target", "workspace", "state", "from-empty-state")
OVERRIDE_KEYS = ("paths", "target", "rules", "from-empty-state")
MAX_ENVIRONMENTS = 1_000
# A tool that speaks YAML 1.1 rewrites `on` and `off` as these.
_BOOLEANS: dict[str, Setting] = {"true": "on", "false": "off"}


def read(path: str, top: str) -> Options:
    """`top` is the working repository, which the patterns of a file that lies outside it apply to."""
    shown_as = relative(path, os.path.realpath(os.getcwd()))
    try:
        return _Reader(os.path.dirname(path)).options(load(path, shown_as), top)
    except RecursionError:
        raise UsageError(f"{shown_as}: it is nested too deeply, or an alias refers to itself") from None


class _Reader:
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._mentions: list[tuple[str, str]] = []
        self._rule_options: list[RuleOption] = []

    def options(self, document: Item, top: str) -> Options:
        keys = _fields(document, KEYS)
        select = [*map(self._rule, keys["select"].items())] if not keys["select"].is_empty else ["default"]
        levels = self._levels(keys["rules"], takes_options=True)
        ignored: Levels = tuple((self._rule(each), "off") for each in keys["ignore"].items())
        overrides = tuple(map(self._override, keys["overrides"].items()))
        roots = tuple(spec for each in keys["roots"].items() for spec in self._root(each))
        policy = Policy(
            (self._folder, top), _target(keys["target"]), _patterns(keys["exclude"]), levels + ignored, overrides, roots
        )
        return Options(
            select=(*select, *_turned_on(levels)),
            select_in_overrides=tuple(name for override in overrides for name in _turned_on(override.levels)),
            rule_options=tuple(self._rule_options),
            provider_schemas=tuple(_existing(each, self._folder) for each in keys["provider-schemas"].items()),
            plugins=tuple(map(self._plugin, keys["plugins"].items())),
            mentions=tuple(self._mentions),
            policy=policy,
            since=None if keys["since"].is_empty else keys["since"].text(),
            state=None if keys["state"].is_empty else _path(keys["state"], self._folder),
            rebuild_level="note"
            if keys["rebuild-level"].is_empty
            else cast(Level, keys["rebuild-level"].choice(LEVELS)),
            discovers=_switch(keys["discover"], default=True),
            fetch=_switch(keys["fetch"], default=False),
            baseline=None if keys["baseline"].is_empty else _path(keys["baseline"], self._folder),
            fail_on="warning" if keys["fail-on"].is_empty else cast(FailOn, keys["fail-on"].choice(FAIL_ON)),
        )

    def _rule(self, item: Item) -> str:
        self._mentions.append((item.text(), item.origin))
        return item.text()

    def _levels(self, item: Item, takes_options: bool) -> Levels:
        levels = []
        for name, entry in item.mapping().items():
            self._mentions.append((name, entry.origin))
            fields = entry.mapping() if entry.is_mapping else {"level": entry}
            level = fields.pop("level", None)
            levels.append((name, _setting(level) if level else "on"))
            for field in fields.values():
                if not takes_options:
                    field.refuse(f"an override sets only levels; set {field.name} under the top-level `rules`")
                self._rule_options.append(RuleOption(name, field.name, field.value(), field.origin))
        return tuple(levels)

    def _override(self, item: Item) -> Override:
        keys = _fields(item._replace(name="an override"), OVERRIDE_KEYS)
        if not (paths := _patterns(keys["paths"])):
            item.refuse("an override needs `paths`")
        levels = self._levels(keys["rules"], takes_options=False)
        return Override(paths, _target(keys["target"]), levels, _switch(keys["from-empty-state"], default=False))

    def _root(self, item: Item) -> list[RootSpec]:
        """One for each folder and each choice of variable files that its patterns match."""
        keys = (
            _fields(item, ROOT_KEYS)
            if item.is_mapping
            else _fields(item._replace(node=None), ROOT_KEYS) | {"path": item}
        )
        if keys["path"].is_empty:
            item.refuse("a root needs a `path`")
        variables = tuple((name, each.text()) for name, each in keys["vars"].mapping().items())
        workspace = None if keys["workspace"].is_empty else keys["workspace"].text()
        listed = RootSpec("", _target(keys["target"]), (), variables, declared=True, workspace=workspace)
        listed = listed._replace(is_from_empty=_switch(keys["from-empty-state"], default=False))
        is_pattern = _is_pattern(keys["path"], self._folder)
        specs = []
        for folder in _root_folders(keys["path"], self._folder):
            choices = [_files(each, folder, may_lack=is_pattern) for each in keys["var-files"].items()]
            state = None if keys["state"].is_empty else _path(keys["state"], folder)
            if state and any(among[1:] for among in choices):
                keys["state"].refuse("a state is of one deployment, so var-files must not match several environments")
            for files in islice(product(*choices), MAX_ENVIRONMENTS + 1):
                matched = [path for path, among in zip(files, choices, strict=True) if among[1:]]
                environment = (matched or files)[-1] if files else None
                specs.append(listed._replace(folder=folder, var_files=files, environment=environment, state=state))
            if sum(spec.folder == folder for spec in specs) > MAX_ENVIRONMENTS:
                keys["var-files"].refuse(f"var-files gives one root more than {MAX_ENVIRONMENTS:,} environments")
        if not specs:
            keys["var-files"].refuse(f"no folder that {keys['path'].text()} matches has these variable files")
        return specs

    def _plugin(self, item: Item) -> str:
        name = item.text()
        is_package = all(part.isidentifier() for part in name.split(".")) and not name.endswith(".py")
        return name if is_package else _existing(item, self._folder, "file or folder", os.path.exists)


def _is_pattern(item: Item, folder: str) -> bool:
    return any(mark in item.text() for mark in "*?[") and not os.path.exists(_path(item, folder))


def _matches(item: Item, folder: str) -> list[str]:
    found = glob(item.text().replace("\\", "/"), root_dir=folder, recursive=True)
    return sorted({os.path.normpath(os.path.join(folder, each)) for each in found})


def _root_folders(item: Item, base: str) -> list[str]:
    is_pattern = _is_pattern(item, base)
    paths = (
        filter(os.path.isdir, _matches(item, base)) if is_pattern else [_existing(item, base, "folder", os.path.isdir)]
    )
    folders = [path for path in paths if any(is_config_name(name) or name == UNIT_NAME for name in os.listdir(path))]
    if not folders:
        item.refuse(f"{item.text()} {'matches no folder with' if is_pattern else 'holds no'} Terraform files")
    return [*dict.fromkeys(map(os.path.realpath, folders))]


def _files(item: Item, folder: str, may_lack: bool) -> list[str]:
    if not (may_lack or _is_pattern(item, folder)):
        return [_existing(item, folder)]
    found = [*filter(os.path.isfile, _matches(item, folder))]
    if not (found or may_lack):
        item.refuse(f"{item.text()} matches no file")
    return found


def _fields(item: Item, keys: Collection[str]) -> dict[str, Item]:
    """A key that is left out is empty."""
    return {key: item._replace(node=None, name=key) for key in keys} | item.mapping(keys)


def _turned_on(levels: Levels) -> list[str]:
    return [name for name, setting in levels if setting != "off"]


def _setting(item: Item) -> Setting:
    return _BOOLEANS.get(item.text().lower()) or cast(Setting, item.choice(SETTINGS))


def _switch(item: Item, default: bool) -> bool:
    if item.is_empty:
        return default
    return (item.text().lower() if item.text().lower() in _BOOLEANS else item.choice(_BOOLEANS)) == "true"


def _target(item: Item) -> Target | None:
    try:
        return None if item.is_empty else Target.parse(item.text())
    except ValueError as error:
        item.refuse(str(error))


def _patterns(item: Item) -> tuple[str, ...]:
    return tuple(map(_pattern, item.items()))


def _pattern(item: Item) -> str:
    """As in .gitignore, where `./a` would match nothing and `a\\b` would be `ab`."""
    text = item.text().replace("\\", "/")
    negation, pattern = ("!", text[1:]) if text.startswith("!") else ("", text)
    if ".." in pattern.split("/"):
        item.refuse(f"the pattern '{text}' leads out of the configuration's folder, and would match nothing")
    pattern = negation + ("**" if pattern in (".", "./") else pattern[1:] if pattern.startswith("./") else pattern)
    try:
        matcher((pattern,))
    except ValueError:
        item.refuse(f"'{text}' is not a valid pattern")
    return pattern


def _path(item: Item, folder: str) -> str:
    return os.path.normpath(os.path.join(folder, item.text().replace("\\", "/")))


def _existing(item: Item, folder: str, kind: str = "file", exists: Callable[[str], bool] = os.path.isfile) -> str:
    path = _path(item, folder)
    if not exists(path):
        parent, name = os.path.split(path)
        hint = did_you_mean(name, {*os.listdir(parent)} - {name}) if os.path.isdir(parent) else ""
        item.refuse(f"there is no {kind} {relative(path, os.path.realpath(os.getcwd()))}{hint}")
    return path
