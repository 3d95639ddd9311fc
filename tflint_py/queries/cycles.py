"""Cycles in the engine's dependency graph, found one module at a time.

A called module is summarised by what each output needs from outside, so the work does not grow with the call tree.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.shared import SharedCache
from tflint_py.model.blocks import RESOURCE_MODES, provider_of
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, depends_on, references
from tflint_py.syntax.nodes import Block
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_MODULE_DEPTH

_NODES = (*RESOURCE_MODES, "provider")


class Link(NamedTuple):
    """`start` needs `end`, because of what is written at `place`."""

    start: str
    end: str
    place: Span


class _Graph:
    """`callees` are the graphs of the calls that we follow, by the call's name."""

    def __init__(self, module: Module, has: Features, callees: dict[str, _Graph], is_root: bool) -> None:
        self.has = has
        self.module = module
        self.links: dict[str, list[Link]] = {}
        self._outside: dict[str, frozenset[str]] = {}
        for address, declared in module.declarations.items():
            if not isinstance(declared, Block) or declared.type in _NODES:
                found = module.references(address)
                for later in _destroy_provisioners(declared) if isinstance(declared, Block) else ():
                    found = [each for each in found if not later.contains(each.node)]
                self._refer(address, found)
        for address, block in module.resources.items():
            self._link(address, f"provider.{provider_of(block)}", block.arguments.get("provider") or block.header)
        for name, call in module.calls.items():
            self._call(f"module.{name}", call)
        # Nothing needs a root's outputs.
        for name in module.outputs if callees and not is_root else ():
            self._link_output(f"output.{name}")
        used = {link.end for links in self.links.values() for link in links} if callees else set()
        for name, inner in callees.items():
            self._outputs(f"module.{name}", module.calls[name], inner, used)

    @cached_property
    def cycles(self) -> list[list[Link]]:
        return [*_cycles(self.links)]

    def _link_output(self, address: str) -> None:
        """An output lies on no cycle of its own module, so it is linked only for a caller's sake."""
        if address not in self.links:
            self._refer(address, self.module.references(address))

    def _link(self, start: str, end: str, place: Span) -> None:
        self.links.setdefault(start, []).append(Link(start, end, place))

    def _refer(self, start: str, found: Iterable[Reference]) -> None:
        for reference in found:
            end = reference.address
            if reference.steps[0] == "module":
                end += self._output_in(reference)
            if end != start or self._refuses_self_reference(start, reference):
                self._link(start, end, reference.node)

    def _output_in(self, reference: Reference) -> str:
        if output := reference.output:
            return f".{output}"
        return f".{reference.rest[0][0]}" if reference.rest and not self.has.module_repetition else ""

    def _refuses_self_reference(self, address: str, reference: Reference) -> bool:
        declared = self.module.declarations[address]
        if not isinstance(declared, Block):
            return self.has.hcl2
        allowed = [block for block in declared.blocks if block.type in ("provisioner", "connection", "lifecycle")]
        places: list[Span] = [*allowed, *(entry.node for entry in depends_on(declared))]
        return not any(place.contains(reference.node) for place in places)

    def _call(self, address: str, call: Block) -> None:
        expansion = f"the instances of {address}"
        meta = [call.arguments[name] for name in ("count", "for_each") if name in call.arguments]
        waits = depends_on(call) if self.has.module_depends_on else []
        self._refer(expansion, [*waits, *(each for argument in meta for each in references(argument))])
        whole_waits = self.has.whole_call_waits_for_module
        self._link(address, expansion, call.header)
        for argument in self.module.inputs(call):
            variable = f"{argument.name} of {address}"
            self._refer(variable, references(argument.expr))
            if whole_waits:
                self._link(address, variable, argument)

    def _outputs(self, address: str, call: Block, inner: _Graph, used: set[str]) -> None:
        """An output that nothing uses, like an argument that uses nothing, cannot lie on a cycle."""
        given = {
            f"var.{name}": f"{name} of {address}" for name in call.arguments if f"{name} of {address}" in self.links
        }
        for name, output in inner.module.outputs.items():
            node, header = f"{address}.{name}", output.header
            if node not in used and address not in used:
                continue
            self._link(address, node, header)
            self._link(node, f"the instances of {address}", call.header)
            for need in sorted(inner.outside(f"output.{name}")):
                if need in given:
                    self._link(node, given[need], header)
                elif need.startswith("provider.") and "providers" not in call.arguments and need.count(".") == 1:
                    self._link(node, need, header)

    def outside(self, start: str) -> frozenset[str]:
        """The variables and inherited providers that a node needs."""
        if start not in self._outside:
            self._link_output(start)
            seen, pending = {start}, [start]
            while pending:
                fresh = {link.end for link in self.links.get(pending.pop(), ())} - seen
                seen |= fresh
                pending += fresh
            inherited = {node for node in seen if node.startswith("provider.")} - self.module.declarations.keys()
            self._outside[start] = frozenset(node for node in seen if node.startswith("var.") or node in inherited)
        return self._outside[start]


def _destroy_provisioners(resource: Block) -> list[Block]:
    """What they refer to is no part of a first plan's graph."""
    provisioners = resource.blocks_of("provisioner")
    return [each for each in provisioners if (when := each.expr("when")) and when.text.strip('"') == "destroy"]


def cycles(shared: SharedCache, deployment: Deployment) -> Iterator[tuple[Module, list[Link]]]:
    """One cycle from each group of declarations that depend on each other, with the module that holds it."""
    tree, has = deployment.tree, deployment.target.has
    graphs: dict[Module, _Graph] = {}

    def graph_of(module: Module, above: tuple[Module, ...]) -> _Graph:
        if module not in graphs:
            path = (*above, module)
            found = ((name, tree.first_callee(module, call)) for name, call in module.calls.items())
            callees = {
                name: graph_of(callee, path)
                for name, callee in found
                if callee and callee not in path and len(above) < MAX_MODULE_DEPTH
            }
            # Roots share a graph only if their downloads are the same.
            is_root = module is tree.root and bool(callees)
            key = module, has, *callees.items(), is_root, "graph"
            graphs[module] = shared.once(key, lambda: _Graph(module, has, callees, is_root))
        return graphs[module]

    for module in tree.modules:
        yield from ((module, cycle) for cycle in graph_of(module, ()).cycles)


def _cycles(links: dict[str, list[Link]]) -> Iterator[list[Link]]:
    finished: set[str] = set()
    reported: set[str] = set()
    for first in links:
        path: list[Link] = []
        depth = {first: 0}
        stack = [] if first in finished else [(first, iter(links[first]))]
        while stack:
            node, remaining = stack[-1]
            link = next(remaining, None)
            if link is None:
                finished.add(node)
                del depth[node], stack[-1], path[-1:]
            elif link.end in depth:
                cycle = [*path[depth[link.end] :], link]
                if reported.isdisjoint(each.start for each in cycle):
                    reported.update(each.start for each in cycle)
                    yield cycle
            elif link.end in links and link.end not in finished:
                path.append(link)
                depth[link.end] = len(stack)
                stack.append((link.end, iter(links[link.end])))
