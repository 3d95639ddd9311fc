"""Go's regular expressions, rewritten for the `regex` package. Flags are resolved here, since their scopes differ."""

from __future__ import annotations

import re
from dataclasses import dataclass

from tflint_py.lang.functions.arguments import Unsure
from tflint_py.values.errors import EvalError

_MAX_REPEAT = 1000
_CONTROLS = {"a": "\a", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_ASSERTIONS = {"A": r"\A", "z": r"\Z", "b": r"(?a:\b)", "B": r"(?a:\B)"}
# Each class is a run of ranges, two characters a range, in order.
_PERL_CLASSES = {"d": "09", "s": "\t\n\f\r  ", "w": "09AZ__az"}
_POSIX_CLASSES = {
    "alnum": "09AZaz",
    "alpha": "AZaz",
    "ascii": "\0\x7f",
    "blank": "\t\t  ",
    "cntrl": "\0\x1f\x7f\x7f",
    "digit": "09",
    "graph": "!~",
    "lower": "az",
    "print": " ~",
    "punct": "!/:@[`{~",
    "space": "\t\r  ",
    "upper": "AZ",
    "word": "09AZ__az",
    "xdigit": "09AFaf",
}
_SCRIPTS = "Any Arabic Cyrillic Greek Han Hangul Hebrew Hiragana Katakana Latin Thai"
_REPEAT = re.compile(r"(?:[*+?]|\{(0|[1-9][0-9]{0,7})(?:,(0|[1-9][0-9]{0,7})?)?\})(\?)?")
_GROUP = re.compile(r"\((?:\?(P?)<(\w+)>|\?([imsU]*)(?:-([imsU]+))?([:)])|(?!\?))", re.ASCII)
_CODE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|x\{([0-9a-fA-F]+)\}|(0[0-7]{0,2}|[1-7][0-7]{1,2}))")
_NAMED_CLASS = re.compile(r"\\([dswDSW])|\\([pP])(?:\{(\^?)([^}]*)\}|(.))")
_POSIX_CLASS = re.compile(r"\[:(\^?)(.*?):\]")


def _invalid(why: str) -> EvalError:
    return EvalError(f"the regular expression is not valid: {why}")


def _literal(code: int) -> str:
    return chr(code) if chr(code).isalnum() else f"\\U{code:08x}"


def _ranges(bounds: str, negated: bool) -> str:
    codes = list(map(ord, bounds))
    if negated:
        codes = [0, *(code + (1 if position % 2 else -1) for position, code in enumerate(codes)), 0x10FFFF]
    pairs = zip(codes[::2], codes[1::2], strict=True)
    return "".join(f"{_literal(low)}-{_literal(high)}" for low, high in pairs if low <= high)


@dataclass
class _Group:
    flags: frozenset[str]
    start: int
    copies: int = 1
    """The most times that nested counted repeats copy any one part."""


