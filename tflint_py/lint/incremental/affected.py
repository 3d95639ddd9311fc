"""The declarations whose values an edit may change. Where in doubt, a declaration counts as affected.

A call has more nodes than its address, which stands for its instances and all inside them: `module.a=x` is an input,
`module.a>x` is an output, and `module.a>` is anything else inside.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from tflint_py.memo import once_per_owner
from tflint_py.model.module import CALL_META_ARGUMENTS, Module
from tflint_py.model.references import Reference
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.nodes import Block

Nodes = Mapping[Module, set[str]]
_Steps = Iterator[tuple[Module, str]]


def affected_in_plan(tree: ModuleTree, edited: Nodes) -> Nodes:
    callees = {(caller, f"module.{call.labels[0]}"): callee for caller, call, callee in tree.calls()}

    def across_call(module: Module, node: str) -> _Steps:
        call, _, variable = node.partition("=")
        if callee := callees.get((module, call)):
            yield from ((callee, each) for each in ([f"var.{variable}"] if variable else callee.declarations))

    return _closure(tree, edited, across_call)


def affected_alone(tree: ModuleTree, edited: Nodes) -> Nodes:
    """The same for each module with no caller, as validation sees it. Every root that has the module gets the same."""
    callers = _callers(tree)

    def across_call(module: Module, node: str) -> _Steps:
        call, is_input, _ = node.partition("=")
        if is_input:
            yield module, call
        # A caller's validation gives the variables their values.
        if node.startswith("var."):
            yield from callers.get(module, ())

    return _closure(tree, edited, across_call)


def _closure(tree: ModuleTree, start: Nodes, across_call: Callable[[Module, str], _Steps]) -> Nodes:
    found, callers = {module: set[str]() for module in tree.modules}, _callers(tree)
    pending = [(module, node) for module, nodes in start.items() for node in nodes]
    for module, node in pending:
        if node not in found[module]:
            found[module].add(node)
            pending += ((module, user) for user in _users(module, node))
            pending += across_call(module, node)
            output = node.removeprefix("output.") if node.startswith("output.") else ""
            pending += ((caller, f"{call}>{output}") for caller, call in callers.get(module, ()))
    return found


def _callers(tree: ModuleTree) -> dict[Module | None, list[tuple[Module, str]]]:
    callers: dict[Module | None, list[tuple[Module, str]]] = {}
    for caller, call, callee in tree.calls():
        callers.setdefault(callee, []).append((caller, f"module.{call.labels[0]}"))
    return callers


def _users(module: Module, node: str) -> Iterator[str]:
    """The nodes of the same module that depend on one directly."""
    if "=" in node:
        yield f"{node.partition('=')[0]}>"
        return
    address, is_part, output = node.partition(">")
    for owner, reference in _references_to(module).get(address, ()):
        if not is_part or _output_named(module, reference) in (output, None):
            yield _part_of(module, owner, reference)


@once_per_owner
def _references_to(module: Module) -> dict[str, list[tuple[str, Reference]]]:
    """By the address that they name, each with that of the declaration in which it stands."""
    found: dict[str, list[tuple[str, Reference]]] = {}
    for owner in module.declarations:
        for reference in module.references(owner):
            found.setdefault(reference.address, []).append((owner, reference))
    return found


def _output_named(module: Module, reference: Reference) -> object:
    """None if it may read more than one. After a call that has instances, the next name may be a key."""
    call = module.declarations.get(reference.address)
    if not isinstance(call, Block) or call.blocks or "count" in call.arguments or "for_each" in call.arguments:
        return None
    return name if reference.rest and isinstance(name := reference.rest[0], str) else None


def _part_of(module: Module, owner: str, reference: Reference) -> str:
    call = module.calls.get(owner.removeprefix("module.")) if owner.startswith("module.") else None
    name = call and next((name for name, each in call.arguments.items() if each.contains(reference.node)), None)
    return f"{owner}={name}" if name and name not in CALL_META_ARGUMENTS else owner
