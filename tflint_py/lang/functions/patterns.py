"""Functions that take regular expressions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tflint_py.lang.functions.arguments import Unsure, at_argument, check_length
from tflint_py.lang.functions.framework import TEXT, function
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC, STRING, UNSEEN, Type, list_of, object_of, tuple_of
from tflint_py.values.unknowns import Site
from tflint_py.values.value import Map, Null, Opaque, Seq, Value

if TYPE_CHECKING:
    from regex import Match

    from tflint_py.lang.functions.re2 import Pattern


def _compile(site: Site, source: str, index: int) -> Pattern:
    from tflint_py.lang.functions.re2 import compile_pattern

    return at_argument(index, compile_pattern, source, site.has.regex_short_names)


def _match_type(site: Site, source: Value, text: Value) -> Type:
    if isinstance(source, Opaque):
        raise Unsure
    if not isinstance(source, str):
        return DYNAMIC
    names = _compile(site, source, 0).names
    if not any(names):
        return tuple_of(STRING for _ in names) if names else STRING
    if not all(names):
        raise EvalError("the pattern mixes named and unnamed groups", 0)
    return object_of(dict.fromkeys(names, STRING))


def _matches_type(site: Site, source: Value, text: Value) -> Type:
    return list_of(UNSEEN if isinstance(source, Opaque) else _match_type(site, source, text))


def _captured(pattern: Pattern, match: Match[str]) -> Value:
    if not pattern.names:
        return match[0]
    groups: list[Value] = [Null(STRING) if group is None else group for group in match.groups()]
    return Map(dict(zip(pattern.names, groups, strict=True))) if pattern.names[0] else Seq(groups)


@function("regex", TEXT, TEXT, returns=_match_type)
def regex(site: Site, source: str, text: str) -> Value:
    _match_type(site, source, text)
    pattern = _compile(site, source, 0)
    for match in pattern.matches(text):
        return _captured(pattern, match)
    raise EvalError("the pattern matches no part of the string")


@function(
    "regexall",
    TEXT,
    TEXT,
    returns=_matches_type,
    why="regexall searches an unknown string, so the number of matches is unknown too",
)
def regexall(site: Site, source: str, text: str) -> Seq:
    result = _matches_type(site, source, text)
    pattern = _compile(site, source, 0)
    return Seq([_captured(pattern, match) for match in pattern.matches(text)], result)


@function("replace", TEXT, TEXT, TEXT, returns=STRING)
def replace(site: Site, text: str, old: str, new: str) -> str:
    if len(old) > 1 and old[0] == old[-1] == "/":
        return _compile(site, old[1:-1], 1).replace(text, new)
    check_length(len(text) + text.count(old) * len(new))
    return text.replace(old, new)
