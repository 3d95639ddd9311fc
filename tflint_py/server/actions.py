"""Code actions: a finding's fix, a comment that suppresses it, and all the fixes of a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from lsprotocol import types

from tflint_py.fix.draft import Draft
from tflint_py.fix.edits import Tier
from tflint_py.fix.replacements import Replacement, between
from tflint_py.lint.autofix.verify import Refused
from tflint_py.lint.filter.outline import Outline
from tflint_py.lint.finding import ALWAYS_ON, UNUSED_SUPPRESSION, Finding, Place
from tflint_py.lint.result import Result
from tflint_py.report.terminal import printable
from tflint_py.server.diagnostics import diagnostic
from tflint_py.server.documents import Documents
from tflint_py.session import Session
from tflint_py.syntax.nodes import Argument
from tflint_py.syntax.parse import parse_config
from tflint_py.syntax.source import ParseError, Source

QUICK_FIX = types.CodeActionKind.QuickFix.value
FIX_ALL = "source.fixAll.tflint-py"
# Editors run all that is under source.fixAll when they save.
FIX_ALL_UNSAFE = "source.tflint-py.unsafeFixes"
KINDS = [QUICK_FIX, FIX_ALL, FIX_ALL_UNSAFE]

Changes = dict[str, list[Replacement]]


class NotFixed(Exception):
    """The message says why."""


class Offer(NamedTuple):
    """`changes` checks the fixed code, which takes time, and raises NotFixed."""

    action: types.CodeAction
    changes: Callable[[Session], Changes]


def offers(result: Result, documents: Documents, path: str, first: int, last: int) -> Iterator[Offer]:
    """For some lines of a file, which is named with its links followed."""
    findings = [each for each in result.findings if each.place.path == path]
    near = [each for each in findings if each.place.line <= last and first <= each.place.end_line]

    def quick_fix(finding: Finding, title: str, is_preferred: bool = False) -> types.CodeAction:
        about = [diagnostic(finding, result, documents)]
        return types.CodeAction(printable(title[0].upper() + title[1:]), QUICK_FIX, about, is_preferred)

    for finding in near:
        if (fix := finding.fix) and fix.tier is not Tier.SHOWN:
            is_safe = fix.tier is Tier.SAFE
            action = quick_fix(finding, fix.title + " (unsafe)" * (not is_safe), is_safe)
            yield Offer(action, partial(_fixed, result, finding))
    for finding in near:
        if comment := _suppression(finding, documents.source(path)):
            yield Offer(quick_fix(finding, f"ignore {finding.rule} here"), partial(_as_given, {path: [comment]}))
    tiers = {each.fix.tier for each in findings if each.fix}
    if Tier.SAFE in tiers:
        action = types.CodeAction("Apply all safe fixes of this file", FIX_ALL)
        yield Offer(action, partial(_all_fixed, result, path, False))
    if Tier.UNSAFE in tiers:
        action = types.CodeAction("Apply all fixes of this file (unsafe)", FIX_ALL_UNSAFE)
        yield Offer(action, partial(_all_fixed, result, path, True))


def workspace_edit(changes: Changes, documents: Documents, has_versions: bool) -> types.WorkspaceEdit:
    """With versions, the editor refuses an edit to a buffer that has changed meanwhile."""
    edits = {
        path: [types.TextEdit(documents.range(Place(path, *each[:4])), each.text) for each in replacements]
        for path, replacements in changes.items()
    }
    if not has_versions:
        return types.WorkspaceEdit(changes={documents.uri(path): each for path, each in edits.items()})
    versions = {path: buffer.version for path in edits if (buffer := documents.buffer(path))}
    return types.WorkspaceEdit(
        document_changes=[
            types.TextDocumentEdit(
                types.OptionalVersionedTextDocumentIdentifier(documents.uri(path), versions.get(path)), each
            )
            for path, each in edits.items()
        ]
    )


def _as_given(changes: Changes, session: Session) -> Changes:
    return changes


def _fixed(result: Result, finding: Finding, session: Session) -> Changes:
    outcome = session.repair(result, finding)
    if isinstance(outcome, Refused):
        raise NotFixed(f"{finding.rule} is not fixed: {outcome.why}")
    return _changes(outcome.draft)


def _all_fixed(result: Result, path: str, unsafe: bool, session: Session) -> Changes:
    found = session.repairs(result, unsafe, only_in=path)
    if not found.draft.changed:
        raise NotFixed(next((each.message for each in found.notices), "nothing is left to fix"))
    return _changes(found.draft)


def _changes(draft: Draft) -> Changes:
    return {
        path: [*between(Source(path, draft.originals[path].decode()), draft.source(path))] for path in draft.changed
    }


def _suppression(finding: Finding, source: Source) -> Replacement | None:
    """A line above the whole argument, since the finding itself may lie in a heredoc."""
    if source.is_json or finding.rule in (*ALWAYS_ON, UNUSED_SUPPRESSION):
        return None
    for legacy in (False, True):
        with suppress(ParseError):
            outline = Outline(parse_config(source, legacy=legacy))
            around = outline.around(outline.span(finding.place).start)
            line = around[-1].line if around and isinstance(around[-1], Argument) else finding.place.line
            indent = re.split(r"[^ \t]", source.line(line), maxsplit=1)[0]
            return Replacement(line, 1, line, 1, f"{indent}# tflint-py: ignore[{finding.rule}]{source.newline}")
    return None
