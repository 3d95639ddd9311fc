"""The engine and release that a root is checked against, and the version constraints that pick it."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tflint_py.model.features import OPENTOFU, TERRAFORM, Features, Version

LAST_PATCH = 99
_MINOR_RELEASES = {
    TERRAFORM: [*((0, minor) for minor in range(11, 16)), *((1, minor) for minor in range(17))],
    OPENTOFU: [(1, minor) for minor in range(6, 13)],
}
_NUMBER = r"v?([0-9]{1,4})(?:\.([0-9]{1,4}))?(?:\.([0-9]{1,4}))?(?:[-+][\w.+-]+)?"
_CONSTRAINT = re.compile(rf"\s*(=|!=|>=|<=|>|<|~>)?\s*{_NUMBER}\s*")
_COMPARISONS = {"!=": operator.ne, ">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


class Target(NamedTuple):
    engine: str
    version: Version

    @classmethod
    def parse(cls, text: str) -> Target:
        """Read `terraform@1.5.7`, `opentofu@1.11` or an engine alone. Raises ValueError."""
        engine, at, release = text.partition("@")
        if engine not in _MINOR_RELEASES:
            raise ValueError(f"unknown target '{text}': write terraform@VERSION or opentofu@VERSION")
        if not at:
            return newest_allowed(engine, ())
        match = re.fullmatch(_NUMBER, release)
        if not match or not match[2] or (int(match[1]), int(match[2])) not in _MINOR_RELEASES[engine]:
            first, *_, last = (f"{major}.{minor}" for major, minor in _MINOR_RELEASES[engine])
            raise ValueError(f"unknown target '{text}': the releases of {engine} are {first} to {last}")
        return cls(engine, (int(match[1]), int(match[2]), int(match[3] or LAST_PATCH)))

    @property
    def has(self) -> Features:
        return _features(self)

    @property
    def command(self) -> str:
        return "tofu" if self.engine == OPENTOFU else "terraform"

    @property
    def release(self) -> str:
        return ".".join(map(str, self.version[:2] if self.version[2] == LAST_PATCH else self.version))

    @property
    def title(self) -> str:
        return f"{'OpenTofu' if self.engine == OPENTOFU else 'Terraform'} {self.release}"

    def allowed_by(self, constraints: Iterable[str]) -> list[Target]:
        """The releases of this engine that every `required_version` allows, oldest first."""
        return [*_allowed(self.engine, frozenset(constraints))]

    def __str__(self) -> str:
        return f"{self.engine}@{self.release}"


LEGACY = Target(TERRAFORM, (0, 11, LAST_PATCH))
FIRST_TYPED = Target(TERRAFORM, (0, 12, LAST_PATCH))


@cache
def _features(target: Target) -> Features:
    return Features(*target)


def newest_allowed(engine: str, constraints: Iterable[str]) -> Target:
    """The newest release that every `required_version` allows, or the newest of all if none does."""
    return (_allowed(engine, frozenset(constraints)) or _allowed(engine, frozenset()))[-1]


def oldest_allowed(engine: str, constraints: Iterable[str]) -> Target | None:
    allowed = _allowed(engine, frozenset(constraints))
    return allowed[0] if allowed else None


@cache
def _allowed(engine: str, constraints: frozenset[str]) -> list[Target]:
    versions = [(*minor, patch) for minor in _MINOR_RELEASES[engine] for patch in (*range(32), LAST_PATCH)]
    for text in constraints:
        for match in filter(None, map(_CONSTRAINT.fullmatch, text.split(","))):
            given = tuple(int(part) for part in match.groups()[1:] if part)
            # A prerelease comes just before its release.
            is_release = not re.match(r"[^+]*\d-", match[0])
            bound = (*(*given, 0, 0)[:3], is_release)
            if match[1] == "~>":
                fixed = given[:-1]
                versions = [
                    each for each in versions if is_release and each >= bound[:3] and each[: len(fixed)] == fixed
                ]
            else:
                compare = _COMPARISONS.get(match[1], operator.eq)
                versions = [each for each in versions if compare((*each, True), bound)]
    return [Target(engine, version) for version in versions]
