"""Functions on timestamps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.functions.framework import TEXT, function, impure, pure
from tflint_py.values.errors import EvalError
from tflint_py.values.types import NUMBER, STRING
from tflint_py.values.value import Opaque

if TYPE_CHECKING:
    from datetime import datetime

_SECOND = 10**9
_NANOSECONDS = {
    "ns": 1,
    "us": 1000,
    "µs": 1000,
    "μs": 1000,
    "ms": 10**6,
    "s": _SECOND,
    "m": 60 * _SECOND,
    "h": 3600 * _SECOND,
}
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"

function("timestamp", returns=STRING)(impure("timestamp"))
pure("plantimestamp", not_null=False)(lambda: Opaque(STRING))


def moment(fields: Sequence[int], zone: str) -> datetime | None:
    """The time with these fields from year to second, or None if there is none."""
    from datetime import datetime, timedelta, timezone

    hours, minutes = (0, 0) if zone == "Z" else (int(zone[1:3]), int(zone[4:]))
    if fields[0] == 0 or hours > 23 or minutes > 59:
        raise Unsure
    offset = timedelta(hours=hours, minutes=minutes)
    year, month, day, hour, minute, second = fields
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=timezone(-offset if zone[0] == "-" else offset))
    except ValueError:
        return None


def rfc3339(when: datetime) -> str:
    return when.isoformat().replace("+00:00", "Z")


def _parse(text: str, index: int) -> tuple[datetime, int]:
    """A timestamp to the second, and its nanoseconds."""
    match = re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)([.,]\d+)?(Z|[-+]\d\d:\d\d)", text, re.ASCII)
    if match and (len(match[4]) == 1 or "," in text):
        raise Unsure
    when = match and moment([int(field) for field in match.groups()[:6]], match[8])
    if not (match and when):
        raise EvalError("the string is not an RFC 3339 timestamp", index)
    return when, int((match[7] or "")[1:10].ljust(9, "0"))


def _duration(text: str) -> int:
    body = text[1:] if text[:1] in ("+", "-") else text
    if len(body) > 1000:
        raise Unsure
    parts = re.findall(r"([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h)", body)
    total = sum(int(Fraction(amount) * _NANOSECONDS[unit]) for amount, unit in parts)
    if body != "0" and (not parts or "".join(map("".join, parts)) != body or total >= 2**63):
        raise EvalError('the string is not a duration such as "1h30m"', 1)
    return -total if text[0] == "-" else total


@pure("timeadd", TEXT, TEXT, not_null=False)
def timeadd(timestamp: str, duration: str) -> str:
    from datetime import timedelta

    when, nanoseconds = _parse(timestamp, 0)
    try:
        return rfc3339(when + timedelta(seconds=(nanoseconds + _duration(duration)) // _SECOND))
    except OverflowError:
        raise Unsure from None


@pure("timecmp", TEXT, TEXT, returns=NUMBER)
def timecmp(first: str, second: str) -> int:
    left, right = _parse(first, 0), _parse(second, 1)
    return (left > right) - (left < right)


def _date_verbs(when: datetime) -> dict[str, str]:
    month, day, zone = _MONTHS.split()[when.month - 1], _DAYS.split()[when.weekday()], when.isoformat()[-6:]
    verbs = {"YYYY": f"{when.year:04}", "YY": f"{when.year % 100:02}", "MMMM": month, "MMM": month[:3]}
    verbs |= {"EEEE": day, "EEE": day[:3], "AA": "AM" if when.hour < 12 else "PM"}
    verbs |= {"aa": verbs["AA"].lower(), "ZZZZZ": zone, "ZZZZ": zone.replace(":", "")}
    verbs |= {"ZZZ": "UTC", "Z": "Z"} if zone == "+00:00" else {"ZZZ": verbs["ZZZZ"], "Z": zone}
    numbers = (when.month, when.day, when.hour, when.hour % 12 or 12, when.minute, when.second)
    for letter, number in zip("MDhHms", numbers, strict=True):
        verbs |= {letter: str(number), letter * 2: f"{number:02}"}
    return verbs


@pure("formatdate", TEXT, TEXT)
def formatdate(layout: str, timestamp: str) -> str:
    verbs = {**_date_verbs(_parse(timestamp, 1)[0]), "''": "'"}

    def spell(match: re.Match[str]) -> str:
        token = match[0]
        if token in verbs:
            return verbs[token]
        if token[0] != "'":
            raise EvalError("the format has a letter that is neither a verb nor quoted", 0)
        if not match[1]:
            if token.endswith("''"):
                raise Unsure
            raise EvalError("a quote in the format is not closed", 0)
        return token[1:-1].replace("''", "'")

    return re.sub(r"''|'(?:[^']|'')*(')?|([A-Za-z])\2*", spell, layout)
