"""The LALR parser loop: builds nodes from tokens, and on a syntax error reports what was expected."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from tflint_py.syntax.source import ParseError, Source, Span
from tflint_py.syntax.tables import load_table

# A terminal of the grammar, and its node or else its offset.
Token = tuple[str, Any]
Lexer = Callable[[Source, list[Token]], object]

_WORDING = {
    "$END": "the end of the file",
    "NL": "a new line",
    "NAME": "a name",
    "STRING": "a quoted string",
    "NUMBER": "a number",
    "VALUE": "a value",
    "BLOCK": "`{`",
    "CLOSE": "the end of the string",
    "%{else": "`%{ else }`",
    "%{endif": "`%{ endif }`",
    "%{endfor": "`%{ endfor }`",
}
# Tokens that are valid wherever the key is. Errors omit them, since a long list would hide the likely one.
_IMPLIED = {
    "VALUE": {"NAME", "STRING", "NUMBER", "OPEN", "(", "[", "{", "-", "!", "*", "FOR"},
    "OPERATOR": {"OPERATOR", "-", "*", "?", ".", "[", "(", "::"},
    "TEXT": {"TEXT", "${", "%{if", "%{for"},
}


class Parser:
    """The parser of `NAME.lark`. A rule's alias names its action, which gets the source and the symbols' values."""

    def __init__(self, name: str, actions: Mapping[str, Any]) -> None:
        self._name = name
        self._actions = actions

    @cached_property
    def _table(self) -> tuple[list[dict[str, int]], list[tuple[Callable[..., Any], int, str]]]:
        rows, rules = load_table(self._name)
        # Reversed, so that a reduce move, stored as ~rule, indexes its rule directly.
        return rows, [(self._actions[action], -length, result) for action, length, result in reversed(rules)]

    def parse(self, source: Source, lexer: Lexer) -> Any:
        tokens: list[Token] = []
        try:
            lexer(source, tokens)
        except ParseError:
            # A syntax error in the tokens so far comes earlier in the file, and often causes the lexer's error.
            self._run(source, tokens)
            raise
        tokens.append(("$END", len(source.text)))
        return self._run(source, tokens)

    def _run(self, source: Source, tokens: list[Token]) -> Any:
        rows, rules = self._table
        row = rows[0]
        stack = [row]
        values: list[Any] = []
        for kind, value in tokens:
            move = row.get(kind, 0)
            while move < 0:
                action, first, result = rules[move]
                values[first:] = (action(source, *values[first:]),)
                if result == "start":
                    return values[0]
                del stack[first:]
                row = rows[stack[-1][result]]
                stack.append(row)
                move = row.get(kind, 0)
            if not move:
                raise self._unexpected(source, stack, kind, value)
            row = rows[move]
            stack.append(row)
            values.append(value)
        return None

    def _accepts(self, stack: list[dict[str, int]], kind: str) -> bool:
        """An LALR state may reduce on a token that turns out to be wrong, so follow the reductions."""
        rows, rules = self._table
        stack = stack.copy()
        while (move := stack[-1].get(kind, 0)) < 0:
            _, first, result = rules[move]
            if result == "start":
                return True
            del stack[first:]
            stack.append(rows[stack[-1][result]])
        return move > 0

    def _unexpected(self, source: Source, stack: list[dict[str, int]], kind: str, value: Any) -> ParseError:
        terminals = [symbol for symbol in stack[-1] if not (symbol.isidentifier() and symbol.islower())]
        expected = {symbol for symbol in terminals if self._accepts(stack, symbol)}
        for leader, implied in _IMPLIED.items():
            if leader in expected:
                expected -= implied
        *others, last = sorted({_word(symbol) for symbol in expected}, key=lambda word: (word[0] != "a", word))
        wanted = f"{', '.join(others)} or {last}" if others else last
        span = _span_of(source, kind, value)
        return ParseError(f"expected {wanted}, found {_found(kind, span)}", span)


def _word(kind: str) -> str:
    return _WORDING.get(kind, f"`{kind.lower()}`")


def _span_of(source: Source, kind: str, value: Any) -> Span:
    if isinstance(value, Span):
        return Span(source, value.start, value.end)
    if kind in ("NL", "CLOSE", "$END"):
        return Span(source, value, value)
    symbol = re.compile(r"[$%]\{|[<>=!]=|=>|&&|\|\||::|\.\.\.|\w+|.?").match(source.text, value)
    return Span(source, value, symbol.end() if symbol else value)


def _found(kind: str, span: Span) -> str:
    if kind == "NL":
        return "the end of the line"
    if kind == "OPEN":
        return "a template"
    if not span.text or kind.startswith("%{"):
        return _word(kind)
    shown = span.text[:30].splitlines()[0]
    return f"`{shown}`" if shown == span.text else f"`{shown}...`"


def stray_character(source: Source, offset: int, hints: Mapping[str, str] | None = None) -> ParseError:
    character = source.text[offset]
    shown = f"`{character}`" if character.isprintable() else f"U+{ord(character):04X}"
    hint = (hints or {}).get(character, "expected a name, a value or punctuation")
    return ParseError(f"the character {shown} cannot stand here: {hint}", Span(source, offset, offset + 1))
