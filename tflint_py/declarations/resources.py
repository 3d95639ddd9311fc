"""The meta-arguments, conditions and provisioners of resources, and those that calls and outputs share with them."""

from __future__ import annotations

from tflint_py.declarations.forms import Faults, all_blocks, bare, entries, fault, traversal
from tflint_py.model.blocks import RESOURCE_MODES, address_of
from tflint_py.model.expressions import is_null
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, references
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Block, Expr, Literal, Name, ObjectExpr, TupleExpr

_KEYWORDS = {"when": ("create", "destroy"), "on_failure": ("continue", "fail")}
_PROVISIONERS = ("file", "local-exec", "remote-exec")
_ONE_OF = {"file": ("content", "source"), "remote-exec": ("inline", "script", "scripts")}
_REMOVED_PROVISIONERS = ("chef", "habitat", "puppet", "salt-masterless")


def check(module: Module, has: Features) -> Faults:
    for block in all_blocks(module.files, *RESOURCE_MODES, "action", "check", "module", "output", "removed"):
        repeats = [name for name in ("count", "for_each") if name in block.arguments]
        if repeats[1:]:
            yield fault(block.arguments["for_each"], "a block may have count or for_each, but not both")
        if (waits := block.expr("depends_on")) and (block.type != "output" or has.output_depends_on_checked):
            yield from _depends_on(waits, has)
        if not block.blocks:
            continue
        lifecycles = block.blocks_of("lifecycle")
        for lifecycle in lifecycles:
            if repeats and has.lifecycle_enabled and "enabled" in lifecycle.arguments:
                yield fault(lifecycle.arguments["enabled"], f"a block may have {repeats[0]} or enabled, but not both")
        for parent in lifecycles if block.type in RESOURCE_MODES else [block]:
            for inner in parent.blocks:
                if inner.type in ("assert", "precondition", "postcondition"):
                    yield from _condition(inner, address_of(block) if block.type in RESOURCE_MODES else None)
        for provisioner in block.blocks_of("provisioner") if block.type in ("resource", "removed") else ():
            yield from _provisioner(provisioner, block, has)
    # An override file may supply the host.
    for block in module.resources.values() if module.is_complete else ():
        for provisioner in block.blocks_of("provisioner"):
            connections = [*block.blocks_of("connection"), *provisioner.blocks_of("connection")]
            if connections and not any("host" in each.arguments for each in connections):
                yield fault(connections[-1], "this connection block has no host")


def _depends_on(expr: Expr, has: Features) -> Faults:
    items = entries(expr, has)
    if items is None:
        yield fault(expr, "depends_on must be a list that is written out")
    for item in items or ():
        reference = traversal(item, has, may_be_quoted=True)
        if "${" in item.text and item.text.startswith('"'):
            yield fault(item, "depends_on takes plain addresses: drop the ${ } around this one")
        elif reference is None or reference.root in ("action", "count", "each"):
            yield fault(
                item, "depends_on takes only the addresses of resources, modules and values, with constant keys"
            )
        elif _names_a_part(reference):
            message = f"depends_on takes whole objects: write {reference.address}"
            yield fault(item, message)._replace(replacement=None if item.source.is_json else (item, reference.address))


def _names_a_part(reference: Reference) -> bool:
    rest = reference.rest
    if reference.root in ("var", "local"):
        return bool(rest)
    rest = rest[1:] if rest and isinstance(rest[0], tuple) else rest
    return len(rest) > (reference.root == "module")


def _condition(block: Block, own_address: str | None) -> Faults:
    condition, message = block.expr("condition"), block.expr("error_message")
    if condition and not references(condition):
        yield fault(condition, "a condition must refer to something, or it checks nothing")
    if message and (is_null(message) or isinstance(message, (TupleExpr, ObjectExpr))):
        yield fault(message, "error_message must be a string")
    for reference in references(block):
        if reference.address == own_address and not (reference.rest and isinstance(reference.rest[0], tuple)):
            advice = "; use self" if block.type == "postcondition" else ""
            yield fault(reference.node, f"a {block.type} cannot refer to its own block{advice}")


def keyword(expr: Expr | None, has: Features) -> object:
    """A bare word, or the quoted one of Terraform 0.11."""
    word = expr and bare(expr, has)
    return word.name if isinstance(word, Name) else word.value if isinstance(word, Literal) else None


def _provisioner(provisioner: Block, owner: Block, has: Features) -> Faults:
    name = "".join(provisioner.labels[:1])
    if name in _REMOVED_PROVISIONERS and has.vendor_provisioners_removed:
        yield fault(provisioner, f"the {name} provisioner was removed in Terraform 0.15")
    elif name not in _PROVISIONERS and (hint := did_you_mean(name, _PROVISIONERS, cutoff=0.75)):
        yield fault(provisioner, f"there is no provisioner {name}{hint}")
    for argument, words in _KEYWORDS.items():
        if (expr := provisioner.expr(argument)) and keyword(expr, has) not in words:
            yield fault(expr, f"{argument} must be {' or '.join(words)}")
    if (choices := _ONE_OF.get(name)) and has.vendor_provisioners_removed and not provisioner.blocks_of("_"):
        given = [each for each in choices if (expr := provisioner.expr(each)) and not is_null(expr)]
        if not given:
            yield fault(provisioner, f"the {name} provisioner needs one of {', '.join(choices)}")
    if keyword(provisioner.expr("when"), has) == "destroy" and has.destroy_references_refused:
        for reference in (each for part in (provisioner, *owner.blocks_of("connection")) for each in references(part)):
            is_allowed = reference.root in ("self", "path", "terraform", "tofu")
            if not (is_allowed or reference.address in ("count.index", "each.key")):
                yield fault(
                    reference.node, "a destroy-time provisioner can use only self, count.index, each.key and path"
                )
