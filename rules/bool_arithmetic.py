from tflint_py.api import Diagnostic, DiagnosticKind, Example, Fix, Module, Plan, Tier, nodes
from tflint_py.api.hcl import ONE, ZERO, Code, conditional, loses_comment, replace_expr

from ._base.diagnostic import DiagnosticRule


class BoolArithmetic(DiagnosticRule):
    """A bool is used as a number.

    From Terraform 0.12 a bool never converts to a number, so `var.public * 3` fails; write `var.public ? 3 : 0`.
    Terraform 0.11 multiplies by a bool variable, but not by the result of a comparison.
    """

    id = "bool-arithmetic"
    kind = DiagnosticKind.BOOL_ARITHMETIC
    engine_errors = ("number required, but have bool", "should be TypeInt, got TypeBool")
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

    def fix(self, plan: Plan, diagnostic: Diagnostic) -> Fix | None:
        flag = diagnostic.place
        module = next((each for each in plan.modules if each.file_of(flag)), None)
        if not (module and isinstance(flag, nodes.Expr) and (above := module.ancestors(flag))):
            return None
        if not isinstance(above[0], (nodes.Binary, nodes.Unary, nodes.Parens, nodes.Call)):
            return None
        condition = Code.of(flag.expr if isinstance(flag, nodes.Parens) and "\n" not in flag.text else flag)
        product = next(each for each in above if not isinstance(each, nodes.Parens))
        replaced, code = flag, conditional(condition, ONE, ZERO)
        if isinstance(product, nodes.Binary) and (factor := _factor(plan, module, product, flag)):
            replaced, code = product, conditional(condition, Code.of(factor), ZERO)
        return Fix("use a conditional in place of the arithmetic", Tier.UNSAFE, replace_expr(module, replaced, code))


def _factor(plan: Plan, module: Module, product: nodes.Binary, flag: nodes.Expr) -> nodes.Expr | None:
    """The number that a bool multiplies. The branches of a conditional must have one type, and share one line."""
    other = product.right if product.left.contains(flag) else product.left
    if product.operator != "*" or "\n" in product.text or loses_comment(product, flag, other):
        return None
    is_flag = any(other.contains(each.place) for each in plan.diagnostics(DiagnosticKind.BOOL_ARITHMETIC))
    is_text = module.is_legacy and not isinstance(nodes.unwrap(other), (nodes.Literal, nodes.Call))
    return None if is_flag or is_text else other
