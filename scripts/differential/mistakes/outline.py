"""Finds the blocks and arguments of a file by its indentation, so that no mistake depends on the linter's parser.

The file must be as `terraform fmt` leaves it, with no comments.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

BLOCK, ARGUMENT, ENTRY = "block", "argument", "entry"
_HEADER = re.compile(r'( *)([\w-]+)(?: "[^"]*")* \{\}?$')
_ASSIGNMENT = re.compile(r"( *)([\w.-]+) *= ")
# Without these the aws provider would look for a cloud, so no mistake touches them.
_KEEPS_OFFLINE = re.compile(r"access_key|secret_key|skip_(credentials|requesting|metadata)_\w+")


class Item(NamedTuple):
    """A block, an argument, or an entry of an object that has a line of its own. It spans whole lines.

    `inside` is where a block's body or an argument's value starts.
    """

    kind: str
    name: str
    start: int
    inside: int
    end: int
    indent: str


@cache
def outline(text: str) -> list[Item]:
    return [item for item in _items(text) if not _KEEPS_OFFLINE.fullmatch(item.name)]


def _items(text: str) -> Iterator[Item]:
    value_end = 0
    for line in re.finditer(r".+", text):
        header, assignment = _HEADER.match(line[0]), _ASSIGNMENT.match(line[0])
        if header and line.start() >= value_end:
            inside = line.start() + line[0].rindex("{") + 1
            yield Item(BLOCK, header[2], line.start(), inside, _end(text, line, header[1]), header[1])
        elif assignment:
            kind = ENTRY if line.start() < value_end else ARGUMENT
            end = _end(text, line, assignment[1])
            value_end = max(value_end, end)
            yield Item(kind, assignment[2], line.start(), line.start() + assignment.end(), end, assignment[1])


def _end(text: str, line: re.Match[str], indent: str) -> int:
    if not re.search(r"([{\[(]|<<-?\w+)$", line[0]):
        return line.end() + 1
    closing = re.compile(rf"^{indent}\S.*\n", re.MULTILINE).search(text, line.end())
    assert closing, line[0]
    return closing.end()
