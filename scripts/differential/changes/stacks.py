"""A small stack as data that can be edited, and its text."""

import json
from dataclasses import dataclass, field
from random import Random

from scripts.differential.oracle import block

ATTRIBUTES = {
    "null_resource": ["id"],
    "terraform_data": ["id", "id", "output"],
    "random_pet": ["id"],
    "random_id": ["id", "hex"],
    "random_string": ["result"],
    "null_data_source": ["outputs", "random"],
}
ARGUMENTS = {
    "null_resource": ["triggers"],
    "terraform_data": ["input", "triggers_replace"],
    "random_pet": ["keepers", "length", "prefix"],
    "random_id": ["keepers", "byte_length"],
    "random_string": ["keepers", "length", "special"],
    "null_data_source": ["inputs"],
}
_MAPS = ("triggers", "keepers", "inputs")
_SETTINGS = {
    "length": ["2", "3", '"2"'],
    "byte_length": ["8", "9"],
    "special": ["true", "false"],
    "prefix": ['"a"', '"b"'],
}
_REQUIRED = {"random_id": "byte_length", "random_string": "length"}
_PLAIN = ['"a"', '"b"', '"1"', "1", "var.v", "local.l", "local.m.x", 'file("${path.module}/note.txt")', "lower(var.v)"]
_RARE = ["timestamp()", "null", 'sensitive("a")']
REPETITIONS = [None, None, None, 1, 2, 3, ("a",), ("a", "b")]
Repetition = int | tuple[str, ...] | None


@dataclass(eq=False)
class Thing:
    """A resource or data source. With `call` it stands alone in a module of that name, which `repeats` applies to."""

    type: str
    name: str
    repeats: Repetition = None
    call: bool = False
    arguments: dict[str, "Text"] = field(default_factory=dict)
    ignores: str = ""
    triggered_by: list["Use"] = field(default_factory=list)
    depends_on: list["Thing"] = field(default_factory=list)

    @property
    def is_data(self) -> bool:
        return self.type == "null_data_source"

    @property
    def address(self) -> str:
        return f"module.{self.name}" if self.call else f"{'data.' * self.is_data}{self.type}.{self.name}"

    def instance(self, position: int) -> str:
        if self.repeats is None:
            return self.address
        keys = range(self.repeats) if isinstance(self.repeats, int) else self.repeats
        return f"{self.address}[{json.dumps(keys[min(position, len(keys) - 1)])}]"


@dataclass(eq=False)
class Use:
    """A reference. With no position it names the whole block."""

    thing: Thing
    position: int | None
    attribute: str = ""
    is_through_local: bool = False

    @property
    def direct(self) -> str:
        whole = self.thing.address if self.position is None else self.thing.instance(self.position)
        return f"{whole}.{self.attribute}" if self.attribute else whole


Text = list[str | Use]
"""An expression, whose references follow what they refer to through an edit."""


@dataclass
class Stack:
    things: list[Thing]
    settings: dict[str, str]
    moves: list[tuple[str, str]] = field(default_factory=list)
    probes: list[tuple[str, Text]] = field(default_factory=list)


def new_stack(random: Random) -> Stack:
    stack = Stack([], {"v": "A", "l": "a", "x": "a", "y": "a", "note": "a"})
    for _ in range(random.randint(1, 4)):
        stack.things.append(new_thing(random, stack.things))
    return stack


def new_thing(random: Random, earlier: list[Thing]) -> Thing:
    kinds = [*ATTRIBUTES, "null_resource", "terraform_data", "terraform_data"]
    type_ = random.choice([each for each in kinds if earlier or each != "null_data_source"])
    thing = Thing(type_, f"r{len(earlier)}", random.choice(REPETITIONS), random.random() < 0.2)
    for name in ARGUMENTS[type_]:
        if name == _REQUIRED.get(type_) or thing.is_data or random.random() < 0.7:
            thing.arguments[name] = new_value(random, name, earlier)
    local = [each for each in earlier if not (each.call or each.is_data)]
    if local and not (thing.call or thing.is_data) and random.random() < 0.25:
        other = random.choice(local)
        position = random.choice([None, 0, 1])
        attribute = random.choice(["", *ATTRIBUTES[other.type]]) if position is not None else ""
        thing.triggered_by.append(Use(other, position, attribute))
    if earlier and (thing.is_data or thing.call) and random.random() < 0.4:
        thing.depends_on.append(random.choice(earlier))
    return thing


