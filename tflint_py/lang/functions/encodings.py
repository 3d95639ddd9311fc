"""Functions that encode and decode: JSON, YAML, CSV, Base64 and URLs."""

from __future__ import annotations

import binascii
import io
import re

from tflint_py.lang.functions import json_text
from tflint_py.lang.functions.arguments import Unsure, check_length, lost, require_seen
from tflint_py.lang.functions.framework import TEXT, Marks, Param, function, pure
from tflint_py.lang.functions.text import WHITESPACE, normalized
from tflint_py.values.errors import MAX_STRING_LENGTH, EvalError
from tflint_py.values.types import BOOL, DYNAMIC, NUMBER, STRING, Type, list_of, object_of
from tflint_py.values.unknowns import Site, is_not_null
from tflint_py.values.value import UNKNOWN, Map, Opaque, Seq, Unknown, Value, flags_of, kind_of

MARKED_TEXT = Param(STRING, marks=Marks.OUTER)
_JSON_OPENERS = {"string": '"', "object": "{", "map": "{", "tuple": "[", "list": "[", "set": "["}
_JSON_TYPES = {
    **dict.fromkeys("{[n", DYNAMIC),
    '"': STRING,
    "t": BOOL,
    "f": BOOL,
    **dict.fromkeys("-.0123456789", NUMBER),
}
_CHARSETS = {
    "utf-8": "utf-8",
    "utf-16le": "utf-16-le",
    "utf-16be": "utf-16-be",
    "iso-8859-1": "latin-1",
    "latin1": "latin-1",
    "iso-8859-15": "iso8859-15",
    "windows-1250": "cp1250",
    "windows-1251": "cp1251",
    "windows-1252": "cp1252",
}


def _why_shape_is_unknown(name: str) -> str:
    return f"{name} reads an unknown string, so even the shape of the result is unknown"


@function(
    "jsonencode",
    Param(null=lambda has: has.jsonencode_of_null, unknown=lambda has: has.refinements, untyped=True),
    returns=STRING,
)
def jsonencode(site: Site, value: Value) -> Value:
    if not flags_of(value) & UNKNOWN:
        require_seen(value)
        encoded = json_text.encode(value, site.has.json_short_escapes)
        check_length(len(encoded))
        return encoded
    if isinstance(value, Unknown):
        result = Unknown(STRING, value.cause, vague=value.vague)
    else:
        result = lost(STRING, site, "jsonencode needs every part, so the whole string is unknown", value)
    if site.has.refinements and is_not_null(value):
        result.prefix = _JSON_OPENERS.get(kind_of(value), "")
    return result


def _jsondecode_type(site: Site, text: Value) -> Type:
    if not isinstance(text, Unknown):
        return DYNAMIC
    start = text.prefix.lstrip(WHITESPACE)[:1]
    if start and start not in _JSON_TYPES:
        raise EvalError("no JSON document begins as this string does", 0)
    return _JSON_TYPES.get(start, DYNAMIC)


@function("jsondecode", TEXT, returns=_jsondecode_type, not_null=False, why=_why_shape_is_unknown("jsondecode"))
def jsondecode(site: Site, text: str) -> Value:
    return json_text.decode(text)


@function("yamldecode", TEXT, returns=DYNAMIC, why=_why_shape_is_unknown("yamldecode"))
def yamldecode(site: Site, text: str) -> Value:
    from tflint_py.lang.functions import yaml_text

    return yaml_text.decode(text, site.has)


@pure("yamlencode", Param(null=True, untyped=True, whole=True), not_null=False)
def yamlencode(value: Value) -> str:
    from tflint_py.lang.functions import yaml_text

    encoded = yaml_text.encode(value)
    check_length(len(encoded))
    return encoded


@pure("csvdecode", TEXT, returns=DYNAMIC, why=_why_shape_is_unknown("csvdecode"))
def csvdecode(text: str) -> Seq:
    rows = _csv_rows(text.replace("\r\n", "\n").removesuffix("\r"))
    if not rows:
        raise EvalError("the CSV has no header line", 0)
    header, *records = rows
    if len(set(header)) < len(header):
        raise EvalError("two columns of the CSV have the same name", 0)
    if any(len(record) != len(header) for record in records):
        raise EvalError("a line of the CSV has the wrong number of fields", 0)
    row_type = object_of(dict.fromkeys(header, STRING))
    return Seq([Map(dict(zip(header, record, strict=True)), row_type) for record in records], list_of(row_type))


def _csv_rows(text: str) -> list[list[str]]:
    """Python's reader takes stray quotes and bare carriage returns in ways that the engine does not."""
    field = re.compile(r'(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n|\Z)')
    rows: list[list[str]] = []
    row: list[str] = []
    position = 0
    while position < len(text) or row:
        match = field.match(text, position)
        if not match:
            raise EvalError("a quote in the CSV is out of place", 0)
        position = match.end()
        if row or match[0] != "\n":
            row.append(match[2] if match[1] is None else match[1].replace('""', '"'))
            if match[3] != ",":
                rows.append(row)
                row = []
    return rows


def to_base64(data: bytes) -> str:
    check_length(len(data) * 4 // 3)
    return binascii.b2a_base64(data, newline=False).decode()


def from_base64(text: str) -> bytes:
    text = text.replace("\r", "").replace("\n", "")
    if len(text) % 4 or not re.fullmatch("[A-Za-z0-9+/]*={0,2}", text):
        raise EvalError("the string is not valid Base64", 0)
    return binascii.a2b_base64(text)


def from_utf8(data: bytes) -> str:
    try:
        return normalized(data.decode())
    except UnicodeDecodeError:
        raise EvalError("the content is not valid UTF-8", 0) from None


pure("base64encode", TEXT)(lambda text: to_base64(text.encode()))
pure("base64decode", MARKED_TEXT)(lambda text: from_utf8(from_base64(text)))
# The bytes depend on the compressor that the engine was built with.
pure("base64gzip", TEXT)(lambda _: Opaque(STRING))


@pure("base64gunzip", MARKED_TEXT)
def base64gunzip(text: str) -> str:
    import gzip
    import zlib

    packed = from_base64(text)
    if not packed.startswith(b"\x1f\x8b"):
        raise EvalError("the content is not in the gzip format", 0)
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(packed)).read(MAX_STRING_LENGTH + 1)
        check_length(len(data))
        return data.decode()
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        raise Unsure from None


def _codec(charset: str) -> str:
    if charset.lower() not in _CHARSETS:
        raise Unsure
    return _CHARSETS[charset.lower()]


@pure("textencodebase64", TEXT, TEXT)
def textencodebase64(text: str, charset: str) -> str:
    try:
        return to_base64(text.encode(_codec(charset)))
    except UnicodeEncodeError:
        raise EvalError("the encoding cannot hold a character of the string", 0) from None


@pure("textdecodebase64", TEXT, TEXT)
def textdecodebase64(text: str, charset: str) -> str:
    decoded = from_base64(text).decode(_codec(charset), "replace")
    if "\ufffd" in decoded:
        raise EvalError("the content is not valid in that encoding", 0)
    return decoded


@pure("urlencode", TEXT)
def urlencode(text: str) -> str:
    from urllib.parse import quote_plus

    check_length(len(text) * 3)
    return quote_plus(text)


@pure("urldecode", TEXT)
def urldecode(text: str) -> str:
    from urllib.parse import unquote_plus

    if re.search("%(?![0-9A-Fa-f]{2})", text):
        raise EvalError("a % is not followed by two hexadecimal digits", 0)
    try:
        return unquote_plus(text, errors="strict")
    except UnicodeDecodeError:
        raise Unsure from None