class Translation:
    """`source` is the new pattern and `names` holds a name, or "", for each capturing group."""

    def __init__(self, pattern: str, short_names: bool) -> None:
        self.pattern = pattern
        self.short_names = short_names
        self.position = 0
        self.names: list[str] = []
        self.parts: list[str] = []
        self.groups = [_Group(frozenset(), 0)]
        self.operand: tuple[int, int] | None = None
        """Where the last thing that can be repeated starts, and its copies."""
        while self.position < len(pattern):
            self.step()
        if len(self.groups) > 1:
            raise _invalid("a ( is not closed")
        self.source = "".join(self.parts)

    def take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if match := token.match(self.pattern, self.position):
            self.position = match.end()
        return match

    def skip(self, text: str) -> bool:
        found = self.pattern.startswith(text, self.position)
        self.position += len(text) * found
        return found

    def atom(self, source: str, folds: bool = True) -> None:
        self.operand = len(self.parts), 1
        self.parts.append(f"(?i:{source})" if folds and "i" in self.groups[-1].flags else source)

    def step(self) -> None:
        flags, ahead = self.groups[-1].flags, self.pattern[self.position : self.position + 2]
        if repeat := self.take(_REPEAT):
            self.repeat(repeat)
        elif ahead[0] == "(":
            self.open_group()
        elif self.skip(")"):
            self.close_group()
        elif self.skip("|"):
            self.parts.append("|")
            self.operand = None
        elif self.skip("["):
            self.atom(self.character_class())
        elif self.skip("."):
            self.atom("(?s:.)" if "s" in flags else ".", folds=False)
        elif self.skip("^"):
            self.atom("(?m:^)" if "m" in flags else r"\A", folds=False)
        elif self.skip("$"):
            self.atom("(?m:$)" if "m" in flags else r"\Z", folds=False)
        elif self.skip(r"\Q"):
            quoted, end, _ = self.pattern[self.position :].partition(r"\E")
            self.position += len(quoted + end)
            for char in quoted:
                self.atom(_literal(ord(char)))
        elif ahead[0] == "\\" and ahead[1:] in _ASSERTIONS:
            self.position += 2
            self.atom(_ASSERTIONS[ahead[1]], folds=False)
        elif members := self.named_class():
            self.atom(f"[{members}]")
        else:
            self.atom(_literal(self.character()))

    def repeat(self, match: re.Match[str]) -> None:
        if self.operand is None or _REPEAT.match(self.pattern, self.position):
            raise _invalid("a repeat has nothing to repeat")
        start, copies = self.operand
        low, high = int(match[1] or 1), int(match[2] or match[1] or 1)
        copies *= max(high, 1)
        if low > high or copies > _MAX_REPEAT:
            raise _invalid("a repeat count is out of range")
        group = self.groups[-1]
        group.copies = max(group.copies, copies)
        operator = match[0][:-1] if match[3] else match[0]
        lazy = bool(match[3]) != ("U" in group.flags)
        self.parts[start:] = [f"(?:{''.join(self.parts[start:])}){operator}{'?' * lazy}"]

    def open_group(self) -> None:
        match = self.take(_GROUP)
        if not match:
            raise _invalid("Go has no such kind of group, and no lookahead or lookbehind")
        if match[2] and not match[1] and not self.short_names:
            # It depends on the Go that built the engine.
            raise Unsure
        flags = self.groups[-1].flags.union(match[3] or "").difference(match[4] or "")
        if match[5] == ")":
            self.groups[-1].flags = flags
            return
        self.groups.append(_Group(flags, len(self.parts)))
        self.parts.append("(?:" if match[5] else "(")
        self.operand = None
        if not match[5]:
            self.names.append(match[2] or "")

    def close_group(self) -> None:
        if len(self.groups) == 1:
            raise _invalid("a ) closes nothing")
        group = self.groups.pop()
        self.parts.append(")")
        self.operand = group.start, group.copies
        self.groups[-1].copies = max(self.groups[-1].copies, group.copies)

    def character_class(self) -> str:
        opening, members = "[^" if self.skip("^") else "[", ""
        while not (members and self.skip("]")):
            if posix := self.take(_POSIX_CLASS):
                if posix[2] not in _POSIX_CLASSES:
                    raise _invalid("there is no such character class")
                members += _ranges(_POSIX_CLASSES[posix[2]], bool(posix[1]))
            elif named := self.named_class():
                members += named
            else:
                low = high = self.character()
                if not self.pattern.startswith("-]", self.position) and self.skip("-"):
                    high = self.character()
                if high < low:
                    raise _invalid("a range of characters runs backwards")
                members += f"{_literal(low)}-{_literal(high)}"
        return f"{opening}{members}]"

    def named_class(self) -> str:
        match = self.take(_NAMED_CLASS)
        if not match:
            return ""
        if match[1]:
            members = _ranges(_PERL_CLASSES[match[1].lower()], match[1].isupper())
            # With case folding, the Kelvin sign in \W would also match the letter k.
            return (
                members
                if match[1] != "W" or "i" not in self.groups[-1].flags
                else _ranges("09AZ__az\u017f\u017f\u212a\u212a", True)
            )
        name = match[5] or match[4]
        if (
            not re.fullmatch("L[lmotu]?|M[cen]?|N[dlo]?|P[cdefios]?|S[ckmo]?|Z[lps]?|C[cf]", name)
            and name not in _SCRIPTS.split()
        ):
            raise Unsure
        return f"\\{'P' if (match[2] == 'P') != bool(match[3]) else 'p'}{{{name}}}"

    def character(self) -> int:
        if code := self.take(_CODE):
            number = int(code[3], 8) if code[3] else int(code[1] or code[2], 16)
            if number > 0x10FFFF:
                raise _invalid("a character code is too large")
            return number
        escaped = self.skip("\\")
        char = self.pattern[self.position : self.position + 1]
        self.position += 1
        if not char:
            raise _invalid("it ends too early")
        if escaped and (char.isalnum() or not char.isascii()):
            if char not in _CONTROLS:
                raise _invalid("Go has no such escape, and no backreferences")
            char = _CONTROLS[char]
        return ord(char)
