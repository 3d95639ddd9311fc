"""Takes a declaration out of its file, with the comments that belong to it."""

import re

from tflint_py.fix.edits import Edit
from tflint_py.model.module import Module
from tflint_py.syntax import nodes

_REST_OF_LINE = re.compile(r"[ \t]*(?:(?:#|//).*|/\*(?:(?!\*/).)*\*/[ \t]*)?\r?(?:\n|\Z)")
_BLANK_LINES = re.compile(r"(?:[ \t]*\r?\n)*")
_END_OF_BODY = re.compile(r"\s*(?:\}|\Z)")


def remove(module: Module, node: nodes.Block | nodes.Argument) -> tuple[Edit, ...]:
    """Remove a block or an argument, with its comments. There is no edit for JSON, so the fix is then only shown."""
    file = module.file_of(node)
    return (_removal(node, file),) if file and not file.source.is_json else ()


def _removal(node: nodes.Node, file: nodes.File) -> Edit:
    source, text = file.source, file.source.text
    start = source.line_starts[node.line - 1]
    # A heredoc may have taken its line end with it.
    rest = _REST_OF_LINE.match(text, node.end - node.text.endswith("\n"))
    if text[start : node.start].strip() or not rest:
        return Edit.replace(node, "")
    start, end = _with_comments_above(start, file), rest.end()
    code_end = start
    while code_end and text[code_end - 1].isspace():
        code_end -= 1
    gap_start = text.index("\n", code_end) + 1 if code_end else 0
    if _END_OF_BODY.match(text, end):
        start = gap_start
    elif (gap_start < start or not code_end or text[code_end - 1] == "{") and (gap := _BLANK_LINES.match(text, end)):
        end = gap.end()
    return Edit(source.path, start, end, "")


def _with_comments_above(start: int, file: nodes.File) -> int:
    """Comments that reach the top of the file stay, since they may be its licence or a suppression for all of it."""
    source, top = file.source, start
    for comment in reversed([each for each in file.comments if each.end <= start]):
        line_start = source.line_starts[comment.line - 1]
        if source.text[comment.end : top].strip(" \t\r") != "\n" or source.text[line_start : comment.start].strip():
            break
        top = line_start
    return top or start
