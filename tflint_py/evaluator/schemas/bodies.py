"""The names in a block, and the shape of its nested blocks, against its type's schema."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from tflint_py.evaluator.bodies import META_NAMES
from tflint_py.model.blocks import nested_name
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.providers import Attribute, NestedBlock, Schema, TypeFacts
from tflint_py.providers.schema import Part, inside, takes_block_syntax
from tflint_py.providers.type_facts import Path, Verdict
from tflint_py.syntax.nodes import Argument, Block, Literal, ObjectExpr, TupleExpr
from tflint_py.syntax.source import Span

_NOUNS = {"resource": "resource type", "data": "data source", "ephemeral": "ephemeral resource"}
# In a resource these are wrong whatever its schema, which another rule says.
_RESERVED_BLOCKS = ("locals",)


class Slot(NamedTuple):
    """The part of a schema that an argument or a dynamic block fills."""

    facts: TypeFacts
    path: Path
    part: Part


def mismatch(place: Span, message: str, verdict: Verdict, name: Span | None = None) -> Diagnostic:
    """`name` is what the name that was meant would replace."""
    replacement = (name, verdict.meant) if name and verdict.meant else None
    return Diagnostic(
        DiagnosticKind.SCHEMA, message + verdict.hint, place, caveat=verdict.caveat, replacement=replacement
    )


def name_in(span: Span, name: str) -> Span | None:
    """Where a name is last written in a span."""
    at = span.text.rfind(name)
    return Span(span.source, span.start + at, span.start + at + len(name)) if at >= 0 else None


def wrong_number(name: str, part: Part | None, number: int) -> str | None:
    """Why a part cannot be so many blocks."""
    if not isinstance(part, NestedBlock):
        return None
    most = 1 if part.nesting in ("single", "group") else part.most
    if number < part.least:
        return f"needs {'a' if part.least == 1 else f'at least {part.least}'} {name} block{'s' * (part.least > 1)}"
    return f"takes at most {'one' if most == 1 else most} {name} block{'s' * (most > 1)}" if 0 < most < number else None


class BodyCheck:
    """The faults of one top-level block.

    `found` has them by the `content` block that must have elements for the engine to see them, or None.
    """

    def __init__(self, facts: TypeFacts) -> None:
        self.facts = facts
        self.found: list[tuple[Block | None, Diagnostic]] = []
        self.slots: dict[Argument | Block, Slot] = {}
        self._content: Block | None = None
        self._may_lack = False

    def check(self, block: Block, supplied: Collection[str] | None, is_merged: bool = False) -> BodyCheck:
        """`supplied` are the names that count as required arguments. With None, nothing is called missing."""
        facts = self.facts
        self._may_lack = supplied is None
        if facts.schema:
            escaped = block.blocks_of("_")
            meta = {*META_NAMES.get(block.type, ()), "_"}
            arguments = {name: each for name, each in block.arguments.items() if name not in meta}
            blocks = [each for each in block.blocks if not (nested_name(each) in meta or each.type in _RESERVED_BLOCKS)]
            if is_merged:
                known = {*facts.schema.attributes, *(facts.schema.blocks if block.source.is_json else ())}
                arguments = {name: each for name, each in arguments.items() if name in known}
                blocks = [each for each in blocks if (part := facts.schema.part([nested_name(each)])) and inside(part)]
            for each in escaped:
                arguments, blocks = arguments | each.arguments, blocks + each.blocks
            names = {*(supplied or ()), *(name for each in escaped for name in each.arguments)}
            self._body(replace(block, arguments=arguments, blocks=blocks), facts.schema, (), names)
        elif block.type in _NOUNS and (verdict := facts.unknown_name(())):
            message = f"{facts.provider} has no {_NOUNS[block.type]} {facts.type}"
            self.found.append((None, mismatch(block.header, message, verdict._replace(meant=None))))
        return self

    def _body(self, block: Block, schema: Schema, path: Path, supplied: Collection[str]) -> None:
        groups: dict[str, list[Block]] = {}
        for nested in block.blocks:
            groups.setdefault(nested_name(nested), []).append(nested)
        # In JSON, a dynamic block inside a provider's own block may stand for any.
        is_open = block.source.is_json and "dynamic" in block.arguments
        for name, argument in block.arguments.items():
            if attribute := schema.attributes.get(name):
                self.slots[argument] = Slot(self.facts, (*path, name), attribute)
            elif name in schema.blocks and argument.source.is_json:
                groups[name] = _json_blocks(argument, schema.blocks[name])
            elif name in schema.blocks:
                self._block_as_argument(argument, (*path, name))
            elif not (is_open and name == "dynamic"):
                self._unknown(
                    block,
                    (*path, name),
                    "argument",
                    argument,
                    Span(argument.source, argument.start, argument.expr.start),
                )
        for name, group in groups.items():
            self._blocks(block, (*path, name), schema.attributes.get(name) or schema.blocks.get(name), group)
        if not (self._may_lack or is_open or self._has_misspelling(block)):
            self._missing(block, schema, path, {*supplied, *groups})

    def _has_misspelling(self, block: Block) -> bool:
        """What is missing then is most likely that name, and one finding says it."""
        places = [*block.arguments.values(), *(each.header for each in block.blocks)] if self.found else []
        errors = {each.place.start for _, each in self.found if each.replacement}
        return any(place.start in errors for place in places)

    def _missing(self, block: Block, schema: Schema, path: Path, given: Collection[str]) -> None:
        # A provider's settings may come from the environment.
        for name, attribute in schema.attributes.items() if self.facts.mode != "provider" else ():
            if attribute.required and name not in given:
                why = " in its first declaration, not in an override file" if name in block.arguments else ""
                self._wrong(block.header, f"needs the argument {name}{why}", (*path, name), _is_required)
        for name, nested in schema.blocks.items():
            if nested.least and name not in given and name not in block.arguments:
                self._number(block.header, (*path, name), nested, 0)

    def _blocks(self, parent: Block, path: Path, part: Part | None, group: list[Block]) -> None:
        name = path[-1]
        if part is None:
            for block in group if name else ():
                self._unknown(parent, path, "block", block.header, block.header)
            return
        if isinstance(part, Attribute) and not takes_block_syntax(part):
            self._argument_as_block(group[0], path)
            return
        static = [block for block in group if block.type != "dynamic"]
        if len(static) < len(group):
            self.slots[[each for each in group if each.type == "dynamic"][-1]] = Slot(self.facts, path, part)
        elif static:
            self._number(static[-1].header, path, part, len(static))
        schema, outer = inside(part), self._content
        assert schema
        for block in group:
            if block.type != "dynamic" and block.labels and part.nesting != "map":
                self._wrong(
                    block.header, f"takes no label on {name}", path, lambda other: other and other.nesting != "map"
                )
            for body in block.blocks_of("content") if block.type == "dynamic" else [block]:
                self._content = body if block.type == "dynamic" else outer
                self._body(body, schema, path, body.arguments)
        self._content = outer

    def _number(self, place: Span, path: Path, part: Part, number: int) -> None:
        if why := wrong_number(path[-1], part, number):
            self._wrong(place, why, path, lambda other: wrong_number("", other, number))

    def _block_as_argument(self, argument: Argument, path: Path) -> None:
        expr, source = argument.expr, argument.source
        # Only what has the layout of a block already is rewritten.
        lines = expr.items if isinstance(expr, ObjectExpr) else []
        is_plain = all(
            key.text.isidentifier()
            and source.text[key.end : value.start].strip() == "="
            and source.text[value.end : value.end + 1] in "\r\n"
            for key, value in lines
        )
        equals = Span(source, argument.start + len(argument.name), expr.start)
        message = f"takes {argument.name} as a block, not as an argument"
        self._wrong(
            argument,
            message,
            path,
            lambda other: not isinstance(other, Attribute),
            (equals, " ") if lines and is_plain else None,
        )

    def _argument_as_block(self, block: Block, path: Path) -> None:
        def refuses(other: Part | None) -> bool:
            return other is None or (isinstance(other, Attribute) and not takes_block_syntax(other))

        is_plain = block.type != "dynamic" and not (block.labels or block.blocks)
        rewritten = (block.header, f"{block.type} =") if is_plain else None
        self._wrong(block.header, f"takes {path[-1]} as an argument, not as a block", path, refuses, rewritten)

    def _unknown(self, parent: Block, path: Path, noun: str, place: Span, head: Span) -> None:
        if verdict := self.facts.unknown_name(path, parent.arguments):
            message = f"{title(self.facts, path[:-1])} has no {noun} {path[-1]}"
            self.found.append((self._content, mismatch(place, message, verdict, name_in(head, path[-1]))))

    def _wrong(
        self,
        place: Span,
        why: str,
        path: Path,
        refuses: Callable[[Part | None], object],
        replacement: tuple[Span, str] | None = None,
    ) -> None:
        if verdict := self.facts.wrong_use(path, refuses):
            diagnostic = mismatch(place, f"{title(self.facts, path[:-1])} {why}", verdict)
            self.found.append((self._content, diagnostic._replace(replacement=replacement)))


def title(facts: TypeFacts, path: Path) -> str:
    """A type, or a part of it, for messages."""
    whole = {"data": f"data.{facts.type}", "ephemeral": f"ephemeral.{facts.type}", "resource": facts.type}
    top = whole.get(facts.mode) or f"the {facts.type} {facts.mode}"
    return f"{'.'.join(path)} in {top}" if path else top


def _is_required(part: Part | None) -> bool:
    return isinstance(part, Attribute) and part.required


def _json_blocks(argument: Argument, nested: NestedBlock) -> list[Block]:
    """The blocks that a JSON value stands for. There are none if we cannot tell."""
    written = argument.expr.items if isinstance(argument.expr, TupleExpr) else [argument.expr]
    blocks = []
    for item in written if nested.nesting != "map" else ():
        if not (isinstance(item, ObjectExpr) and all(isinstance(key, Literal) for key, _ in item.items)):
            return []
        names = ((str(getattr(key, "value", "")), key, value) for key, value in item.items)
        arguments = {name: Argument(item.source, key.start, value.end, name, value) for name, key, value in names}
        arguments.pop("//", None)
        blocks.append(Block(item.source, item.start, item.end, arguments, [], argument.name, [], item.start + 1))
    return blocks
