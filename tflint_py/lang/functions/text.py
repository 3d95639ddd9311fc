"""Strings as Go and the engines treat them."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence

WHITESPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


def normalized(text: str) -> str:
    """The text in Unicode normal form C, as the engine stores every string."""
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def characters(text: str) -> Sequence[str]:
    """The grapheme clusters: a letter with its accents is one, and so is CRLF."""
    if text.isascii() and "\r\n" not in text:
        return text
    import regex

    return regex.findall(r"\X", text)


def _recased(text: str, *changes: Callable[[str], str]) -> str:
    """Go changes one code point into one, so ß stays as it is."""
    return "".join(next((new for change in changes if len(new := change(old)) == 1), old) for old in text)


def upper(text: str) -> str:
    return text.upper() if text.isascii() else _recased(text, str.upper, str.title)


def lower(text: str) -> str:
    return text.lower() if text.isascii() else _recased(text.replace("İ", "i"), str.lower)


def title(text: str) -> str:
    def separates(char: str) -> bool:
        return not (char.isalnum() or char == "_") if char.isascii() else char in WHITESPACE

    pairs = zip(" " + text, text, strict=False)
    return "".join(_recased(char, str.title) if separates(before) else char for before, char in pairs)


def split(separator: str, text: str) -> list[str]:
    return text.split(separator) if separator else list(text)
