"""Names a finding in a way that outlasts moved lines and reformatting.

Baselines store these names, so any change to how they are made needs a new version of that format.
"""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Callable
from zlib import crc32

from tflint_py.lint.filter.outline import Outline
from tflint_py.lint.finding import Finding, Identity, Place
from tflint_py.model.blocks import address_of
from tflint_py.model.file_names import is_config_name
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.nodes import Argument, Block

# Formatters add and remove all else: spaces, commas, quotes, brackets and the "${ }" around an expression.
_SIGNIFICANT = re.compile(r"\w+|[=!<>]=|[-<>!&|+*/%?]")


def identify(finding: Finding, tree: ModuleTree, outline_of: Callable[[str], Outline | None]) -> Identity:
    """`outline_of` gives None for a file that has no tree."""
    place, root = finding.place, tree.root.folder
    name = os.path.basename(place.path)
    outline = outline_of(place.path)
    if outline and place[1:] == (1, 1, 1, 1):
        # It is about the file or its module, and not about what happens to come first.
        return Identity(name)
    within = _within(outline, place) or name
    if not is_config_name(name):
        # Even a digest could give away a short secret in a variable file.
        return Identity(f"{name}:{within}" if within != name else name, "", root)
    digest = _digest(outline, place) if outline else ""
    folder = os.path.dirname(place.path)
    downloads = any(tree.is_downloaded(step.place.path) for step in finding.trace)
    starts_inside = finding.trace and all(os.path.dirname(step.place.path) == folder for step in finding.trace)
    if starts_inside or not finding.callers:
        return Identity(within, digest, downloads=downloads)
    calls = (_within(outline_of(step.place.path), step.place) for step in finding.callers)
    return Identity(within, digest, root, ".".join(filter(None, calls)), downloads)


def _within(outline: Outline | None, place: Place) -> str:
    return ".".join(map(_name, outline.around(outline.span(place).start))) if outline else ""


def _name(node: Block | Argument) -> str:
    return node.name if isinstance(node, Argument) else address_of(node) or ".".join([node.type, *node.labels])


def _digest(outline: Outline, place: Place) -> str:
    span, comments = outline.span(place), outline.file.comments
    around = outline.around(span.start)
    if around and isinstance(around[-1], Block) and around[-1].start == span.start:
        span = around[-1].header
    text, start, code = span.source.text, span.start, []
    first, last = (bisect_right(comments, at, key=lambda comment: comment.start) for at in (start, span.end - 1))
    for comment in comments[first:last]:
        code.append(text[start : comment.start])
        start = comment.end
    words = _SIGNIFICANT.findall(" ".join([*code, text[start : span.end]]))
    return f"{crc32(' '.join(words).encode(errors='replace')):08x}"
