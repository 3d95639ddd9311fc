"""Holds a value in a resource, so that `replace_triggered_by` can refer to it."""

from __future__ import annotations

from tflint_py.fix.edits import Edit, Fix, Tier
from tflint_py.fix.repairs.assertion import caution_for_new_resource, free_name, oldest_features, provider_needs
from tflint_py.fix.writer.blocks import NewBlock, Setting, add_blocks_after
from tflint_py.model.module import Module
from tflint_py.model.references import references
from tflint_py.queries.plan import Plan
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code

_VALUES = ("var", "local", "module", "data", "each", "count", "path", "terraform")


def trigger_resource(plan: Plan, module: Module, resource: nodes.Block, entry: nodes.Expr) -> Fix | None:
    """Creating the new resource replaces nothing: only its update or replacement does."""
    used, parent = references(entry), module.ancestors(entry)[0]
    if entry.source.is_json or "<<" in entry.text or not used:
        return None
    is_whole = isinstance(parent, nodes.Argument)
    # A list that is built from resources wants to be written out instead.
    if not any(each.root in _VALUES for each in used) or (is_whole and not all(each.root in _VALUES for each in used)):
        return None
    has, stem = oldest_features(module, plan), [each for each in used[0].steps if isinstance(each, str)][-1]
    name = free_name([f"{resource.labels[-1]}_{stem}"], {each.labels[-1] for each in module.resources.values()})
    # Unlike `input`, this is not copied to an `output` that would show a sensitive value.
    kind, settings = "terraform_data", dict[str, Setting](triggers_replace=Code.of(entry))
    if not has.terraform_data:
        kind, settings = "null_resource", {"triggers": {"value": Code(f"jsonencode({entry.text})")}}
    reference = f"{kind}.{name}"
    for by, key in (("for_each", "each.key"), ("count", "count.index")):
        if (repeats := resource.expr(by)) and any(key.startswith(f"{each.root}.") for each in used):
            settings, reference = {by: Code.of(repeats), **settings}, f"{reference}[{key}]"
    holder = add_blocks_after(module, resource, NewBlock(("resource", kind, name), settings))
    edits = (Edit.replace(entry, f"[{reference}]" if is_whole else reference), *holder, *provider_needs(module, has))
    return Fix(
        f"hold the value in a {kind} resource, and refer to that{caution_for_new_resource(plan, module)}",
        Tier.UNSAFE,
        edits,
    )
