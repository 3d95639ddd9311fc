"""The labels, arguments and nested blocks that each of the engine's own blocks takes, in any release."""

from __future__ import annotations

from collections.abc import Collection, Container
from functools import cache
from itertools import filterfalse
from typing import NamedTuple

from tflint_py.declarations.forms import NAME_RULE, Faults, fault, is_name, why_not
from tflint_py.model.blocks import address_of
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.features import Features
from tflint_py.model.file_names import is_override_name
from tflint_py.model.module import Module
from tflint_py.model.newer_syntax import newer_syntax
from tflint_py.suggest import did_you_mean, near_miss
from tflint_py.syntax.nodes import Block, Body, Node
from tflint_py.syntax.source import Span
from tflint_py.syntax.structure import BLOCK_LABELS


class _Shape(NamedTuple):
    """An `open` block takes other names too. `single` blocks may not be repeated, and `reserved` names not be used."""

    arguments: str = ""
    blocks: str = ""
    required: str = ""
    single: str = ""
    open: bool = False
    reserved: str = ""


class _Misplaced(str):
    """The message about a block that is written as an argument, or the reverse."""


_CONDITION = _Shape("condition error_message", required="condition error_message")
_META = "count depends_on for_each provider"
_READ = _Shape(_META, "_ dynamic lifecycle", "", "_ lifecycle", True, "connection locals provisioner")
_CONDITIONS = "postcondition precondition"
# By a block's type, or by its parent's and its own.
_SHAPES = {
    "action": _Shape("count for_each provider", "config", single="config", open=True),
    "assert": _CONDITION,
    "check": _Shape("", "assert data", single="data"),
    "check data": _READ._replace(
        arguments="depends_on provider", blocks="_ dynamic", reserved=f"count for_each lifecycle {_READ.reserved}"
    ),
    "connection": _Shape(open=True),
    "data": _READ,
    "data lifecycle": _Shape("enabled", _CONDITIONS),
    "dynamic": _Shape("for_each iterator labels", "content", "for_each", "content"),
    "ephemeral": _READ,
    "ephemeral lifecycle": _Shape("enabled", _CONDITIONS),
    "import": _Shape("for_each id identity provider to", required="to"),
    "module": _Shape(
        "count depends_on for_each providers source version", "_ lifecycle", "source", "_ lifecycle", True
    ),
    "module lifecycle": _Shape("enabled"),
    "moved": _Shape("from to", required="from to"),
    "output": _Shape("depends_on deprecated description ephemeral sensitive type value", "precondition", "value"),
    "postcondition": _CONDITION,
    "precondition": _CONDITION,
    "provider": _Shape(
        "alias for_each version", "_ dynamic", "", "_", True, "count depends_on lifecycle locals source"
    ),
    "provisioner": _Shape("on_failure when", "_ connection dynamic", "", "_ connection", True, "lifecycle"),
    "removed": _Shape("from provider", "connection lifecycle provisioner", "from", "connection"),
    "removed lifecycle": _Shape("destroy"),
    "resource": _Shape(
        _META, "_ connection dynamic lifecycle provisioner", "", "_ connection lifecycle", True, "locals"
    ),
    "resource lifecycle": _Shape(
        "create_before_destroy destroy enabled ignore_changes prevent_destroy replace_triggered_by",
        f"action_trigger {_CONDITIONS}",
    ),
    "terraform": _Shape(
        "experiments language required_version", "backend cloud encryption provider_meta required_providers state_store"
    ),
    "validation": _CONDITION,
    "variable": _Shape("const default deprecated description ephemeral nullable sensitive type", "validation"),
}
_REQUIRED_BLOCK = {"check": "assert", "dynamic": "content"}
_LABELS = {**BLOCK_LABELS, **dict.fromkeys(("backend", "dynamic", "provider_meta", "provisioner", "state_store"), 1)}
_CONSTANTS = {
    **dict.fromkeys(("const", "ephemeral", "nullable", "sensitive"), "bool"),
    **dict.fromkeys(("deprecated", "description"), "string"),
}
_NAMED = ("action", "check", "data", "ephemeral", "module", "output", "resource", "variable")
_ELSEWHERE = {name for shape in _SHAPES.values() for name in f"{shape.arguments} {shape.blocks}".split()}
# Other checks report these, or an experiment once opened them.
_NOT_BY_RELEASE = ("configuration_aliases", "prevent_destroy_variables", "provider_source_tolerated")
_EXPERIMENTS = ("optional_attributes", "variable_validation")


