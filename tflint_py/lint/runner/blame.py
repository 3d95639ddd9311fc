"""Moves a finding from a downloaded module, which the user cannot change, to their own code."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from tflint_py.lint.filter.outline import Outline
from tflint_py.lint.finding import Finding, Place, Step
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, references
from tflint_py.model.tree import ModuleCall, ModuleTree
from tflint_py.syntax.nodes import Argument, Block, Node

_MOST_OTHER_INPUTS = 3


def in_own_code(finding: Finding, tree: ModuleTree) -> Finding | None:
    """At the last step of its trace that is the user's, or else at their call."""
    if not tree.is_downloaded(finding.place.path):
        return finding
    own = [step for step in (*finding.callers, *finding.trace) if not tree.is_downloaded(step.place.path)]
    if not own:
        return None
    inside = Step(finding.place, f"the downloaded module {'uses it' if finding.trace else 'fails'} here")
    return finding._replace(place=own[-1].place, trace=(*finding.trace, inside), fix=None)


def at_input(finding: Finding, inside: Place, tree: ModuleTree, outline_of: Callable[[str], Outline | None]) -> Finding:
    """Names the argument of the user's call that is to blame for a fault at `inside`, and reports the fault there."""
    by_header = {Place.of(call.block.header): call for call in tree.calls() if call.callee and call.callee.origin}
    calls = [by_header[step.place] for step in finding.callers if step.place in by_header]
    if not calls or not (outline := outline_of(inside.path)):
        return finding
    outer = calls[0].block
    if finding.place == Place.of(outer.header):
        given = _given(calls, _nodes_around(outline, inside))
    else:
        given = [each for each in Module.inputs(outer) if Place.of(each) == finding.place]
    if not given:
        return finding
    first, *others = given
    related = (Step(Place.of(each), f"it also depends on {each.name}") for each in others[:_MOST_OTHER_INPUTS])
    return finding._replace(
        place=Place.of(first),
        message=f"the input {first.name} breaks module.{outer.labels[0]}: {finding.message}",
        related=(*finding.related, *related),
    )


def _nodes_around(outline: Outline, place: Place) -> list[Node]:
    """From the node at a place out to its top-level block."""
    span, found = outline.span(place), []
    node: Node | None = outline.file
    while node and (node := outline.child_at(node, span.start)) and node.contains(span):
        found.append(node)
    return found[::-1]


def _given(calls: list[ModuleCall], around: list[Node]) -> list[Argument]:
    """The inputs of the outermost call that the narrowest of these nodes depends on, the nearest first."""
    for node in around:
        if isinstance(node, Block) and node.type == "locals":
            break
        nodes: Iterable[Node] = [node]
        given: list[Argument] = []
        for _, block, callee in reversed(calls):
            names = _variables(callee, nodes) if callee else ()
            nodes = given = [block.arguments[name] for name in names if name in block.arguments]
        if given:
            return given
    return []


def _variables(module: Module, nodes: Iterable[Node]) -> Iterator[str]:
    """The variables that nodes depend on, through locals and resources, breadth first."""
    pending = [each for node in nodes for each in _references(module, node)]
    seen = set()
    for reference in pending:
        address = reference.address
        if address in seen or address not in module.declarations:
            continue
        seen.add(address)
        if reference.root == "var":
            yield address.removeprefix("var.")
        else:
            pending += module.references(address)


def _references(module: Module, node: Node) -> list[Reference]:
    """`each` and `count` stand for the argument that makes them."""
    if isinstance(node, Block) and node.type == "variable":
        return module.references(f"var.{node.labels[0]}") if node.labels else []
    found = references(node)
    if any(each.root in ("each", "count") for each in found):
        blocks = [each for each in module.ancestors(node) if isinstance(each, Block)][-1:]
        meta = (block.arguments.get(name) for block in blocks for name in ("for_each", "count"))
        found += [each for argument in meta if argument for each in references(argument)]
    return found
