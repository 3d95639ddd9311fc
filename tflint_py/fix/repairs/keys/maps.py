"""The code of a map, put together from pieces."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from tflint_py.fix.repairs.assertion import free_name
from tflint_py.fix.writer.layout import bracketed
from tflint_py.model.expressions import literal_of
from tflint_py.model.references import references
from tflint_py.syntax import nodes
from tflint_py.syntax.code import CONDITIONAL, OR, Code, quoted

Key = tuple[str | Code, ...]
"""The parts of a key, which hyphens join."""

NAMING_ATTRIBUTES = ("name", "key")
_BARE = re.compile(r"(?!(for|null|true|false)$)[A-Za-z_][\w-]*")
_PLURAL = re.compile(r"(?<=[a-z]{2})(ies|(?<=ss)es|(?<![su])s)$")


class Entry(NamedTuple):
    """One element. With `may_rename` its key is a name that we chose."""

    key: Key
    value: str
    may_rename: bool = False


class Source(NamedTuple):
    """A collection whose keys the plan knows. With no `key_name` its elements are strings, and are the keys."""

    text: str
    key_name: str | None
    attribute: str = ""
    """The attribute of each element that is a better key."""
    is_map: bool = False
    is_rewritten: bool = False
    length: str = ""
    """For a list that the plan does not know, of which we can tell the length."""


class Whole(NamedTuple):
    """A map. `source` has the same keys and elements, and is shorter."""

    code: Code
    source: Source | None = None


Piece = Entry | Whole


def key_text(key: Key) -> str:
    if len(key) == 1:
        return key[0].text if isinstance(key[0], Code) else quoted(key[0])
    return '"' + "-".join(f"${{{each.text}}}" if isinstance(each, Code) else quoted(each)[1:-1] for each in key) + '"'


def loop_text(head: str, key: Key, value: str, test: str = "") -> str:
    body, tail = f"{key_text(key)} => {value}", [f"if {test}"] if test else []
    line = bracketed("{", [" ".join([f"{head} : {body}", *tail])], "}")
    return line if "\n" not in line or "\n" in value else "\n".join(["{", f"{head} :", " ".join([body, *tail]), "}"])


def merged_loop(head: str, inner: str, test: str = "") -> Code:
    """The maps that a loop makes, as one."""
    tail = f" if {test}" if test else ""
    return Code(bracketed("merge([", [f"{head} : {inner}{tail}"], "]...)"))


def chosen(condition: Code, then: str, otherwise: str) -> Code:
    return Code(f"{condition.at_least(OR)} ? {then} : {otherwise}", CONDITIONAL)


def map_of(pieces: Iterable[Piece]) -> Code:
    """Later pieces win, as in `merge`."""
    values: dict[Key, str] = {}
    parts: list[Code | list[str]] = []
    for piece in pieces:
        if isinstance(piece, Whole):
            parts.append(piece.code)
            continue
        key, value, may_rename = piece
        if may_rename and values.get(key, value) != value:
            key = (*key[:-1], free_name([str(key[-1])], [str(each[-1]) for each in values]))
        if values.get(key) != value:
            values[key] = value
            entry = f"{_object_key(key)} = {value}"
            if parts and isinstance(parts[-1], list):
                parts[-1].append(entry)
            else:
                parts.append([entry])
    codes = [Code(bracketed("{", each, "}", separator="")) if isinstance(each, list) else each for each in parts]
    if len(codes) < 2:
        return codes[0] if codes else Code("{}")
    return Code(bracketed("merge(", [each.text for each in codes], ")"))


def _object_key(key: Key) -> str:
    text = key_text(key)
    if not text.startswith('"'):
        return f"({text})"
    return text[1:-1] if _BARE.fullmatch(text[1:-1]) else text


def name_for(expr: nodes.Expr) -> str:
    """What a person would call a value: by its own name, or after the resource or variable that it comes from."""
    expr = nodes.unwrap(expr)
    fields = (
        {literal_of(key): literal_of(each) for key, each in expr.items} if isinstance(expr, nodes.ObjectExpr) else {}
    )
    if own := next((each for name in NAMING_ATTRIBUTES if isinstance(each := fields.get(name), str)), None):
        return own
    used = sorted(references(expr), key=lambda each: each.root in ("var", "local", "each", "count"))
    if not used:
        return next((each for each in fields.values() if isinstance(each, str) and each), "fixed")
    first = used[0]
    steps = [str(each[0]) if isinstance(each, tuple) else each for each in first.steps]
    if first.root in ("var", "local", "each") or len(steps) < 2:
        return steps[-1] if steps[-1].isidentifier() else "_".join(steps[-2:])
    name, index = first.address.rpartition(".")[2], [str(each[0]) for each in first.rest[:1] if isinstance(each, tuple)]
    if name in ("this", "main", "default") and first.root != "module":
        name = steps[first.address_length - 2].partition("_")[2] or name
    return "_".join([name, *index])


def label_for(expr: nodes.Expr) -> str:
    """As `name_for`, for a collection."""
    used = references(expr)
    return (used[0].output if used and used[0].root == "module" else None) or name_for(expr)


def element_name(collection: str, taken: Container[str]) -> str:
    """`id` for `var.subnet_ids`."""
    last = re.search(r"\.(?:\w+_)?([a-z]+)\)*$", collection.removesuffix("_by_key"))
    word = last[1] if last else ""
    singular = _PLURAL.sub(lambda ending: "y" * (ending[0] == "ies"), word)
    is_reserved = singular in ("for", "in", "if", "var", "local", "each", "count", "data", "module", "path", "self")
    return free_name([singular if singular and not is_reserved and singular != "thi" else "item", "item"], taken)
