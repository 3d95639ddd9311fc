"""What edits would do, so that a repair can try several and offer one that works."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Iterable, Sequence
from difflib import unified_diff

from tflint_py.fix.align import realigned
from tflint_py.fix.draft import by_file, edited
from tflint_py.fix.edits import Edit, Fix, Layout, Tier, overlap
from tflint_py.model.module import Module
from tflint_py.model.paths import relative
from tflint_py.queries.for_repairs import expands_with
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock
from tflint_py.syntax.nodes import Expr, File
from tflint_py.syntax.parse import parse_config, parse_expression
from tflint_py.syntax.source import ParseError, Source

_LONGEST_EXAMPLE = 16


def edited_files(modules: Iterable[Module], edits: Sequence[Edit]) -> dict[str, File]:
    """The trees of those files of these modules that the edits change, by path. Raises ParseError."""
    return {
        old.path: parse_config(Source(old.path, text), legacy=is_legacy)
        for old, text, is_legacy in _texts(modules, edits)
    }


def old_keys(fix: Fix) -> dict[tuple[str, str], Expr]:
    return {(folder, address): parse_expression(Source("", code)) for folder, address, code in fix.new_keys}


def makes_known(plan: Plan, block: PlannedBlock, edits: Sequence[Edit]) -> bool:
    """Whether a first plan would know the instances of the block."""
    try:
        return not overlap(edits) and expands_with(plan, block, edited_files(plan.own_modules, edits))
    except ParseError:
        return False


def changed_lines(plan: Plan, edits: Sequence[Edit]) -> str:
    """The new lines under the name of their file, as the example of a fix."""
    lines = []
    for old, text, _ in _texts(plan.own_modules, edits):
        new = realigned(old.path, old.text, text, Layout.CURRENT)
        hunks = "\n".join([*unified_diff(old.text.splitlines(), new.splitlines(), n=0, lineterm="")][2:])
        added = ("\n".join(line[1:] for line in hunk.split("\n") if line[:1] == "+") for hunk in hunks.split("\n@@"))
        name = relative(old.path, os.path.commonpath([plan.root_module.folder, old.path]))
        lines += [f"# in {name}", *(line for hunk in added for line in textwrap.dedent(hunk).splitlines() if line)]
    return "\n".join([*lines[:_LONGEST_EXAMPLE], "..."] if lines[_LONGEST_EXAMPLE:] else lines)


def _texts(modules: Iterable[Module], edits: Sequence[Edit]) -> list[tuple[Source, str, bool]]:
    wanted = by_file([Fix("", Tier.UNSAFE, (*edits,))])
    sources = {file.source: each.is_legacy for each in modules for file in each.files.values()}
    return [(each, edited(each, wanted[each.path]), legacy) for each, legacy in sources.items() if each.path in wanted]
