"""What the plans know of an expression, as text, JSON or Markdown."""

from __future__ import annotations

import json
from collections.abc import Iterator

from tflint_py.lint.why import Explanation, Outcome, Where
from tflint_py.model.paths import relative
from tflint_py.report.terminal import printable
from tflint_py.report.wording import counted, fenced, shown_path

_MOST_NAMED, _MOST_IN_HOVER = 5, 10
_WORDS = {
    "known": "is known during the plan",
    "sensitive": "is known during the plan, and is not shown",
    "partly unknown": "has parts that are not known until apply",
    "unknown": "is not known until apply",
    "unseen": "cannot be seen by the linter",
    "fails": "fails",
    "not evaluated": "is not evaluated",
}


def as_text(address: str, found: Explanation, base: str) -> str:
    paragraphs = ([f"{address} {_sentence(each)}", *_details(each, found, base, "  ")] for each in found.outcomes)
    return "\n".join("".join(f"{printable(line)}\n" for line in lines) for lines in paragraphs)


def as_markdown(found: Explanation, base: str) -> str:
    """All of it is code, so that no text of the user's becomes a link or an image."""
    outcomes = sorted(found.outcomes, key=lambda each: not each.trace)
    lines = []
    for each in outcomes[:_MOST_IN_HOVER]:
        lines += [f"It {_sentence(each)}", *_details(each, found, base, "  "), ""]
    others = [counted(len(outcomes) - _MOST_IN_HOVER, "other value")] * bool(outcomes[_MOST_IN_HOVER:])
    others += [counted(found.left_out, "other deployment")] * bool(found.left_out)
    lines += [f"`tflint-py why` shows {' and '.join(others)}."] * bool(others)
    return fenced("text", "\n".join(map(printable, lines)).rstrip() + "\n")


def as_json(address: str, found: Explanation, base: str) -> str:
    rows = [
        {
            "root": relative(where.root, base),
            "environment": where.environment or None,
            "instance": where.instance or None,
            "status": outcome.status,
            "value": outcome.value or None,
            "type": outcome.type or None,
            "reason": outcome.reason or None,
            "trace": [
                {"path": shown_path(place.path, base, found.downloads), "line": place.line, "message": message}
                for place, message in outcome.trace
            ],
        }
        for outcome, places in found.outcomes.items()
        for where in places
    ]
    return json.dumps({"version": 1, "address": address, "answers": rows}, indent=2) + "\n"


def _sentence(outcome: Outcome) -> str:
    return _WORDS[outcome.status] + (outcome.reason and f": {outcome.reason}")


def _details(outcome: Outcome, found: Explanation, base: str, margin: str) -> Iterator[str]:
    if outcome.value:
        first, *others = (outcome.value + (outcome.type and f"  # {outcome.type}")).split("\n")
        yield from (f"{margin}= {first}", *(f"{margin}  {line}" for line in others))
    for number, (place, message) in enumerate(outcome.trace, 1):
        yield f"{margin}{number}. {message}   {shown_path(place.path, base, found.downloads)}:{place.line}"
    names = [*dict.fromkeys(filter(None, (_name(each, base) for each in found.outcomes[outcome])))]
    if names:
        rest = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
        yield f"{margin}in: {', '.join(names[:_MOST_NAMED])}{rest}"


def _name(where: Where, base: str) -> str:
    place = " in ".join(filter(None, [where.instance, relative(where.root, base) * (where.root != base)]))
    return " with ".join(filter(None, [place, where.environment]))
