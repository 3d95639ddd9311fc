"""What the plan holds for an instance that exists already, or may."""

from __future__ import annotations

from collections.abc import Callable

from tflint_py.evaluator.drawn import drawn_attribute
from tflint_py.evaluator.next_plan.changes import Change, Why
from tflint_py.evaluator.next_plan.ignored import ignored_paths
from tflint_py.evaluator.objects import Explain
from tflint_py.evaluator.resources import Config, Resource
from tflint_py.evaluator.stamps import Stamper
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.types import UNSEEN
from tflint_py.values.unknowns import inputs_of
from tflint_py.values.value import (
    HIDDEN,
    NULL,
    TRACED,
    UNKNOWN,
    Map,
    Null,
    Opaque,
    Sensitive,
    Seq,
    Unknown,
    Value,
    flags_of,
    mark,
    type_of,
    unmark,
    unmark_deep,
)

Build = Callable[[Config, Explain | None], Map]
"""The object for a configuration: a new one if it is told why its attributes are unknown, else one that exists."""


def next_object(resource: Resource, change: Change, given: Config, build: Build) -> Value:
    """`given` is the configuration with nothing ignored, from which a replacement is planned."""
    renewed = change.renewed
    if renewed and renewed.is_certain:
        return build(given, _explainer(resource, renewed))
    kept = _kept(resource, change, build)
    if not renewed:
        return kept
    new = build(given, _explainer(resource, renewed))
    items = {name: _either(item, new.items.get(name, HIDDEN)) for name, item in kept.items.items()}
    return Map(items, rest=None if kept.rest is None else _either(kept.rest, new.rest or HIDDEN))


def applied_object(resource: Resource, name: str, config: Config, build: Build) -> Map:
    """An instance in an earlier commit. `name` is its whole address."""
    stamper, type_ = resource.instance.walk.stamper, resource.block.labels[0]
    assert stamper
    config = {argument: settled(value) for argument, value in config.items()}
    built = build(config, None)
    items = dict(built.items)
    if type_ == "terraform_data":
        items["output"] = unmark_deep(config.get("input", NULL))
    applied = {} if ignored_paths(resource.block) else config
    for attribute, item in items.items():
        origin = drawn_attribute(type_, name, attribute, applied) or f"{name}.{attribute}"
        items[attribute] = stamper.stamped(item, _origin(stamper, config, attribute) or origin)
    return Map(items, rest=built.rest)


def settled(value: Value) -> Value:
    """What apply made of a value that was unknown during the plan, such as a timestamp."""
    if not flags_of(value) & TRACED:
        return value
    if isinstance(value, Sensitive):
        return mark(settled(value.value))
    return value.mapped(settled) if isinstance(value, (Seq, Map)) else Opaque(UNSEEN)


def _origin(stamper: Stamper, config: Config, attribute: str) -> str | None:
    value = config.get(attribute, NULL)
    return None if isinstance(unmark(value), Null) else stamper.fingerprint(value) or None


def _explainer(resource: Resource, why: Why) -> Explain:
    def explain(name: str, certain: bool) -> Cause:
        cause = resource.set_by_provider(name, certain)
        return Cause(cause.reason, cause.place, cause.message, (why.cause,), cause.subject)

    return explain


def _kept(resource: Resource, change: Change, build: Build) -> Map:
    built, prior, stamper = build(change.config, None), change.prior, resource.instance.walk.stamper
    items = dict(built.items)
    for name, item in built.items.items():
        if prior and name in prior.attributes and name not in change.changed:
            # A configured value keeps its marks, which a state has lost.
            items[name] = item if name in change.config and not flags_of(unmark(item)) else prior.attributes[name]
        elif stamper and (origin := _origin(stamper, change.config, name)):
            items[name] = stamper.stamped(item, origin)
    for name, why in change.unknown.items():
        if name in items and isinstance(unmark(change.config.get(name, NULL)), Null):
            items[name] = _after_update(resource, name, items[name], why, change.config)
    return Map(items, rest=built.rest)


def _after_update(resource: Resource, name: str, before: Value, why: Why, config: Config) -> Value:
    cause = Cause(Reason.RESOURCE, resource.block.header, f"that makes {resource.address}.{name} unknown", (why.cause,))
    type_ = type_of(before) if type_of(before).is_primitive else UNSEEN
    if resource.block.labels[0] == "terraform_data":
        type_ = type_of(unmark_deep(config.get("input", NULL)))
    unknown = Unknown(type_, cause)
    return unknown if why.is_certain else Opaque(UNSEEN, inputs_of(before), unknown)


def _either(kept: Value, new: Value) -> Value:
    """The value of an attribute of an object that may be replaced."""
    if flags_of(kept) & UNKNOWN:
        return kept if flags_of(new) & UNKNOWN else Opaque(UNSEEN, suspect=kept)
    if not flags_of(new) & TRACED:
        return kept
    type_ = type_of(unmark(new))
    return mark(Opaque(type_ if type_.is_primitive else UNSEEN, suspect=unmark(new)), isinstance(new, Sensitive))
