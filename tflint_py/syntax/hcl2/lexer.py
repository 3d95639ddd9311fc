"""The lexer of the native syntax. It emits names, constants, plain strings and `a.b.c` as finished nodes."""

from __future__ import annotations

import re

from tflint_py.syntax.driver import Token, stray_character
from tflint_py.syntax.hcl2.text import SPACE, Text, quoted_text, raw_text, remove_indentation
from tflint_py.syntax.limits import MAX_NESTING, too_nested
from tflint_py.syntax.literals import CONSTANTS, number_literal, read_comment, string_literal
from tflint_py.syntax.nodes import Expr, File, GetAttr, Literal, Name
from tflint_py.syntax.source import ParseError, Source, Span

# Any character beyond ASCII passes here, and is checked afterwards.
_NAME = r"[^\x00-@\[-^`{-\x7f][^\x00-,./:-@\[-^`{-\x7f]*"
_TOKEN = re.compile(
    rf"""[ \t]*(?:
        ({_NAME}) (?: [ \t]*(=)(?![=>]) | \.({_NAME}(?:\.{_NAME})*) )?
      | (\r?\n)[ \t\n]*
      | ([,?] | ::? | \.(?:\.\.)? | =(?!=)>? | !(?!=) | [-*])
      | ([(\[{{])
      | ([)\]}}] | ~}})
      | ("[^"\\$%\r\n]*")
      | (")
      | ((?:\#|//)[^\n]* | /\*)
      | ([0-9]+(?:\.*[eE][+-]?[0-9]+|\.+[0-9]+)*)
      | (<<)
      | ([<>=!]= | && | \|\| | [+/%<>])
      | (\Z)
      | ([\s\S])
    )""",
    re.VERBOSE,
)
_WORD, _ASSIGNED, _PATH, _NEWLINE, _MARK, _OPENER, _CLOSER = range(1, 8)
_PLAIN, _QUOTE, _COMMENT, _NUMBER, _HEREDOC, _OPERATOR, _END = range(8, 15)
_HEREDOC_START = re.compile(rf"<<(-?)({_NAME})\r?\n")
_QUOTED_STOP = re.compile(r'\\[^\r\n]|\$\$\{|%%\{|([$%]\{~?|["\r\n]|\Z)')
_RAW_STOP = re.compile(r"\$\$\{|%%\{|([$%]\{~?|\Z)")
_LINE_STOP = re.compile(r"\$\$\{|%%\{|([$%]\{~?|\n|\r(?!\n)|\Z)")

_SPECIAL_WORDS = {"for", "in", "if", "else", "endif", "endfor", *CONSTANTS}
_DIRECTIVES = {"for", "if", "else", "endif", "endfor"}
_ENDS_OPERAND = {"NAME", "NUMBER", "STRING", "VALUE", "CLOSE", ")", "]", "}", "..."}
_NEEDS_NO_NEWLINE = {"NL", "FILE", "{", ","}
_CLOSER_OF = {"(": ")", "[": "]", "{": "}", "$": "}", "%": "}"}
_HINTS = {
    **dict.fromkeys("'`‘’“”", 'expected a string in straight double quotes (")'),
    ";": "expected a new line between arguments, or a comma between items",
    "&": "expected `&&`",
    "|": "expected `||`",
    "$": "expected a plain expression, as `${...}` belongs inside a string",
}


def lex_file(source: Source, tokens: list[Token]) -> None:
    file = File(source, 0, len(source.text), {}, [], [])
    tokens.append(("FILE", file))
    _Lexer(source, tokens, file.comments).code(0, newlines=True)
    if tokens[-1][0] not in ("NL", "FILE"):
        tokens.append(("NL", file.end))


def lex_expression(source: Source, tokens: list[Token]) -> None:
    tokens.append(("EXPRESSION", 0))
    _Lexer(source, tokens, []).code(0, newlines=False)


def lex_template(source: Source, tokens: list[Token]) -> None:
    tokens.append(("EXPRESSION", 0))
    _Lexer(source, tokens, []).template(0, 0, _RAW_STOP)


