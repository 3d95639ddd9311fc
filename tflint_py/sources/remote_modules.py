"""Finds the code of one root's remote modules: in the engine's downloads, or else in our cache."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tflint_py.model.blocks import text_of
from tflint_py.model.files import Files
from tflint_py.model.module import Origin
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import git_top, is_within, relative
from tflint_py.model.target import Target
from tflint_py.model.tree import CallPath, Download, Missing
from tflint_py.sources import versions
from tflint_py.sources.address import PUBLIC_HOSTS, Address, parse_address
from tflint_py.sources.manifest import Manifest, Record
from tflint_py.sources.submodules import absent_submodule
from tflint_py.syntax.nodes import Block

if TYPE_CHECKING:
    from tflint_py.sources.cache import Request


class RemoteModules:
    """It notes what a fetch could get for the calls that it has been asked about."""

    def __init__(self, files: Files, root_folder: str, target: Target) -> None:
        self.missing: list[Request] = []
        self.floating: list[Request] = []
        self.has_unverified = False
        """Whether a download is used for a call that may since have come to ask for another."""
        self._files = files
        self._target = target
        self._manifest = Manifest(files, root_folder, not target.has.hcl2)

    def locate(self, call: Block, path: CallPath) -> Download | Missing:
        records = self._manifest.records(path)
        source, constraint = text_of(call, "source"), _constraint(call)
        if source is not None and constraint is not None:
            return self.find(source, constraint, records)
        if records:
            self.has_unverified = True
            return self._downloaded(records[0], is_floating=True)
        return Missing("", f"the source or version is not a plain string; run `{self._target.command} init`")

    def find(self, source: str, constraint: str = "", records: list[Record] | None = None) -> Download | Missing:
        """`records` are the engine's downloads that may be of this module."""
        for record in records or ():
            if _fits(record, source, constraint):
                return self._downloaded(record, is_floating=False)
        from tflint_py.sources import cache

        request = cache.Request(self._address(source), constraint)
        get = f"`{self._target.command} get`"
        if request.address.kind == "other":
            return Missing(request.shown, f"we do not fetch this kind of source; run {get}")
        package = cache.look_up(request, self._read)
        if cache.is_missing(request, self._read):
            self.missing.append(request)
        if not package:
            why = "the download is of another address or version" if records else "the module is not downloaded"
            why = self._manifest.problem or why
            return Missing(request.shown, f"{why}; pass --fetch, or run {get}", can_fetch=True)
        if package.is_floating:
            self.floating.append(request)
        return Download(
            package.folder, Origin(request.address.name, package.version, package.root, package.is_floating)
        )

    def absent(self, folder: str) -> Missing | None:
        top = self._files.top
        if self._files.is_left_out(folder):
            return Missing(
                relative(folder, top), "the sparse checkout leaves it out; run `git sparse-checkout add` for it"
            )
        if any(is_within(folder, each) for each in self._files.listing(git_top(top) is not None).unreadable):
            return Missing(relative(folder, top), "we may not read its folder")
        if not (submodule := absent_submodule(self._files, folder)):
            return None
        reason = f"the git submodule {relative(submodule, top)} is not checked out; run `git submodule update --init`"
        return Missing(relative(folder, top), reason)

    def holds(self, path: str) -> bool:
        return self._manifest.holds(path)

    def _address(self, source: str) -> Address:
        return parse_address(source, PUBLIC_HOSTS[self._target.engine])

    def _downloaded(self, record: Record, is_floating: bool) -> Download:
        name = self._address(record.source).name
        return Download(record.folder, Origin(name, record.version, record.top, is_floating) if record.top else None)

    def _read(self, path: str) -> bytes | None:
        try:
            return self._files.read(path)
        except Unreadable:
            return None


def _constraint(call: Block) -> str | None:
    """None if it needs evaluation. The engine takes a number for its text."""
    expr = call.expr("version")
    if expr is None:
        return ""
    return expr.text if expr.text.replace(".", "", 1).isdecimal() else text_of(call, "version")


def _fits(record: Record, source: str, constraint: str) -> bool:
    """Either engine may have made the download, whichever is the target."""
    for host in PUBLIC_HOSTS.values():
        wanted, recorded = parse_address(source, host), parse_address(record.source, host)
        if wanted.kind != "registry" and wanted == recorded:
            return True
        if wanted.kind == "registry" and (wanted.package.lower(), *wanted[2:]) == (
            recorded.package.lower(),
            *recorded[2:],
        ):
            return not constraint or versions.allows(constraint, record.version)
    return False
