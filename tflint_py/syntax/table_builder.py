"""Has Lark compute a grammar's LALR table, and reshapes it for a faster loop."""

from __future__ import annotations

from typing import Any

from lark import Lark
from lark.lexer import Lexer

from tflint_py.syntax.table_type import Table


class _OwnLexer(Lexer):
    """Tells Lark that tokens come from elsewhere."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, *_state: object) -> Any:
        return iter(())


def build_table(grammar: str) -> Table:
    """A rule with no alias is a unit rule, which passes its one symbol's value on. The table skips those reductions.

    Their goto depends on the previous state, so a state that has any is copied for each state it is entered from.
    """
    lark = Lark(grammar, parser="lalr", lexer=_OwnLexer)
    parse_table = lark.parse_interactive("").parser_state.parse_conf.parse_table
    states: dict[int, dict[str, tuple[Any, Any]]] = parse_table.states
    spelling = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    rules: dict[tuple[str, int, str], int] = {}
    pending: list[tuple[int | None, int]] = [(None, parse_table.start_states["start"])]
    numbers = {pending[0]: 0}

    def is_unit_rule(target: Any) -> bool:
        return not isinstance(target, int) and not target.alias

    def encode(state: int, target: Any) -> int:
        if not isinstance(target, int):
            rule = (str(target.alias), len(target.expansion), str(target.origin.name))
            return ~rules.setdefault(rule, len(rules))
        key = (state if any(is_unit_rule(next_target) for _, next_target in states[target].values()) else None, target)
        if key not in numbers:
            numbers[key] = len(pending)
            pending.append(key)
        return numbers[key]

    def moves(below: int | None, state: int) -> dict[str, int]:
        row: dict[str, int] = {}
        for symbol, (_, target) in states[state].items():
            if not is_unit_rule(target):
                found = {str(symbol): encode(state, target)}
            else:
                assert below is not None
                assert len(target.expansion) == 1, f"{target} needs an alias"
                after = row_of(below, states[below][target.origin.name][1])
                found = {name: move for name, move in after.items() if name == symbol or name.islower()}
            for name, move in found.items():
                known = row.setdefault(name, move)
                assert known == move, f"two ways to go on after {name}"
        return row

    known_rows: dict[tuple[int | None, int], dict[str, int]] = {}

    def row_of(below: int | None, state: int) -> dict[str, int]:
        if (below, state) not in known_rows:
            known_rows[below, state] = moves(below, state)
        return known_rows[below, state]

    rows = [{spelling.get(name, name): move for name, move in row_of(*key).items()} for key in pending]
    return rows, list(rules)
