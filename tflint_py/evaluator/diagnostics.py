"""Gathers a deployment's diagnostics from validation and from the plan, and says how certain each is."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tflint_py.declarations import check_module
from tflint_py.declarations.passing import check_tree
from tflint_py.declarations.settings import check_backend, check_release
from tflint_py.evaluator.complete import evaluate_all, evaluate_around
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.instance import Conditions, Hypothetical, ModuleInstance
from tflint_py.evaluator.missing_files import judged, missing_in_validation
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.refactoring import refactoring_diagnostics
from tflint_py.evaluator.schemas.module import planned_mismatches, static_mismatches
from tflint_py.evaluator.secrets import exposed_outputs, stored_ephemerals
from tflint_py.evaluator.validation import validate
from tflint_py.evaluator.variable_files import refused_settings
from tflint_py.evaluator.walk import Assumptions, Given, Walk
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Unlikely
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Expr

_EVALUATED = (DiagnosticKind.EXPRESSION, DiagnosticKind.SCHEMA)
_NOT_COPIED = "Terragrunt does not copy this folder: put // in the unit's source after a folder that holds both modules"
_ONLY_WITH_DEFAULTS = "this module is planned alone, with its defaults"


class RawDiagnostics(NamedTuple):
    """Those of the plan, and those that are found without one. Some stand for others, or prove nothing."""

    planned: list[Diagnostic]
    static: list[Diagnostic]


def gather_diagnostics(root: ModuleInstance, recorded: list[Diagnostic], given: list[Given]) -> RawDiagnostics:
    """`recorded` and `given` are those of the walk itself."""
    walk = root.walk
    deployment = walk.deployment
    found, planned = [*static_mismatches(walk)], [*planned_mismatches(walk, given)]
    for module in deployment.tree.modules:
        found += static_diagnostics(walk, module)
        found += stored_ephemerals(walk, module)
    found += _of_declarations(deployment)
    found += missing_in_validation(walk)
    return RawDiagnostics([*_in_order(root, recorded), *_in_order(root, planned), *_of_whole_plan(root)], found)


def _in_order(root: ModuleInstance, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """By instance, so that the first speaks for the others whichever is evaluated first."""
    numbers = {each.prefix[:-1]: each.number for each in root.subtree} if diagnostics else {}
    return sorted(diagnostics, key=lambda each: numbers[each.instance])


def of_evaluation(root: ModuleInstance, recorded: list[Diagnostic], found: list[Diagnostic]) -> list[Diagnostic]:
    """Adds those of a plan to those that were `found` without one."""
    walk, deployment = root.walk, root.walk.deployment
    known = {_key(each) for each in found if not each.conditions}
    fresh = [
        each
        for each in _without_consequences(walk, recorded)
        if _key(each) not in known and not any(isinstance(condition, Hypothetical) for condition in each.conditions)
    ]
    if fresh and (condition := _defaults_condition(deployment)):
        fresh = _resting_on_defaults(walk, fresh, condition)
    return [
        judged(root, each) if each.kind is DiagnosticKind.MISSING_FILE else each for each in _once_each(found + fresh)
    ]


def _once_each(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """A reference that a schema refuses fails in evaluation too. If that is certain it stands for both."""
    references = [each for each in diagnostics if each.kind is DiagnosticKind.SCHEMA and isinstance(each.place, Expr)]
    dropped = set()
    for refused in references:
        inside = [
            each
            for each in diagnostics
            if each.kind in _EVALUATED and each.place is not refused.place and refused.place.contains(each.place)
        ]
        if any(each.kind is DiagnosticKind.EXPRESSION and each.level == "error" for each in inside):
            dropped.add(id(refused))
        elif not refused.caveat:
            dropped.update(map(id, inside))
    return [each for each in diagnostics if id(each) not in dropped]


def _of_declarations(deployment: Deployment) -> Iterator[Diagnostic]:
    """Those that depend on which module is the root."""
    tree, target, unit = deployment.tree, deployment.target, deployment.unit
    yield from check_backend(tree.root, target.has)
    yield from deployment.only_in_opentofu
    yield from refused_settings(deployment)
    has_unseen_code = bool(unit and (unit.trusted or any(each.has_gaps for each in unit.generated.values())))
    yield from check_tree(tree, target.has, deployment.may_be_library, has_unseen_code)
    if deployment.is_target_given:
        yield from (each for module in tree.modules for each in check_release(module, target))
    yield from (
        Diagnostic(DiagnosticKind.MODULE_CALL, _NOT_COPIED, call.arguments["source"].expr)
        for call in tree.calls_out_of_copy()
    )


def _of_whole_plan(root: ModuleInstance) -> list[Diagnostic]:
    return [*exposed_outputs(root), *refactoring_diagnostics(root)]


def static_diagnostics(walk: Walk, module: Module) -> list[Diagnostic]:
    """What is wrong whoever calls the module."""
    key = module, walk.deployment.target, walk.unvalidated(module), "static"
    return walk.shared.once(key, partial(_static, walk, module))


def _static(walk: Walk, module: Module) -> list[Diagnostic]:
    """In a dynamic block a fault shows only once there are elements."""
    skipped = walk.unvalidated(module)
    found = [*walk.undefined_references(module).get(None, ())]
    found += () if module.origin else check_module(module, walk.has, skipped)
    blocks = (block for block in module.variables.values() if walk.has.hcl2 and block not in skipped)
    found += filter(None, (walk.shared.variable(block, walk.has).wrong_default() for block in blocks))
    conditional: dict[tuple[Conditions, str], Diagnostic] = {}
    for each in _without_consequences(walk, validate(walk, module).diagnostics):
        diagnostic = each._replace(conditions=each.conditions[-1:], instance="", callers=())
        if each.conditions:
            conditional.setdefault((each.conditions, each.message), diagnostic)
        else:
            found.append(diagnostic)
    return [*found, *conditional.values()]


def _without_consequences(walk: Walk, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """An expression that holds an undefined reference is reported for that alone."""
    modules = walk.deployment.tree.modules if diagnostics else []
    undefined = [each for module in modules for group in walk.undefined_references(module).values() for each in group]
    themselves = {each[:3] for each in undefined}
    return [
        each for each in diagnostics if each[:3] in themselves or not any(_overlap(each, other) for other in undefined)
    ]


def _defaults_condition(deployment: Deployment) -> str | None:
    """What must be true for the root's defaults to be planned. None if we know that they are."""
    unset, root = deployment.unset_variables, deployment.tree.root
    if not root.variables:
        return None
    if deployment.may_be_library:
        # One that needs no values and sets up a provider, as an example does, is meant to be run as it is.
        is_runnable = not unset and any(block.arguments.keys() - {"alias"} for block in root.providers.values())
        return _ONLY_WITH_DEFAULTS if is_runnable else Unlikely(_ONLY_WITH_DEFAULTS)
    return f"whatever sets var.{unset[0]} leaves the other variables at their defaults" if unset else None


