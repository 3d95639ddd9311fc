"""Chooses a root's target when the user has named none."""

from __future__ import annotations

import os
import re
from functools import partial
from typing import NamedTuple

from tflint_py.discovery.lock_file import locked_engine
from tflint_py.lang.functions.releases import INTRODUCED
from tflint_py.memo import once_per_owner
from tflint_py.model.blocks import text_of
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import OPENTOFU, TERRAFORM
from tflint_py.model.file_names import is_tofu_name
from tflint_py.model.files import Files
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_within, upwards
from tflint_py.model.target import LEGACY, Target, newest_allowed, oldest_allowed
from tflint_py.sources.versions import has_floor
from tflint_py.syntax.nodes import Block, Call, File, GetAttr, Name
from tflint_py.syntax.source import Span

_VERSION_FILES = {".terraform-version": TERRAFORM, ".opentofu-version": OPENTOFU, ".tool-versions": None}
_TOOL_VERSION = re.compile(r"^[ \t]*(terraform|opentofu)[ \t]+(\S+)", re.MULTILINE)
_MAY_BE_REMOVED = re.compile(r"\$\{[^\n]{0,200}?(?:\b(?:list|map)\(|\w\.count\b)")
_WRAPPED = re.compile(r'"\$\{[^\n]*\}"')
_TOFU_FUNCTIONS = [name for name, since in INTRODUCED.items() if TERRAFORM not in since.first]
_AS_OPENTOFU = "nothing else says OpenTofu, which we take this for; set `target` to say so"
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
    only_evidence: tuple[Diagnostic, ...] = ()
    """Where a function or an argument is all that says OpenTofu."""


def detect_target(loader: Loader, folder: str, outlines: list[Module], hints: Hints = Hints()) -> Choice:  # noqa: B008
    """`outlines` are the root and the local modules that it reaches."""
    pinned = _pinned(loader.files, folder)
    named = hints.engine or next(iter(pinned), None) or locked_engine(loader, folder)
    is_declared = any(map(_declares_opentofu, outlines))
    arguments = [each for module in outlines for each in _opentofu_arguments(module)]
    evidence: list[Diagnostic] = []
    if not (is_declared or named == OPENTOFU or OPENTOFU in pinned):
        evidence += arguments
        evidence += [] if named else [each for module in outlines for each in _opentofu_functions(module)]
    needs_tofu = is_declared or bool(evidence or arguments)
    choice = _choose(loader, folder, outlines, hints.constraint, pinned, OPENTOFU if needs_tofu else named, needs_tofu)
    return choice._replace(only_evidence=(*evidence[:1],))


def _choose(
    loader: Loader,
    folder: str,
    outlines: list[Module],
    constraint: str | None,
    pinned: dict[str, Target | None],
    named: str | None,
    needs_tofu: bool,
) -> Choice:
    engine = named or TERRAFORM
    if target := pinned.get(engine):
        return Choice(target, "a version file names it")
    constraints = [each for module in outlines for each in module.required_versions]
    constraints += filter(None, [constraint])
    oldest = oldest_allowed(engine, constraints)
    if (
        oldest
        and not (oldest.has.hcl2 or locked_engine(loader, folder))
        and _is_legacy(loader, outlines, any(map(has_floor, constraints)))
    ):
        return Choice(LEGACY, "the code has syntax that later releases refuse")
    newest = newest_allowed(engine, constraints)
    # From the release that has it, the `language` block takes the place of `required_version`.
    is_superseded = needs_tofu and (not newest.has.tofu_files or any(each.blocks("language") for each in outlines))
    if not (constraints and oldest) or is_superseded:
        return Choice(newest_allowed(engine, ()), "it is the newest release", (), not named)
    by_minor = {each.version[:2]: each for each in newest.allowed_by(constraints)}
    # An upper bound alone names no older release.
    older = [*by_minor.values()][:-1] if any(map(has_floor, constraints)) and not needs_tofu else []
    return Choice(newest, "it is the newest release that required_version allows", tuple(older), not named)


def _pinned(files: Files, folder: str) -> dict[str, Target | None]:
    """The engines that the nearest version files name. One such as `latest` names no release."""
    parents = (each for each in upwards(folder) if is_within(each, files.top))
    return next(filter(None, (files.once(("pinned", each), partial(_pinned_in, files, each)) for each in parents)), {})


