"""Evaluates the thing that is asked about, in each instance of its module."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.walk import Walk
from tflint_py.model.blocks import address_of, repetition
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.queries.computed import computed, computed_part
from tflint_py.queries.samples import bindings_around
from tflint_py.queries.why.public import PublicInstance, without_secrets
from tflint_py.queries.why.shown import SENSITIVE, shown
from tflint_py.queries.why.subject import Subject
from tflint_py.syntax.nodes import Argument, Block
from tflint_py.syntax.source import Span
from tflint_py.values.errors import LimitExceeded
from tflint_py.values.unknowns import inputs_of
from tflint_py.values.value import HIDDEN, OPAQUE, UNKNOWN, Opaque, Unknown, Value, flags_of, kind_of, unmark

Status = Literal["known", "sensitive", "partly unknown", "unknown", "unseen", "fails", "not evaluated"]
_MOST_INSTANCES, _MOST_NAMED = 100, 5


class Answer(NamedTuple):
    """`instance` is the address of the module or resource instance, and empty in a root."""

    instance: str
    status: Status
    value: str = ""
    type: str = ""
    reason: str = ""
    trace: tuple[tuple[Span, str], ...] = ()


def answers(shared: SharedCache, deployment: Deployment, subject: Subject) -> list[Answer]:
    try:
        return _answers(shared, deployment, subject)
    except (RecursionError, LimitExceeded):
        return [Answer("", "unseen", reason="it is too large, or nested too deeply")]


def _answers(shared: SharedCache, deployment: Deployment, subject: Subject) -> list[Answer]:
    root = PlanInstance(Walk(shared, deployment))
    stateless = deployment._replace(prior=None) if deployment.has_state else deployment
    public = {each.prefix: each for each in _instances(PublicInstance(Walk(shared, stateless)), subject)}
    found = [
        answer for each in _instances(root, subject) for answer in _in_instance(each, public.get(each.prefix), subject)
    ]
    return found or [_without_instances(root, subject)]


def _instances(root: ModuleInstance, subject: Subject) -> list[ModuleInstance]:
    found = [each for each in root.subtree if each.module is subject.module]
    for name, key in subject.calls:
        children = (child for each in found for child in each.children(name).values())
        found = [child for child in children if child.prefix.endswith(f"{key}.")]
    return found[:_MOST_INSTANCES]


def _in_instance(instance: ModuleInstance, public: ModuleInstance | None, subject: Subject) -> Iterator[Answer]:
    asked, name = subject.asked, instance.prefix[:-1]
    if isinstance(asked, str):
        declared = instance.module.declarations[asked]
        if isinstance(declared, Block) and (blocked := _blocked(instance, declared, "unknown")):
            yield blocked
        else:
            value, own = instance.value(asked), [each for each in instance.walk.diagnostics if each.instance == name]
            yield _failure(name, value, declared, own) or _answer(
                instance, name, value, public.value(asked) if public else HIDDEN
            )
        return
    around = instance.module.ancestors(asked)
    owner = around[-2] if around[1:] else None
    bindings = bindings_around(instance, asked)
    if not bindings:
        blocked = _blocked(instance, owner, "not evaluated") if isinstance(owner, Block) else None
        yield blocked or Answer(name, "not evaluated", reason="the block or loop around it has no instances")
    twins = bindings_around(public, asked) if public else []
    # What is written as the value of a secret is one, wherever it comes from.
    argument = around[0] if around and isinstance(around[0], Argument) else None
    for position, (key, names) in enumerate(bindings):
        earlier = len(instance.walk.diagnostics)
        value = instance.evaluate(asked, names, ())
        twin: Value = HIDDEN
        if public and len(twins) == len(bindings) and twins[position][0] == key:
            twin = without_secrets(
                public.evaluate_quietly(asked, twins[position][1]), argument.name if argument else ""
            )
        address = f"{instance.prefix}{address_of(owner)}{key}" if key and isinstance(owner, Block) else name
        yield _failure(address, value, asked, instance.walk.diagnostics[earlier:]) or _answer(
            instance, address, value, twin
        )


def _failure(address: str, value: Value, place: Span, diagnostics: list[Diagnostic]) -> Answer | None:
    inside = (each for each in diagnostics if value is HIDDEN and place.contains(each.place))
    return next((Answer(address, "fails", reason=each.message) for each in inside), None)


def _answer(instance: ModuleInstance, address: str, value: Value, public: Value) -> Answer:
    text, flags, kind = shown(value, public, instance.walk.deployment.has_state), flags_of(value), kind_of(value)
    answer = Answer(
        address, "sensitive" if text == SENSITIVE else "known", text, kind * (kind not in ("dynamic", "unseen"))
    )
    if unknown := computed_part(value, ()):
        answer = answer._replace(trace=tuple((step.place, step.message) for step in unknown.steps if step.place))
    if flags & UNKNOWN:
        return answer._replace(status="unknown" if isinstance(unmark(value), Unknown) else "partly unknown")
    if flags & OPAQUE:
        names = ", ".join(sorted(inputs_of(value))[:_MOST_NAMED])
        what = "it" if isinstance(unmark(value), Opaque) else "a part"
        reason = f"{what} depends on {names}" if names else f"{what} comes from a provider, or from code that we lack"
        doubt = f"; it is unknown until apply {unknown.doubt}" if unknown else ""
        return answer._replace(status="unseen", reason=reason + doubt)
    return answer


def _blocked(instance: ModuleInstance, block: Block, status: Status) -> Answer | None:
    """The answer for a block whose instances the engine cannot tell."""
    expansion, repeats = instance.expansion(block), repetition(block, instance.has)
    if not (repeats and expansion.has_failed):
        return None
    unknown = expansion.cause and computed(expansion.cause, None, ())
    why = f"the {repeats.name} of {address_of(block)} is {'not known until apply' if unknown else 'invalid'}"
    trace = tuple((step.place, step.message) for step in unknown.steps if step.place) if unknown else ()
    return Answer(instance.prefix[:-1], status if unknown else "fails", reason=why, trace=trace)


def _without_instances(root: ModuleInstance, subject: Subject) -> Answer:
    calls = (
        (each, call)
        for each in root.subtree
        for name, call in each.module.calls.items()
        if each.callee(name) is subject.module or (subject.calls and name == subject.calls[0][0])
    )
    blocked = next(filter(None, (_blocked(each, call, "not evaluated") for each, call in calls)), None)
    return blocked or Answer("", "not evaluated", reason="its module has no such instance")
