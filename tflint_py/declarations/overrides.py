"""What an override file may not do."""

from __future__ import annotations

from tflint_py.declarations.forms import Faults, fault
from tflint_py.model.blocks import address_of
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.syntax.source import Span

_NEVER = ("check", "import", "moved")
_NEEDS_BASE = ("data", "module", "output", "provider", "resource", "variable")
_CONDITIONS = ("postcondition", "precondition", "validation")


def check(module: Module, has: Features) -> Faults:
    if not (blocks := module.override_blocks()):
        return
    never = _NEVER + ("removed",) * has.newer_blocks_need_base
    based = _NEEDS_BASE + ("ephemeral",) * has.newer_blocks_need_base
    declared = {address_of(block) for kind in based for block in module.primary_blocks(kind)}
    declared |= {f"local.{name}" for block in module.primary_blocks("locals") for name in block.arguments}
    for block in blocks:
        if block.type in never:
            yield fault(block, f"an override file cannot hold {block.type} blocks")
            continue
        # A provider's default configuration is always there.
        needs_base = block.type in based and (block.type != "provider" or "alias" in block.arguments)
        named: list[tuple[str | None, Span]] = [(address_of(block), block)] if needs_base else []
        named += ((f"local.{name}", each) for name, each in block.arguments.items() if block.type == "locals")
        for address, place in named:
            if address and address not in declared and module.is_complete:
                yield fault(place, f"there is no {address} to override: declare it in a file that is not an override")
        if (
            (waits := block.expr("depends_on"))
            and waits.children()
            and block.type in ("data", "module", "output", "resource")
        ):
            yield fault(waits, "an override file cannot set depends_on")
        for inner in (each for parent in (block, *block.blocks_of("lifecycle")) for each in parent.blocks):
            if inner.type in _CONDITIONS and (block.type != "resource" or inner not in block.blocks):
                yield fault(inner, f"an override file cannot hold {inner.type} blocks")
