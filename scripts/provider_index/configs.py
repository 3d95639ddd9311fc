"""Generate configurations of a resource type from its schema."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from scripts.provider_index.offline import GUID
from scripts.provider_index.plugin import Block, Plugin, dynamic_string

Path = tuple[str, ...]
Style = Callable[[str, str], Any]  # From an attribute's name and primitive type to a value.

# Some schemas nest thousands of blocks. The shallowest are measured; the rest keep what the schema tells.
MOST_OPTIONS = 400
_CANDIDATES: dict[str, list[Any]] = {
    "string": [
        "example",
        "arn:aws:iam::123456789012:role/example",
        '{"Version":"2012-10-17","Statement":[]}',
        "10.0.0.0/16",
        GUID,
        "123456789012",
        "https://example.test/path",
        "2030-01-02T03:04:05Z",
        "10.0.0.4",
        "1h",
        f"/subscriptions/{GUID}/resourceGroups/example",
        "ZXhhbXBsZQ==",
    ],
    "number": [1, 10, 30, 100, 300, 1024, 3600, 0],
    "bool": [True],
}
_CHOICES = re.compile(r"(?:one of:?|Valid Values:) \[([^\]]+)\]")


class Part(NamedTuple):
    """An attribute or a block, with the schema inside it if it has one."""

    name: str
    entry: dict[str, Any]
    inner: Block | None
    nesting: str | None

    @property
    def required(self) -> bool:
        return bool(self.entry.get("required") or self.entry.get("min_items"))

    @property
    def settable(self) -> bool:
        return "block" in self.entry or self.required or bool(self.entry.get("optional"))


def parts(block: Block) -> Iterator[Part]:
    for name, entry in block.get("attributes", {}).items():
        inner = entry.get("nested_type")
        yield Part(name, entry, inner, inner and inner["nesting_mode"])
    for name, entry in block.get("block_types", {}).items():
        yield Part(name, entry, entry["block"], entry["nesting_mode"])


def options(block: Block) -> dict[Path, Part]:
    """What a configuration may set but need not, shallowest first."""
    found: dict[Path, Part] = {}
    queue: deque[tuple[Path, Block]] = deque([((), block)])
    while queue and len(found) < MOST_OPTIONS:
        path, current = queue.popleft()
        for part in parts(current):
            # Older SDKs declare every id as optional, though nobody sets it.
            if part.settable and not part.required and (*path, part.name) != ("id",):
                found[(*path, part.name)] = part
            if part.settable and part.inner:
                queue.append(((*path, part.name), part.inner))
    return found


def build(block: Block, chosen: Collection[Path], style: Style) -> dict[str, Any]:
    """A configuration of what is required, the chosen options, and the blocks around them."""
    wanted = {path[:length] for path in chosen for length in range(1, len(path) + 1)}

    def body(block: Block, path: Path) -> dict[str, Any]:
        config = {}
        for part in parts(block):
            here = (*path, part.name)
            if part.required or here in wanted:
                if part.inner is None:
                    config[part.name] = _value(part.name, part.entry["type"], style)
                elif part.nesting in ("list", "set"):
                    config[part.name] = [body(part.inner, here)]
                else:
                    config[part.name] = (
                        {"key": body(part.inner, here)} if part.nesting == "map" else body(part.inner, here)
                    )
        return config

    return body(block, ())


def _value(name: str, type_: Any, style: Style) -> Any:
    match type_:
        case "dynamic":
            return dynamic_string("example")
        case ["list" | "set", element]:
            return [_value(name, element, style)]
        case ["map", element]:
            return {"key": _value(name, element, style)}
        case ["object", fields]:
            return {field: _value(field, inner, style) for field, inner in fields.items()}
    return style(name, type_)


class Values:
    """Values that the provider's validation accepts, learnt from its complaints and kept by attribute name."""

    def __init__(self, plugin: Plugin, type_: str, block: Block, given: dict[str, list[Any]]) -> None:
        self.choices = dict(given)
        self._attempt: dict[str, int] = {}
        everything = options(block)
        for _ in _CANDIDATES["string"]:
            refused = set()
            for attribute, message in plugin.validate(type_, block, build(block, everything, self.plain)):
                if listed := _CHOICES.search(message):
                    # Inside a set, the diagnostic's path stops at the set, but its text names the attribute.
                    named = re.search(r"expected \S*?(\w+)(?:\.\d+)? to be", message)
                    words = re.findall(r'"([^"]+)"', listed[1]) or listed[1].split()
                    self.choices.setdefault(named[1] if named else attribute, words)
                elif not re.search("onflict|ombination|one of|must be specified|Missing", message):
                    refused.add(attribute)
            for attribute in refused:
                self._attempt[attribute] = self._attempt.get(attribute, 0) + 1
            if not refused:
                break

    def plain(self, name: str, type_: str, choice: int = 0) -> Any:
        if name in self.choices and type_ != "bool":
            word = self.choices[name][choice % len(self.choices[name])]
            if type_ == "string" or word.isdigit():
                return word if type_ == "string" else int(word)
        return _CANDIDATES[type_][self._attempt.get(name, 0) % len(_CANDIDATES[type_])]

    def varied(self, text: str, choice: int) -> Style:
        """Other choices, false for true, and this text wherever a string is free."""

        def style(name: str, type_: str) -> Any:
            if type_ == "bool":
                return False
            return text if type_ == "string" and name not in self.choices else self.plain(name, type_, choice)

        return style
