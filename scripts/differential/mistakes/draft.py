"""One file of a valid configuration, with the random choices that a mistake in it needs."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from random import Random
from string import ascii_lowercase
from typing import TypeVar

from scripts.differential.mistakes.configurations import Files
from scripts.differential.mistakes.outline import ARGUMENT, Item, outline

T = TypeVar("T")


class NoPlace(Exception):
    """The file has no place for this kind of mistake."""


class Draft:
    def __init__(self, random: Random, files: Files, path: str) -> None:
        self.random = random
        self.text = files[path]
        folder = PurePosixPath(path).parent
        self.module = "".join(t for p, t in files.items() if p.endswith(".tf") and PurePosixPath(p).parent == folder)

    def pick(self, choices: Sequence[T]) -> T:
        if not choices:
            raise NoPlace
        return self.random.choice(choices)

    def item(self, *kinds: str, matching: str = "") -> Item:
        """Any item of these kinds whose text, less its indentation, starts with the pattern."""
        items = [each for each in outline(self.text) if each.kind in kinds]
        return self.pick([each for each in items if re.match(matching, self.source(each).lstrip())])

    def in_value(self, pattern: str) -> re.Match[str]:
        """Any match of the pattern in the value of an argument."""
        search = re.compile(pattern).finditer
        arguments = [each for each in outline(self.text) if each.kind == ARGUMENT]
        return self.pick([match for each in arguments for match in search(self.text, each.inside, each.end)])

    def source(self, item: Item) -> str:
        return self.text[item.start : item.end]

    def value(self, item: Item) -> str:
        return self.text[item.inside : item.end - 1]

    def replaced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

    def with_value(self, item: Item, new: str) -> str:
        return self.replaced(item.inside, item.end - 1, new)

    def with_lines(self, block: Item, lines: str) -> str:
        """The file with these lines first in the block."""
        after = block.inside + (self.text[block.inside] == "\n")
        closing = block.indent if after == block.inside else ""
        return self.replaced(block.inside, after, f"\n{lines}{closing}")

    def misspelt(self, word: str) -> str:
        at = self.random.randrange(len(word))
        before, letter, after = word[:at], word[at], word[at + 1 :]
        spellings = [
            before + after,
            before + letter * 2 + after,
            before + after[:1] + letter + after[1:],
            before + self.random.choice(ascii_lowercase) + after,
            word.removesuffix("s") if word.endswith("s") else word + "s",
            self.random.choice([word.replace("_", "-"), word.replace("_", "", 1), word.rpartition("_")[0]]),
            word.capitalize() if word.islower() else word.lower(),
        ]
        return self.pick([each for each in spellings if each and each != word])
