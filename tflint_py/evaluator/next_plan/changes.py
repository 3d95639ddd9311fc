"""Whether an instance of a resource is kept, updated in place, replaced or new."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tflint_py.evaluator.expansion import Key, Names, key_text
from tflint_py.evaluator.next_plan.differences import Differs, differs, value_differs
from tflint_py.evaluator.next_plan.ignored import EVERYTHING, ignored_paths, with_ignored
from tflint_py.evaluator.next_plan.moves import moves_above, prior_object
from tflint_py.evaluator.prior import PriorObject
from tflint_py.evaluator.resources import Config, Resource, resource_in
from tflint_py.model.references import as_reference
from tflint_py.providers.updates import Effect, Update, updates_of
from tflint_py.syntax.nodes import Expr, GetAttr, Index
from tflint_py.syntax.source import Span
from tflint_py.values.causes import NO_CAUSE, Cause, Reason
from tflint_py.values.unknowns import Site, cause_of, suspected
from tflint_py.values.value import HIDDEN, NULL, Map, Seq, Value, unmark


class Why(NamedTuple):
    """The start of a trace. If it is not certain, the cause holds the condition."""

    cause: Cause
    is_certain: bool


class Change(NamedTuple):
    """`config` is what a kept or updated object is planned from.

    `renewed` says why it is new or replaced, `pending` why it changes at all, and `unknown` why an update in place
    leaves an attribute unknown.
    """

    config: Config
    prior: PriorObject | None = None
    renewed: Why | None = None
    pending: Why | None = None
    unknown: Mapping[str, Why] = {}
    changed: frozenset[str] = frozenset()


def change_of(resource: Resource, key: Key) -> Change | None:
    """None on a cycle."""
    known: dict[Key, Change | None] = resource.instance.memo.once((resource.address, "changes"), dict)
    if key not in known:
        known[key] = None
        if planned := _by_key(resource).get(key):
            known[key] = _Planner(resource, key).change(*planned)
    return known[key]


def pending_changes(resource: Resource) -> list[Why]:
    """Why a data source that depends on a resource must wait."""
    changes = (change_of(resource, key) for key, _ in resource.expansion.instances)
    found = [each.pending for each in changes if each and each.pending]
    instance, expansion = resource.instance, resource.expansion
    if found or expansion.unseen or expansion.has_failed or not (prior := instance.walk.prior):
        return found
    keys = {key for key, _ in expansion.instances}
    keys |= {0, None} if keys & {0, None} and "for_each" not in resource.block.arguments else set()
    if keys.issuperset(prior.keys(instance.walk.shared, (*instance.address, (resource.address, None)))):
        return []
    message = f"{resource.address} loses an instance"
    cause = Cause(Reason.RESOURCE, resource.block.header, message, (), resource.full_address)
    return [_doubtful(cause, message) if moves_above(instance) else Why(cause, True)]


def _by_key(resource: Resource) -> dict[Key, tuple[Config, Names]]:
    instances, configs = resource.expansion.instances, resource.configs
    if len(configs) != len(instances):
        return {}
    pairs = zip(instances, configs, strict=True)
    return resource.instance.memo.once((resource.address, "by key"), lambda: {k: (c, names) for (k, names), c in pairs})


def _doubtful(cause: Cause, condition: str) -> Why:
    """The step has a place, since a trace drops those that have none."""
    return Why(Cause(Reason.ASSUMED, cause.place, f"this matters if {condition}", (cause,), condition), False)


def _strongest(found: list[Why]) -> Why | None:
    return max(found, key=lambda why: why.is_certain, default=None)


class _Planner:
    def __init__(self, resource: Resource, key: Key) -> None:
        self._resource = resource
        self._instance = resource.instance
        self._block = resource.block
        self._key = key
        self._name = resource.address + key_text(key)

    def change(self, config: Config, names: Names) -> Change:
        resource, name, header = self._resource, self._name, self._block.header
        prior = prior_object(
            self._instance, self._block, resource.address, self._instance.instance_key(self._block, self._key)
        )
        if not isinstance(prior, PriorObject):
            if resource.exists(self._key):
                return Change(config)
            if prior is None:
                new = Why(self._step(header, f"{name} is new"), True)
            else:
                new = _doubtful(self._step(header, f"we cannot see whether {name} exists"), f"{name} is new")
            return Change(config, None, new, new)
        paths = ignored_paths(self._block)
        kept = dict(prior.arguments) if EVERYTHING in paths else with_ignored(config, prior.arguments, paths)
        skipped = {*kept} if EVERYTHING in paths else {str(path[0]) for path in paths if len(path) == 1}
        replacements = [Why(self._step(header, f"{name} is tainted, so it is replaced"), True)] * prior.is_tainted
        updates: list[Why] = []
        unknown: dict[str, list[Why]] = {}
        changed = dict(self._differences(prior, kept, skipped))
        for argument, how in changed.items():
            update = updates_of(self._block.labels[0]).get(argument, Update()) if resource.schema else Update()
            if how is not Differs.HARMLESSLY and update.effect is not Effect.UPDATES:
                replacements.append(self._because(argument, kept, how, update.effect))
            updates.append(self._because(argument, kept, how, Effect.UPDATES))
            for attribute in (*update.unknown, *update.may_be_unknown) if how is not Differs.HARMLESSLY else ():
                why = updates[-1]
                if why.is_certain and attribute not in update.unknown:
                    why = _doubtful(why.cause, f"the update leaves {attribute} unknown")
                unknown.setdefault(attribute, []).append(why)
        replacements += self._triggers(names)
        reasons = {attribute: best for attribute, found in unknown.items() if (best := _strongest(found))}
        return Change(
            kept, prior, _strongest(replacements), _strongest(replacements + updates), reasons, frozenset(changed)
        )

    def _differences(self, prior: PriorObject, config: Config, skipped: set[str]) -> Iterator[tuple[str, Differs]]:
        site = Site(self._instance.has, self._block.header)
        for name in dict.fromkeys([*config, *prior.arguments]):
            if name not in skipped and (
                how := differs(name, prior, config.get(name, NULL), self._resource.schema, site)
            ):
                yield name, how

    def _step(self, place: Span, message: str, *parents: Cause) -> Cause:
        known = tuple(each for each in parents if each is not NO_CAUSE)
        return Cause(Reason.RESOURCE, place, message, known, self._resource.full_address)

    def _because(self, argument: str, config: Config, how: Differs, effect: Effect) -> Why:
        blocks = (each.header for each in self._block.blocks if argument in (each.type, *each.labels))
        place = self._block.arguments.get(argument) or next(blocks, self._block.header)
        value = config.get(argument, NULL)
        source = cause_of(value if how is Differs.YES else suspected(value))
        what = f"{argument} {'changed' if how is Differs.YES else 'may have changed'}"
        outcome = {Effect.UPDATES: "is updated", Effect.REPLACES: "is replaced", Effect.MAY_REPLACE: "may be replaced"}
        cause = self._step(
            place, f"{what}, {'so' if how is Differs.YES else 'and then'} {self._name} {outcome[effect]}", source
        )
        if effect is Effect.MAY_REPLACE:
            return _doubtful(cause, f"a change of {argument} replaces {self._name}")
        if how is Differs.YES:
            return Why(cause, True)
        # A value that may be unknown has its own condition.
        has_condition = any(step.reason is Reason.ASSUMED for step in cause.path())
        return Why(cause, False) if has_condition else _doubtful(cause, f"{argument} of {self._name} has changed")

    def _triggers(self, names: Names) -> Iterator[Why]:
        lists = filter(None, (each.expr("replace_triggered_by") for each in self._block.blocks_of("lifecycle")))
        for entry in (each for listed in lists for each in listed.children() if isinstance(each, Expr)):
            for why in self._fired(entry, names):
                cause = self._step(entry, f"replace_triggered_by names it, so {self._name} is replaced", why.cause)
                yield Why(cause, why.is_certain)

    def _fired(self, entry: Expr, names: Names) -> Iterator[Why]:
        """An entry names a resource, an instance or an attribute. An instance that is new fires none."""
        steps: list[Value] = []
        while not ((reference := as_reference(entry)) and not reference.rest) and isinstance(entry, (GetAttr, Index)):
            steps.insert(
                0, entry.name if isinstance(entry, GetAttr) else self._instance.evaluate_quietly(entry.key, names)
            )
            entry = entry.base
        if not reference or reference.address not in self._instance.module.resources:
            return
        other = resource_in(self._instance, reference.address)
        keys = [key for key, _ in other.expansion.instances] if other.is_managed else []
        is_sure = not other.expansion.unseen
        if steps and other.expansion.by in ("count", "for_each"):
            wanted = unmark(steps.pop(0))
            is_sure &= type(wanted) in (int, str)
            keys = [key for key in keys if not is_sure or str(key) == str(wanted)]
        for key in keys:
            change = change_of(other, key)
            if not (change and change.pending and (change.prior or not change.pending.is_certain)):
                continue
            how = Differs.YES
            if steps:
                before = Map(dict(change.prior.attributes), rest=HIDDEN) if change.prior else HIDDEN
                after = _at(self._instance.value(other.address), [key] if key is not None else [])
                how = value_differs(_at(before, steps), _at(after, steps))
            if how is Differs.YES and is_sure:
                yield change.pending
            elif how:
                yield _doubtful(change.pending.cause, f"what replace_triggered_by names in {other.address} changes")


def _at(value: Value, steps: list[Value]) -> Value:
    """A part of a value, or the value itself where that is not known."""
    for step in steps:
        whole = unmark(value)
        if isinstance(whole, Map):
            value = found if (found := whole.get(str(step))) is not None else NULL
        elif isinstance(whole, Seq):
            value = whole.items[step] if type(step) is int and step < len(whole.items) else NULL
    return value
