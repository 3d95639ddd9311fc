"""Regular expression matching as in Go. Unlike Go, the `regex` package backtracks, so searches have a time limit."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from tflint_py.lang.functions.arguments import Unsure, check_length
from tflint_py.lang.functions.re2_syntax import Translation
from tflint_py.values.errors import LimitExceeded

if TYPE_CHECKING:
    import regex

MAX_SECONDS = 1.0
MAX_PATTERN_LENGTH = 10_000
_REFERENCE = re.compile(r"\$(?:(\$)|(\w+)|\{(\w+)\})")


class Pattern:
    def __init__(self, pattern: str, short_names: bool) -> None:
        if len(pattern) > MAX_PATTERN_LENGTH:
            raise LimitExceeded(f"a regular expression has more than {MAX_PATTERN_LENGTH:,} characters")
        translation = Translation(pattern, short_names)
        self.names = translation.names
        self.too_slow = False
        self._source = translation.source

    @cached_property
    def compiled(self) -> regex.Pattern[str]:
        """A pattern that meets only unknown text gives a type and no more, and so spares a slow import."""
        import regex

        try:
            return regex.compile(self._source, regex.V0)
        except regex.error:
            raise Unsure from None

    def matches(self, text: str) -> Iterator[regex.Match[str]]:
        """Each match in turn. Go skips an empty match that touches the one before."""
        compiled, position, last_end, spent = self.compiled, 0, -1, 0.0
        while position <= len(text):
            started = time.process_time()
            match = self._search(compiled, text, position, MAX_SECONDS - spent)
            spent += time.process_time() - started
            if not match:
                return
            if match.end() > last_end:
                yield match
            last_end = match.end()
            position = last_end + (match.start() == last_end)

    def _search(
        self, compiled: regex.Pattern[str], text: str, position: int, seconds: float
    ) -> regex.Match[str] | None:
        try:
            if not self.too_slow and seconds > 0:
                return compiled.search(text, position, timeout=seconds)
        except (TimeoutError, MemoryError):
            # Remembered, so that a loop over many strings waits for the timeout only once.
            self.too_slow = True
        raise LimitExceeded("a regular expression takes too long to match")

    def replace(self, text: str, template: str) -> str:
        parts, position, length = [], 0, len(text)
        for match in self.matches(text):
            check_length(length + len(template) + template.count("$") * (match.end() - match.start()))
            replacement = self._expand(template, match)
            length += len(replacement)
            parts += [text[position : match.start()], replacement]
            position = match.end()
        return "".join(parts) + text[position:]

    def _expand(self, template: str, match: regex.Match[str]) -> str:
        def group(reference: re.Match[str]) -> str:
            name = reference[2] or reference[3]
            if not name:
                return "$"
            if re.fullmatch("0|[1-9][0-9]{0,7}", name):
                return (match[int(name)] or "") if int(name) <= len(self.names) else ""
            named = (match[number] for number, each in enumerate(self.names, 1) if each == name)
            return next((found for found in named if found is not None), "")

        return _REFERENCE.sub(group, template) if "$" in template else template


@lru_cache(maxsize=512)
def compile_pattern(pattern: str, short_names: bool = False) -> Pattern:
    """`short_names` allows `(?<name>...)` beside `(?P<name>...)`."""
    return Pattern(pattern, short_names)
