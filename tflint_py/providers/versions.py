"""Which release of a provider a deployment gets, and which indexed release stands for it."""

from __future__ import annotations

import re
from enum import Enum
from functools import cache
from typing import NamedTuple

from tflint_py.providers.index import releases_of
from tflint_py.sources.versions import allows, has_floor, is_exact

BUILT_IN, BUILT_IN_RELEASE = "builtin/terraform", "1.15.5"
# The major versions of which the index holds the last release that there will be.
_ENDED = {"hashicorp/aws": (4, 5), "hashicorp/helm": (2,), "hashicorp/kubernetes": (2,)}
# The schemas of these are the same in every release.
_FROZEN = ("hashicorp/null", "hashicorp/template")
_LAST = 999

_Numbers = tuple[int, ...]


class Requirement(NamedTuple):
    """What a deployment says of one provider: the constraints of all its modules, and its lock file's version."""

    constraint: str = ""
    locked: str | None = None


class Fit(Enum):
    """Where a release lies among the indexed ones."""

    EXACT = 0
    BETWEEN = 1
    NEWER = 2
    OLDER = 3


class Version(NamedTuple):
    indexed: str
    """The release whose schemas stand for it."""
    fit: Fit
    neighbour: str | None = None
    """The indexed release on its other side."""
    older: tuple[str, ...] = ()
    """The other indexed releases that may be installed, since only constraints choose this one."""
    may_precede_index: bool = False


@cache
def version_of(source: str, requirement: Requirement) -> Version | None:
    """None if the provider is not indexed."""
    if not (releases := releases_of(source)):
        return None
    constraint, locked = requirement
    if source in _FROZEN:
        return Version(releases[-1], Fit.EXACT)
    if locked and allows(constraint, locked):
        return _placed(_numbers(locked), releases)
    allowed = [each for each in _candidates(source, constraint, releases) if allows(constraint, _text(each))]
    if not allowed:
        return Version(releases[-1], Fit.OLDER)
    version = _placed(allowed[-1], releases)
    if is_exact(constraint) or not has_floor(constraint):
        return version
    older = tuple(each for each in releases if allows(constraint, each) and each != version.indexed)
    return version._replace(older=older, may_precede_index=allowed[0] < _numbers(releases[0]))


def _candidates(source: str, constraint: str, releases: list[str]) -> list[_Numbers]:
    """Releases that may exist, among them the newest and the oldest that the constraint allows."""
    indexed = [*map(_numbers, releases)]
    found = {*indexed, *((major, _LAST, _LAST) for major in range(indexed[-1][0] + 2))}
    for major, minor, patch in map(_numbers, re.findall(r"[0-9]{1,9}(?:\.[0-9]{1,9})*", constraint)):
        found |= {(major, minor, patch), (major, minor, _LAST)}
        found |= {(major, minor, patch - 1) if patch else (major, max(minor - 1, 0), _LAST)}
    ends = {each[0]: each for each in indexed if each[0] in _ENDED.get(source, ())}
    return sorted(each for each in found if each <= ends.get(each[0], each))


def _placed(numbers: _Numbers, releases: list[str]) -> Version:
    below = next((each for each in reversed(releases) if _numbers(each) <= numbers), None)
    above = next((each for each in releases if _numbers(each) >= numbers), None)
    if below is None:
        return Version(releases[0], Fit.OLDER)
    if above is None or above == below:
        return Version(below, Fit.EXACT if above else Fit.NEWER)
    # A newer release of the same major version has all that the user's has.
    return (
        Version(above, Fit.BETWEEN, below) if _numbers(above)[0] == numbers[0] else Version(below, Fit.BETWEEN, above)
    )


def _numbers(release: str) -> _Numbers:
    return (*map(int, re.findall("[0-9]{1,19}", release)), 0, 0, 0)[:3]


def _text(numbers: _Numbers) -> str:
    return ".".join(map(str, numbers))
