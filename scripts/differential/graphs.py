"""Random graphs of plain values, in which the only question is whether a data source is put off until apply."""

from __future__ import annotations

from random import Random

from scripts.differential.oracle import block
from tflint_py.model.features import Features

# An argument, and the key of an instance that it makes, if any.
_REPETITIONS = [("", "")] * 5 + [("count = 0", None), ("count = 1", "[0]"), ("for_each = { a = 1 }", '["a"]')]
_RECENT = 5


def graph(name: str, random: Random, has: Features) -> dict[str, str]:
    files = {f"{name}.tf": block(f'module "{name}"', f'source = "./{name}"')}
    _Module(random, has, files, name, depth=0).write(random.randint(3, 6))
    return files


class _Module:
    """Each declaration may use the values, or wait for the addresses, of the few before it."""

    def __init__(self, random: Random, has: Features, files: dict[str, str], folder: str, depth: int) -> None:
        self.random = random
        self.has = has
        self.files = files
        self.folder = folder
        self.depth = depth
        self.blocks = ['variable "given" {}\n' if depth else block('resource "null_resource" "first"')]
        self.values = ['"k"', "var.given" if depth else "null_resource.first.id"]
        self.waits = ["var.given" if depth else "null_resource.first"]

    def write(self, size: int) -> None:
        kinds = [self.resource, self.data, self.data, self.data, self.local, *[self.call] * (2 - self.depth)]
        for number in range(size):
            self.random.choice(kinds)(f"n{number}")
        self.blocks.append(block('output "out"', f"value = {self.value()}", self.depends_on()))
        self.files[f"{self.folder}/main.tf"] = "\n".join(self.blocks)

    def value(self) -> str:
        return self.random.choice(['"k"', *self.values[-_RECENT:]])

    def depends_on(self) -> str:
        return f"depends_on = [{self.random.choice(self.waits[-_RECENT:])}]" if self.random.random() < 0.35 else ""

    def repeated(self, header: str, address: str, *lines: str) -> str | None:
        """Write a block, and give the address of an instance if it has one."""
        repetition, key = self.random.choice(_REPETITIONS)
        self.blocks.append(block(header, repetition, self.depends_on(), *lines))
        self.waits += dict.fromkeys([address, address + (key or "")])
        if key is None:
            self.values.append(f"tostring(length({address}))")
        return None if key is None else address + key

    def resource(self, name: str) -> None:
        triggers = f'triggers = {{ a = "k", b = {self.value()} }}'
        if instance := self.repeated(f'resource "null_resource" "{name}"', f"null_resource.{name}", triggers):
            self.values.append(f"{instance}.{self.random.choice(('triggers.a', 'triggers.a', 'id'))}")

    def data(self, name: str) -> None:
        lines = [f'inputs = {{ a = "k", b = {self.value()} }}']
        if self.has.conditions and self.random.random() < 0.2:
            check = block("precondition", f'condition = {self.values[-1]} != "z"', 'error_message = "It is wrong."')
            lines.append(block("lifecycle", check))
        if instance := self.repeated(f'data "null_data_source" "{name}"', f"data.null_data_source.{name}", *lines):
            self.values.append(f"{instance}.{self.random.choice(('inputs', 'inputs', 'outputs'))}.a")
            if self.random.random() < 0.5:
                self.blocks.append(block(f'resource "null_resource" "{name}"', f"count = length({instance}.outputs)"))

    def local(self, name: str) -> None:
        self.blocks.append(block("locals", f"{name} = {self.value()}"))
        self.values.append(f"local.{name}")
        self.waits.append(f"local.{name}")

    def call(self, name: str) -> None:
        child = _Module(self.random, self.has, self.files, f"{self.folder}/{name}", self.depth + 1)
        child.write(self.random.randint(0, 3))
        lines = f'source = "./{name}"', f"given = {self.value()}"
        if instance := self.repeated(f'module "{name}"', f"module.{name}", *lines):
            self.values.append(f"{instance}.out")
            self.waits.append(f"{instance}.out")
