"""The file of findings that a repository already had, so that only new ones fail."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Iterable

from tflint_py.lint.finding import Finding, Place
from tflint_py.lint.options import UsageError, check_not_leaving
from tflint_py.lint.result import BaselineComparison, BaselineEntry
from tflint_py.model.paths import relative

DEFAULT_NAME = ".tflint-py-baseline.json"
_VERSION = 1
_SHAPE = "it does not have the keys and values of one"


def compare(
    findings: list[Finding], old: list[BaselineEntry], base: str, can_see: Callable[[BaselineEntry], bool]
) -> BaselineComparison:
    """`can_see` says whether this run would have found an entry's finding, were it still there."""
    entries = [_entry(finding, base) for finding in findings]
    unclaimed: dict[BaselineEntry, list[BaselineEntry]] = {}
    for entry in old:
        unclaimed.setdefault(entry.key, []).append(entry)
    current: list[tuple[BaselineEntry, Place]] = sorted({(e, f.place) for e, f in zip(entries, findings, strict=True)})
    known = set()
    for entry, place in current:
        if alike := unclaimed.get(entry.key):
            alike.remove(entry if entry in alike else alike[0])
            known.add((entry, place))
    held = [finding for entry, finding in zip(entries, findings, strict=True) if (entry, finding.place) in known]
    groups = {finding.group for finding in held if finding.group}
    new = [
        finding
        for entry, finding in zip(entries, findings, strict=True)
        if (entry, finding.place) not in known and finding.group not in groups
    ]
    left = sorted(entry for alike in unclaimed.values() for entry in alike)
    stale = [*filter(can_see, left)]
    unseen = (Counter(left) - Counter(stale)).elements()
    hidden = {(entry.rule, place) for entry, place in known} - {(finding.rule, finding.place) for finding in new}
    unparsed = sorted({place.path for rule, place in hidden if rule == "syntax-error"})
    number = len({each.group or (each.rule, each.place) for each in held if (each.rule, each.place) in hidden})
    return BaselineComparison(new, number, stale, sorted([*unseen, *(entry for entry, _ in current)]), unparsed)


def read(path: str) -> list[BaselineEntry]:
    """A file that is not there has no entries."""
    check_not_leaving(path)
    try:
        with open(path, "rb") as file:
            document = json.loads(file.read())
        if (version := document["version"]) != _VERSION:
            raise UsageError(
                f"{path} is a baseline of version {json.dumps(version)}, and this release reads version {_VERSION}"
            )
        entries = [BaselineEntry(**fields) for fields in document["findings"]]
        if all(map(_is_sound, entries)):
            return entries
        where, why = "", _SHAPE
    except FileNotFoundError:
        return []
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        where, why = (f":{error.lineno}", error.msg) if isinstance(error, json.JSONDecodeError) else ("", _SHAPE)
    raise UsageError(f"{path}{where}: not a valid baseline ({why}); restore it, or delete it and run --write-baseline")


def write(path: str, entries: Iterable[BaselineEntry]) -> None:
    """An entry is one line, so that the changes of two branches merge."""
    filled = (
        {name: value for name, value in entry._asdict().items() if value or name == "within"} for entry in entries
    )
    lines = ",".join(f"\n    {json.dumps(fields)}" for fields in filled)
    check_not_leaving(path)
    real = os.path.realpath(path)
    # A name that the repository cannot have put a link under.
    staged = f"{real}.{os.urandom(8).hex()}"
    try:
        os.makedirs(os.path.dirname(real), exist_ok=True)
        with open(staged, "x", encoding="utf-8", newline="\n") as file:
            file.write(f'{{\n  "version": {_VERSION},\n  "findings": [{lines}\n  ]\n}}\n')
        os.replace(staged, real)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _is_sound(entry: BaselineEntry) -> bool:
    return isinstance(entry.downloads, bool) and all(isinstance(text, str) and "\0" not in text for text in entry[:-1])


def _entry(finding: Finding, base: str) -> BaselineEntry:
    within, digest, root, calls, downloads = finding.identity
    path, root = relative(finding.place.path, base), root and relative(root, base)
    return BaselineEntry(path, finding.rule, within, digest, root, calls, downloads)
