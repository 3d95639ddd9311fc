"""Earlier evaluations of an expression, so that an instance with the same values need not do the work again.

Most calls leave most of a module's variables at their defaults. Evaluation is deterministic, so an instance that gives
the same value for each name, in the order in which they were read, would read no other and get the same result.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tflint_py.lang.scope import Comparisons
from tflint_py.values.value import HIDDEN, Map, Null, Opaque, Seq, Value

_MOST_KEPT = 4


@dataclass(slots=True, eq=False)
class Reuse:
    """`owner` is set if the result rests on files, and so holds only for that pass."""

    reads: dict[str, Value]
    compared: Comparisons
    result: Value
    steps: int
    owner: object


def fitting(earlier: list[Reuse], value_of: Callable[[str], Value], owner: object) -> Reuse | None:
    for each in earlier:
        if each.owner is None or each.owner is owner:
            for address, then in each.reads.items():
                if (now := value_of(address)) is not then and not is_same(now, then):
                    break
            else:
                return each
    return None


def keep(earlier: list[Reuse], latest: Reuse) -> None:
    """The first stays, as it often has the defaults."""
    earlier.insert(1, latest)
    del earlier[_MOST_KEPT:]


def is_same(one: Value, other: Value) -> bool:
    """Whether two values are alike in every way, as far as a glance can tell."""
    if type(one) is not type(other):
        return False
    if isinstance(one, (str, int, Fraction)):
        return one == other
    if isinstance(one, (Seq, Map)) and isinstance(other, (Seq, Map)):
        is_open = isinstance(one, Map) and isinstance(other, Map) and one.rest is not other.rest
        return not (one.items or other.items or is_open) and one.type is other.type
    if type(one) is Opaque and type(other) is Opaque:
        is_plain = one.suspect is None and other.suspect is None and one is not HIDDEN and other is not HIDDEN
        return is_plain and (one.type, one.label, one.inputs) == (other.type, other.label, other.inputs)
    return isinstance(one, Null) and isinstance(other, Null) and one.type is other.type
