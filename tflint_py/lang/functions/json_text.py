"""JSON as the engines write and read it."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from typing import Any

from tflint_py.lang.functions.arguments import Unsure, check_nesting
from tflint_py.lang.functions.text import normalized
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import Number, number_text, parse_number
from tflint_py.values.value import NULL, Map, Null, Seq, Value, type_of

_ENCODER = json.JSONEncoder(ensure_ascii=False)
_HTML = re.compile("[<>&\u2028\u2029]")
_NOT_JSON = "the string is not valid JSON"


def quoted(text: str, short_escapes: bool = False) -> str:
    """A JSON string. Before `short_escapes`, a backspace or form feed depends on the Go that built the engine."""
    if not short_escapes and ("\b" in text or "\f" in text):
        raise Unsure
    return _HTML.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(text))


def encode(value: Value, short_escapes: bool = False) -> str:
    """The text of a wholly known value."""
    if isinstance(value, str):
        return quoted(value, short_escapes)
    if isinstance(value, (bool, Null)):
        return "null" if isinstance(value, Null) else str(value).lower()
    if isinstance(value, Number):
        return number_text(value)
    if isinstance(value, Seq):
        return "[" + ",".join(encode(item, short_escapes) for item in value.items) + "]"
    if not isinstance(value, Map) or value.rest is not None:
        raise Unsure
    pairs = (f"{quoted(key, short_escapes)}:{encode(value.items[key], short_escapes)}" for key in sorted(value.items))
    return "{" + ",".join(pairs) + "}"


def _refuse(constant: str) -> None:
    raise EvalError(_NOT_JSON, 0)


@lru_cache(maxsize=256)
def decode(text: str) -> Value:
    try:
        document = json.loads(
            text, parse_int=parse_number, parse_float=parse_number, parse_constant=_refuse, object_pairs_hook=tuple
        )
    except json.JSONDecodeError as error:
        # The engine ignores some trailing text after the value.
        if error.msg == "Extra data" and text[error.pos] in "]}":
            raise Unsure from None
        raise EvalError(f"{_NOT_JSON} (line {error.lineno})", 0) from None
    return _value(document, 0)


def _string(text: str) -> str:
    return text if text.isascii() else normalized(re.sub("[\ud800-\udfff]", "\ufffd", text))


def _value(node: Any, depth: int) -> Value:
    check_nesting(depth)
    if isinstance(node, list):
        return Seq([_value(item, depth + 1) for item in node])
    if isinstance(node, tuple):
        items: dict[str, Value] = {}
        for key, item in node:
            name, value = _string(key), _value(item, depth + 1)
            if name in items and type_of(items[name]) is not type_of(value):
                raise Unsure
            items[name] = value
        return Map(items)
    return NULL if node is None else _string(node) if isinstance(node, str) else node
