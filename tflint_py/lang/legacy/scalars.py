"""The functions of 0.11 on strings and numbers. Its strings are bytes, and its floats have 64 bits."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.functions import encodings, files, networks, patterns, strings, text, times
from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.functions.hashes import DIGESTS
from tflint_py.lang.legacy.framework import function
from tflint_py.lang.legacy.kinds import Kind, Operand, truncated
from tflint_py.lang.legacy.operators import divided
from tflint_py.values.errors import EvalError
from tflint_py.values.value import Value

TEXT, INT, FLOAT = Kind.STRING, Kind.INT, Kind.FLOAT


def _decoded(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Unsure from None


def _not_reproducible(*_: Operand) -> Operand:
    """The engine has this result during a plan, but it varies from run to run or from build to build."""
    raise Unsure


def _read(spell: Callable[[bytes], str], site: CallSite, path: str) -> str:
    content = None if path.startswith("~") else site.read_file(path)
    if content is None:
        raise Unsure
    return spell(content)


def _digest(name: str, string: str) -> str:
    return DIGESTS[name](string.encode())


for _name in DIGESTS:
    function(_name, TEXT)(partial(_digest, _name))
    function(f"file{_name}", TEXT, needs_site=True)(partial(_read, DIGESTS[_name]))
function("file", TEXT, needs_site=True)(partial(_read, _decoded))
function("basename", TEXT)(files.basename)
function("dirname", TEXT)(files.dirname)
function("pathexpand", TEXT)(files.pathexpand)

function("uuid")(_not_reproducible)
function("timestamp")(_not_reproducible)
function("bcrypt", TEXT, rest=TEXT)(_not_reproducible)
function("rsadecrypt", TEXT, TEXT)(_not_reproducible)
function("base64gzip", TEXT)(_not_reproducible)

function("base64encode", TEXT)(lambda string: encodings.to_base64(string.encode()))
function("base64decode", TEXT)(lambda string: _decoded(encodings.from_base64(string)))
function("urlencode", TEXT)(encodings.urlencode)
function("timeadd", TEXT, TEXT)(times.timeadd)
function("upper", TEXT)(text.upper)
function("lower", TEXT)(text.lower)
function("title", TEXT)(text.title)
function("chomp", TEXT)(lambda string: string.rstrip("\r\n"))
function("trimspace", TEXT)(lambda string: string.strip(text.WHITESPACE))
function("indent", INT, TEXT)(strings.indent)
function("replace", TEXT, TEXT, TEXT, needs_site=True)(patterns.replace)

function("cidrhost", TEXT, INT, needs_site=True)(networks.cidrhost)
function("cidrnetmask", TEXT, needs_site=True)(networks.cidrnetmask)
function("cidrsubnet", TEXT, INT, INT, needs_site=True)(networks.cidrsubnet)


@function("coalesce", TEXT, rest=TEXT, sees_opaque=True)
def coalesce(*candidates: Value) -> str:
    if len(candidates) < 2:
        raise EvalError("coalesce takes at least two arguments")
    first = next((each for each in candidates if each != ""), "")
    if not isinstance(first, str):
        raise Unsure
    return first


@function("substr", TEXT, INT, INT)
def substr(string: str, offset: int, length: int) -> str:
    data = string.encode()
    start = offset + len(data) if offset < 0 else offset
    end = len(data) if length == -1 else start + length
    if not 0 <= start <= end <= len(data):
        raise EvalError("on 0.11 the offset and the length must be within the string")
    return _decoded(data[start:end])


def _extreme(choose: Callable[..., float], *numbers: float) -> float:
    if any(map(math.isnan, numbers)):
        raise Unsure
    return choose(numbers, key=lambda number: (number, math.copysign(1, number)))


def _rounded(direction: Callable[[float], int], number: float) -> int:
    truncated(number)
    return direction(number)


@function("pow", FLOAT, FLOAT, returns=FLOAT)
def power(base: float, exponent: float) -> float:
    # Go's last digit can differ from Python's unless the result is exact.
    if not (base.is_integer() and exponent.is_integer() and 0 <= exponent * max(abs(base), 1) < 2**53):
        raise Unsure
    if abs(base) > 1 and exponent * math.log2(abs(base)) > 53:
        raise Unsure
    return math.pow(base, exponent)


@function("log", FLOAT, FLOAT, returns=FLOAT)
def logarithm(number: float, base: float) -> float:
    # Go's last digit can differ from Python's, but not for a power of two.
    if any(math.frexp(each)[0] != 0.5 for each in (number, base)):
        raise Unsure
    return divided(math.log(number), math.log(base))


function("abs", FLOAT, returns=FLOAT)(math.fabs)
function("ceil", FLOAT, returns=INT)(partial(_rounded, math.ceil))
function("floor", FLOAT, returns=INT)(partial(_rounded, math.floor))
function("max", FLOAT, rest=FLOAT, returns=FLOAT)(partial(_extreme, max))
function("min", FLOAT, rest=FLOAT, returns=FLOAT)(partial(_extreme, min))
function("signum", INT, returns=INT)(lambda number: (number > 0) - (number < 0))
