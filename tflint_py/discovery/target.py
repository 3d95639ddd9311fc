"""Chooses a root's target when the user has named none."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from tflint_py.discovery.lock_file import locked_engine
from tflint_py.model.blocks import text_of
from tflint_py.model.features import OPENTOFU, TERRAFORM
from tflint_py.model.file_names import is_tofu_name
from tflint_py.model.files import Files
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_within, upwards
from tflint_py.model.target import LEGACY, Target, newest_allowed, oldest_allowed
from tflint_py.syntax.nodes import Block, Call, File, GetAttr, Name

_VERSION_FILES = {".terraform-version": TERRAFORM, ".opentofu-version": OPENTOFU, ".tool-versions": None}
_TOOL_VERSION = re.compile(r"^[ \t]*(terraform|opentofu)[ \t]+(\S+)", re.MULTILINE)
_MAY_BE_REMOVED = re.compile(r"\$\{[^\n]{0,200}?(?:\b(?:list|map)\(|\w\.count\b)")
# Maps that 0.11 let one write as blocks, by the beginning of the resource type.
_MAP_BLOCKS = {
    "null_": ("triggers", "inputs"),
    "template_": ("vars",),
    "random_": ("keepers",),
    "terraform_remote_state": ("config",),
    "aws_": ("tags",),
    "azurerm_": ("tags",),
}


class Hints(NamedTuple):
    """What a Terragrunt unit says of the engine."""

    engine: str | None = None
    constraint: str | None = None


class Choice(NamedTuple):
    """`older` are the other releases that may be in use: the last patch of each."""

    target: Target
    reason: str = "it is set by a flag or the configuration"
    older: tuple[Target, ...] = ()
    may_be_opentofu: bool = False


def detect_target(loader: Loader, folder: str, outlines: list[Module], hints: Hints = Hints()) -> Choice:  # noqa: B008
    """`outlines` are the root and the local modules that it reaches."""
    needs_tofu = any(map(_is_opentofu, outlines))
    pinned = _pinned(loader.files, folder)
    named = OPENTOFU if needs_tofu else hints.engine or next(iter(pinned), None) or locked_engine(loader, folder)
    engine = named or TERRAFORM
    if target := pinned.get(engine):
        return Choice(target, "a version file names it")
    constraints = [constraint for module in outlines for constraint in module.required_versions]
    constraints += filter(None, [hints.constraint])
    oldest = oldest_allowed(engine, constraints)
    if oldest and not (oldest.has.hcl2 or locked_engine(loader, folder)) and _is_legacy(loader, outlines):
        return Choice(LEGACY, "the code has syntax that later releases refuse")
    newest = newest_allowed(engine, constraints)
    if not (constraints and oldest) or (needs_tofu and not newest.has.tofu_files):
        return Choice(newest_allowed(engine, ()), "it is the newest release", (), not named)
    by_minor = {each.version[:2]: each for each in newest.allowed_by(constraints)}
    # An upper bound alone names no older release.
    has_floor = any(not term.lstrip().startswith(("<", "!")) for each in constraints for term in each.split(","))
    older = [*by_minor.values()][:-1] if has_floor and not needs_tofu else []
    return Choice(newest, "it is the newest release that required_version allows", tuple(older), not named)


def _pinned(files: Files, folder: str) -> dict[str, Target | None]:
    """The engines that the nearest version files name. One such as `latest` names no release."""
    for parent in upwards(folder):
        if not is_within(parent, files.top):
            break
        named: list[tuple[str, str]] = []
        for name, engine in _VERSION_FILES.items():
            try:
                text = files.read(os.path.join(parent, name)).decode("utf-8-sig", "replace")
            except Unreadable:
                continue
            named += [(engine, text.strip())] if engine else _TOOL_VERSION.findall(text)
        pinned: dict[str, Target | None] = {}
        for tool, release in named:
            try:
                pinned.setdefault(tool, Target.parse(f"{tool}@{release}"))
            except ValueError:
                pinned.setdefault(tool, None)
        if pinned:
            return pinned
    return {}


def _is_opentofu(module: Module) -> bool:
    repeated = [*module.resources.values(), *module.calls.values()]
    return (
        any(map(is_tofu_name, module.files))
        or any("for_each" in block.arguments for block in module.providers.values())
        or any(block.blocks_of("encryption") for block in module.blocks("terraform"))
        or any("enabled" in inner.arguments for block in repeated for inner in block.blocks_of("lifecycle"))
    )


def _is_legacy(loader: Loader, outlines: list[Module]) -> bool:
    """Whether the code has syntax that only 0.11 takes, and none that only later releases take."""
    if any(module.required_providers for module in outlines):
        return False
    paths = [file.source.path for module in outlines for file in module.files.values()]
    paths = [*filter(loader.files.is_file, paths)]  # Less those that Terragrunt generates.
    trees = [loader.config_file(path, legacy=False) for path in paths]
    if not any(not isinstance(tree, File) or _has_removed_syntax(tree) for tree in trees):
        return False
    return all(isinstance(loader.config_file(path, legacy=True), File) for path in paths)


def _has_removed_syntax(file: File) -> bool:
    if any(map(_is_removed_form, file.blocks)):
        return True
    return bool(_MAY_BE_REMOVED.search(file.source.text)) and any(
        (isinstance(node, Call) and node.name in ("list", "map")) or _is_resource_count(node)
        for block in file.blocks
        if block.type != "variable"
        for node in block.walk()
    )


def _is_resource_count(node: object) -> bool:
    if not (isinstance(node, GetAttr) and node.name == "count" and isinstance(node.base, GetAttr)):
        return False
    return isinstance(node.base.base, Name) and "_" in node.base.base.name


def _is_removed_form(block: Block) -> bool:
    nested = {inner.type for inner in block.blocks}
    if block.type == "variable":
        return text_of(block, "type") is not None or "default" in nested or block.labels == ["depends_on"]
    if block.type in ("module", "locals", "output"):
        return bool(nested - {"lifecycle", "precondition", "_"})
    kind = "".join(block.labels[:1])
    return any(kind.startswith(start) and not nested.isdisjoint(names) for start, names in _MAP_BLOCKS.items())
