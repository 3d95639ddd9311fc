"""Read the outputs from a saved plan. Unlike `show -json`, it holds types and refinements in every release."""

import json
import zipfile
from fractions import Fraction
from pathlib import Path
from typing import Any

import msgpack
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

from tflint_py.values.causes import NO_CAUSE
from tflint_py.values.numbers import parse_number
from tflint_py.values.types import DYNAMIC, NUMBER, UNSEEN, Type, type_from_json
from tflint_py.values.value import Map, Null, Opaque, Seq, Unknown, Value

_OUTPUT_CHANGES, _NAME, _CHANGE, _VALUES, _MSGPACK = 4, 1, 2, 2, 1
_REFINED = 12
_ENDLESS = 2**63 - 1
_IS_NULL, _PREFIX, _LOW, _HIGH, _SHORTEST, _LONGEST = range(1, 7)


def planned_outputs(path: Path) -> dict[str, Value]:
    with zipfile.ZipFile(path) as archive:
        changes = _field(archive.read("tfplan"), _OUTPUT_CHANGES)
    outputs = {}
    for change in changes:
        after = _field(_field(change, _CHANGE)[0], _VALUES)[-1]
        outputs[_field(change, _NAME)[0].decode()] = _value(_unpack(_field(after, _MSGPACK)[0]), DYNAMIC)
    return outputs


def _field(message: bytes, number: int) -> list[bytes]:
    return [field.data for field in UnknownFieldSet(Empty.FromString(message)) if field.field_number == number]


def _unpack(data: bytes) -> Any:
    return msgpack.unpackb(data, strict_map_key=False, unicode_errors="replace")


def _value(raw: Any, type: Type) -> Value:
    if isinstance(raw, msgpack.ExtType):
        return _unknown(_unpack(raw.data) if raw.code == _REFINED else {}, type)
    if raw is None:
        return Null(type)
    if type is DYNAMIC:
        return _value(raw[1], type_from_json(json.loads(raw[0])))
    if type is NUMBER:
        number = _number(raw)
        return Opaque(UNSEEN) if number is None else number
    if isinstance(raw, list):
        parts = type.elements if type.kind == "tuple" else [type.element] * len(raw)
        return Seq(list(map(_value, raw, parts)), type)
    if isinstance(raw, dict):
        return Map({name: _value(item, type.attributes.get(name, type.element)) for name, item in raw.items()}, type)
    assert isinstance(raw, (str, bool))
    return raw


def _number(raw: Any) -> int | Fraction | None:
    """None for an infinity."""
    if "inf" in str(raw).lower():
        return None
    return parse_number(str(raw))


def _unknown(known: dict[int, Any], type: Type) -> Unknown:
    low = _number(known[_LOW][0]) if _LOW in known else known.get(_SHORTEST)
    high = _number(known[_HIGH][0]) if _HIGH in known else known.get(_LONGEST)
    return Unknown(
        type, NO_CAUSE, known.get(_IS_NULL) is False, known.get(_PREFIX, ""), low, None if high == _ENDLESS else high
    )
