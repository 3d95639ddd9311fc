"""Version constraints, as the engine applies them to registry modules. An invalid constraint allows nothing."""

import operator
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

CONSTRAINT_RULE = 'this is not a version constraint: write one such as "~> 1.2" or ">= 1.2, < 2.0"'
_WORDS = r"[0-9A-Za-z~-]+(?:\.[0-9A-Za-z~-]+)*"
_VERSION = rf"v?([0-9]{{1,19}}(?:\.[0-9]{{1,19}})*)(?:(?:-|(?=[A-Za-z]))({_WORDS}))?(\+{_WORDS})?"
_TERM = r"\s*(~>|[<>!]?=|[<>]|)\s*(\S+)\s*"
_COMPARISONS = {"!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class _Version(NamedTuple):
    numbers: tuple[int, ...]  # At least three.
    written: int  # How many of them were written, which matters to ~>.
    prerelease: str
    build: str

    @property
    def rank(self) -> tuple[tuple[int, ...], bool]:
        """Prereleases of one version need no order among themselves, since a range never selects one."""
        numbers = self.numbers
        while numbers and not numbers[-1]:
            numbers = numbers[:-1]
        return numbers, not self.prerelease


def allows(constraint: str, version: str) -> bool:
    terms, candidate = _terms(constraint), _parse(version)
    if terms is None or candidate is None:
        return False
    if candidate.prerelease:
        # It must be asked for by name. The engines refuse even that with a space after the `=`.
        is_named = bool(terms) and not re.search(r"=\s", constraint)
        return is_named and all(sign == "=" and normal(version) == _text(bound) for sign, bound in terms)
    return all(_holds(candidate, sign, bound) for sign, bound in terms)


def newest(constraint: str, versions: Iterable[str]) -> str | None:
    ranks = {text: version.rank for text in versions if (version := _parse(text)) and allows(constraint, text)}
    return max(ranks, key=ranks.__getitem__, default=None)


def is_exact(constraint: str) -> bool:
    return any(sign == "=" for sign, _ in _terms(constraint) or ())


def is_constraint(text: str) -> bool:
    return bool(_terms(text))


@cache
def can_be_met(constraint: str) -> bool:
    """False only if no release can meet it, whichever releases there are."""
    terms = _terms(constraint)
    if not terms or any(bound.prerelease for _, bound in terms):
        return True
    # The least version that meets it is a bound, or just above one.
    candidates = [(0, 0, 0), *(numbers for _, bound in terms for numbers in (bound.numbers, (*bound.numbers, 1)))]
    return any(all(_holds(_Version(each, 3, "", ""), *term) for term in terms) for each in candidates)


def names_prerelease(constraint: str) -> bool:
    return any(bound.prerelease for _, bound in _terms(constraint) or ())


def has_floor(constraint: str) -> bool:
    return any(sign not in ("<", "<=", "!=") for sign, _ in _terms(constraint) or ())


def normal(version: str) -> str:
    """A version as the engine spells it to a registry and in modules.json: v1.2 is 1.2.0."""
    parsed = _parse(version)
    return _text(parsed) if parsed else version


def _text(version: _Version) -> str:
    return ".".join(map(str, version.numbers)) + (version.prerelease and f"-{version.prerelease}") + version.build


def _holds(release: _Version, sign: str, bound: _Version) -> bool:
    if sign == "~>":
        fixed = bound.written - 1
        return not bound.prerelease and release.rank >= bound.rank and release.numbers[:fixed] == bound.numbers[:fixed]
    return bool(_COMPARISONS.get(sign, operator.eq)(release.rank, bound.rank))


def _terms(constraint: str) -> list[tuple[str, _Version]] | None:
    terms = []
    for text in constraint.split(",") if constraint.strip() else ():
        term = re.fullmatch(_TERM, text)
        if not term or not (bound := _parse(term[2])):
            return None
        terms.append((term[1] or "=", bound))
    return terms


def _parse(text: str) -> _Version | None:
    if not (match := re.fullmatch(_VERSION, text)):
        return None
    numbers = tuple(map(int, match[1].split(".")))
    return _Version(numbers + (0,) * (3 - len(numbers)), len(numbers), match[2] or "", match[3] or "")
