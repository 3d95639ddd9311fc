"""Decides whether a fix that gives a `for_each` new keys may be applied, and adds the `moved` blocks that it needs."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.applied_code import AppliedCode
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.expansion import key_text
from tflint_py.evaluator.prior import Address, UnseenKey
from tflint_py.evaluator.shared import SharedCache
from tflint_py.fix.edits import Edit, Fix
from tflint_py.fix.preview import edited_files, old_keys
from tflint_py.fix.writer.blocks import NewBlock, add_blocks_after
from tflint_py.lint.applied import is_example
from tflint_py.lint.policy import Policy
from tflint_py.model.diagnostic import BadPrior
from tflint_py.model.module import Module
from tflint_py.model.paths import is_within, relative
from tflint_py.queries.moves import Move, NeedsState, Unsafe, moves_for
from tflint_py.syntax.code import Code
from tflint_py.syntax.nodes import Block

_FLAGS = "new keys would destroy what exists, and --since REF or --state FILE shows us what does"
_ELSEWHERE = "new keys would destroy what the callers of this module in other repositories have"
_STATE = "instances exist under the old keys, and with --state FILE we write their moved blocks"


class KeyGuard:
    """For the findings of one deployment."""

    def __init__(self, repository: Repository, policy: Policy, shared: SharedCache, spec: RootSpec) -> None:
        self._repository, self._policy, self._shared, self._spec = repository, policy, shared, spec
        self._settled: dict[Fix, Fix] = {}

    def settled(self, fix: Fix) -> Fix:
        """The fix with its moves, or only shown, with the reason."""
        if fix not in self._settled:
            try:
                moved = [*self._moved_blocks(fix)]
                title = f"{fix.title}, and move the instances that exist" if moved else fix.title
                self._settled[fix] = Fix(title, fix.tier, (*fix.edits, *moved))
            except (Unsafe, BadPrior) as error:
                why = _STATE if isinstance(error, NeedsState) else error
                self._settled[fix] = fix._replace(title=f"{fix.title}; not applied: {why}").shown()
        return self._settled[fix]

    def _moved_blocks(self, fix: Fix) -> Iterator[Edit]:
        stored = [address for _, address, _ in fix.new_keys if not address.startswith(("data.", "ephemeral."))]
        if stored and not (self._spec.since or self._spec.state):
            raise Unsafe(self._lacks_prior(self._spec))
        folder = fix.new_keys[0][0]
        found = [(spec, each) for spec in self._specs(folder) if (each := self._repository.deployment(spec))]
        if stored:
            self._check_all_seen(folder, stored[0], found)
        by_root: dict[Module, list[Move]] = {}
        for _, before in found:
            after = before._replace(tree=before.tree.with_files(edited_files(before.tree.own_modules, fix.edits)))
            moves = moves_for(self._shared, before, after, old_keys(fix))
            if moves and not before.target.has.moved_blocks:
                raise Unsafe("the instances that exist need moved blocks, which this release lacks")
            by_root.setdefault(before.tree.root, []).extend(moves)
        for root, moves in by_root.items():
            yield from _written(root, [*dict.fromkeys(moves)]) if moves else ()

    def _specs(self, folder: str) -> Iterator[RootSpec]:
        """Each deployment in the repository that reaches a module, whichever the user has named."""
        repository, own, declared = self._repository, self._spec, self._policy.root_folders
        for root in dict.fromkeys([own.folder, *repository.roots_for([folder], declared)]):
            asked = RootSpec(root, own.target if root == own.folder else None, is_unit=root in repository.units)
            specs = self._policy.specs(repository.files, asked, repository.environments(declared).get(root, []))
            if root == own.folder:
                yield own
                specs = [each for each in specs if not _is_same(each, own)]
            for spec in specs:
                is_applied = not (spec.is_from_empty or spec.state or is_example(spec, repository.files.top))
                yield spec._replace(since=own.since) if is_applied else spec

    def _check_all_seen(self, folder: str, address: str, found: list[tuple[RootSpec, Deployment]]) -> None:
        """Raises Unsafe if the block may have instances that none of these deployments tells of."""
        repository, target = self._repository, found[0][1].target
        modules = {each for _, deployment in found for each in deployment.tree.own_modules}
        for spec, deployment in found:
            if not (deployment.prior or spec.is_from_empty):
                raise Unsafe(self._lacks_prior(spec))
            if is_example(spec, repository.files.top) and not is_within(folder, spec.folder):
                raise Unsafe(_ELSEWHERE)
            reads_workspace = any(
                each.address.endswith(".workspace")
                for m in deployment.tree.own_modules
                for name in m.declarations
                for each in m.references(name)
            )
            if spec.state and reads_workspace and not spec.workspace:
                raise Unsafe("the root has workspaces, and a state is of one: list each in `roots` with its `state`")
        above, folders = {*repository.reaching([folder])}, {each.folder for each in modules}
        for module in (each for each in modules if each.folder in above):
            if hidden := [call for call in repository.calls_to(module, target) if call.caller.folder not in folders]:
                raise Unsafe(f"{self._name(hidden[0].caller.folder)} calls the module too, and is not checked")
        if self._spec.since and self._was_a_library(folder, address, [deployment for _, deployment in found]):
            raise Unsafe(_ELSEWHERE)

    def _was_a_library(self, folder: str, address: str, deployments: list[Deployment]) -> bool:
        """Whether the applied commit had the block, but no root of its own that gave it all of its inputs."""
        module = self._repository.at_commit(str(self._spec.since)).loader.module(folder, deployments[0].target.has)
        earlier = (each.prior.deployment if isinstance(each.prior, AppliedCode) else each for each in deployments)
        users = [each for each in earlier if each and folder in (module.folder for module in each.tree.modules)]
        is_open = not users or any(each.may_be_library and each.tree.root.variables for each in users)
        return bool(module and address in module.declarations and is_open)

    def _lacks_prior(self, spec: RootSpec) -> str:
        if is_example(spec, self._repository.files.top):
            return _ELSEWHERE
        if spec is self._spec:
            return _FLAGS
        name = self._name(spec.environment or spec.folder)
        return f"{name} has this block too: use --since REF, or give each deployment its `state` in `roots`"

    def _name(self, path: str) -> str:
        return relative(path, self._repository.files.top)


def _is_same(listed: RootSpec, own: RootSpec) -> bool:
    """The user's flags add to a deployment."""
    has_inputs = {*listed.var_files} <= {*own.var_files} and {*listed.variables} <= {*own.variables}
    return has_inputs and listed.workspace == own.workspace and listed.state in (None, own.state)


def _written(root: Module, moves: list[Move]) -> tuple[Edit, ...]:
    if any(len({move[end] for move in moves}) < len(moves) for end in (0, 1)):
        raise Unsafe("the deployments of one root need different moved blocks; use `terraform state mv` in each")
    anchor = root.declarations[moves[0][0][0][0]]
    assert isinstance(anchor, Block)
    if anchor.source.is_json:
        raise Unsafe("the instances that exist need moved blocks, and the root is written in JSON")
    blocks = (NewBlock(("moved",), {"from": _code(old), "to": _code(new)}) for old, new in moves)
    return add_blocks_after(root, anchor, *blocks)


def _code(address: Address) -> Code:
    return Code(".".join(name + key_text(key) for name, key in address if not isinstance(key, UnseenKey)))
