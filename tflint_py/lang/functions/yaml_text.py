"""YAML as the engines read and write it. They use a port of libyaml, with their own rules for scalars."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from yaml import YAMLError, events
from yaml._yaml import CEmitter, CParser

from tflint_py.lang.functions import json_text
from tflint_py.lang.functions.arguments import Unsure, check_nesting
from tflint_py.lang.functions.text import normalized
from tflint_py.lang.functions.times import moment, rfc3339
from tflint_py.model.features import Features
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import parse_number
from tflint_py.values.value import NULL, Map, Null, Seq, Value

_CORE = "tag:yaml.org,2002:"
_WORDS: dict[str, Value] = {
    **dict.fromkeys(["y", "Y", "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON"], True),
    **dict.fromkeys(["n", "N", "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF"], False),
    **dict.fromkeys(["", "~", "null", "Null", "NULL"], NULL),
}
_DECIMAL = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_BASED = re.compile(r"0o[0-7]+|0x[0-9a-fA-F]+")
_ONCE_A_NUMBER = re.compile(r"[-+]?(?:0[box][0-9a-fA-F_]+|[0-9_.]*[0-9][0-9_.]*(?:[eEpP][-+]?[0-9_]+)?|[iI]nf)")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)|\.[0-9]+[pP][-+]?[0-9]+")
_TIMESTAMP = re.compile(
    r"(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[-+]\d\d:\d\d)?)?", re.ASCII
)
# Syntax errors that the engines' port of libyaml is known to report too.
_SHARED_PROBLEMS = (
    "could not find expected ':'",
    "did not find expected '-' indicator",
    "did not find expected key",
    "did not find expected node content",
    "did not find expected ',' or",
    "found character that cannot start any token",
    "found unexpected end of stream",
    "mapping values are not allowed in this context",
    "block sequence entries are not allowed in this context",
)


def _invalid(why: str) -> EvalError:
    return EvalError(f"the string is not valid YAML: {why}", 0)


@lru_cache(maxsize=2048)
def decode(text: str, has: Features) -> Value:
    try:
        return _Decoder(text, has).document()
    except YAMLError as error:
        problem = getattr(error, "problem", None) or ""
        if problem.startswith(_SHARED_PROBLEMS):
            raise _invalid(f"{problem} (line {error.problem_mark.line + 1})") from None  # type: ignore[attr-defined]
        if "nesting depth" in problem:
            check_nesting(len(text))
        raise Unsure from None


class _Decoder:
    def __init__(self, text: str, has: Features) -> None:
        self.next_event: Callable[[], Any] = CParser(text).get_event
        self.has = has
        self.anchors: dict[str, tuple[Value, int] | None] = {}
        self.deepest = 0
        self.is_in_flow = False

    def document(self) -> Value:
        self.next_event()
        if isinstance(self.next_event(), events.StreamEndEvent):
            raise _invalid("it holds no document")
        value = self.node(self.next_event(), 0)
        self.next_event()
        if not isinstance(self.next_event(), events.StreamEndEvent):
            raise _invalid("it holds more than one document")
        if value is NULL and not self.has.yaml_null_document:
            raise Unsure
        return value

    def node(self, event: Any, depth: int) -> Value:
        if type(event) is events.AliasEvent:
            return self.alias(str(event.anchor), depth)
        if event.anchor is None:
            return self.content(event, depth)
        self.anchors[event.anchor] = None
        outer, self.deepest = self.deepest, depth
        value = self.content(event, depth)
        self.anchors[event.anchor] = value, self.deepest - depth
        self.deepest = max(outer, self.deepest)
        return value

    def alias(self, name: str, depth: int) -> Value:
        target = self.anchors.get(name)
        if target is None:
            raise _invalid("an alias has no finished anchor before it")
        self.reach(depth + target[1])
        return target[0]

    def reach(self, depth: int) -> None:
        check_nesting(depth)
        self.deepest = max(self.deepest, depth)

    def content(self, event: Any, depth: int) -> Value:
        if type(event) is events.ScalarEvent:
            return self.scalar(event)
        self.reach(depth + 1)
        is_sequence = type(event) is events.SequenceStartEvent
        if event.tag is not None and event.tag != _CORE + ("seq" if is_sequence else "map"):
            raise _invalid("it has a tag that the engine does not know")
        outer, self.is_in_flow = self.is_in_flow, bool(event.flow_style)
        value = self.sequence(depth + 1) if is_sequence else self.mapping(depth + 1)
        self.is_in_flow = outer
        return value

    def sequence(self, depth: int) -> Seq:
        items = []
        while type(item := self.next_event()) is not events.SequenceEndEvent:
            items.append(self.node(item, depth))
        return Seq(items)

    def mapping(self, depth: int) -> Map:
        items: dict[str, Value] = {}
        while type(event := self.next_event()) is not events.MappingEndEvent:
            key = self.scalar(event) if type(event) is events.ScalarEvent else NULL
            if isinstance(key, Null):
                raise _invalid("a key is not a string")
            value = self.node(self.next_event(), depth)
            if key != "<<" or event.tag is not None:
                items[key if isinstance(key, str) else json_text.encode(key)] = value
            elif isinstance(value, Map):
                items.update(value.items)
            elif isinstance(value, Seq) and self.has.yaml_merges_sequences:
                raise Unsure
            else:
                raise _invalid("only one mapping can be merged with <<")
        return Map(items)

    def scalar(self, event: Any) -> Value:
        text: str = normalized(event.value)
        if event.tag is not None:
            if event.tag == _CORE + "str":
                return text
            if event.tag.startswith(_CORE) or event.tag == "!":
                raise Unsure
            raise _invalid("it has a tag that the engine does not know")
        if event.style in ("'", '"'):
            return text
        # The engines' port ends a bare word at a `?` between brackets.
        if self.is_in_flow and "?" in text:
            raise Unsure
        value = _WORDS.get(text)
        if value is None:
            value = self.numeric(text) if text[0] in "+-.0123456789" else text
        if event.style and not isinstance(value, str):
            # A block scalar is resolved like a plain one, and then turned back into a string.
            raise Unsure
        return value

    def numeric(self, text: str) -> Value:
        if _DECIMAL.fullmatch(text):
            return parse_number(text) or 0
        if stamp := _TIMESTAMP.fullmatch(text):
            if (stamp[4] in ("T", "t")) != bool(stamp[8]):
                return text
            fields = [int(stamp[group] or 0) for group in (1, 2, 3, 5, 6, 7)]
            return rfc3339(when) if (when := moment(fields, stamp[8] or "Z")) else text
        if _NOT_FINITE.fullmatch(text) or (
            not self.has.yaml_strict_numbers and _ONCE_A_NUMBER.fullmatch(text) and text.count(".") < 2
        ):
            raise Unsure
        if _BASED.fullmatch(text):
            if (number := int(text, 0)) >= 2**64:
                raise _invalid("a number is too large")
            return number
        return text


def encode(value: Value) -> str:
    """The text of a wholly known value."""
    stream = io.StringIO()
    emit = CEmitter(stream, allow_unicode=True).emit
    emit(events.StreamStartEvent())
    emit(events.DocumentStartEvent(explicit=False))
    for event in _events(value):
        emit(event)
    emit(events.DocumentEndEvent(explicit=False))
    emit(events.StreamEndEvent())
    # The engines' port marks the end of the document after a bare scalar, and nowhere else.
    text = stream.getvalue()
    text = text.removesuffix("...\n") if text.endswith("\n...\n") else text
    return text if isinstance(value, (Seq, Map, str)) else f"{text}...\n"


def _events(value: Value) -> Iterator[events.Event]:
    if isinstance(value, Seq):
        yield events.SequenceStartEvent(None, None, True, flow_style=False)
        for item in value.items:
            yield from _events(item)
        yield events.SequenceEndEvent()
    elif isinstance(value, Map) and value.rest is None:
        yield events.MappingStartEvent(None, None, True, flow_style=False)
        for key in sorted(value.items):
            yield from _events(key)
            yield from _events(value.items[key])
        yield events.MappingEndEvent()
    elif isinstance(value, str):
        yield events.ScalarEvent(None, None, (True, True), value, style="|" if "\n" in value else '"')
    else:
        yield events.ScalarEvent(None, None, (True, True), json_text.encode(value))
