"""A value as text, with each part that is unknown, unseen or secret said in words."""

from __future__ import annotations

import re
from fractions import Fraction

from tflint_py.syntax.code import quoted
from tflint_py.values.numbers import number_text
from tflint_py.values.value import HIDDEN, Map, Null, Opaque, Sensitive, Seq, Unknown, Value, unmark

SENSITIVE, FROM_STATE = "(sensitive value)", "(from the state)"
_UNKNOWN, _UNSEEN = "(known after apply)", "(not seen)"
_MOST_ITEMS, _MOST_CHARACTERS, _MOST_LINES, _WIDTH, _DEEPEST = 50, 500, 100, 72, 8


def shown(value: Value, public: Value, has_state: bool) -> str:
    """Only what `public` holds is spelled out. That is the same expression in a plan without secrets and state."""
    lines = _text(value, public, has_state, 0).split("\n")
    return "\n".join(lines[:_MOST_LINES] + ["..."] * bool(lines[_MOST_LINES:]))


def _text(value: Value, public: Value, has_state: bool, depth: int) -> str:
    if isinstance(unmark(value), Unknown):
        return _UNKNOWN
    if isinstance(value, Opaque):
        return _UNSEEN
    if isinstance(value, Sensitive):
        return SENSITIVE
    if depth > _DEEPEST:
        return "..."
    if isinstance(value, Seq) and isinstance(public, Seq) and len(value.items) == len(public.items):
        pairs = zip(value.items[:_MOST_ITEMS], public.items, strict=False)
        return _enclosed("[", [_text(*pair, has_state, depth + 1) for pair in pairs], len(value.items), "]")
    if isinstance(value, Map) and isinstance(public, Map) and value.items.keys() <= public.items.keys():
        items = [
            f"{_key(key)} = {_text(value.items[key], public.items.get(key, HIDDEN), has_state, depth + 1)}"
            for key in sorted(value.items)[:_MOST_ITEMS]
        ]
        return _enclosed("{", items, len(value.items), "}")
    if isinstance(value, Null) and isinstance(public, Null):
        return "null"
    if isinstance(value, (str, int, Fraction)) and type(value) is type(public) and value == public:
        return _primitive(value)
    return FROM_STATE if has_state else SENSITIVE


def _primitive(value: str | int | Fraction) -> str:
    if isinstance(value, str):
        return quoted(value[:_MOST_CHARACTERS]) + "..." * (len(value) > _MOST_CHARACTERS)
    return str(value).lower() if isinstance(value, bool) else number_text(value)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z_][\w-]*", key) else _primitive(key)


def _enclosed(opener: str, items: list[str], total: int, closer: str) -> str:
    items += [f"... {total - len(items):,} more"] * (total > len(items))
    line, padding = ", ".join(items), " " * (opener == "{" and total > 0)
    if len(line) <= _WIDTH and "\n" not in line:
        return f"{opener}{padding}{line}{padding}{closer}"
    body = "".join(f"\n{item}{',' * (opener == '[')}" for item in items).replace("\n", "\n  ")
    return f"{opener}{body}\n{closer}"
