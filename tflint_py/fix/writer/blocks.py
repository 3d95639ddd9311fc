"""Adds arguments and blocks to a file, in its own syntax and with its own indentation."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tflint_py.api import Edit, Span, nodes
from tflint_py.syntax.code import Code, is_json, quoted

_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(/\*(?:(?!\*/)(?s:.))*\*/[ \t]*)*((#|//)[^\r\n]*)?(?=\r?\n|\Z)")
_INDENT = re.compile(r"^[ \t]+(?=\S)", re.MULTILINE)
_LITERAL = re.compile(r"[0-9]+|true|false|null")


class Keyword(NamedTuple):
    """A word that is not an expression, such as a type."""

    word: str


Setting = Code | Keyword | str | Mapping[str, Code]


class NewBlock(NamedTuple):
    header: tuple[str, ...]
    arguments: Mapping[str, Setting] = {}
    blocks: Sequence[NewBlock] = ()
    comment: str = ""


def argument_after(anchor: nodes.Argument, name: str, code: Code, is_legacy: bool) -> Edit:
    indent = _indent_at(anchor)
    if is_json(anchor):
        return _member_after(anchor, name, _as_json(code))
    # The formatter of 0.11 sets an argument of several lines apart.
    gap = "\n" * (1 + (is_legacy and "\n" in anchor.text.rstrip()))
    return _line_after(anchor, f"{gap}{indent}{name} = {_spelled(code, is_legacy)}")


def blocks_after(anchor: nodes.Block, blocks: Sequence[NewBlock], file: nodes.File, is_legacy: bool) -> list[Edit]:
    """New top-level blocks, as near as can be to one that is there."""
    if is_json(anchor):
        return [_json_block(file, anchor, block) for block in blocks]
    unit = _unit(anchor)
    lines = [line for block in blocks for line in ("", *_lines(block, unit, is_legacy))]
    return [_line_after(anchor, "\n" + "\n".join(lines))]


def block_inside(parent: nodes.Block, block: NewBlock) -> Edit:
    """A nested block, after all that its parent holds."""
    # An override file may have added to the block.
    children = [child for child in parent.children() if parent.contains(child)]
    text, unit = parent.source.text, _unit(parent)
    if is_json(parent) and children:
        siblings = [*filter(parent.contains, parent.blocks_of(block.header[0]))]
        return _sibling(siblings[-1], block) if siblings else _member_after(children[-1], block.header[0], _body(block))
    if is_json(parent):
        return _at(parent, parent.end - 1, f"{json.dumps(block.header[0])}: {json.dumps(_body(block))}")
    lines = "\n".join(line and unit + line for line in _lines(block, unit, is_legacy=False))
    if "\n" in parent.text:
        end = len(text[: parent.end - 1].rstrip())
        return _at(parent, end, "\n" * (1 + bool(children)) + lines)
    opening = text.index("{", parent.header_end)
    held = text[opening + 1 : parent.end - 1].strip()
    return Edit(parent.source.path, opening + 1, parent.end - 1, f"\n{held and unit + held + 2 * chr(10)}{lines}\n")


def _at(span: Span, offset: int, text: str) -> Edit:
    return Edit(span.source.path, offset, offset, text)


def _line_after(anchor: Span, text: str) -> Edit:
    """A comment at the end of the anchor's line stays with the anchor."""
    end = anchor.start + len(anchor.text.rstrip("\r\n"))
    rest = _REST_OF_LINE.match(anchor.source.text, end)
    return _at(anchor, rest.end(), text) if rest else _at(anchor, end, f"{text}\n")


def _indent_at(span: Span) -> str:
    line = span.source.line(span.line)
    return line[: len(line) - len(line.lstrip())]


def _unit(span: Span) -> str:
    found = _INDENT.search(span.text) if not is_json(span) else None
    found = found or _INDENT.search(span.source.text)
    return found[0] if found and found[0] in ("\t", "    ") else "  "


