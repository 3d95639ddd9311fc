"""Which providers a module requires, and where it uses them."""

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.api import Module, Span, nodes, provider_name

from ._blocks import head, settings
from ._expressions import with_parents


class Use(NamedTuple):
    """`address` is a provider's local name, with `.alias` if one is named."""

    address: str
    place: Span

    @property
    def name(self) -> str:
        return self.address.partition(".")[0]


def requirements(module: Module) -> dict[str, nodes.Argument]:
    """The entries of `required_providers`, by local name."""
    return {name: entry for block in settings(module, "required_providers") for name, entry in block.arguments.items()}


def uses(module: Module) -> Iterator[Use]:
    """All that needs a provider, less the `provider` blocks."""
    for block in (*module.resources.values(), *module.blocks("action")):
        implied = "".join(block.labels[:1]).partition("_")[0]
        yield Use(_address(block.expr("provider")) or implied, head(block))
    for block in (*module.blocks("import"), *module.blocks("removed")):
        if address := _address(block.expr("provider")):
            yield Use(address, head(block))
    for call in module.calls.values():
        passed = call.expr("providers")
        for _, value in passed.items if isinstance(passed, nodes.ObjectExpr) else ():
            if address := _address(value):
                yield Use(address, head(call))
    for function, _ in with_parents(module, nodes.Call):
        if function.name.startswith("provider::"):
            yield Use(".".join(function.name.split("::")[1:-1]), function)


def _address(expr: nodes.Expr | None) -> str | None:
    return provider_name(expr) if expr else None
