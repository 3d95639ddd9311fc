from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Span, Target, Tier, nodes

from ._expressions import is_base, with_parents
from ._new_syntax import WritesNewSyntax


class DeprecatedIndex(WritesNewSyntax):
    """An index or a splat is written with a dot, as in `list.0` or `list.*.id`.

    Brackets replaced these forms in Terraform 0.12, so nothing is reported for a 0.11 target.

    The two splats differ: `list.*.id[0]` is the first id, while `list[*].id[0]` indexes each id. The fix adds
    parentheses where they are needed to keep the meaning.
    """

    id = "deprecated-index"
    preset = "hygiene"
    bad = [
        Example("locals { first = var.zones.0 }", fixed="locals { first = var.zones[0] }"),
        Example("locals { ids = var.subnets.*.id }", fixed="locals { ids = var.subnets[*].id }"),
        Example("locals { id = var.subnets.*.id[0] }", fixed="locals { id = (var.subnets[*].id)[0] }"),
    ]
    good = [
        Example("locals { first = var.zones[0] }"),
        Example('locals { ids = "${var.subnets.*.id}" }', target="terraform@0.11"),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        if not target.has.hcl2:
            return
        # An index inside a dotted splat changes its meaning unless the two are rewritten together.
        splat_fixes: dict[nodes.Expr, Fix | None] = {}
        for splat, parent in with_parents(module, nodes.Splat):
            if splat.dotted:
                item, *steps = _chain(splat.each)
                fix = _splat_fix(splat, item, steps, is_base(splat, parent))
                splat_fixes |= dict.fromkeys(steps, fix)
                yield self.finding(item, "this splat is written .* where [*] is usual", fix=fix)
        for index, _ in with_parents(module, nodes.Index):
            if index.dotted:
                fix = splat_fixes.get(index, Fix("use brackets", Tier.SAFE, (_bracketed(index),)))
                yield self.finding(_step(index), "this index is written with a dot where brackets are usual", fix=fix)


def _chain(expr: nodes.Expr) -> list[nodes.Expr]:
    """What a traversal starts from, and then each of its steps."""
    chain = [expr]
    while isinstance(expr, (nodes.GetAttr, nodes.Index, nodes.Splat)):
        chain.append(expr := expr.base)
    return chain[::-1]


def _step(index: nodes.Index) -> Span:
    return Span(index.source, index.source.text.rindex(".", index.start, index.key.start), index.end)


def _bracketed(index: nodes.Index) -> Edit:
    return Edit.replace(_step(index), f"[{index.key.text}]")


def _splat_fix(splat: nodes.Splat, item: nodes.Expr, steps: list[nodes.Expr], goes_on: bool) -> Fix | None:
    edits = [Edit.replace(item, "[*]"), *(_bracketed(step) for step in steps if isinstance(step, nodes.Index))]
    if goes_on:
        if isinstance(_chain(splat)[0], nodes.SplatItem):
            # Parentheses cannot open in the middle of another splat.
            return None
        path = splat.source.path
        edits = [Edit(path, splat.start, splat.start, "("), *edits, Edit(path, splat.end, splat.end, ")")]
    return Fix("use brackets", Tier.SAFE, tuple(edits))
