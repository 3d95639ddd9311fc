"""`moved`, `removed` and `import` blocks against the instances that the configuration declares."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tflint_py.declarations.refactoring import Address, Step, address_in, refactoring_fault
from tflint_py.evaluator.expansion import key_text
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.model.blocks import provider_name
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.module import Module
from tflint_py.model.tree import ModuleTree
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.values.value import Map, Null, Seq

_Faults = Iterator[Diagnostic]


class _Move(NamedTuple):
    block: Block
    old: Address
    new: Address

    @property
    def is_whole(self) -> bool:
        """With no key at either end it moves every instance."""
        return self.old[-1].key is None and self.new[-1].key is None


def refactoring_diagnostics(root: ModuleInstance) -> _Faults:
    has, shared = root.has, root.walk.shared
    for instance in root.subtree if has.moved_blocks else ():
        moves, faults = shared.once((instance.module, has, "moves"), partial(_moves, instance))
        still = (
            refactoring_fault(
                move.block.arguments["from"].expr,
                f"{_text(move.old)} is still declared, so it cannot be moved: rename or remove it",
            )
            for move in moves
            if _is_declared(instance, move.old, move.is_whole)
        )
        yield from (instance.placed(each, instance.conditions) for each in (*faults, *still))
    tree = root.walk.deployment.tree
    for module in tree.modules:
        for block in module.primary_blocks("removed") if has.removed_blocks else ():
            if (address := address_in(block, "from", has)) and _declaration(tree, module, address):
                yield refactoring_fault(
                    block.arguments["from"].expr, f"{_text(address)} is still declared: delete its block"
                )
        if module is not tree.root and has.import_blocks and not (has.imports_in_modules or has.newer_than_measured):
            yield from (
                refactoring_fault(block, "only a root module can hold import blocks")
                for block in module.blocks("import")
            )
    if has.import_blocks:
        yield from _imports(root)


def _moves(instance: ModuleInstance) -> tuple[list[_Move], list[Diagnostic]]:
    """A module's moves, and the faults among them."""
    has = instance.has
    ends = (
        (each, address_in(each, "from", has), address_in(each, "to", has)) for each in instance.module.blocks("moved")
    )
    moves = [_Move(block, old, new) for block, old, new in ends if old and new and old != new]
    faults: list[Diagnostic] = []
    by_old: dict[tuple[Address, bool], _Move] = {}
    by_new: dict[tuple[Address, bool], _Move] = {}
    for move in moves:
        from_same, to_same = (
            by_old.setdefault((move.old, move.is_whole), move),
            by_new.setdefault((move.new, move.is_whole), move),
        )
        for other, why in (
            (from_same, f"{_text(move.old)} is moved to two places"),
            (to_same, f"two objects are moved to {_text(move.new)}"),
        ):
            if other[1:] != move[1:]:
                faults.append(
                    refactoring_fault(move.block, why)._replace(
                        related=((other.block.header, "this is the other move"),)
                    )
                )
    done: set[Block] = set()
    for move in moves:
        chain: set[Block] = set()
        step: _Move | None = move
        while step and step.block not in done:
            done.add(step.block)
            chain.add(step.block)
            step = by_old.get((step.new, step.is_whole))
        if step and step.block in chain:
            faults.append(refactoring_fault(step.block, f"the moves from {_text(step.old)} lead back to it"))
    return moves, faults


def _is_declared(instance: ModuleInstance, address: Address, is_whole: bool = False) -> bool | None:
    """Whether an instance is there, or with `is_whole` a block. None if we cannot tell."""
    step, module = address[0], instance.module
    block = module.declarations.get(step.name)
    if not isinstance(block, Block) or not (step.is_call or step.name in module.resources):
        return False if module.is_complete and module.files else None
    if is_whole and not address[1:] and not step.is_call:
        return True
    expansion = instance.expansion(block)
    if expansion.unseen or expansion.has_failed or isinstance(step.key, Expr):
        return None
    if is_whole and not address[1:]:
        return bool(expansion.instances) or None
    if all(key != step.key for key, _ in expansion.instances):
        return False
    if not address[1:]:
        return True
    child = instance.children(block.labels[0]).get(step.key)
    return _is_declared(child, address[1:], is_whole) if child else None


def _declaration(tree: ModuleTree, module: Module, address: Address) -> Block | bool | None:
    """The block that an address names, whatever its keys. False if there is none, and None if we cannot tell."""
    block = module.declarations.get(address[0].name)
    if not isinstance(block, Block):
        return False if module.is_complete and module.files else None
    if not address[1:]:
        return block
    callee = tree.first_callee(module, block)
    return _declaration(tree, callee, address[1:]) if callee else None


def _imports(root: ModuleInstance) -> _Faults:
    seen: set[Address] = set()
    for block in root.module.primary_blocks("import"):
        address = address_in(block, "to", root.has)
        if not address or address[-1].is_call:
            continue
        place, target = block.arguments["to"].expr, _declaration(root.walk.deployment.tree, root.module, address)
        if target is False:
            hint = "" if address[1:] else did_you_mean(address[0].name, root.module.resources)
            hint = hint or "; declare it, or plan with -generate-config-out"
            yield refactoring_fault(place, f"there is no {_text(address)} to import into{hint}")
        elif "for_each" not in block.arguments:
            if root.has.import_targets_checked and _is_declared(root, address) is False:
                yield refactoring_fault(place, f"there is no instance {_text(address)} to import into")
            elif address in seen:
                yield refactoring_fault(place, f"{_text(address)} is imported twice")
            seen.add(address)
            if (id_ := block.expr("id")) and isinstance(root.evaluate_quietly(id_), (Null, Seq, Map)):
                yield refactoring_fault(id_, "the id must be a string")
        if isinstance(target, Block) and not address[1:] and (named := block.expr("provider")):
            own = target.expr("provider")
            if root.has.import_targets_checked and (not own or provider_name(own) != provider_name(named)):
                yield refactoring_fault(
                    named, f"{address[0].name} is declared, so its own block must name this provider"
                )


def _text(address: Address) -> str:
    return ".".join(map(_step_text, address))


def _step_text(step: Step) -> str:
    return step.name + ("[...]" if isinstance(step.key, Expr) else key_text(step.key))
