"""Ties a finding to what the user can change: their call, their inputs, the block that generates a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from tflint_py.evaluator.deployment import Deployment, place_of
from tflint_py.lint.filter.outline import Outline
from tflint_py.lint.finding import Finding, Place, Step
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, references
from tflint_py.model.tree import ModuleCall, ModuleTree
from tflint_py.syntax.nodes import Argument, Block, Name, Node

OutlineOf = Callable[[str], Outline | None]
_MOST_OTHER_INPUTS = 3


def in_own_code(finding: Finding, deployment: Deployment) -> Finding | None:
    """A fault in a download moves to the last step of its trace that is the user's, or else to their call."""
    tree, unit = deployment.tree, deployment.unit
    if not tree.is_downloaded(finding.place.path):
        return finding
    source = [Step(Place.of(unit.source), "")] if unit and unit.source and tree.root.origin else []
    own = [step for step in (*source, *finding.callers, *finding.trace) if not tree.is_downloaded(step.place.path)]
    # With no call that leads to it, it is the module's own business.
    if not own or (own == source and finding.level != "error" and not finding.trace):
        return None
    inside = Step(finding.place, f"the downloaded module {'uses it' if finding.trace else 'fails'} here")
    edits = finding.fix.edits if finding.fix else ()
    fix = finding.fix if edits and not any(tree.is_downloaded(each.path) for each in edits) else None
    # The rules on unknown values speak to the caller. Other advice is for the module's author.
    advice = finding.advice if finding.trace else ()
    return finding._replace(place=own[-1].place, trace=(*finding.trace, inside), fix=fix, advice=advice)


def out_of_generated(finding: Finding, deployment: Deployment) -> Finding | None:
    """Each place in generated text moves to what generates it. Text with gaps proves nothing of itself."""
    generated = deployment.unit.generated if deployment.unit else {}

    def moved(step: Step) -> Step:
        text = generated.get(step.place.path)
        if not (text and text.place):
            return step
        return Step(Place.of(text.place), f"{step.message} (on line {step.place.line} of the generated {text.name})")

    if not generated:
        return finding
    if (text := generated.get(finding.place.path)) and text.has_gaps and not finding.trace:
        return None
    place, message = moved(Step(finding.place, finding.message))
    trace, related, callers = (tuple(map(moved, each)) for each in (finding.trace, finding.related, finding.callers))
    return finding._replace(place=place, message=message, trace=trace, related=related, callers=callers)


def root_variables(finding: Finding, deployment: Deployment, outline_of: OutlineOf) -> list[str]:
    """The root's variables that have a value and that a finding's code depends on, the nearest first."""
    tree, outline = deployment.tree, outline_of(finding.place.path)
    by_header = {Place.of(call.block.header): call for call in tree.calls()} if finding.callers else {}
    calls = [by_header[step.place] for step in finding.callers if step.place in by_header]
    # A fault in an argument lies in the caller.
    while calls and calls[-1].block.source.path == finding.place.path:
        calls.pop()
    for node in _nodes_around(outline, finding.place) if outline else ():
        if names := [*_variables(tree.root, _arguments(calls, node) if calls else [node])]:
            return [name for name in names if name in deployment.inputs.values]
    return []


def with_inputs(finding: Finding, names: list[str], deployment: Deployment) -> Finding:
    """Adds where these variables are set. A fault in a unit's downloaded source is reported at the first."""
    settings = ((name, place_of(deployment.inputs.values[name])) for name in names[:_MOST_OTHER_INPUTS])
    steps = [Step(Place.of(place), f"var.{name} is set here") for name, place in settings if place]
    source = deployment.unit and deployment.unit.source
    if steps and source and deployment.tree.root.origin and finding.place == Place.of(source):
        message = f"the input {names[0]} breaks the unit's module: {finding.message}"
        finding = finding._replace(place=steps.pop(0).place, message=message)
    known = {finding.place, *(step.place for step in finding.related)}
    return finding._replace(related=(*finding.related, *(step for step in steps if step.place not in known)))


def at_input(finding: Finding, inside: Place, tree: ModuleTree, outline_of: OutlineOf) -> Finding:
    """Names the argument of the user's call that is to blame for a fault at `inside`, and reports the fault there."""
    by_header = {Place.of(call.block.header): call for call in tree.calls() if call.callee and call.callee.origin}
    calls = [by_header[step.place] for step in finding.callers if step.place in by_header]
    if not calls or not (outline := outline_of(inside.path)):
        return finding
    outer = calls[0].block
    if tree.is_downloaded(outer.source.path):
        return finding
    if finding.place == Place.of(outer.header):
        given = next(filter(None, (_arguments(calls, node) for node in _nodes_around(outline, inside))), [])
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
    return [node for node in reversed(found) if not (isinstance(node, Block) and node.type == "locals")]


def _arguments(calls: list[ModuleCall], node: Node) -> list[Argument]:
    """The inputs of the outermost call that a node in the innermost module depends on, the nearest first."""
    given: list[Argument] = []
    for depth, (_, block, callee) in enumerate(reversed(calls)):
        names = _variables(callee, given if depth else [node]) if callee else ()
        given = [block.arguments[name] for name in names if name in block.arguments]
    return given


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
        return [Reference(("var", *node.labels), Name(node.source, node.start, node.end, "var"))]
    found = references(node)
    if any(each.root in ("each", "count") for each in found):
        blocks = [each for each in module.ancestors(node) if isinstance(each, Block)][-1:]
        meta = (block.arguments.get(name) for block in blocks for name in ("for_each", "count"))
        found += [each for argument in meta if argument for each in references(argument)]
    return found
