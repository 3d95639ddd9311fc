"""Which instances must move when a `for_each` gets new keys, and whether all else stays as it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.next_plan.ignored import ignored_paths
from tflint_py.evaluator.next_plan.moves import moves_above
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.prior import Address, Prior, names_in
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import Walk
from tflint_py.lang.expressions.loops import pairs
from tflint_py.model.blocks import address_of
from tflint_py.queries.rehearsal import UNSEEN_KEY, Rehearsal
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.values.value import NOT_KNOWN, TRACED, Map, Null, Seq, Value, flags_of, unmark

Move = tuple[Address, Address]
_Names = tuple[str, ...]


class Unsafe(Exception):
    """The new keys might destroy or change something. The message says why, and quotes no value."""


class NeedsState(Unsafe):
    """Only a state can tell which instances there are."""


def moves_for(
    shared: SharedCache,
    before: Deployment,
    after: Deployment,
    old_keys: Mapping[tuple[str, str], Expr],
    checks_others: bool = True,
) -> list[Move]:
    """From and to, for each instance that exists and gets another key. Raises Unsafe."""
    old, new = Rehearsal(shared, before, {}), Rehearsal(shared, after, old_keys)
    rekeyed: dict[_Names, dict[Address, Address]] = {}
    for owner in new.root.subtree:
        for name in (name for folder, name in old_keys if folder == owner.module.folder):
            block = owner.module.declarations[name]
            assert isinstance(block, Block)
            addresses = rekeyed.setdefault((*names_in(owner.address), name), {})
            addresses |= {was: (*owner.address, (name, key)) for was, key in new.instances(owner, block)}
            if before.prior and block.type in ("resource", "module"):
                _check_not_renamed(shared, before.prior, owner, name)
    moves = [
        move
        for names, addresses in rekeyed.items()
        if before.prior and not names[-1].startswith(("data.", "ephemeral."))
        for move in _moves(before.prior.instances(shared, names), addresses, before.prior.is_code)
    ]
    _compare(old, new, {*rekeyed}, bool(moves), checks_others)
    if moves:
        _check_none_is_renewed(PlanInstance(Walk(shared, after)), old_keys, {to for _, to in moves})
    return moves


def _moves(existing: list[Address] | None, addresses: dict[Address, Address], is_code: bool) -> list[Move]:
    if existing is None:
        raise NeedsState
    moves = [(each, addresses[each]) for each in existing if addresses.get(each, each) != each]
    # One that is no longer wanted is destroyed anyway, unless it is one that we fail to recognise.
    is_unclear = not addresses.keys() >= {*existing} and not addresses.keys() <= {*existing}
    is_unclear |= bool(existing) and any(key == UNSEEN_KEY for address in addresses for _, key in address)
    if is_code and (moves or is_unclear):
        raise NeedsState
    if is_unclear:
        raise Unsafe("the state has instances whose keys the code does not give")
    if not {*addresses.values()}.isdisjoint(old for old, _ in moves):
        raise Unsafe("an old key is also one of the new keys, which a moved block cannot express")
    return moves


def _check_not_renamed(shared: SharedCache, prior: Prior, owner: ModuleInstance, name: str) -> None:
    """Instances that are still to be moved or imported are not yet under the block's address."""
    path, root = (*names_in(owner.address), name), [*owner.lineage()][-1].module
    renames = [(names_in(each.old), names_in(each.new)) for each in moves_above(owner)]
    targets = (each.expr("to") for each in root.blocks("import"))
    keyed = (names_in(each.new) for each in moves_above(owner) if not each.is_whole or each.new[len(path) :])
    if any(new[: len(path)] == path for new in keyed) or any(each and name in each.text for each in targets):
        raise Unsafe(f"a moved or import block names {name}")
    earlier = [path]
    for names in earlier:
        found = ((*old, *names[len(new) :]) for old, new in renames if names[: len(new)] == new)
        earlier += [each for each in found if each not in earlier and len(earlier) <= len(renames)]
    if any(prior.instances(shared, names) != [] for names in earlier[1:]):
        raise Unsafe(f"{name} has instances that a moved block is yet to move")


def _check_none_is_renewed(root: ModuleInstance, old_keys: Mapping[tuple[str, str], Expr], moved: set[Address]) -> None:
    """An instance whose key is about to change would be made anew. Once it is moved, only its arguments decide that."""
    for owner in root.subtree:
        for name, block in owner.module.resources.items():
            old_key = old_keys.get((owner.module.folder, name))
            if old_key and (block.blocks_of("provisioner") or ignored_paths(block)):
                for key, names in owner.expansion(block).instances:
                    if (*owner.address, (name, key)) in moved and flags_of(
                        owner.evaluate_quietly(old_key, names)
                    ) & TRACED:
                        raise Unsafe(f"the next plan would make {name} anew, and a move would keep it")


def _compare(old: Rehearsal, new: Rehearsal, rekeyed: set[_Names], is_exact: bool, checks_others: bool) -> None:
    """New keys put the instances in another order. Where none exists yet, others may read them in that order."""

    def is_wanted(names: _Names) -> bool:
        return checks_others or any(names[: len(each)] == each for each in rekeyed)

    unseen = {*_unseen_blocks(old, is_wanted), *_unseen_blocks(new, is_wanted)}
    was, now = (
        [(address, config) for address, config in each.configs(is_wanted) if not _lies_in(address, unseen)]
        for each in (old, new)
    )
    if Counter(address for address, _ in was) != Counter(address for address, _ in now):
        raise Unsafe("the new keys would not give the same instances")
    configs = dict(now)
    for address, config in was:
        keeps_order = is_exact or _lies_in(address, rekeyed)
        for name, value in config.items():
            texts = [_text(each) for each in (value, configs[address][name]) if not flags_of(each) & NOT_KNOWN]
            if len({each if keeps_order else "".join(sorted(each)) for each in texts}) > 1:
                raise Unsafe(f"{'.'.join(names_in(address)) or 'the output'} would get another {name}")


def _unseen_blocks(rehearsal: Rehearsal, is_wanted: Callable[[_Names], bool]) -> Iterator[_Names]:
    for owner in rehearsal.root.subtree:
        for block in (*owner.module.resources.values(), *owner.module.calls.values()):
            if is_wanted((*names_in(owner.address), address_of(block) or "")) or block.type == "module":
                addresses = (address for address, _ in rehearsal.instances(owner, block))
                yield from (names_in(address) for address in addresses if address[-1][1] == UNSEEN_KEY)


def _lies_in(address: Address, blocks: set[_Names]) -> bool:
    names = names_in(address)
    return any(names[: length + 1] in blocks for length in range(len(names)))


def _text(value: Value) -> str:
    value = unmark(value)
    if isinstance(value, Map):
        return f"{{{','.join(f'{key}={_text(each)}' for key, each in pairs(value))}}}"
    if isinstance(value, Seq):
        return f"[{','.join(map(_text, value.items))}]"
    return "null" if isinstance(value, Null) else str(value)
