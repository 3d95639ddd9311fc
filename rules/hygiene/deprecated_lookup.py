from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Rule, Target, Tier, nodes

from ._expressions import binds_loosely, breaks_line, can_drop_around, native


class DeprecatedLookup(Rule):
    """`lookup` is called without a default.

    `lookup(map, key)` is an old spelling of `map[key]`: both fail when the key is missing. Nothing is reported for a
    0.11 target, where only some expressions can be indexed.
    """

    id = "deprecated-lookup"
    preset = "hygiene"
    bad = [
        Example('locals { size = lookup(var.sizes, "db") }', fixed='locals { size = var.sizes["db"] }'),
        Example(
            'locals { size = lookup(var.big ? var.large : var.small, "db") }',
            fixed='locals { size = (var.big ? var.large : var.small)["db"] }',
        ),
    ]
    good = [Example('locals { size = lookup(var.sizes, "db", 1) }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for call in native(module, nodes.Call) if target.has.hcl2 else ():
            if call.name == "lookup" and len(call.arguments) == 2 and not call.expands:
                yield self.finding(call, "lookup without a default is an old spelling of an index", fix=_index(call))


def _index(call: nodes.Call) -> Fix | None:
    collection, key = call.arguments
    if not can_drop_around(call, collection, key):
        return None
    base = f"({collection.text})" if binds_loosely(collection) or breaks_line(collection) else collection.text
    return Fix("index with brackets", Tier.SAFE, (Edit.replace(call, f"{base}[{key.text}]"),))
