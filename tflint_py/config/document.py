"""A YAML file as values that know their line, so that every complaint can name it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple, NoReturn

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from tflint_py.lint.options import UsageError
from tflint_py.suggest import did_you_mean

_STANDARD = "tag:yaml.org,2002:"
_QUOTE = "put quotes around a value that begins with * or !"


class Item(NamedTuple):
    """`name` is the key that it stands under, and `line` that key's, or its own in a list."""

    node: Node | None
    name: str
    file: str
    line: int

    @property
    def origin(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, MappingNode)

    @property
    def is_empty(self) -> bool:
        return self.node is None or self.node.tag == f"{_STANDARD}null"

    def refuse(self, message: str) -> NoReturn:
        raise UsageError(f"{self.origin}: {message}")

    def text(self) -> str:
        """As it is written, so that `1.10` is not the number 1.1."""
        if self.node and not str(self.node.tag).startswith(_STANDARD):
            self.refuse(f"{self.name} has a YAML tag; {_QUOTE}")
        if self.is_empty:
            self.refuse(f"{self.name} has no value")
        if not isinstance(self.node, ScalarNode):
            self.refuse(f"{self.name} takes a single value here, not a {'mapping' if self.is_mapping else 'list'}")
        if "\0" in self.node.value:
            self.refuse(f"{self.name} holds a NUL character")
        return str(self.node.value)

    def choice(self, choices: Collection[str]) -> str:
        if (text := self.text()) not in choices:
            self.refuse(f"{self.name} cannot be '{text}'{_hint(text, choices)}")
        return text

    def items(self) -> list[Item]:
        """One value stands for a list of one."""
        if isinstance(self.node, SequenceNode):
            return [self._replace(node=node, line=node.start_mark.line + 1) for node in self.node.value]
        return [] if self.is_empty else [self]

    def mapping(self, keys: Collection[str] | None = None) -> dict[str, Item]:
        """`keys` are those allowed, if only some are."""
        found: dict[str, Item] = {}
        inherited: dict[str, Item] = {}
        for item in self._pairs():
            if item.name == "<<":
                inherited = {name: each for base in item.items()[::-1] for name, each in base.mapping(keys).items()}
                continue
            if keys is not None and item.name not in keys:
                item.refuse(f"unknown key '{item.name}'{_hint(item.name, keys)}")
            if item.name in found:
                item.refuse(f"{item.name} is already set on line {found[item.name].line}")
            found[item.name] = item
        return inherited | found

    def value(self) -> object:
        try:
            return YAML(typ="safe", pure=True).constructor.construct_document(self.node)
        except (YAMLError, ValueError, TypeError) as error:
            self.refuse(f"{self.name} cannot be read: {getattr(error, 'problem', error)}")

    def _pairs(self) -> Iterator[Item]:
        if isinstance(self.node, MappingNode):
            for key, node in self.node.value:
                line = key.start_mark.line + 1
                yield Item(node, Item(key, "a key", self.file, line).text(), self.file, line)
        elif not self.is_empty:
            self.refuse(f"{self.name} must be a mapping, written `key: value`")


def load(path: str, shown_as: str) -> Item:
    try:
        with open(path, "rb") as file:
            content = file.read()
        return Item(YAML(typ="safe", pure=True).compose(content), "the configuration", shown_as, 1)
    except OSError as error:
        raise UsageError(f"cannot read {shown_as}: {error.strerror}") from None
    except MarkedYAMLError as error:
        problem = " ".join(filter(None, [error.context, error.problem]))
        hint = f"; {_QUOTE}" if "alias" in problem else "; indent with spaces" if "'\\t'" in problem else ""
        hint = hint or ("; it has a no-break space" if "\N{NO-BREAK SPACE}".encode() in content else "")
        line = (error.problem_mark or error.context_mark).line + 1
        raise UsageError(f"{shown_as}:{line}: not valid YAML: {problem}{hint}") from None
    except ReaderError as error:
        line = content[: error.position].count(b"\n") + 1
        raise UsageError(f"{shown_as}:{line}: not valid YAML: {error.reason}; save it as UTF-8 text") from None
    except (YAMLError, ValueError, AssertionError) as error:
        raise UsageError(f"{shown_as}: not valid YAML: {error}") from None


def _hint(wrong: str, known: Collection[str]) -> str:
    return did_you_mean(wrong.lower(), known) or f"; write one of {', '.join(known)}"
