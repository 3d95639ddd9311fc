"""What a run finds, as plain data that holds no part of a tree."""

from __future__ import annotations

from typing import Literal, NamedTuple

from tflint_py.fix.edits import Fix
from tflint_py.syntax.source import Span

Level = Literal["error", "warning", "note"]
LEVELS: tuple[Level, ...] = ("note", "warning", "error")
EVERY_RULE = "all"
INVALID_SUPPRESSION, UNUSED_SUPPRESSION = "invalid-suppression", "unused-suppression"
# Without these, a file or a comment that cannot be read would pass in silence.
ALWAYS_ON = ("syntax-error", INVALID_SUPPRESSION)


class Place(NamedTuple):
    """A range of a file. The path is absolute; lines and columns count code points from 1; the end is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of(cls, span: Span) -> Place:
        source = span.source
        return cls(source.path, *source.position(span.start), *source.position(span.end))


class Step(NamedTuple):
    place: Place
    message: str


class Reach(NamedTuple):
    """A root's folder, and the address in it of an instance that has the fault."""

    root: str
    address: str


class Identity(NamedTuple):
    """Names a finding in its file without a line number: the blocks around it, and a digest of its code.

    Where a caller is to blame, `root` and `calls` say which. `downloads` says that it rests on a downloaded module.
    """

    within: str = ""
    digest: str = ""
    root: str = ""
    calls: str = ""
    downloads: bool = False


class Finding(NamedTuple):
    """`trace` leads from where a value comes from to the place. `callers` are the module calls above the place.

    `excerpt` is the first line of the place, unless that could hold a secret.
    """

    rule: str
    level: Level
    message: str
    place: Place
    trace: tuple[Step, ...] = ()
    related: tuple[Step, ...] = ()
    callers: tuple[Step, ...] = ()
    advice: tuple[str, ...] = ()
    fix: Fix | None = None
    reached_by: tuple[Reach, ...] = ()
    excerpt: str = ""
    identity: Identity = Identity()
    environments: tuple[str, ...] = ()
    """The variable files, workspaces or Terragrunt units with which it happens, relative to the repository's top."""
    group: str = ""
    """Findings with the same group are reported as one, and a comment or a baseline that covers one covers all."""

    def is_at_least(self, level: Level) -> bool:
        return LEVELS.index(self.level) >= LEVELS.index(level)


class Excuse(NamedTuple):
    """Withdraws a rule's finding at a place, whichever root reports it."""

    rule: str
    place: Place


class RuleInfo(NamedTuple):
    """All that a report needs of a rule. One that `is_local` reports only where an override turns it on."""

    id: str
    level: Level
    preset: str | None
    name: str
    summary: str
    documentation: str
    needs_every_caller: bool
    is_local: bool
