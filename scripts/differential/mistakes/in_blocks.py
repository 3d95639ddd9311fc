"""Mistakes in the blocks and arguments of a file. Each function returns the new text."""

import re
from collections.abc import Callable
from textwrap import dedent, indent

from scripts.differential.mistakes.draft import Draft
from scripts.differential.mistakes.outline import ARGUMENT, BLOCK, ENTRY, Item, outline

_LABEL = re.compile(r' "([^"]*)"')
_META_ARGUMENTS = (
    "count = 1",
    "count = 2",
    'for_each = toset(["a", "b"])',
    'for_each = ["a", "b"]',
    "depends_on = []",
    'description = "To do."',
    "sensitive = true",
    "ephemeral = true",
    "nullable = false",
    'version = "1.0.0"',
    'alias = "other"',
    "enabled = true",
    'tags = { Team = "shop" }',
    "lifecycle {\n  prevent_destroy = true\n}",
    'timeouts {\n  create = "5m"\n}',
)


def misspell_block_type(draft: Draft) -> str:
    return _misspell_name(draft, draft.item(BLOCK))


def misspell_argument(draft: Draft) -> str:
    return _misspell_name(draft, draft.item(ARGUMENT, ENTRY))


def misspell_label(draft: Draft) -> str:
    label = _label(draft)
    return draft.replaced(*label.span(1), draft.misspelt(label[1]))


def miswrite_label(draft: Draft) -> str:
    label = _label(draft)
    forms = ["", f'{label[0]} "this"', f" {label[1]}", f' "1{label[1]}"', f' "my {label[1]}"', f' "{label[1]}.a"']
    return draft.replaced(*label.span(), draft.pick([*forms, f' "{label[1]}-${{var.name}}"']))


def add_label(draft: Draft) -> str:
    block = draft.item(BLOCK)
    return draft.replaced(block.inside - 1, block.inside - 1, '"main" ')


def drop_argument(draft: Draft) -> str:
    item = draft.item(ARGUMENT, ENTRY)
    return draft.replaced(item.start, item.end, "")


def drop_block(draft: Draft) -> str:
    block = draft.item(BLOCK)
    return draft.replaced(block.start, block.end, "")


def repeat_argument(draft: Draft) -> str:
    item = draft.item(ARGUMENT, ENTRY)
    return draft.replaced(item.end, item.end, draft.source(item))


def repeat_block(draft: Draft) -> str:
    block = draft.item(BLOCK)
    return draft.replaced(block.end, block.end, draft.source(block))


def block_as_argument(draft: Draft) -> str:
    block = draft.item(BLOCK, matching=r"\w+ \{")
    body = draft.text[block.inside - 1 : block.end - 1]
    return draft.replaced(block.start, block.end, f"{block.indent}{block.name} = {draft.pick([body, f'[{body}]'])}\n")


def argument_as_block(draft: Draft) -> str:
    item = draft.item(ARGUMENT, ENTRY, matching=r"\w+ *= \{")
    return draft.replaced(item.start, item.inside, f"{item.indent}{item.name} ")


def block_as_dynamic(draft: Draft) -> str:
    block = draft.pick([each for each in outline(draft.text) if each.kind == BLOCK and each.indent])
    content = indent(dedent(f"{block.indent}content {draft.text[block.inside - 1 : block.end]}"), "  ")
    dynamic = f'dynamic "{block.name}" {{\n  for_each = {draft.pick(["[1]", "[1, 2]", "[]", "1"])}\n{content}}}\n'
    return draft.replaced(block.start, block.end, indent(dynamic, block.indent))


def move_argument(draft: Draft) -> str:
    return _move(draft, draft.item(ARGUMENT))


def move_block(draft: Draft) -> str:
    return _move(draft, draft.item(BLOCK))


def copy_argument(draft: Draft) -> str:
    return _add(draft, draft.item(BLOCK), draft.source(draft.item(ARGUMENT)))


def add_meta_argument(draft: Draft) -> str:
    return _add(draft, draft.item(BLOCK), draft.pick(_META_ARGUMENTS) + "\n")


def set_read_only_attribute(draft: Draft) -> str:
    """What the module reads from a resource is mostly computed, so no schema is needed to find such names."""
    block = draft.item(BLOCK, matching="(resource|data|ephemeral) ")
    resource_type = draft.source(block).split('"')[1]
    read = re.findall(rf"\b{resource_type}\.\w+(?:\[[^\]]*\])?\.(\w+)", draft.module)
    return _add(draft, block, f'{draft.pick([*read, *read, "id", "arn"])} = "example"\n')


def drop_punctuation(draft: Draft) -> str:
    item = draft.item(BLOCK, ARGUMENT)
    end = item.inside if item.kind == BLOCK else item.end
    mark = draft.pick([*re.compile(r'[][{}(),="?$]').finditer(draft.text, item.start, end)])
    return draft.replaced(*mark.span(), "")


def _misspell_name(draft: Draft, item: Item) -> str:
    start = item.start + len(item.indent)
    return draft.replaced(start, start + len(item.name), draft.misspelt(item.name))


def _label(draft: Draft) -> re.Match[str]:
    block = draft.item(BLOCK, matching=r'\w+ "')
    return draft.pick([*_LABEL.finditer(draft.text, block.start, block.inside)])


def _add(draft: Draft, block: Item, lines: str) -> str:
    return draft.with_lines(block, indent(dedent(lines), block.indent + "  "))


def _move(draft: Draft, item: Item) -> str:
    """Into one of the nearest blocks, as a line lands on the wrong side of a brace."""
    blocks = [each for each in outline(draft.text) if each.kind == BLOCK and not item.start <= each.start < item.end]
    around = [each for each in blocks if each.start < item.start < each.end]
    others = sorted((each for each in blocks if each not in around[-1:]), key=lambda b: abs(b.start - item.start))
    block = draft.pick(others[:3])
    text = _add(draft, block, draft.source(item))
    shift = len(text) - len(draft.text) if block.start < item.start else 0
    return text[: item.start + shift] + text[item.end + shift :]


WEIGHTS: dict[Callable[[Draft], str], int] = {
    misspell_block_type: 4,
    misspell_argument: 8,
    misspell_label: 5,
    miswrite_label: 2,
    add_label: 1,
    drop_argument: 8,
    drop_block: 4,
    repeat_argument: 2,
    repeat_block: 4,
    block_as_argument: 4,
    argument_as_block: 3,
    block_as_dynamic: 2,
    move_argument: 4,
    move_block: 2,
    copy_argument: 3,
    add_meta_argument: 4,
    set_read_only_attribute: 4,
    drop_punctuation: 2,
}