def is_required(thing: Thing, argument: str) -> bool:
    return thing.is_data or argument == _REQUIRED.get(thing.type)


def new_use(random: Random, things: list[Thing]) -> Text:
    thing = random.choice(things)
    use = Use(thing, random.randint(0, 2), random.choice(ATTRIBUTES[thing.type]), random.random() < 0.3)
    return ["jsonencode(", use, ")"] if use.attribute.startswith("output") else [use]


def new_value(random: Random, argument: str, earlier: list[Thing]) -> Text:
    if argument in _SETTINGS:
        return [random.choice(_SETTINGS[argument])]
    roll = random.random()
    if earlier and roll < 0.45:
        use = new_use(random, earlier)
        value = random.choice([use, use, ['"x-${', *use, '}"'], ["upper(", *use, ")"]])
    else:
        value = [random.choice(_RARE if roll > 0.95 and argument != "inputs" else _PLAIN)]
    if argument in _MAPS:
        return ["{ k = ", *value, random.choice([" }", ", j = local.m.y }"])]
    return random.choice([value, value, ["{ k = ", *value, " }"], ["[", *value, "]"], ["tolist([", *value, "])"]])


def files_of(stack: Stack) -> dict[str, str]:
    settings, named = stack.settings, dict[str, str]()

    def text(parts: Text) -> str:
        return "".join(part if isinstance(part, str) else reference(part) for part in parts)

    def reference(use: Use) -> str:
        return f"local.{named.setdefault(use.direct, f'u{len(named)}')}" if use.is_through_local else use.direct

    files = {"note.txt": settings["note"]}
    blocks = [block('variable "v"', f'default = "{settings["v"]}"')]
    for thing in stack.things:
        arguments = [f"{name} = {text(value)}" for name, value in thing.arguments.items()]
        waits = f"depends_on = [{', '.join(each.address for each in thing.depends_on)}]" * bool(thing.depends_on)
        if thing.call:
            blocks.append(
                block(f'module "{thing.name}"', f'source = "./{thing.name}"', _repeats(thing), waits, *arguments)
            )
            files[f"{thing.name}/main.tf"] = _module(thing)
        else:
            blocks.append(_declaration(thing, thing.name, _repeats(thing), waits, *arguments))
    blocks += (block("moved", f"from = {old}", f"to = {new}") for old, new in stack.moves)
    blocks += (
        block(f'resource "null_resource" "p{at}"', f"{by} = {text(value)}")
        for at, (by, value) in enumerate(stack.probes)
    )
    constants = [f'l = "{settings["l"]}"', f'm = {{ x = "{settings["x"]}", y = "{settings["y"]}" }}']
    blocks.append(block("locals", *constants, *(f"{name} = {value}" for value, name in named.items())))
    return files | {"main.tf": "\n".join(blocks)}


def _repeats(thing: Thing) -> str:
    if isinstance(thing.repeats, tuple):
        return f"for_each = toset({json.dumps(thing.repeats)})"
    return "" if thing.repeats is None else f"count = {thing.repeats}"


def _declaration(thing: Thing, name: str, *lines: str) -> str:
    triggers = ", ".join(use.direct for use in thing.triggered_by)
    rules = [
        f"ignore_changes = {thing.ignores}" * bool(thing.ignores),
        f"replace_triggered_by = [{triggers}]" * bool(triggers),
    ]
    header = f'{"data" if thing.is_data else "resource"} "{thing.type}" "{name}"'
    return block(header, *lines, block("lifecycle", *rules) * any(rules))


def _module(thing: Thing) -> str:
    inner = f"{'data.' * thing.is_data}{thing.type}.this"
    return "".join(
        [
            *(block(f'variable "{name}"') for name in thing.arguments),
            _declaration(thing, "this", *(f"{name} = var.{name}" for name in thing.arguments)),
            *(block(f'output "{name}"', f"value = {inner}.{name}") for name in dict.fromkeys(ATTRIBUTES[thing.type])),
        ]
    )
