"""Provider arguments whose being unknown was measured to fail a first plan."""

_FAILURES: dict[tuple[str, str], frozenset[tuple[str, str]]] = {}


def fails_plan(provider: str, argument: str, mode: str, type: str) -> bool:
    """Whether planning this type certainly fails while this argument (a dotted path) of its provider is unknown."""
    return (mode, type) in _FAILURES.get((provider, argument), ())
