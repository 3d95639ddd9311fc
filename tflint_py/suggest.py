"""The nearest right name, for messages."""

from collections.abc import Iterable
from functools import lru_cache


def did_you_mean(wrong: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A clause to end a message with, or nothing if no name is near."""
    return _nearest(wrong, (*known,), cutoff)


@lru_cache(maxsize=256)
def _nearest(wrong: str, known: tuple[str, ...], cutoff: float) -> str:
    """A `try` in a loop misses the same name again and again."""
    from difflib import get_close_matches

    nearest = get_close_matches(wrong, known, n=1, cutoff=cutoff)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""


def near_miss(wrong: str, known: Iterable[str]) -> str | None:
    """The one name that differs by a slip of a single key: a letter added, dropped, changed, or two swapped."""
    found = [name for name in known if abs(len(name) - len(wrong)) < 2 and _is_slip(wrong, name)]
    return found[0] if len(found) == 1 else None


def _is_slip(one: str, other: str) -> bool:
    while one[:1] == other[:1] != "":
        one, other = one[1:], other[1:]
    while one[-1:] == other[-1:] != "":
        one, other = one[:-1], other[:-1]
    # A digit is a version or a protocol, as in ipv4 and ipv6.
    if any(map(str.isdigit, one + other)):
        return False
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
