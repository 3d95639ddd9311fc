"""Functions that cut, join and test strings."""

from __future__ import annotations

from tflint_py.lang.functions import text
from tflint_py.lang.functions.arguments import STRINGS, check_length, texts, whole_number
from tflint_py.lang.functions.framework import NUMERIC, TEXT, Param, function, pure
from tflint_py.values.errors import EvalError
from tflint_py.values.numbers import Number
from tflint_py.values.types import BOOL, STRING
from tflint_py.values.unknowns import Site
from tflint_py.values.value import Opaque, Seq, Unknown, Value

pure("upper", TEXT)(text.upper)
pure("lower", TEXT)(text.lower)
pure("title", TEXT)(text.title)
pure("chomp", TEXT)(lambda string: string.rstrip("\r\n"))
pure("trimspace", TEXT)(lambda string: string.strip(text.WHITESPACE))
pure("trim", TEXT, TEXT)(str.strip)
pure("trimprefix", TEXT, TEXT)(str.removeprefix)
pure("trimsuffix", TEXT, TEXT)(str.removesuffix)
pure("strrev", TEXT)(lambda string: "".join(reversed(text.characters(string))))
pure("endswith", TEXT, TEXT, returns=BOOL)(str.endswith)
pure("strcontains", TEXT, TEXT, returns=BOOL, not_null=False)(str.__contains__)


@pure("startswith", Param(STRING, unknown=lambda has: has.refinements), TEXT, returns=BOOL)
def startswith(string: str | Unknown, prefix: str) -> Value:
    if isinstance(string, str):
        return string.startswith(prefix)
    if len(string.prefix.encode()) >= len(prefix.encode()):
        return string.prefix.startswith(prefix)
    undecided = Unknown(BOOL, string.cause)
    return Opaque(BOOL, suspect=undecided) if string.vague else undecided


@function("substr", TEXT, NUMERIC, NUMERIC, returns=STRING)
def substr(site: Site, string: str, offset: Number, length: Number) -> str:
    start, count = whole_number(offset, 1), whole_number(length, 2)
    if count == 0 and start >= 0 and site.has.substr_of_no_length:
        return ""
    tail = text.characters(string)[start:]
    return "".join(tail[:count] if count > 0 else tail)


@pure("indent", NUMERIC, TEXT)
def indent(spaces: Number, string: str) -> str:
    width = whole_number(spaces, 0)
    if width < 0:
        raise EvalError("the number of spaces must not be negative", 0)
    check_length(len(string) + width * (string.count("\n") + 1))
    return string.replace("\n", "\n" + " " * width)


@pure("join", TEXT, rest=Param(STRINGS, whole=True))
def join(separator: str, *lists: Seq) -> str:
    if not lists:
        raise EvalError("join takes at least one list")
    parts = [part for index, strings in enumerate(lists, 1) for part in texts(strings, index)]
    check_length(sum(map(len, parts)) + len(separator) * len(parts))
    return separator.join(parts)


@pure("split", TEXT, TEXT, returns=STRINGS, why="split cuts an unknown string, so the number of parts is unknown too")
def split(separator: str, string: str) -> Seq:
    return Seq(text.split(separator, string), STRINGS)
