"""What a root's check leaves for the next one, and what the next one may skip by it."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.skipped import NOTHING, Skipped, declared_at
from tflint_py.lint.incremental.affected import Dependents
from tflint_py.lint.incremental.digests import Digests, digests_of, is_divisible
from tflint_py.model.blocks import repetition
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.queries.cycles import cycles
from tflint_py.queries.notable import notable_places
from tflint_py.syntax.nodes import Node


class ModuleRecord(NamedTuple):
    """With the addresses of the declarations that must be evaluated each time."""

    digests: Digests
    notable_in_plan: frozenset[str]
    notable_in_validation: frozenset[str]


class CheckRecord(NamedTuple):
    """`modules` are by folder. `work` is at least the number of steps that the whole plan takes."""

    settings: str
    modules: dict[str, ModuleRecord]
    work: int
    has_cycles: bool


def record_of(evaluation: Evaluation) -> CheckRecord | None:
    """None if the next check must be a whole one."""
    deployment = evaluation.deployment
    modules = deployment.tree.modules
    # Earlier releases have passes in which a value depends on what refers to it.
    if not (deployment.target.has.stable_language and all(module.is_complete for module in modules)):
        return None
    if len({module.folder for module in modules}) < len(modules) or not (notable := notable_places(evaluation)):
        return None
    records = {
        module.folder: ModuleRecord(
            digests_of(module),
            declared_at(module, notable.in_plan),
            declared_at(module, notable.in_validation),
        )
        for module in modules
    }
    has_cycles = not evaluation.skipped.is_acyclic and any(cycles(evaluation.shared, deployment))
    return CheckRecord(_settings(deployment), records, evaluation.work, has_cycles)


def skipped_by(record: CheckRecord, deployment: Deployment, shared: SharedCache) -> Skipped:
    """The record holds only if all that its check read is the same, other than the modules' own files."""
    tree = deployment.tree
    if record.settings != _settings(deployment) or [*record.modules] != [module.folder for module in tree.modules]:
        return NOTHING
    earlier = dict(zip(tree.modules, record.modules.values(), strict=True))
    if not all(module.is_complete and digests_of(module).rest == each.digests.rest for module, each in earlier.items()):
        return NOTHING
    edited = {
        module: shared.once((module, each.digests), partial(digests_of(module).edited_since, each.digests))
        for module, each in earlier.items()
    }
    # The instances of a call report in the order in which something reads them, so their readers are evaluated too.
    repeated = {each: _repeated_calls(each, earlier[each].notable_in_plan, deployment.target.has) for each in earlier}
    dependents = Dependents(tree, shared)
    in_plan = dependents.in_plan({each: edited[each] | repeated[each] for each in earlier})
    alone = dependents.alone(edited)
    return Skipped(
        frozenset().union(*(_others(each, in_plan[each] | earlier[each].notable_in_plan) for each in earlier)),
        {each: _others(each, alone[each] | earlier[each].notable_in_validation) for each in earlier},
        record.work,
        is_acyclic=not (record.has_cycles or dependents.may_close_cycle(edited)),
    )


def _repeated_calls(module: Module, addresses: frozenset[str], has: Features) -> set[str]:
    return {f"module.{name}" for name, call in module.calls.items() if repetition(call, has)} & addresses


def _others(module: Module, addresses: set[str]) -> frozenset[Node]:
    """Less the providers, which the engine checks only once something uses them."""
    declarations = module.declarations if is_divisible(module) else {}
    return frozenset(map(declarations.__getitem__, declarations.keys() - addresses)).difference(
        module.providers.values()
    )


def _settings(deployment: Deployment) -> str:
    """All else that the code decides, and that a value may depend on."""
    trusted = deployment.unit and deployment.unit.trusted
    requirements = sorted(deployment.providers.requirements.items())
    return repr((deployment.target, requirements, deployment.may_be_library, deployment.inputs.may_set_others, trusted))