def _pinned_in(files: Files, folder: str) -> dict[str, Target | None]:
    named: list[tuple[str, str]] = []
    for name, engine in _VERSION_FILES.items():
        try:
            text = files.read(os.path.join(folder, name)).decode("utf-8-sig", "replace")
        except Unreadable:
            continue
        named += [(engine, text.strip())] if engine else _TOOL_VERSION.findall(text)
    pinned: dict[str, Target | None] = {}
    for tool, release in named:
        try:
            pinned.setdefault(tool, Target.parse(f"{tool}@{release}"))
        except ValueError:
            pinned.setdefault(tool, None)
    return pinned


def _declares_opentofu(module: Module) -> bool:
    has_encryption = any(block.blocks_of("encryption") for block in module.blocks("terraform"))
    return any(map(is_tofu_name, module.files)) or has_encryption or bool(module.blocks("language"))


@once_per_owner
def _opentofu_arguments(module: Module) -> list[Diagnostic]:
    lifecycles = (
        each for block in (*module.resources.values(), *module.calls.values()) for each in block.blocks_of("lifecycle")
    )
    return [
        _only_in_opentofu(DiagnosticKind.DECLARATION, f"{name} in a {block.type} block", block.arguments[name])
        for name, blocks in (("for_each", module.providers.values()), ("enabled", lifecycles))
        for block in blocks
        if name in block.arguments
    ]


@once_per_owner
def _opentofu_functions(module: Module) -> list[Diagnostic]:
    files = (each for each in module.files.values() if any(name in each.source.text for name in _TOFU_FUNCTIONS))
    calls = (each for file in files for each in file.walk() if isinstance(each, Call) and each.name in _TOFU_FUNCTIONS)
    named = ((call.name, Span(call.source, call.start, call.start + len(call.name))) for call in calls)
    return [_only_in_opentofu(DiagnosticKind.EXPRESSION, f"function {name}", place) for name, place in named]


def _only_in_opentofu(kind: DiagnosticKind, what: str, place: Span) -> Diagnostic:
    return Diagnostic(kind, f"Terraform has no {what}", place, caveat=_AS_OPENTOFU)


def _is_legacy(loader: Loader, outlines: list[Module], is_named: bool) -> bool:
    """Whether the code has syntax that only 0.11 takes, and none that only later releases take.

    What may be a slip counts only if the code has the style of 0.11 too, or if `required_version` names it.
    """
    if any(module.required_providers for module in outlines):
        return False
    paths = [file.source.path for module in outlines for file in module.files.values()]
    paths = [*filter(loader.files.is_file, paths)]  # Less those that Terragrunt generates.
    trees = [loader.config_file(path, legacy=False) for path in paths]
    if all(isinstance(tree, File) and not (_has_removed_syntax(tree) or _has_map_blocks(tree)) for tree in trees):
        return False
    old = [tree for path in paths if isinstance(tree := loader.config_file(path, legacy=True), File)]
    is_dated = is_named or any(_has_removed_syntax(each) or _WRAPPED.search(each.source.text) for each in old)
    return len(old) == len(paths) and is_dated


def _has_removed_syntax(file: File) -> bool:
    if any(text_of(block, "type") or block.labels == ["depends_on"] for block in file.blocks_of("variable")):
        return True
    return bool(_MAY_BE_REMOVED.search(file.source.text)) and any(
        (isinstance(node, Call) and node.name in ("list", "map")) or _is_resource_count(node)
        for block in file.blocks
        if block.type != "variable"
        for node in block.walk()
    )


def _has_map_blocks(file: File) -> bool:
    return any(map(_has_map_block, file.blocks))


def _is_resource_count(node: object) -> bool:
    if not (isinstance(node, GetAttr) and node.name == "count" and isinstance(node.base, GetAttr)):
        return False
    return isinstance(node.base.base, Name) and "_" in node.base.base.name


def _has_map_block(block: Block) -> bool:
    nested = {inner.type for inner in block.blocks}
    if block.type == "variable":
        return "default" in nested
    if block.type in ("module", "locals", "output"):
        return bool(nested - {"lifecycle", "precondition", "_"})
    kind = "".join(block.labels[:1])
    return any(kind.startswith(start) and not nested.isdisjoint(names) for start, names in _MAP_BLOCKS.items())
