from tflint_py.api import Example, Fault

from ._refused import RefusedByEngine


class BoolArithmetic(RefusedByEngine):
    """A bool is used as a number.

    From Terraform 0.12 a bool never converts to a number, so `var.public * 3` fails; write `var.public ? 3 : 0`.
    Terraform 0.11 multiplies by a bool variable, but not by the result of a comparison.
    """

    id = "bool-arithmetic"
    fault = Fault.BOOL_ARITHMETIC
    bad = [
        Example("""
            variable "public" {
              type = bool
            }

            locals {
              subnets = var.public * 3
            }
        """),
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
