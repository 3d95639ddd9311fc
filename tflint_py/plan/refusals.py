"""Gathers what the engine refuses in a root, and says how sure each failure is."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from tflint_py.model.module import Module
from tflint_py.plan.names import undefined_names
from tflint_py.plan.scope import Failure, Fault
from tflint_py.plan.sweep import swept
from tflint_py.plan.validation import validate
from tflint_py.plan.walk import Walk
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
    on_sight = [
        failure
        for module in root.modules
        for failure in planner.once((module, root.target, "on sight"), partial(_on_sight, walk, module))
    ]
    found = [Refusal(*failure) for failure in on_sight]
    known = set(map(_key, on_sight))
    names = [failure.span for failure in on_sight if failure.fault is Fault.REFERENCE]
    fresh = [
        refused
        for refused in swept(walk).refusals
        if _key(refused.failure) not in known and not any(_overlap(name, refused.failure.span) for name in names)
    ]
    certain = [refused for refused in fresh if not refused.conditions]
    regardless = _without_defaults(walk) if certain and root.may_be_library else None
    for failure, instance, conditions in fresh:
        doubt = f"if {' and '.join(conditions)}" if conditions else None
        if not doubt and regardless is not None and (_key(failure), instance.prefix) not in regardless:
            doubt = "if this module is planned alone, with its defaults"
        found.append(Refusal(*failure, doubt, instance.prefix[:-1], instance.callers()))
    return found


def _on_sight(walk: Walk, module: Module) -> list[Failure]:
    names = [*undefined_names(walk.root, module)]
    validated = (each.failure for each in validate(walk.planner, walk.root, module).refusals if not each.conditions)
    return names + [failure for failure in validated if not any(_overlap(name.span, failure.span) for name in names)]


def _without_defaults(walk: Walk) -> set[tuple[_Key, str]]:
    twin = swept(Walk(walk.planner, walk.root, hides_defaults=True))
    return {(_key(each.failure), each.instance.prefix) for each in twin.refusals if not each.conditions}


def _key(failure: Failure) -> _Key:
    return failure.fault, failure.span.source, failure.span.start


def _overlap(first: Span, second: Span) -> bool:
    return first.source is second.source and first.start < second.end and second.start < first.end
