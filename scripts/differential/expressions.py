"""Random expressions of a given sort."""

import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from scripts.differential.grammar import Table

_HOLE = re.compile(r"<(\w+)((?: \w+:\w+)*)>")
Names = Sequence[tuple[str, str]]
"""Expressions that are in scope, each with its sort."""


class Dialect(NamedTuple):
    forms: Table
    known: Table
    unknown: Table
    null: Table
    has_sensitive: bool = False


class Writer:
    """Mostly well-typed: one leaf in thirty is null, and one in a hundred is of the wrong sort."""

    def __init__(self, random: Random, dialect: Dialect) -> None:
        self.random = random
        self.dialect = dialect

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def expression(self, sort: str, depth: int, names: Names = ()) -> str:
        if depth <= 0:
            return self.leaf(sort, names)
        return self.fill(self.random.choice(self.dialect.forms[sort]), depth - 1, names)

    def using(self, sort: str, deepest: int, names: Names) -> str:
        """An expression that most often uses one of the names."""
        for _ in range(5):
            text = self.expression(sort, self.random.randint(0 if names else 1, deepest), names)
            if not names or any(name in text for name, _ in names):
                break
        return text

    def fill(self, form: str, depth: int, names: Names = ()) -> str:
        """The form with an expression in each hole."""

        def plug(hole: re.Match[str]) -> str:
            bound = [(name, sort) for name, _, sort in (each.partition(":") for each in hole[2].split())]
            visible = [each for each in names if each[0] not in dict(bound)] + bound
            return self.expression(hole[1], depth - self.chance(0.4), visible)

        return _HOLE.sub(plug, form)

    def leaf(self, sort: str, names: Names) -> str:
        dialect = self.dialect
        if self.chance(0.01):
            sort = self.random.choice(list(dialect.known))
        in_scope = [name for name, its_sort in names if its_sort == sort]
        if in_scope and self.chance(0.75):
            return self.random.choice(in_scope)
        source = dialect.null if self.chance(1 / 30) else dialect.unknown if self.chance(0.25) else dialect.known
        text = self.random.choice(source.get(sort) or dialect.known[sort])
        if dialect.has_sensitive and self.chance(0.02):
            return f"sensitive({text})"
        return text
