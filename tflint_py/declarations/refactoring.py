"""The form of `moved`, `removed` and `import` blocks."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.declarations.forms import Faults, bare, fault
from tflint_py.declarations.resources import keyword
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.expressions import literal_of
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Block, Expr, GetAttr, Index, Literal, Name
from tflint_py.syntax.source import Span

_RESERVED = ("count", "each", "local", "path", "self", "terraform", "var")


class Step(NamedTuple):
    """A module call or a resource, such as `module.a` or `data.a.b`. A key that is computed is its expression."""

    name: str
    key: int | str | Expr | None = None

    @property
    def is_call(self) -> bool:
        return self.name.startswith("module.")


Address = tuple[Step, ...]


def refactoring_fault(place: Span, message: str) -> Diagnostic:
    return fault(place, message, DiagnosticKind.REFACTORING)


def address_in(block: Block, name: str, has: Features) -> Address | None:
    """None if the argument is not the address of a resource or of a module call."""
    expr, parts = block.expr(name), list[str | Expr]()
    node = expr and bare(expr, has)
    while isinstance(node, (GetAttr, Index)):
        parts.append(node.name if isinstance(node, GetAttr) else node.key)
        node = node.base
    if not isinstance(node, Name):
        return None
    parts.append(node.name)
    steps: list[Step] = []
    while parts and all(step.is_call for step in steps):
        words = [
            parts.pop() for _ in range(min(len(parts), 3 if parts[-1] in ("data", "ephemeral", "resource") else 2))
        ]
        if len(words) < 2 + (words[0] in ("data", "ephemeral")) or not all(isinstance(word, str) for word in words):
            return None
        key = parts.pop() if parts and not isinstance(parts[-1], str) else None
        value = key.value if isinstance(key, Literal) else key
        if isinstance(key, Literal) and type(value) not in (int, str):
            return None
        if words[0] in _RESERVED and has.reserved_addresses and block.type != "removed":
            return None
        named = words[1:] if words[0] == "resource" and words[2:] else words
        steps.append(Step(".".join(map(str, named)), value))  # type: ignore[arg-type]
    return None if parts else (*steps,)


def check(module: Module, has: Features) -> Faults:
    for kind, applies, check_block in (
        ("moved", has.moved_blocks, _moved),
        ("removed", has.removed_blocks, _removed),
        ("import", has.import_blocks, _import),
    ):
        for block in module.blocks(kind) if applies else ():
            ends = {name: address_in(block, name, has) for name in ("from", "to") if name in block.arguments}
            for name, address in ends.items():
                if not address or (kind != "import" and any(isinstance(step.key, Expr) for step in address)):
                    what = "a resource" if kind == "import" else "a resource or a module call"
                    message = f"{name} must be the address of {what}, with no quotes or attribute"
                    yield refactoring_fault(block.arguments[name].expr, message)
                    break
            else:
                yield from check_block(block, {name: address for name, address in ends.items() if address}, has)


def _moved(block: Block, ends: dict[str, Address], has: Features) -> Faults:
    if len(ends) < 2:
        return
    old, new = ends["from"][-1], ends["to"][-1]
    if old.is_call != new.is_call:
        yield refactoring_fault(block, "from and to must both be resources, or both be module calls")
    elif ends["from"] == ends["to"]:
        yield refactoring_fault(block, "from and to are the same")
    elif not (old.is_call or has.moves_between_types) and old.name.rpartition(".")[0] != new.name.rpartition(".")[0]:
        yield refactoring_fault(block, "this release cannot move a resource to another type")


def _removed(block: Block, ends: dict[str, Address], has: Features) -> Faults:
    if not (address := ends.get("from")):
        return
    if address[-1].name.startswith("data."):
        yield refactoring_fault(block.arguments["from"].expr, "a data source needs no removed block: delete it")
    elif any(step.key is not None for step in address):
        yield refactoring_fault(block.arguments["from"].expr, "removed takes a whole resource or call, with no keys")
    for provisioner in block.blocks_of("provisioner"):
        if address[-1].is_call:
            yield refactoring_fault(provisioner, "only a removed resource can have a provisioner")
        elif keyword(provisioner.expr("when"), has) != "destroy":
            yield refactoring_fault(provisioner, "a provisioner of a removed resource needs when = destroy")


def _import(block: Block, ends: dict[str, Address], has: Features) -> Faults:
    names = [name for name in ("id", "identity") if name in block.arguments]
    if len(names) != 1:
        yield refactoring_fault(block, f"an import block takes {'only one' if names else 'one'} of id and identity")
    elif literal_of(block.expr("id")) == "" and has.empty_import_id_refused:
        yield refactoring_fault(block.arguments["id"].expr, "the id is empty")
    if not (address := ends.get("to")):
        return
    if address[-1].is_call or (address[-1].name.startswith(("data.", "ephemeral.")) and has.import_targets_checked):
        yield refactoring_fault(block.arguments["to"].expr, "only a managed resource can be imported")
    elif address[1:] and "provider" in block.arguments:
        yield refactoring_fault(
            block.arguments["provider"], "an import into a module takes its provider from that module"
        )
