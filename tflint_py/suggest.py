"""The nearest right name, for messages."""

from collections.abc import Iterable


def did_you_mean(wrong: str, known: Iterable[str], cutoff: float = 0.7) -> str:
    """A clause to end a message with, or nothing if no name is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(wrong, list(known), n=1, cutoff=cutoff)
    return f'; did you mean "{nearest[0]}"?' if nearest else ""
