from collections.abc import Iterator

from tflint_py.api import (
    Comparison,
    Example,
    Excuse,
    Finding,
    Fix,
    Module,
    Null,
    Plan,
    Rule,
    Tier,
    kind_of,
    literal_of,
    nodes,
)
from tflint_py.api.hcl import Code, Keyword, loses_comment, replace_expr, set_arguments

from ._analysis.bools import is_plain_bool, may_guard_null


class RedundantBoolComparison(Rule):
    """A bool is compared with `true` or `false`.

    `x == true` is `x`, and `x == false` is `!x`. The short form is safer too: it converts the string `"true"`, which a
    caller or `-var` may pass, while `==` silently finds it unequal.

    A root's variable with no type gets just such a string from `-var`, so there the fix adds `type = bool` too.

    It is reported only where `x` is a bool in every value that the linter sees. It is not reported where `x` may be
    null, since `null == true` is false while `null ? a : b` fails.

    The fix is safe where no caller can make `x` anything but true or false: the result of an operator, a `bool`
    variable with `nullable = false`, or an `optional(bool, ...)` attribute with a default. Elsewhere it is unsafe.
    """

    id = "redundant-bool-comparison"
    needs_every_caller = True
    bad = [
        Example(
            """
            variable "public" {
              type     = bool
              nullable = false
            }

            locals {
              subnets = var.public == true ? 3 : 0
            }
        """,
            fixed="""
            variable "public" {
              type     = bool
              nullable = false
            }

            locals {
              subnets = var.public ? 3 : 0
            }
        """,
        ),
    ]
    good = [
        Example("""
            variable "public" {
              type    = bool
              default = null
            }

            locals {
              subnets = var.public == true ? 3 : 0
            }
        """),
        Example("locals { public = [for subnet in [{ public = true }] : try(subnet.public == true, false)] }"),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding | Excuse]:
        for comparison in plan.comparisons() if plan.target.has.hcl2 else ():
            node = comparison.node
            for tested, literal, side in ((node.left, node.right, 0), (node.right, node.left, 1)):
                if isinstance(literal, nodes.Literal) and type(literal.value) is bool and literal_of(tested) is None:
                    yield from self._check(plan, comparison, tested, literal.value == (node.operator == "=="), side)
                    break

    def _check(
        self, plan: Plan, comparison: Comparison, tested: nodes.Expr, keeps: bool, side: int
    ) -> Iterator[Finding | Excuse]:
        values = [(each.left, each.right)[side] for each in comparison.seen if not each.declared]
        declared = [(each.left, each.right)[side] for each in comparison.seen if each.declared]
        if any(isinstance(value, Null) or kind_of(value) != "bool" for value in values):
            yield self.excuse(comparison.node)
        elif (values or "bool" in map(kind_of, declared)) and not _guards_null(comparison, tested):
            meaning = "the same as the bool alone" if keeps else "the same as negating the bool with !"
            message, fix = f"this comparison is {meaning}", _fix(comparison, tested, keeps)
            if variable := _untyped_input(plan, comparison.module, tested):
                message += f", unless -var or TF_VAR_ sets {tested.text}: with no type it is then a string"
                typed = set_arguments(comparison.module, variable, {"type": Keyword("bool")})
                fix = Fix(f"declare it with type = bool, and {fix.title}", fix.tier, fix.edits and (*fix.edits, *typed))
            yield self.finding(comparison.node, message, fix=fix)


def _untyped_input(plan: Plan, module: Module, tested: nodes.Expr) -> nodes.Block | None:
    variable = module.variables.get(tested.text.removeprefix("var.")) if tested.text.startswith("var.") else None
    return variable if variable and module is plan.root_module and not variable.expr("type") else None


def _guards_null(comparison: Comparison, tested: nodes.Expr) -> bool:
    """`try(x, false)` gives a null back, which is why `try(x == true, false)` is written."""
    module = comparison.module
    if may_guard_null(tested, module, set()):
        return True
    parent = module.ancestors(comparison.node)[0]
    return isinstance(parent, nodes.Call) and parent.name == "try" and not is_plain_bool(tested, module, set())


def _fix(comparison: Comparison, tested: nodes.Expr, keeps: bool) -> Fix:
    module, title = comparison.module, "drop the comparison" if keeps else "negate the bool with !"
    replaced: nodes.Expr = comparison.node
    above = module.ancestors(replaced)
    if isinstance(above[0], nodes.Parens) and isinstance(above[1], nodes.Unary) and above[1].operator == "!":
        replaced, keeps = above[1], not keeps
    loops = (each for each in above if isinstance(each, (nodes.For, nodes.TemplateFor)))
    bound = {name for loop in loops for name in (loop.key_name, loop.value_name) if name}
    if not keeps and isinstance(tested, nodes.Unary) and is_plain_bool(tested.operand, module, bound):
        tested, keeps = tested.operand, True
    if loses_comment(replaced, tested):
        return Fix(title, Tier.SHOWN)
    tier = Tier.SAFE if is_plain_bool(tested, module, bound) else Tier.UNSAFE
    code = Code.of(tested) if keeps else Code.of(tested).negated()
    return Fix(title, tier, replace_expr(module, replaced, code))