class _Lexer:
    def __init__(self, source: Source, tokens: list[Token], comments: list[Span]) -> None:
        self.source = source
        self.tokens = tokens
        self.comments = comments
        # Each open bracket's offset, and whether line ends count outside it.
        self.brackets: list[tuple[int, bool]] = []
        self.loops: set[int] = set()

    def code(self, position: int, newlines: bool) -> int:
        """Reads to the end of the text, or of the template sequence just opened. Kept in one loop for speed."""
        source, tokens, brackets = self.source, self.tokens, self.brackets
        text, emit, outer_depth = source.text, tokens.append, len(brackets)
        while True:
            # A token that is longer than its match ends the scan, and the next scan begins after it.
            for found in _TOKEN.finditer(text, position):
                group = found.lastindex or 0
                if group <= _PATH:
                    start, end = found.span(_WORD)
                    word = text[start:end]
                    if not word.isascii():
                        self.check_name(start, word)
                    if word in _SPECIAL_WORDS or tokens[-1][0] == ".":
                        newlines = self.keyword_or_name(start, word, newlines)
                        if group == _PATH:
                            self.attributes(end, found.end())
                        elif group == _ASSIGNED:
                            emit(("=", found.end() - 1))
                    elif group == _PATH:
                        node: Expr = Name(source, start, end, word)
                        for word in found[_PATH].split("."):
                            if not word.isascii():
                                self.check_name(end + 1, word)
                            end += len(word) + 1
                            node = GetAttr(source, start, end, node, word)
                        emit(("VALUE", node))
                    else:
                        emit(("NAME", Name(source, start, end, word)))
                        if group == _ASSIGNED:
                            emit(("=", found.end() - 1))
                elif group == _NEWLINE:
                    if newlines and tokens[-1][0] not in _NEEDS_NO_NEWLINE:
                        emit(("NL", found.start(group)))
                elif group == _OPENER:
                    kind = text[start := found.start(group)]
                    brackets.append((start, newlines))
                    if len(brackets) > MAX_NESTING:
                        raise too_nested(source, start)
                    newlines = kind == "{"
                    emit(("BLOCK" if newlines and tokens[-1][0] in ("NAME", "STRING") else kind, start))
                elif group == _CLOSER:
                    start, position = found.span(group)
                    kind = text[position - 1]
                    if not brackets:
                        raise ParseError(f"this `{kind}` closes nothing", Span(source, start, position))
                    opener, newlines = brackets.pop()
                    ends_sequence = len(brackets) < outer_depth
                    if _CLOSER_OF[text[opener]] != kind or (position - start > 1 and not ends_sequence):
                        raise self.unclosed(opener, Span(source, start, position))
                    if newlines and tokens[-1][0] == "*" and tokens[-2][0] == "[":
                        self.check_splat(Span(source, opener, position))
                    emit((kind, position - 1))
                    if ends_sequence:
                        return position
                elif group == _MARK:
                    emit((found[group], found.start(group)))
                elif group == _PLAIN:
                    start, end = found.span(group)
                    word = text[start + 1 : end - 1]
                    emit(("STRING", (Literal if word.isascii() else string_literal)(source, start, end, word)))
                elif group == _OPERATOR:
                    emit(("OPERATOR", found.start(group)))
                elif group == _NUMBER:
                    emit(("NUMBER", number_literal(source, *found.span(group))))
                elif group == _END:
                    return self.end(found.end())
                elif (position := self.long_token(group, *found.span(group))) > found.end():
                    break

    def long_token(self, group: int, start: int, position: int) -> int:
        """Reads a comment, a template or a heredoc, of which the pattern may match only the start."""
        if group == _COMMENT:
            self.comments.append(read_comment(self.source, start, position))
            return self.comments[-1].end
        if group == _QUOTE:
            return self.template(start, position, _QUOTED_STOP)
        if group == _HEREDOC:
            return self.heredoc(start)
        raise stray_character(self.source, start, _HINTS)

    def end(self, position: int) -> int:
        if self.brackets:
            opener = self.brackets[-1][0]
            raise self.unclosed(opener, Span(self.source, opener, opener + 1))
        return position

    def unclosed(self, opener: int, place: Span) -> ParseError:
        first = self.source.text[opener]
        written = first + "{" if first in "$%" else first
        line = self.source.position(opener)[0]
        return ParseError(f"expected `{_CLOSER_OF[first]}` to close the `{written}` on line {line}", place)

    def check_splat(self, splat: Span) -> None:
        """Newlines are ignored inside other brackets, but not inside `[*]`."""
        if "\n" in splat.text and "/*" not in splat.text:
            raise ParseError("expected `[*]` on one line", splat)

    def check_name(self, start: int, word: str) -> None:
        for index, character in enumerate("" if word.isascii() else word):
            if not (character.isascii() or ("_" + character if index else character).isidentifier()):
                raise stray_character(self.source, start + index, _HINTS)

    def keyword_or_name(self, start: int, word: str, newlines: bool) -> bool:
        """Keywords are contextual: no word is reserved. Returns whether newlines are significant from here."""
        tokens, end = self.tokens, start + len(word)
        previous, previous_start = tokens[-1]
        if previous == "%{" and word in _DIRECTIVES:
            tokens[-1] = (previous + word, previous_start)
            self.loops.add(previous_start)
        elif word == "for" and (previous == "{" or (previous == "[" and not self.ends_operand(-2))):
            tokens.append((word.upper(), start))
            self.loops.add(previous_start)
            return False
        elif word in ("in", "if") and self.brackets and self.brackets[-1][0] in self.loops and self.ends_operand(-1):
            tokens.append((word.upper(), start))
        elif word in CONSTANTS:
            tokens.append(("NAME", Literal(self.source, start, end, CONSTANTS[word])))
        else:
            tokens.append(("NAME", Name(self.source, start, end, word)))
        return newlines

    def attributes(self, dot: int, end: int) -> None:
        for word in self.source.text[dot + 1 : end].split("."):
            self.check_name(dot + 1, word)
            self.tokens += (".", dot), ("NAME", Span(self.source, dot + 1, dot + 1 + len(word)))
            dot += len(word) + 1

    def ends_operand(self, index: int) -> bool:
        kind = self.tokens[index][0]
        if kind == "*":
            return self.tokens[index - 1][0] == "."
        return kind in _ENDS_OPERAND

    def heredoc(self, start: int) -> int:
        opening = _HEREDOC_START.match(self.source.text, start)
        if not opening:
            message = "expected a marker and then the end of the line, as in `<<EOT`"
            if self.source.text.startswith("<<<<<<< ", start):
                message = "this is the marker of a merge conflict, which is not resolved"
            raise ParseError(message, Span(self.source, start, start + 2))
        self.check_name(opening.start(2), opening[2])
        return self.template(start, opening.end(), _LINE_STOP, opening[2], bool(opening[1]))

    def template(self, start: int, position: int, stops: re.Pattern[str], marker: str = "", flush: bool = False) -> int:
        """Reads a quoted string, a heredoc with this marker, or all of the text. Returns where it ends."""
        source, tokens = self.source, self.tokens
        tokens.append(("OPEN", start))
        texts: list[Text] = []
        nodes: list[Literal] = []
        strips_next, opens_parts = False, True
        while True:
            text_end, stop, end = self.next_stop(start, position, stops, marker)
            if stops is _QUOTED_STOP:
                text = quoted_text(source, position, text_end)
            else:
                written = source.text[position:text_end]
                text = raw_text(position, text_end, written.replace("\r\n", "\n") if marker else written)
            if strips_next:
                text.strip_start()
            if stop.endswith("~"):
                text.strip_end()
            texts.append(text)
            nodes.append(Literal(source, position, text_end, ""))
            if text.lines or opens_parts:
                tokens.append(("TEXT", nodes[-1]))
            if not stop:
                break
            self.brackets.append((text_end, False))
            if len(self.brackets) > MAX_NESTING:
                raise too_nested(source, text_end)
            sequence = len(tokens)
            tokens.append((stop[:2], text_end))
            position = self.code(end, newlines=False)
            if tokens[sequence][0] == "%{":
                message = "expected `if`, `else`, `endif`, `for` or `endfor` after `%{`; write `%%{` for the text"
                del tokens[sequence:]
                raise ParseError(message, Span(source, text_end, position))
            opens_parts = tokens[sequence][0] in ("%{if", "%{else", "%{for")
            strips_next = source.text[position - 2] == "~"
        if flush:
            remove_indentation(texts)
        for node, text in zip(nodes, texts, strict=True):
            node.value = string_literal(source, text.start, text.end, "".join(text.lines)).value
        if len(texts) == 1:
            tokens[-2:] = [
                ("STRING" if stops is _QUOTED_STOP else "VALUE", Literal(source, start, end, nodes[0].value))
            ]
        else:
            tokens.append(("CLOSE", end))
        return end

    def next_stop(self, start: int, position: int, stops: re.Pattern[str], marker: str) -> tuple[int, str, int]:
        """Where the text ends, the sequence opener there ("" at the template's end), and the offset after it."""
        text = self.source.text
        line_start = position if text[position - 1 : position] == "\n" else None
        for found in stops.finditer(text, position):
            stop = found[1]
            if stop is None:
                continue
            if stop[1:2] == "{":
                return found.start(), stop, found.end()
            if stop == '"' or stops is _RAW_STOP:
                return found.start(), "", found.end()
            if not marker:
                message = 'expected `"` to close this string on the same line'
                raise ParseError(message, Span(self.source, start, found.start()))
            if stop == "\r":
                raise stray_character(self.source, found.start(), {stop: "expected a line feed after it"})
            if line_start is not None and (line := text[line_start : found.start()]).strip(SPACE) == marker:
                end = line_start + len(line.rstrip(SPACE))
                if stop:
                    return line_start, "", end
                message = f"expected a line end after the closing `{marker}`, even at the end of the file"
                raise ParseError(message, Span(self.source, end - len(marker), end))
            line_start = found.end()
        message = f"expected a line with only `{marker}` to close this heredoc"
        raise ParseError(message, Span(self.source, start, text.index(marker, start) + len(marker)))
