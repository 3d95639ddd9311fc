"""Adds arguments and blocks to a file, in its own syntax and with its own indentation."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from tflint_py.fix.edits import Edit
from tflint_py.fix.writer.layout import indented
from tflint_py.model.module import Module
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code, quoted
from tflint_py.syntax.source import Span

_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(/\*(?:(?!\*/)(?s:.))*\*/[ \t]*)*((#|//)[^\r\n]*)?(?=\r?\n|\Z)")
_INDENT = re.compile(r"^[ \t]+(?=\S)", re.MULTILINE)
_BARE_KEY = re.compile(r"(?!for$)[A-Za-z_][\w-]*")
_LITERAL = re.compile(r"[0-9]+|true|false|null")


class Keyword(NamedTuple):
    """A word that is not an expression, such as a type."""

    word: str


Setting: TypeAlias = "Code | Keyword | str | bool | int | list[Setting] | Mapping[str, Setting] | None"
"""The value of an argument. A `str` is written as a string that holds exactly that text."""


class NewBlock(NamedTuple):
    """A block to write."""

    header: tuple[str, ...]
    """Its type and labels."""
    arguments: Mapping[str, Setting] = {}
    blocks: Sequence[NewBlock] = ()
    comment: str = ""
    """A line above it. JSON has no place for one."""


def set_arguments(module: Module, block: nodes.Block, settings: Mapping[str, Setting]) -> tuple[Edit, ...]:
    """Replace the values of the arguments that a block has, and add the others after its last."""
    is_legacy = module.is_legacy
    edits = [_replaced(block.arguments[name], settings[name], is_legacy) for name in settings if block.expr(name)]
    new = {name: each for name, each in settings.items() if name not in block.arguments}
    # An override file may have added to the block.
    own = [each for each in block.arguments.values() if block.contains(each)]
    if not new:
        return (*edits,)
    if block.source.is_json:
        return *edits, *_json_members(block, {name: _as_json(each) for name, each in new.items()})
    if own and "\n" in block.text:
        return *edits, *(argument_after(own[-1], name, each, is_legacy) for name, each in new.items())
    lines = [f"{name} = {_as_text(each, is_legacy)}" for name, each in new.items()]
    if "\n" not in block.text:
        return *edits, *_unfolded(block, lines, gap="")
    indent, opening = _indent_at(block) + _unit(block), _opening_brace(block)
    text = "".join(f"\n{indent}{line}" for line in lines) + "\n" * bool(block.blocks)
    return *edits, _line_after(Span(block.source, opening, opening + 1), text)


def argument_after(anchor: nodes.Argument, name: str, setting: Setting, is_legacy: bool) -> Edit:
    indent = _indent_at(anchor)
    if anchor.source.is_json:
        return _member_after(anchor, name, _as_json(setting))
    # The formatter of 0.11 sets an argument of several lines apart.
    gap = "\n" * (1 + (is_legacy and "\n" in anchor.text.rstrip()))
    return _line_after(anchor, f"{gap}{indent}{name} = {_as_text(setting, is_legacy)}")


def laid_out(anchor: Span, text: str, depth: int = 0) -> Code:
    """An expression of any number of lines, for the line of an anchor, or so many levels inside it."""
    return Code(indented(text, _indent_at(anchor) + _unit(anchor) * depth, _unit(Span(anchor.source, 0, 0))))


def add_blocks_after(module: Module, anchor: nodes.Block, *blocks: NewBlock) -> tuple[Edit, ...]:
    """Add top-level blocks, as near as can be to one that is there."""
    if anchor.source.is_json and (file := module.file_of(anchor)):
        return tuple(_json_block(file, anchor, block) for block in blocks)
    unit = _unit(anchor)
    lines = [line for block in blocks for line in ("", *_lines(block, unit, module.is_legacy))]
    return (_line_after(anchor, "\n" + "\n".join(lines)),)


def add_block(module: Module, parent: nodes.Block, block: NewBlock) -> tuple[Edit, ...]:
    """Add a nested block, after all that its parent holds."""
    if parent.source.is_json:
        siblings = [*filter(parent.contains, parent.blocks_of(block.header[0]))]
        if siblings and not block.header[1:]:
            return (_sibling(siblings[-1], block),)
        return _json_members(parent, {block.header[0]: _labelled_body(block)})
    lines = [*_lines(block, _unit(parent), module.is_legacy)]
    if "\n" not in parent.text:
        return _unfolded(parent, lines, gap="\n")
    end = len(parent.source.text[: parent.end - 1].rstrip())
    has_content = any(map(parent.contains, parent.children()))
    return (_at(parent, end, "\n" * (1 + has_content) + _indented(parent, lines)),)


def _replaced(argument: nodes.Argument, setting: Setting, is_legacy: bool) -> Edit:
    if argument.source.is_json:
        return Edit.replace(argument, json.dumps({argument.name: _as_json(setting)}, ensure_ascii=False)[1:-1])
    # A heredoc may have taken its line end with it.
    start, text = argument.expr.start, argument.expr.text.rstrip("\r\n")
    return Edit(argument.source.path, start, start + len(text), _as_text(setting, is_legacy))


def _opening_brace(block: nodes.Block) -> int:
    return block.source.text.index("{", block.header_end)


def _indented(parent: nodes.Block, lines: list[str]) -> str:
    return "\n".join(line and _indent_at(parent) + _unit(parent) + line for line in lines)


def _unfolded(block: nodes.Block, lines: list[str], gap: str) -> tuple[Edit, ...]:
    """A block on one line holds at most one argument, so it needs more lines to take more."""
    path, start, end = block.source.path, _opening_brace(block) + 1, block.end - 1
    inside, added = block.source.text[start:end], f"\n{_indented(block, lines)}\n{_indent_at(block)}"
    if not inside.strip():
        return (Edit(path, start, end, added),)
    first, last = end - len(inside.lstrip()), start + len(inside.rstrip())
    return Edit(path, start, first, f"\n{_indent_at(block)}{_unit(block)}"), Edit(path, last, end, gap + added)


def _json_members(parent: nodes.Block, members: dict[str, object]) -> tuple[Edit, ...]:
    if children := [*filter(parent.contains, parent.children())]:
        last = next((each for each in reversed(children) if not getattr(each, "labels", None)), None)
        if last:
            return tuple(_member_after(last, name, value) for name, value in members.items())
    is_empty = parent.source.text[: parent.end - 1].rstrip().endswith("{")
    return (_at(parent, parent.end - 1, ("" if is_empty else ", ") + json.dumps(members, ensure_ascii=False)[1:-1]),)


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
    found = _INDENT.search(span.text) if not span.source.is_json else None
    found = found or _INDENT.search(span.source.text)
    return found[0] if found and found[0] in ("\t", "    ") else "  "


def _as_text(setting: Setting, is_legacy: bool) -> str:
    if isinstance(setting, Code):
        return f'"${{{setting.text}}}"' if is_legacy and not _LITERAL.fullmatch(setting.text) else setting.text
    if isinstance(setting, list):
        return f"[{', '.join(_as_text(each, is_legacy) for each in setting)}]"
    if isinstance(setting, Mapping):
        items = [f"{_key(name, is_legacy)} = {_as_text(each, is_legacy)}" for name, each in setting.items()]
        return f"{{ {', '.join(items)} }}" if items else "{}"
    if isinstance(setting, Keyword):
        return setting.word
    return quoted(setting, is_legacy) if isinstance(setting, str) else json.dumps(setting)


def _key(name: str, is_legacy: bool) -> str:
    return name if _BARE_KEY.fullmatch(name) else quoted(name, is_legacy)


def _lines(block: NewBlock, unit: str, is_legacy: bool) -> Iterator[str]:
    if block.comment:
        yield from (f"# {line}" for line in block.comment.splitlines())
    yield " ".join([block.header[0], *map(quoted, block.header[1:]), "{"])
    plain = {_key(name, is_legacy): each for name, each in block.arguments.items() if not isinstance(each, Mapping)}
    texts = {name: _as_text(each, is_legacy) for name, each in plain.items()}
    width = max((len(name) for name, text in texts.items() if text.isprintable()), default=0)
    groups = [[f"{name:{width * text.isprintable()}} = {text}" for name, text in texts.items()]]
    for name, each in block.arguments.items():
        if isinstance(each, Mapping):
            groups.append([f"{_key(name, is_legacy)} = {{", *[*_lines(NewBlock(("",), each), unit, is_legacy)][1:]])
    groups += [[*_lines(inner, unit, is_legacy)] for inner in block.blocks]
    for position, group in enumerate(filter(None, groups)):
        yield from [""] * (position > 0) + [line and unit + line for line in group]
    yield "}"


def _as_json(setting: Setting) -> object:
    if isinstance(setting, Code):
        return json.loads(setting.text) if _LITERAL.fullmatch(setting.text) else f"${{{setting.text}}}"
    if isinstance(setting, Mapping):
        return {name: _as_json(each) for name, each in setting.items()}
    if isinstance(setting, list):
        return [*map(_as_json, setting)]
    if isinstance(setting, str):
        return setting.replace("${", "$${").replace("%{", "%%{")
    return setting.word if isinstance(setting, Keyword) else setting


def _body(block: NewBlock) -> dict[str, object]:
    arguments = {name: _as_json(each) for name, each in block.arguments.items()}
    nested: dict[str, list[object]] = {}
    for inner in block.blocks:
        nested.setdefault(inner.header[0], []).append(_labelled_body(inner))
    return arguments | {kind: bodies if bodies[1:] else bodies[0] for kind, bodies in nested.items()}


def _labelled_body(block: NewBlock) -> object:
    body: object = _body(block)
    for label in reversed(block.header[1:]):
        body = {label: body}
    return body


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
    if not labels:
        end = len(file.source.text[: file.source.text.rindex("}")].rstrip())
        return _member_after(file.blocks[-1], kind, _body(block), end, _unit(file))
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
