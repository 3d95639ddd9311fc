from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Rule, Target, Tier, nodes

from ._expressions import can_drop_around, native


class EmptyListEquality(Rule):
    """A value is compared with `[]`.

    `[]` is a tuple, and `==` compares types as well as elements, so an empty list or set never equals it. Test the
    length instead.

    The fix is unsafe: it changes the answer for an empty list, and `length` fails on a null.
    """

    id = "empty-list-equality"
    preset = "hygiene"
    bad = [
        Example("locals { is_open = var.cidrs == [] }", fixed="locals { is_open = length(var.cidrs) == 0 }"),
        Example("locals { has_any = [] != var.cidrs }", fixed="locals { has_any = length(var.cidrs) != 0 }"),
    ]
    good = [Example("locals { is_open = length(var.cidrs) == 0 }")]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for comparison in native(module, nodes.Binary):
            left, right = comparison.left, comparison.right
            if comparison.operator in ("==", "!=") and (_is_empty(right) or _is_empty(left)):
                fix = _by_length(comparison, left if _is_empty(right) else right)
                yield self.finding(comparison, "an empty list or set does not equal [], which is a tuple", fix=fix)


def _is_empty(expr: nodes.Expr) -> bool:
    return isinstance(expr, nodes.TupleExpr) and not expr.items


def _by_length(comparison: nodes.Binary, tested: nodes.Expr) -> Fix | None:
    if not can_drop_around(comparison, tested):
        return None
    argument = tested.text if isinstance(tested, nodes.Parens) else f"({tested.text})"
    edit = Edit.replace(comparison, f"length{argument} {comparison.operator} 0")
    return Fix("compare its length with 0", Tier.UNSAFE, (edit,))