def _spelled(setting: Code | Keyword | str, is_legacy: bool) -> str:
    if isinstance(setting, Code):
        return f'"${{{setting.text}}}"' if is_legacy and not _LITERAL.fullmatch(setting.text) else setting.text
    return setting.word if isinstance(setting, Keyword) else quoted(setting, is_legacy)


def _lines(block: NewBlock, unit: str, is_legacy: bool) -> Iterator[str]:
    if block.comment:
        yield f"# {block.comment}"
    yield " ".join([block.header[0], *map(quoted, block.header[1:]), "{"])
    plain = {name: each for name, each in block.arguments.items() if not isinstance(each, Mapping)}
    width = max(map(len, plain), default=0)
    groups = [[f"{name:{width}} = {_spelled(each, is_legacy)}" for name, each in plain.items()]]
    for name, each in block.arguments.items():
        if isinstance(each, Mapping):
            groups.append([f"{name} = {{", *[*_lines(NewBlock(("",), each), unit, is_legacy)][1:]])
    groups += [[*_lines(inner, unit, is_legacy)] for inner in block.blocks]
    for position, group in enumerate(filter(None, groups)):
        yield from [""] * (position > 0) + [line and unit + line for line in group]
    yield "}"


def _as_json(setting: Setting) -> object:
    if isinstance(setting, Code):
        return json.loads(setting.text) if _LITERAL.fullmatch(setting.text) else f"${{{setting.text}}}"
    if isinstance(setting, Mapping):
        return {name: _as_json(each) for name, each in setting.items()}
    return setting.word if isinstance(setting, Keyword) else setting


def _body(block: NewBlock) -> dict[str, object]:
    arguments = {name: _as_json(each) for name, each in block.arguments.items()}
    return arguments | {inner.header[0]: _body(inner) for inner in block.blocks}


def _member_after(anchor: Span, name: str, value: object, end: int | None = None, indent: str | None = None) -> Edit:
    """One more member of the JSON object in which another ends at `end`."""
    indent = _indent_at(anchor) if indent is None else indent
    is_packed = bool(anchor.source.line(anchor.line)[: anchor.source.position(anchor.start)[1] - 1].strip())
    member = f"{json.dumps(name, ensure_ascii=False)}: "
    member += json.dumps(value, ensure_ascii=False, indent=None if is_packed else _unit(anchor))
    end = _past_array(anchor) if end is None else end
    return _at(anchor, end, f", {member}" if is_packed else f",\n{member}".replace("\n", f"\n{indent}"))


def _past_array(node: Span) -> int:
    """The end of a member, whose value may be an array that ends with this block."""
    closing = re.compile(r"\s*\]").match(node.source.text, node.end)
    return closing.end() if closing and isinstance(node, nodes.Block) else node.end


def _sibling(last: nodes.Block, block: NewBlock) -> Edit:
    """One more block of a type that takes no label."""
    if _past_array(last) > last.end:
        return _at(last, last.end, f", {json.dumps(_body(block), ensure_ascii=False)}")
    return _member_after(last, block.header[0], _body(block))


def _json_block(file: nodes.File, anchor: nodes.Block, block: NewBlock) -> Edit:
    """Other programs keep only one of two equal keys, so a block joins the members of its type if there are any."""
    kind, *labels = block.header
    alike = [each for each in file.blocks_of(kind) if each.labels[:-1] == labels[:-1]]
    if alike:
        return _member_after(anchor if anchor in alike else alike[-1], labels[-1], _body(block))
    text, inner = file.source.text, {labels[-1]: _body(block)}
    if others := file.blocks_of(kind):
        last = others[-1]
        end = text.index("}", _past_array(last)) + 1
        return _member_after(last, labels[0], inner, end, _indent_at(last).removesuffix(_unit(last)))
    end = len(text[: text.rindex("}")].rstrip())
    return _member_after(file.blocks[-1], kind, {labels[0]: inner} if labels[1:] else inner, end, _unit(file))
