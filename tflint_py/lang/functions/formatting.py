"""format and formatlist."""

from __future__ import annotations

from tflint_py.lang.functions.arguments import (
    SEQUENCES,
    STRINGS,
    Unsure,
    check_length,
    length_is_unknown,
    lost,
    require_seen,
)
from tflint_py.lang.functions.format_verbs import render
from tflint_py.lang.functions.framework import TEXT, Param, function
from tflint_py.lang.functions.text import normalized
from tflint_py.values.errors import EvalError
from tflint_py.values.types import DYNAMIC, STRING, UNSEEN
from tflint_py.values.unknowns import Site, cause_of, inputs_of, safe_prefix, speculate
from tflint_py.values.value import OPAQUE, UNKNOWN, Opaque, Seq, Unknown, Value, flags_of

_VALUE = Param(null=True, unknown=lambda has: has.refinements, untyped=lambda has: has.format_of_untyped, opaque=True)
_LISTED = Param(
    null=True, unknown=True, untyped=lambda has: has.format_of_untyped or not has.formatlist_sees_untyped, opaque=True
)


def _flags(values: tuple[Value, ...] | list[Value]) -> int:
    flags = 0
    for value in values:
        flags |= flags_of(value)
    return flags


@function("format", Param(STRING, opaque=True), rest=_VALUE, returns=STRING)
def format_(site: Site, layout: str | Opaque, *values: Value) -> Value:
    if not _flags(values) & UNKNOWN:
        require_seen(layout, *values)
        assert isinstance(layout, str)
        return render(layout, values, site)
    result = Unknown(STRING, cause_of(*values))
    if site.has.refinements:
        result.vague = isinstance(layout, Opaque)
        if isinstance(layout, str) and "%" in layout:
            result.prefix = safe_prefix(layout.partition("%")[0])
    return result


@function("formatlist", TEXT, rest=_LISTED, returns=STRINGS)
def formatlist(site: Site, layout: str, *values: Value) -> Value:
    blockers = [value for value in values if _hides_length(value, site)]
    if blockers:
        return lost(STRINGS, site, "formatlist needs the length of each list, so its own is unknown too", *blockers)
    if any(isinstance(value, Opaque) and (value.type.is_open or value.type.kind in SEQUENCES) for value in values):
        raise Unsure
    if any(isinstance(value, Unknown) and value.type is UNSEEN for value in values):
        return Opaque(STRINGS, inputs_of(*values), Unknown(STRINGS, cause_of(*values)))
    lengths = {len(value.items) for value in values if isinstance(value, Seq)}
    if len(lengths) > 1:
        raise EvalError("the lists have different lengths")
    lines, total = [], 0
    for position in range(lengths.pop() if lengths else 1):
        line = _line(layout, [value.items[position] if isinstance(value, Seq) else value for value in values], site)
        check_length(total := total + (len(line) if isinstance(line, str) else 1))
        lines.append(line)
    return Seq(lines, STRINGS)


def _hides_length(value: Value, site: Site) -> bool:
    if isinstance(value, Unknown):
        return (value.type is DYNAMIC and site.has.formatlist_sees_untyped) or value.type.kind in SEQUENCES
    return isinstance(value, Seq) and length_is_unknown(value, site)


def _line(layout: str, values: list[Value], site: Site) -> Value:
    flags = _flags(values)
    if flags & UNKNOWN:
        return Unknown(STRING, cause_of(*values), site.has.refinements)
    if flags & OPAQUE:
        return speculate(STRING, values, lambda imagined: _line(layout, imagined, site))
    return normalized(render(layout, values, site))
