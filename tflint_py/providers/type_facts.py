"""One type in the user's release of its provider, and how certain a fault against its schema is."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from tflint_py.providers.index import History, releases_of, types_of
from tflint_py.providers.schema import Part, Schema, inside
from tflint_py.providers.versions import BUILT_IN, Fit, Version
from tflint_py.suggest import did_you_mean, near_miss

Path = tuple[str, ...]
"""The names that lead to a part of a type. With none, it is the type itself."""


class Verdict(NamedTuple):
    """`hint` ends the message. With a `caveat` the fault is not certain. `meant` is the name to write instead."""

    hint: str = ""
    caveat: str = ""
    meant: str | None = None


@dataclass(eq=False)
class TypeFacts:
    source: str
    mode: str
    type: str
    planned: Schema | None = None
    """The best that we have, for what a plan holds."""
    schema: Schema | None = None
    """That of the release that stands for the user's. None if it lacks the type."""
    version: Version | None = None
    """None if nothing can be checked."""
    history: History | None = None
    types: list[str] | None = None
    """All the types of this mode, if the schemas are the user's own."""

    @property
    def is_exact(self) -> bool:
        return bool(self.version and self.version.fit is Fit.EXACT and not self.version.may_precede_index)

    @property
    def provider(self) -> str:
        """For messages."""
        return self._titled(self.version.indexed) if self.version and self.version.indexed else self.source

    def unknown_name(self, path: Path, taken: Collection[str] = ()) -> Verdict | None:
        """For a name that the schema lacks. None if the user's release may well have it."""
        version = self.version
        if not version or (version.neighbour and self._has(version.neighbour, path)):
            return None
        names = [name for name in self._siblings(path) if name not in taken]
        name = path[-1] if path else self.type
        known = self._when_known(path)
        meant = None if known else near_miss(name, names)
        hint = known or (f'; did you mean "{meant}"?' if meant else "")
        if not self.is_exact:
            return Verdict(hint, self._inexact, meant) if hint else None
        accepting = (release for release in reversed(version.older) if self._has(release, path))
        return Verdict(hint or did_you_mean(name, names), self._allowed(next(accepting, None)), meant)

    def wrong_use(self, path: Path, refuses: Callable[[Part | None], object]) -> Verdict | None:
        """For a use that the schema refuses. `refuses` is asked of the same part in other releases."""
        version = self.version
        if not version or (version.neighbour and not refuses(self._part(version.neighbour, path))):
            return None
        # The engine's own types only ever gain names.
        is_inexact = (version.fit is Fit.NEWER and self.source != BUILT_IN) or version.may_precede_index
        accepting = (release for release in reversed(version.older) if not refuses(self._part(release, path)))
        return Verdict(caveat=self._allowed(next(accepting, None)) or (self._inexact if is_inexact else ""))

    @property
    def _inexact(self) -> str:
        return f"judged by {self.provider}, and your release may differ"

    def _allowed(self, release: str | None) -> str:
        return f"on {self.provider}; the constraints allow {release}, which accepts it" if release else ""

    def _titled(self, release: str) -> str:
        return f"{self.source.partition('/')[2]} {release}"

    def _part(self, release: str, path: Path) -> Part | None:
        schema = self.history.at(release) if self.history else None
        return schema.part(path) if schema else None

    def _has(self, release: str, path: Path) -> bool:
        return bool(self._part(release, path) if path else self.history and self.history.at(release))

    def _siblings(self, path: Path) -> list[str]:
        if not path:
            return types_of(self.source, self.mode) if self.types is None else self.types
        parent = self.schema and path[1:] and self.schema.part(path[:-1])
        schema = inside(parent) if parent else self.schema
        return [*schema.attributes, *schema.blocks] if schema else []

    def _when_known(self, path: Path) -> str:
        """A clause that says which other releases have a name."""
        if not (self.history and self.version):
            return ""
        releases = releases_of(self.source)
        having = [at for at, release in enumerate(releases) if self._has(release, path)]
        ours = releases.index(self.version.indexed)
        if earlier := [at for at in having if at < ours]:
            last, after = releases[earlier[-1]], releases[earlier[-1] + 1]
            major = after.partition(".")[0]
            return f"; it was removed {f'after {last}' if last.startswith(f'{major}.') else f'in version {major}'}"
        return f"; {self._titled(releases[having[0]])} has it, but this root gets an older release" if having else ""