def check(module: Module, has: Features, skipped: Container[Node]) -> Faults:
    for name, file in module.files.items():
        overrides = is_override_name(name)
        for key, argument in file.arguments.items():
            if not file.source.is_json:
                yield fault(argument, f"{key} must stand inside a block, such as locals, or in a .tfvars file")
            elif key not in BLOCK_LABELS:
                yield _unknown(argument, f"there is no {key} block", key, BLOCK_LABELS, has)
        for block in filterfalse(skipped.__contains__, file.blocks):
            if block.type in BLOCK_LABELS:
                for each in _block(block, block.type, has, overrides):
                    if not (isinstance(each.message, _Misplaced) and _is_merged_leniently(module, block)):
                        yield each
            elif block.type in _ELSEWHERE:
                yield fault(block, f"a {block.type} block cannot stand at the top of a file")
            else:
                yield _unknown(block.header, f"there is no {block.type} block", block.type, BLOCK_LABELS, has)
    tolerated = _NOT_BY_RELEASE + _EXPERIMENTS * any(
        "experiments" in each.arguments for each in module.blocks("terraform")
    )
    for use in newer_syntax(module, has):
        if use.feature not in tolerated:
            yield fault(use.place, f"this release does not have {use.what}")


def _is_merged_leniently(module: Module, block: Block) -> bool:
    """The engine passes over the misplaced names of a provider's block that it merges."""
    is_providers = block.type not in ("check", "output", "variable", "terraform")
    return is_providers and bool(block.labels) and address_of(block) in module.overridden


def _block(block: Block, kind: str, has: Features, overrides: bool = False) -> Faults:
    wanted = _LABELS.get(block.type, 0)
    if len(block.labels) != wanted:
        yield fault(block, f"{block.type} takes {('no label', 'one label', 'two labels: a type and a name')[wanted]}")
        return
    if block.type in _NAMED and not all(map(is_name, block.labels)):
        yield fault(block, f"this is not a valid name: {NAME_RULE}")
    if block.type == "locals":
        yield from (fault(inner, "locals takes no blocks: write name = { ... }") for inner in block.blocks)
        yield from (fault(each, NAME_RULE) for name, each in block.arguments.items() if not is_name(name))
    if shape := _SHAPES.get(kind):
        yield from _members(block, shape, has, overrides)
    if block.type in ("variable", "output") or kind == "removed lifecycle":
        for name, argument in block.arguments.items():
            if (type_ := _CONSTANTS.get(name, "bool" if name == "destroy" else None)) and (
                why := why_not(type_, argument.expr, has)
            ):
                yield fault(argument.expr, f"{name} {why}")


@cache
def _words(shape: _Shape) -> tuple[list[str], list[str], list[str]]:
    return shape.arguments.split(), shape.blocks.split(), shape.reserved.split()


def _members(block: Block, shape: _Shape, has: Features, overrides: bool) -> Faults:
    arguments, blocks, reserved = _words(shape)
    found: list[Diagnostic] = []
    for name, argument in block.arguments.items():
        if name in blocks and not (block.source.is_json or block.type == "module"):
            found.append(fault(argument, _Misplaced(f"{name} is a block: write it without =")))
        elif name in reserved and name in ("count", "depends_on", "for_each", "source"):
            found.append(fault(argument, f"this {block.type} block takes no {name}"))
        elif not (name in arguments or name in blocks or shape.open):
            found.append(_unknown(argument, f"{block.type} blocks take no {name}", name, arguments + blocks, has))
    seen: dict[str, int] = {}
    for inner in block.blocks:
        name = inner.type
        seen[name] = seen.get(name, 0) + 1
        if name in blocks:
            if seen[name] > 1 and name in shape.single.split():
                found.append(fault(inner, f"a {block.type} block takes only one {name} block"))
            if (
                name == "dynamic"
                and inner.labels[:1] in (["connection"], ["provisioner"])
                and block.type in ("provisioner", "resource")
            ):
                found.append(fault(inner, f"{inner.labels[0]} cannot be generated by a dynamic block"))
            found += _block(inner, f"{block.type} {name}" if f"{block.type} {name}" in _SHAPES else name, has)
        elif name in arguments or block.type == "module":
            found.append(fault(inner, _Misplaced(f"{name} is an argument here: write {name} = ...")))
        elif name in reserved:
            found.append(fault(inner, f"this {block.type} block takes no {name} block"))
        elif not shape.open:
            found.append(_unknown(inner.header, f"{block.type} blocks take no {name}", name, arguments + blocks, has))
        else:
            found += _dynamic_blocks(inner, has)
    yield from found
    if block.type == "dynamic":
        yield from (each for content in block.blocks_of("content") for each in _dynamic_blocks(content, has))
    if not (overrides or found):
        lacking = [name for name in shape.required.split() if name not in block.arguments]
        if (nested := _REQUIRED_BLOCK.get(block.type)) and nested not in seen:
            lacking.append(nested)
        for name in lacking:
            yield fault(block, f"this {block.type} block has no {name}")


def _dynamic_blocks(body: Body, has: Features) -> Faults:
    """Those inside a provider's own block."""
    for inner in body.blocks:
        yield from _block(inner, "dynamic", has) if inner.type == "dynamic" else _dynamic_blocks(inner, has)


def _unknown(place: Span, message: str, name: str, known: Collection[str], has: Features) -> Diagnostic:
    meant = near_miss(name, known)
    hint = f'; did you mean "{meant}"?' if meant else did_you_mean(name, known, cutoff=0.8)
    may_be_new = has.newer_than_measured and not (hint or name in _ELSEWHERE)
    return fault(place, message + hint)._replace(
        caveat="unless a release newer than the linter has it" if may_be_new else ""
    )
