"""From the text of an engine's error to the rules that predict it."""

from __future__ import annotations

import re

from tflint_py.lint.rule.base import Rule

MAX_TEXT = 2**20
_FEWEST_WORDS = 2
_GAP = r"(?: \w+){0,16}? "


def rules_for(text: str, known: list[type[Rule]]) -> list[type[Rule]]:
    """The likeliest first. The text may be a few words, or a whole log with its colours and frames."""
    words = _words(re.sub(r"\x1b\[[0-9;]*m", "", text[:MAX_TEXT]))
    scores = {rule: sum(_score(phrase, words) for phrase in rule.engine_errors) for rule in known}
    return sorted(filter(scores.get, known), key=lambda rule: -scores[rule])


def _score(phrase: str, words: str) -> int:
    """A longer phrase is better evidence. Text that is only a part of a phrase is the weakest."""
    whole = _words(phrase)
    pattern = _GAP.join(_words(part).strip() for part in phrase.split("..."))
    if re.search(f" {pattern} ", words):
        return len(whole)
    return words in whole and len(words.split()) >= _FEWEST_WORDS


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z0-9_]+', text.lower()))} "
