"""Where an instance was before `moved` blocks, and the moves that the engine makes by itself."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.declarations.refactoring import address_in
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.prior import Address, InstanceKey, PriorObject, UnseenKey, Unsure
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Block, Expr

MAX_CHAIN = 1_000


class _Move(NamedTuple):
    """With no key at either end it moves a whole resource or call, and each instance keeps its key."""

    old: Address
    new: Address

    @property
    def is_whole(self) -> bool:
        return self.old[-1][1] is None and self.new[-1][1] is None


def prior_object(instance: ModuleInstance, block: Block, name: str, key: InstanceKey) -> PriorObject | Unsure | None:
    """`name` is the resource's address in its module."""
    walk = instance.walk
    assert walk.prior
    moves = moves_above(instance)
    candidates = [(*instance.address, (name, key))]
    for address in candidates:
        if (found := walk.prior.find(walk.shared, address)) is not None:
            return found
        earlier = (each for each in _earlier(address, moves) if each not in candidates)
        candidates += earlier if len(candidates) < MAX_CHAIN else ()
    if any(isinstance(step, UnseenKey) for _, step in candidates[0]) and any(not each.is_whole for each in moves):
        return Unsure()
    # Adding or removing `count` moves an instance, unless a `moved` block names the resource.
    is_named = any(end[-1][0] == name and end[:-1] == instance.address for move in moves for end in move)
    if is_named or "for_each" in block.arguments or not (key in (0, None) or isinstance(key, UnseenKey)):
        return None
    for address in candidates:
        found = walk.prior.find(walk.shared, (*address[:-1], (address[-1][0], 0 if key is None else None)))
        if found is not None:
            return found if address is candidates[0] and not isinstance(key, UnseenKey) else Unsure()
    return None


def moves_above(instance: ModuleInstance) -> list[_Move]:
    """Those of a module instance and of each above it, with whole addresses."""

    def collect() -> list[_Move]:
        module, has = instance.module, instance.has
        own = instance.walk.shared.once((module, has, "declared moves"), lambda: [*_declared(module, has)])
        here = [_Move((*instance.address, *old), (*instance.address, *new)) for old, new in own]
        return here + (moves_above(instance.parent) if instance.parent else [])

    return instance.memo.once(("moves",), collect)


def _earlier(address: Address, moves: list[_Move]) -> Iterator[Address]:
    for move in moves:
        *above, (name, key) = move.new
        depth = len(above)
        if address[:depth] == tuple(above) and address[depth:] and address[depth][0] == name:
            if move.is_whole:
                yield *move.old[:-1], (move.old[-1][0], address[depth][1]), *address[depth + 1 :]
            elif address[depth][1] == key:
                yield *move.old, *address[depth + 1 :]


def _declared(module: Module, has: Features) -> Iterator[_Move]:
    for block in module.blocks("moved"):
        if (old := _constant_address(block, "from", has)) and (new := _constant_address(block, "to", has)):
            yield _Move(old, new)


def _constant_address(block: Block, name: str, has: Features) -> Address:
    steps = address_in(block, name, has) or ()
    constant = tuple((each, key) for each, key in steps if not isinstance(key, Expr))
    return constant if len(constant) == len(steps) else ()
