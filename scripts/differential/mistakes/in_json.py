"""Mistakes in a .tf.json file. Each function returns the new text."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from scripts.differential.mistakes.draft import Draft


def misspell_text(draft: Draft) -> str:
    """This one knows no syntax, so it serves templates too."""
    word = draft.pick([*re.finditer(r"[A-Za-z]\w+", draft.text)])
    return draft.replaced(*word.span(), draft.misspelt(word[0]))


def drop_property(draft: Draft) -> str:
    return _edit(draft, lambda key, value: [])


def repeat_property(draft: Draft) -> str:
    return _edit(draft, lambda key, value: [(key, value)] * 2)


def change_property_type(draft: Draft) -> str:
    others: list[Any] = ["yes", "${var.project}", 3, True, None, [], {}]
    return _edit(draft, lambda key, value: [(key, draft.pick(others))])


def wrap_property(draft: Draft) -> str:
    return _edit(draft, lambda key, value: [(key, draft.pick([[value], {"main": value}]))])


def skip_level(draft: Draft) -> str:
    return _edit(draft, lambda key, value: [*value.items()] if isinstance(value, dict) else [(key, value)])


def _edit(draft: Draft, change: Callable[[str, Any], list[tuple[str, Any]]]) -> str:
    """Put other properties in place of one. The text is edited, since a dict could not repeat a key."""
    key, start, end, value = draft.pick([*_properties(draft.text)])
    new = ", ".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in change(key, value))
    return re.sub(r"(?<=[{,])\s*,|,(?=\s*\})", "", draft.replaced(start, end, new))


def _properties(text: str) -> Iterator[tuple[str, int, int, Any]]:
    for key in re.finditer(r'"([\w-]+)": ', text):
        value, end = json.JSONDecoder().raw_decode(text, key.end())
        yield key[1], key.start(), end, value


WEIGHTS: dict[Callable[[Draft], str], int] = {
    misspell_text: 50,
    drop_property: 20,
    repeat_property: 10,
    change_property_type: 25,
    wrap_property: 15,
    skip_level: 10,
}
