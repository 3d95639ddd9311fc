from tflint_py.api import Example, Fault, Fix, Module, Plan, Refusal, Tier, nodes
from tflint_py.syntax.code import ONE, ZERO, Code, ancestors, chosen, loses_comment, substituted

from ._base.diagnostic import RefusedByEngine


class BoolArithmetic(RefusedByEngine):
    """A bool is used as a number.

    From Terraform 0.12 a bool never converts to a number, so `var.public * 3` fails; write `var.public ? 3 : 0`.
    Terraform 0.11 multiplies by a bool variable, but not by the result of a comparison.
    """

    id = "bool-arithmetic"
    fault = Fault.BOOL_ARITHMETIC
    bad = [
        Example(
            """
            variable "public" {
              type = bool
            }

            locals {
              subnets = var.public * 3
            }
        """,
            fixed="""
            variable "public" {
              type = bool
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
              type = bool
            }

            locals {
              subnets = var.public ? 3 : 0
            }
        """),
    ]

    def fix(self, plan: Plan, refusal: Refusal) -> Fix | None:
        flag = refusal.place
        holders = (each for each in plan.modules if any(file.source is flag.source for file in each.files.values()))
        module = next(holders, None)
        if not (module and isinstance(flag, nodes.Expr) and (above := ancestors(module, flag))):
            return None
        if not isinstance(above[0], (nodes.Binary, nodes.Unary, nodes.Parens, nodes.Call)):
            return None
        condition = Code.of(flag.expr if isinstance(flag, nodes.Parens) and "\n" not in flag.text else flag)
        product = next(each for each in above if not isinstance(each, nodes.Parens))
        replaced, code = flag, chosen(condition, ONE, ZERO)
        if isinstance(product, nodes.Binary) and (factor := _factor(plan, module, product, flag)):
            replaced, code = product, chosen(condition, Code.of(factor), ZERO)
        return Fix("choose the number with the bool", Tier.UNSAFE, (substituted(module, replaced, code),))


def _factor(plan: Plan, module: Module, product: nodes.Binary, flag: nodes.Expr) -> nodes.Expr | None:
    """The number that a bool multiplies. The branches of a conditional must have one type, and share one line."""
    other = product.right if product.left.contains(flag) else product.left
    if product.operator != "*" or "\n" in product.text or loses_comment(product, flag, other):
        return None
    is_flag = any(other.contains(each.place) for each in plan.refusals(Fault.BOOL_ARITHMETIC))
    is_text = module.is_legacy and not isinstance(nodes.unwrap(other), (nodes.Literal, nodes.Call))
    return None if is_flag or is_text else other
