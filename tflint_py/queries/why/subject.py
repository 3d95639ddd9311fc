"""From an address or a position in a file to the thing that is asked about."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.evaluator.expansion import key_text
from tflint_py.model.blocks import address_of
from tflint_py.model.module import Module
from tflint_py.model.references import CONTEXT_NAMES, Reference, as_reference, holds_expression, references
from tflint_py.model.tree import ModuleTree
from tflint_py.suggest import did_you_mean
from tflint_py.syntax import nodes
from tflint_py.syntax.source import Span


class Subject(NamedTuple):
    """An expression or the address of a declaration, in the module that `calls` lead to from `module`.

    Each call has its name, and the key of one instance as an address spells it, or nothing for all.
    """

    module: Module
    asked: nodes.Expr | str
    span: Span
    calls: tuple[tuple[str, str], ...] = ()


class Undeclared(Exception):
    """An address names nothing. The message says which part."""


def at_position(tree: ModuleTree, path: str, line: int, column: int) -> Iterator[Subject]:
    """One for each module that has the file, and none where a value would tell nothing, as on a literal."""
    for module in tree.modules:
        for file in module.files.values():
            if file.source.path == path and line <= len(starts := file.source.line_starts):
                yield from filter(None, [_at_offset(module, file, starts[line - 1] + column - 1)])


def _at_offset(module: Module, file: nodes.File, offset: int) -> Subject | None:
    around: list[nodes.Node] = [file]
    while child := next((each for each in around[0].children() if each.start <= offset < each.end), None):
        around.insert(0, child)
    node = around[0]
    if isinstance(node, nodes.Block):
        address = address_of(node) if offset < node.header_end and node.type not in ("provider", "check") else None
        return Subject(module, address, node.header) if address and around[1] is file else None
    argument = next((each for each in around if isinstance(each, nodes.Argument)), None)
    owner = around[around.index(argument) + 1] if argument else None
    if not (argument and isinstance(owner, nodes.Block) and holds_expression(owner, argument.name)):
        return None
    if owner.type == "variable" or getattr(around[-2], "type", "") in ("terraform", "moved", "removed"):
        return None
    if node is argument:
        name = Span(file.source, argument.start, argument.start + len(argument.name))
        return Subject(module, argument.expr, name) if offset < name.end and not _is_literal(argument.expr) else None
    expr = _whole(around[: around.index(argument)], argument, around[-2])
    return Subject(module, expr, expr) if isinstance(expr, nodes.Expr) and not _is_literal(expr) else None


def _whole(around: list[nodes.Node], argument: nodes.Argument, block: nodes.Node) -> nodes.Node:
    """The innermost of these nodes that has a value by itself: `var` has none, and nor has a step of a splat."""
    for position, node in enumerate(around[1:], 1):
        if isinstance(node, nodes.Splat) and node.each is around[position - 1] and not _in_key(around[:position]):
            return node
    free = next((each for each in references(block) if each.node.contains(around[0])), None)
    for node in around:
        reference = as_reference(node) if isinstance(node, nodes.Expr) else None
        is_part = free and reference and len(reference.steps) < min(free.address_length, len(free.steps))
        if not (is_part or isinstance(node, (nodes.Interpolation, nodes.TemplateIf, nodes.TemplateFor))):
            return node
    return argument.expr


def _in_key(around: list[nodes.Node]) -> bool:
    return any(isinstance(outer, nodes.Index) and outer.key in around for outer in around)


def _is_literal(expr: nodes.Expr) -> bool:
    return isinstance(nodes.unwrap(expr), nodes.Literal)


def named(tree: ModuleTree, module: Module, expr: nodes.Expr) -> Subject:
    """`module.a.local.x` is looked for inside the call. Raises Undeclared."""
    start, calls = module, list[tuple[str, str]]()
    while inner := _inside_call(tree, module, expr):
        module, call, expr = inner
        calls.append(call)
    for reference in references(expr) if module.is_complete else ():
        if reference.root not in CONTEXT_NAMES and reference.address not in module.declarations:
            hint = did_you_mean(reference.address, module.declarations)
            raise Undeclared(
                f"there is no {reference.address} in {f'module.{calls[-1][0]}' if calls else 'this module'}{hint}"
            )
    whole = as_reference(expr)
    is_declaration = whole and not whole.rest and whole.address in module.declarations
    return Subject(start, whole.address if whole and is_declaration else expr, expr, (*calls,))


def _inside_call(
    tree: ModuleTree, module: Module, expr: nodes.Expr
) -> tuple[Module, tuple[str, str], nodes.Expr] | None:
    """The callee, the call and the rest of an address that leads into a module, and not to one of its outputs."""
    reference = as_reference(expr)
    call = (
        module.calls.get(str(reference.steps[1]))
        if reference and reference.root == "module" and reference.rest
        else None
    )
    if not (reference and call and (callee := tree.first_callee(module, call))):
        return None
    first, *others = reference.rest
    key, steps = (key_text(first[0]), others) if isinstance(first, tuple) else ("", [first, *others])  # type: ignore[arg-type]
    if not steps[1:] or (steps[0] in callee.outputs and Reference((*steps,), expr).address not in callee.declarations):
        return None
    return callee, (call.labels[0], key), _without_first(expr, len(reference.steps) - len(steps))


def _without_first(expr: nodes.Expr, number: int) -> nodes.Expr:
    """A reference less its first steps."""
    reference = as_reference(expr)
    assert reference and isinstance(expr, (nodes.GetAttr, nodes.Index))
    if len(reference.steps) == number + 1:
        return nodes.Name(expr.source, expr.base.end + 1, expr.end, str(reference.steps[-1]))
    base = _without_first(expr.base, number)
    if isinstance(expr, nodes.GetAttr):
        return nodes.GetAttr(expr.source, base.start, expr.end, base, expr.name)
    return nodes.Index(expr.source, base.start, expr.end, base, expr.key, expr.dotted)
