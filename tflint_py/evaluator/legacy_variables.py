"""0.11 leaves a module's unused variables out of its graph, so it never evaluates what a caller gives them."""

from __future__ import annotations

from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.model.module import Module
from tflint_py.model.references import references


def _users(module: Module) -> dict[str, set[str]]:
    users: dict[str, set[str]] = {}
    for user in module.declarations:
        for reference in module.references(user):
            users.setdefault(reference.address, set()).add(user)
    return users


def is_used(instance: ModuleInstance, name: str) -> bool:
    """Whether anything needs a variable, other than a variable of a further module that nothing needs."""
    module, address = instance.module, f"var.{name}"
    users = instance.walk.shared.once((module, "users"), lambda: _users(module)).get(address, set())
    if not all(user.startswith("module.") for user in users):
        return True
    for call in (user.removeprefix("module.") for user in users):
        children = instance.children(call).values()
        for argument in module.inputs(module.calls[call]):
            passes_it = any(each.address == address for each in references(argument))
            if passes_it and all(is_used(child, argument.name) for child in children):
                return True
    return False
