import os
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from tflint_py.api import (
    Edit,
    Example,
    Excuse,
    Finding,
    Fix,
    Module,
    Plan,
    Rule,
    Target,
    Tier,
    as_reference,
    hcl,
    nodes,
    text_of,
)

from ._blocks import head
from ._expressions import with_parents
from ._providers import uses

_UNUSED: WeakKeyDictionary[Module, set[str]] = WeakKeyDictionary()


class UnusedDeclarations(Rule):
    """A variable, local, data source or provider alias is declared and never used.

    It is left over from code that is gone, or else something that should use it does not. A variable's own validation
    does not count as a use. A file that is linked into several modules is judged by all of them together.

    The fix removes the declaration and its comments, and a variable from the calls that set it. It is safe only for a
    local: callers elsewhere may set a variable, a data source may be read for its effect, and the state may hold
    resources that need the provider.
    """

    id = "unused-declarations"
    preset = "hygiene"
    needs_every_caller = True
    bad = [
        Example(
            """
            variable "zone" {}

            locals {
              port     = 5432
              old_port = 3306
            }

            output "port" {
              value = local.port
            }
            """,
            fixed="""
            locals {
              port = 5432
            }

            output "port" {
              value = local.port
            }
            """,
        ),
    ]
    good = [
        Example("""
            variable "zone" {}

            output "zone" {
              value = var.zone
            }
        """),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding | Excuse]:
        unused = _unused(module)
        for address, declared in _candidates(module):
            if address in unused:
                yield self._unused_finding(address, module)
            else:
                # The file may be linked into other modules.
                yield self.excuse(head(declared))

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        """The same findings again, so that the fix of a variable also takes it out of each call that sets it."""
        by_folder = {module.folder: module for module in plan.own_modules}
        for caller in by_folder.values():
            for call in caller.calls.values():
                if callee := by_folder.get(caller.local_folder(call) or ""):
                    for argument in caller.inputs(call):
                        if (address := f"var.{argument.name}") in _unused(callee):
                            yield self._unused_finding(address, callee, (argument, caller))

    def _unused_finding(self, address: str, module: Module, *passed: tuple[nodes.Argument, Module]) -> Finding:
        declared = module.declarations[address]
        edits = [_removed(declared, module), *(_removed(*each) for each in passed)]
        fix = None
        if all(edits) and not _is_overridden(declared, module):
            tier = Tier.SAFE if isinstance(declared, nodes.Argument) else Tier.UNSAFE
            fix = Fix("remove it", tier, sum(edits, ()))
        related = [(argument, "it is set here") for argument, _ in passed]
        return self.finding(head(declared), f"{address} is declared but never used", related=related, fix=fix)


def _candidates(module: Module) -> Iterator[tuple[str, nodes.Block | nodes.Argument]]:
    # On 0.11 a called module inherits an alias without the call naming it.
    hands_down_aliases = module.is_legacy and module.calls
    for address, declared in module.declarations.items():
        is_alias = address.startswith("provider.") and address.count(".") > 1 and not hands_down_aliases
        if is_alias or isinstance(declared, nodes.Argument) or declared.type in ("variable", "data"):
            yield address, declared


def _unused(module: Module) -> set[str]:
    if module not in _UNUSED:
        used = {*_referred_to(module), *(f"provider.{use.address}" for use in uses(module))}
        _UNUSED[module] = {address for address, _ in _candidates(module)} - used if module.is_complete else set()
    return _UNUSED[module]


def _referred_to(module: Module) -> Iterator[str]:
    """Any mention counts, even where no expression is expected: a wrong removal costs more than a missed one."""
    for node, _ in with_parents(module, nodes.GetAttr):
        if reference := as_reference(node):
            variable = module.variables.get(node.name) if reference.root == "var" else None
            if len(reference.steps) == reference.address_length and not (variable and variable.contains(node)):
                yield reference.address
    for block in (*module.resources.values(), *module.calls.values(), *module.outputs.values()):
        entries = block.expr("depends_on")
        yield from (
            (str(each.value) for each in entries.children() if isinstance(each, nodes.Literal)) if entries else ()
        )


def _removed(node: nodes.Block | nodes.Argument, module: Module) -> tuple[Edit, ...]:
    """JSON, and a file that is linked from another folder, are left to the user."""
    file = module.file_of(node)
    if not file or os.path.dirname(file.source.path) != module.folder:
        return ()
    emptied = (block for block in file.blocks_of("locals") if [*block.arguments.values()] == [node])
    return hcl.remove(module, next(emptied, node))


def _is_overridden(declared: nodes.Block | nodes.Argument, module: Module) -> bool:
    if isinstance(declared, nodes.Argument):
        return sum(declared.name in block.arguments for block in module.blocks("locals")) > 1
    alias = text_of(declared, "alias")
    alike = (block for block in module.blocks(declared.type) if block.labels == declared.labels)
    return sum(text_of(block, "alias") == alias for block in alike) > 1
