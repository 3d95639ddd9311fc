"""Gathers what the engine refuses in a root, and says how sure each failure is."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from tflint_py.evaluator.complete import swept
from tflint_py.evaluator.instance import Conditions, Imagined
from tflint_py.evaluator.validation import validate
from tflint_py.evaluator.walk import Refused, Walk
from tflint_py.lang.scope import Fault
from tflint_py.model.module import Module
from tflint_py.syntax.source import Span

_Key = tuple[Fault, object, int]


class Refusal(NamedTuple):
    """`doubt` is None if the plan certainly fails. Otherwise it holds the words that say when it does.

    `callers` are the calls that lead to it, from the root down, and `instance` is the address of the last.
    """

    fault: Fault
    message: str
    place: Span
    related: tuple[tuple[Span, str], ...] = ()
    doubt: str | None = None
    instance: str = ""
    callers: tuple[tuple[Span, str], ...] = ()


def refusals(walk: Walk) -> list[Refusal]:
    planner, root = walk.planner, walk.root
    found = [
        refusal
        for module in root.modules
        for refusal in planner.once((module, root.target, "on sight"), partial(_on_sight, walk, module))
    ]
    known = {_key(refusal.fault, refusal.place) for refusal in found if not refusal.doubt}
    fresh = [
        refused
        for refused in swept(walk).refusals
        if _key(refused.failure.fault, refused.failure.span) not in known
        and not _follows_from_a_name(refused)
        and not any(isinstance(condition, Imagined) for condition in refused.conditions)
    ]
    certain = [refused for refused in fresh if not refused.conditions]
    regardless = _without_defaults(walk) if certain and root.may_be_library else None
    for failure, instance, conditions in fresh:
        doubt = _doubt(conditions)
        if (
            not doubt
            and regardless is not None
            and (_key(failure.fault, failure.span), instance.prefix) not in regardless
        ):
            doubt = "if this module is planned alone, with its defaults"
        found.append(Refusal(*failure, doubt, instance.prefix[:-1], instance.callers()))
    return found


def _on_sight(walk: Walk, module: Module) -> list[Refusal]:
    """What is wrong whoever calls the module. In a dynamic block it may lie dormant until there are elements."""
    found = [Refusal(*failure) for failure in walk.undefined_names(module).get(None, ())]
    variables = (walk.planner.variable(block, walk.has) for block in module.variables.values() if walk.has.hcl2)
    found += [Refusal(*failure) for variable in variables if (failure := variable.wrong_default())]
    dormant: dict[tuple[Conditions, str], Refusal] = {}
    for each in validate(walk.planner, walk.root, module).refusals:
        if not _follows_from_a_name(each):
            refusal = Refusal(*each.failure, _doubt(each.conditions[-1:]))
            if refusal.doubt:
                dormant.setdefault((each.conditions, refusal.message), refusal)
            else:
                found.append(refusal)
    return [*found, *dormant.values()]


def _doubt(conditions: Conditions) -> str | None:
    return f"if {' and '.join(conditions)}" if conditions else None


def _follows_from_a_name(refused: Refused) -> bool:
    failure, instance, _ = refused
    names = [name for group in instance.walk.undefined_names(instance.module).values() for name in group]
    return not any(name is failure for name in names) and any(_overlap(name.span, failure.span) for name in names)


def _without_defaults(walk: Walk) -> set[tuple[_Key, str]]:
    twin = swept(Walk(walk.planner, walk.root, hides_defaults=True))
    certain = (each for each in twin.refusals if not each.conditions)
    return {(_key(failure.fault, failure.span), instance.prefix) for failure, instance, _ in certain}


def _key(fault: Fault, place: Span) -> _Key:
    return fault, place.source, place.start


def _overlap(first: Span, second: Span) -> bool:
    return first.source is second.source and first.start < second.end and second.start < first.end
