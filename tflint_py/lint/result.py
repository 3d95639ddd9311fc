"""What a root's check and a whole run give, as plain data that needs no parser, evaluator or rule to be read."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING, NamedTuple

from tflint_py.lint.finding import Excuse, Finding, Place, RuleInfo
from tflint_py.model.diagnostic import Notice

if TYPE_CHECKING:
    from tflint_py.model.files import Tracked
    from tflint_py.model.tree import ModuleTree


class BaselineEntry(NamedTuple):
    """One path to one finding, by its Identity. `path` and `root` are relative, with `/`."""

    path: str
    rule: str
    within: str
    digest: str = ""
    root: str = ""
    calls: str = ""
    downloads: bool = False

    @property
    def key(self) -> BaselineEntry:
        """A block may move to another file of its module."""
        return self._replace(path=posixpath.dirname(self.path), downloads=False)


class BaselineComparison(NamedTuple):
    """`entries` is what the file would hold if it were written now."""

    new: list[Finding]
    known: int
    stale: list[BaselineEntry]
    entries: list[BaselineEntry]
    unparsed: list[str]
    """The files whose syntax errors are held back."""


class Unfollowed(NamedTuple):
    """A call whose module we do not have. The fields are those of `UnfollowedCall`."""

    place: Place
    name: str
    source: str
    reason: str
    can_fetch: bool

    @property
    def notice(self) -> Notice:
        source = f" ({self.source})" if self.source else ""
        return Notice(self.place.path, self.place.line, f"{self.name}{source} is not followed: {self.reason}")


def unfollowed_in(tree: ModuleTree) -> list[Unfollowed]:
    return [Unfollowed(Place.of(call.block.header), call.name, *call[2:]) for call in tree.unfollowed]


class RootResult(NamedTuple):
    """A place may have several findings here, one for each path to it. `crashes` are ours or a plugin's."""

    findings: list[Finding]
    excuses: list[Excuse]
    notices: list[Notice]
    crashes: list[str]
    files: list[str]
    unfollowed: list[Unfollowed]
    if_current: dict[int, Finding]
    """The errors that replace the warnings at these positions, if our copies of floating modules are up to date."""
    downloads: tuple[tuple[str, str], ...] = ()
    """The folder of each download, and its address and version."""
    lacks_fetchable: bool = False
    is_partial: bool = False
    """Whether a file, a limit or a crash may have hidden a finding."""
    needs_deeper_stack: bool = False
    record: Tracked | None = None
    """What lets the next check of this root skip some work, with the files on which that rests."""

    @classmethod
    def empty(cls) -> RootResult:
        return cls([], [], [], [], [], [], {})


class Result(NamedTuple):
    """`top` is the repository's folder. `downloads` names the folder of each module that lies outside it."""

    findings: list[Finding]
    notices: list[Notice]
    crashes: list[str]
    rules: list[RuleInfo]
    top: str
    files: int
    roots: int
    unfollowed: list[Unfollowed]
    downloads: dict[str, str]
    baseline: BaselineComparison | None = None

    @property
    def unchecked(self) -> list[Notice]:
        """All that was not checked, and why."""
        return sorted({*self.notices, *(call.notice for call in self.unfollowed)})
