from collections.abc import Iterator

from tflint_py.api import Example, Finding, Null, Operands, Plan, Rule, Value, always_unequal, kind_of, nodes

from ._fixes.comparisons import SPELLINGS, intended

_FAMILIES = {"list": "sequence", "set": "sequence", "tuple": "sequence", "map": "mapping", "object": "mapping"}
_REMEDIES = {
    "bool": "convert the string with tobool(), or compare it with a string",
    "number": "convert the string with tonumber(), or compare it with a string",
    "sequence": "compare the length with 0, or convert both sides with tolist()",
    "mapping": "compare the length with 0, or convert both sides with tomap()",
}


class MismatchedComparison(Rule):
    """The two sides of `==` or `!=` have different types, so they are never equal.

    `==` never converts. `"true" == true` is false, an element of a `map(string)` never equals `true`, and a
    `list(string)` never equals `[]`, which is a tuple. The plan succeeds and takes the wrong branch.

    A side's type comes from its declaration, from each caller and from its default. Terraform 0.11 does convert, to
    the type of the left side: there `var.on == true` is false for the default `true`, which it stores as `"1"`.

    The fix writes what was probably meant, such as `tobool(x)` or `length(x) == 0`. It is unsafe, since the other
    branch is then taken.
    """

    id = "mismatched-comparison"
    bad = [
        Example(
            """
            variable "features" {
              type    = map(string)
              default = { logging = true }
            }

            locals {
              buckets = var.features["logging"] == true ? 1 : 0
            }
        """,
            fixed="""
            variable "features" {
              type    = map(string)
              default = { logging = true }
            }

            locals {
              buckets = tobool(var.features["logging"]) ? 1 : 0
            }
        """,
        ),
    ]
    good = [
        Example("""
            variable "names" {
              type = list(string)
            }

            locals {
              has_none = length(var.names) == 0
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for comparison in plan.comparisons():
            node = comparison.node
            outcome = f"this is always {'false' if node.operator == '==' else 'true'}"
            for operands in comparison.seen:
                if not plan.target.has.hcl2:
                    if why := always_unequal(node, operands.left, operands.right):
                        fix = intended(comparison, ("string", "bool"))
                        yield self.finding(node, f"{outcome}: {why}", callers=operands.callers, fix=fix)
                elif _is_mistake(node, operands):
                    kinds = kind_of(operands.left), kind_of(operands.right)
                    remedy = _REMEDIES.get(_FAMILIES.get(kinds[0], max(kinds, key=SPELLINGS.__contains__)))
                    sides = " never equals ".join(f"{'an' if kind == 'object' else 'a'} {kind}" for kind in kinds)
                    fix = intended(comparison, kinds)
                    advice = [remedy] if remedy and _are_confusable(*kinds) and not fix else []
                    yield self.finding(node, f"{outcome}: {sides}", callers=operands.callers, advice=advice, fix=fix)


def _are_confusable(first: str, second: str) -> bool:
    if first in _FAMILIES or second in _FAMILIES:
        return _FAMILIES.get(first) == _FAMILIES.get(second)
    return "string" in (first, second)


def _is_mistake(node: nodes.Binary, operands: Operands) -> bool:
    left, right = operands.left, operands.right
    kinds = kind_of(left), kind_of(right)
    if kinds[0] == kinds[1] or any(_says_nothing(value) for value in (left, right)):
        return False
    if _tests_own_fallback(node.left, node.right) or _tests_own_fallback(node.right, node.left):
        return False
    if operands.declared:
        return True
    # A value that may be of any type is often tested on purpose against a marker of another, such as "".
    if not _are_confusable(*kinds):
        return set(kinds) == {"bool", "number"}
    text, other = (left, kinds[1]) if kinds[0] == "string" else (right, kinds[0])
    return not isinstance(text, str) or other not in SPELLINGS or bool(SPELLINGS[other].fullmatch(text))


def _says_nothing(value: Value) -> bool:
    return isinstance(value, Null) or kind_of(value) in ("dynamic", "unseen") or getattr(value, "is_loose", False)


def _tests_own_fallback(call: nodes.Expr, marker: nodes.Expr) -> bool:
    """`try(x, []) == []` asks whether `x` is there."""
    call = nodes.unwrap(call)
    return (
        isinstance(call, nodes.Call) and call.name == "try" and [marker.text] == [a.text for a in call.arguments[-1:]]
    )
