"""The edits that a commit may make to a stack."""

from collections.abc import Callable
from copy import deepcopy
from itertools import pairwise
from random import Random

from scripts.differential.changes.stacks import (
    ARGUMENTS,
    REPETITIONS,
    Stack,
    Text,
    Thing,
    is_required,
    new_thing,
    new_use,
    new_value,
)


def edited(random: Random, applied: Stack) -> Stack:
    """With a `count` or `for_each` that fails if what it uses has become unknown."""
    stack = deepcopy(applied)
    chosen = random.choice(stack.things)
    for edit in random.sample(_EDITS, random.randint(1, 2)):
        edit(random, stack, chosen if random.random() < 0.7 else random.choice(stack.things))
    use = new_use(random, stack.things[stack.things.index(chosen) :])
    probes: list[tuple[str, Text]] = [
        ("for_each", ["toset([", *use, "])"]),
        ("for_each", ["{ (", *use, ") = 1 }"]),
        ("count", ["length(compact([", *use, "]))"]),
        ("count", ["md5(", *use, ') != "" ? 1 : 0']),
    ]
    stack.probes.append(random.choice(probes))
    return stack


def _set_argument(random: Random, stack: Stack, thing: Thing) -> None:
    name = random.choice(ARGUMENTS[thing.type])
    thing.arguments[name] = new_value(random, name, stack.things[: stack.things.index(thing)])


def _drop_argument(random: Random, stack: Stack, thing: Thing) -> None:
    if not is_required(thing, name := random.choice(ARGUMENTS[thing.type])):
        thing.arguments.pop(name, None)


def _change_setting(random: Random, stack: Stack, thing: Thing) -> None:
    for name in random.sample(sorted(stack.settings), 2):
        stack.settings[name] = random.choice(["a", "b"])


def _ignore(random: Random, stack: Stack, thing: Thing) -> None:
    name = random.choice(ARGUMENTS[thing.type])
    by_key = [f'[{name}["k"]]'] * (name in ("triggers", "keepers"))
    thing.ignores = "" if thing.is_data else random.choice(["all", f"[{name}]", f"[{name}]", *by_key])
    _set_argument(random, stack, thing)


def _repeat(random: Random, stack: Stack, thing: Thing) -> None:
    before = thing.repeats
    old, thing.repeats = thing.instance(0), random.choice(REPETITIONS)
    if type(before) is not type(thing.repeats) and not stack.moves and _can_move(random, thing):
        stack.moves.append((old, thing.instance(0)))


def _rename(random: Random, stack: Stack, thing: Thing) -> None:
    if stack.moves:
        return
    old = thing.address
    thing.name += "b"
    if _can_move(random, thing):
        chain = [old, f"{old}c", thing.address] if random.random() < 0.3 else [old, thing.address]
        stack.moves += pairwise(chain)


def _extract(random: Random, stack: Stack, thing: Thing) -> None:
    """Moves a resource into a module of its own."""
    is_named = any(use.thing is thing for each in stack.things for use in each.triggered_by)
    if thing.call or thing.repeats or thing.triggered_by or is_named or stack.moves:
        return
    old, thing.call = thing.address, True
    if _can_move(random, thing):
        stack.moves.append((old, f"{thing.address}.{thing.type}.this"))


def _add(random: Random, stack: Stack, thing: Thing) -> None:
    stack.things.append(new_thing(random, stack.things))


def _can_move(random: Random, thing: Thing) -> bool:
    return not thing.is_data and random.random() < 0.6


_EDITS: list[Callable[[Random, Stack, Thing], None]] = [
    *[_set_argument] * 3,
    *[_change_setting] * 2,
    _drop_argument,
    _ignore,
    _repeat,
    _rename,
    _extract,
    _add,
]