def _resting_on_defaults(walk: Walk, diagnostics: list[Diagnostic], condition: str) -> list[Diagnostic]:
    """Adds the condition to each diagnostic that other values could remove."""
    hidden = Assumptions(hides_defaults=True)
    lines = frozenset((each.place.source.path, each.place.line) for each in diagnostics)
    quick = evaluate_around(PlanInstance(walk.assuming(hidden)), lines).walk.diagnostics
    if _unless_among(quick, diagnostics, condition) == diagnostics:
        return diagnostics
    root = evaluate_all(PlanInstance(walk.assuming(hidden)))
    other = [*root.walk.diagnostics, *planned_mismatches(walk, root.walk.given), *_of_whole_plan(root)]
    return _unless_among(other, diagnostics, condition)


def _unless_among(other: list[Diagnostic], diagnostics: list[Diagnostic], condition: str) -> list[Diagnostic]:
    certain = {(_key(each), each.instance) for each in other if not each.conditions}
    possible = {_key(each) for each in other}
    return [
        each
        if (_key(each) in possible if each.conditions else (_key(each), each.instance) in certain)
        else each._replace(conditions=(condition, *each.conditions))
        for each in diagnostics
    ]


def _key(diagnostic: Diagnostic) -> object:
    return diagnostic.kind, diagnostic.place.source, diagnostic.place.start


def _overlap(first: Diagnostic, second: Diagnostic) -> bool:
    one, other = first.place, second.place
    return one.source is other.source and one.start < other.end and other.start < one.end
