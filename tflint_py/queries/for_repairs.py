"""What a repair asks of a plan, beyond what a rule may."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.walk import Walk
from tflint_py.model.blocks import address_of
from tflint_py.model.module import Module
from tflint_py.model.references import depends_on
from tflint_py.queries.plan import Plan
from tflint_py.queries.planned_block import PlannedBlock
from tflint_py.queries.samples import values_inside
from tflint_py.syntax.nodes import Block, Expr, File
from tflint_py.syntax.source import Source
from tflint_py.values.value import Value

_Answer = TypeVar("_Answer")


def samples(plan: Plan, module: Module, expr: Expr) -> list[Value]:
    """The values that an expression of a module takes, wherever it stands."""
    instances = (each for each in plan._evaluation.root.subtree if each.module is module)
    return [value for each in instances for value in values_inside(each, expr)]


def first_plan(plan: Plan) -> Plan:
    """The plan from empty state."""
    if not plan._deployment.prior:
        return plan
    variant = plan._deployment._replace(prior=None)
    return once(plan, first_plan, lambda: Plan(Evaluation(plan._evaluation.shared, variant), plan._repository))


def expands_with(plan: Plan, block: PlannedBlock, files: Mapping[str, File]) -> bool:
    """Whether a first plan would know a block's instances, with other trees in some files. It evaluates no more."""
    deployment = plan._deployment._replace(prior=None, tree=plan._deployment.tree.with_files(files))
    owner: ModuleInstance | None = PlanInstance(Walk(plan._evaluation.shared, deployment))
    for step in reversed([*block._instance.lineage()][:-1]):
        owner = owner and owner.children(step.path[-1]).get(step.key)
    edited = owner and owner.module.declarations.get(address_of(block.block) or "")
    if not (owner and isinstance(edited, Block)):
        return False
    return not (owner.expansion(edited).has_failed or owner.expansion(edited).cause)


def is_root(plan: Plan, module: Module) -> bool:
    """Whether the repository plans a module by itself, or as the source of a Terragrunt unit."""
    if module.has_backend or module.folder == plan.root_module.folder or module.folder in plan._repository.unit_sources:
        return True
    return not (
        any(each.callee is module and each.caller.local_folder(each.block) for each in plan.calls())
        or plan.calls_to(module)
    )


def required_above(plan: Plan, module: Module) -> set[tuple[str, ...]]:
    """The `required_version` constraints of each root in the repository that reaches a module."""
    return plan._repository.required_above(module.folder, plan.target)


def once_for_all_roots(plan: Plan, key: Hashable, search: Callable[[], _Answer]) -> _Answer:
    """For a search of the repository whose answer is the same in every plan for this target."""
    return plan._repository.files.once_for_many((key, plan.target), search)


def once(plan: Plan, key: Hashable, compute: Callable[[], _Answer]) -> _Answer:
    return plan._evaluation.memo.once(key, compute)


def keeps_instances(plan: Plan, files: Mapping[str, File], old_keys: Mapping[tuple[str, str], Expr]) -> bool:
    """Whether other files, in which some blocks have new keys, give each of their instances the same arguments."""
    from tflint_py.queries.moves import Unsafe, moves_for

    before = plan._deployment._replace(prior=None)
    try:
        moves_for(
            plan._evaluation.shared,
            before,
            before._replace(tree=before.tree.with_files(files)),
            old_keys,
            checks_others=False,
        )
    except Unsafe:
        return False
    return True


def has_state(plan: Plan) -> bool:
    return plan._deployment.has_state


def is_named_beside(plan: Plan, module: Module, name: str) -> bool:
    """Whether a variable file or a test of the module's own mentions a name. No fix edits those."""
    files, pattern = plan._deployment.files, re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
    beside = (
        each
        for each in files.tree(module.folder)
        if each.count("/") < 2 and re.search(r"\.(tfvars|tftest|tofutest)", each)
    )
    sources = (plan._deployment.tree.loader.source(os.path.join(module.folder, each)) for each in beside)
    return any(isinstance(each, Source) and pattern.search(each.text) for each in sources)


def waiting_for(plan: Plan, module: Module) -> list[str]:
    """The addresses of the blocks with a data source whose `depends_on` names a call that leads to a module."""
    found = []
    for instance in plan._evaluation.root.subtree:
        calls = {f"module.{each.path[len(instance.path)]}" for each in instance.subtree[1:] if each.module is module}
        for address, block in instance.module.declarations.items() if calls else ():
            if isinstance(block, Block) and not calls.isdisjoint(each.address for each in depends_on(block)):
                inside = instance.children(block.labels[0]).values() if block.type == "module" else ()
                reads = any(
                    name.startswith("data.")
                    for child in inside
                    for each in child.subtree
                    for name in each.module.resources
                )
                found += [address] * (reads or block.type == "data")
    return found
