import os
from collections.abc import Iterator

from tflint_py.api import Example, Excuse, Finding, Fix, Module, Rule, Target, Tier, as_reference, nodes, text_of

from ._blocks import head
from ._expressions import is_json, with_parents
from ._providers import uses
from ._removal import removal


class UnusedDeclarations(Rule):
    """A variable, local, data source or provider alias is declared and never used.

    It is left over from code that is gone, or else something that should use it does not. A variable's own validation
    does not count as a use. A file that is linked into several modules is judged by all of them together.

    The fix removes the declaration and its comments. It is safe only for a local: callers may still set a variable,
    a data source may be read for the sake of its failure, and the state may hold resources that need the provider.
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
        used = {*_referred_to(module), *(f"provider.{use.address}" for use in uses(module))}
        for address, declared in module.declarations.items():
            kind = address.partition(".")[0] if isinstance(declared, nodes.Argument) else declared.type
            # On 0.11 a called module inherits an alias without the call naming it.
            is_alias = kind == "provider" and address.count(".") > 1 and not (module.is_legacy and module.calls)
            if not (is_alias or kind in ("variable", "local", "data")):
                continue
            if address in used or not module.is_complete:
                yield self.excuse(head(declared))
            else:
                fix = _removed(declared, module)
                yield self.finding(head(declared), f"{address} is declared but never used", fix=fix)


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


def _removed(declared: nodes.Block | nodes.Argument, module: Module) -> Fix | None:
    """One that is overridden, or lies in a file of another folder, is left to the user."""
    is_local = isinstance(declared, nodes.Argument)
    file = next(file for file in module.files.values() if file.source is declared.source)
    if is_json(file) or os.path.dirname(file.source.path) != module.folder or _is_repeated(declared, module):
        return None
    holder = next(block for block in file.blocks if block.contains(declared))
    node = holder if is_local and len(holder.arguments) == 1 else declared
    return Fix("remove it", Tier.SAFE if is_local else Tier.UNSAFE, (removal(node, file),))


def _is_repeated(declared: nodes.Block | nodes.Argument, module: Module) -> bool:
    if isinstance(declared, nodes.Argument):
        return sum(declared.name in block.arguments for block in module.blocks("locals")) > 1
    alias = text_of(declared, "alias")
    alike = (block for block in module.blocks(declared.type) if block.labels == declared.labels)
    return sum(text_of(block, "alias") == alias for block in alike) > 1
