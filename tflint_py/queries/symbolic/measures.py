"""What a `count` needs from an unknown value: its length, or its presence (that it is not null or empty)."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.model.expressions import literal_of
from tflint_py.queries.symbolic.tracer import Term
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code, binary, quoted

NULL, EMPTY = "null", '""'
FAILS = "an error"
"""In place of a value, for what `can` tests."""
BLANK = frozenset([NULL, EMPTY])
_TESTS_NON_EMPTY = {(">", 0): True, ("!=", 0): True, (">=", 1): True, ("==", 0): False, ("<", 1): False}


class Transform(NamedTuple):
    """Operations applied before taking a length: split, flatten, remove the `absent` values, remove duplicates."""

    separator: str = ""
    is_flat: bool = False
    absent: frozenset[str] = frozenset()
    is_unique: bool = False

    @property
    def drops(self) -> bool:
        return bool(self.absent) or self.is_unique

    def after(self, function: str) -> Transform:
        """This transform, extended with a function that is applied to the value first."""
        return self._replace(
            is_flat=self.is_flat or function == "flatten",
            absent=BLANK if function == "compact" else self.absent,
            is_unique=self.is_unique or function in ("toset", "distinct"),
        )

    def applied(self, code: Code, is_legacy: bool) -> Code:
        if self.separator:
            code = Code(f"split({quoted(self.separator, is_legacy)}, {code.text})")
        text = f"flatten({code.text})" if self.is_flat else code.text
        if self.absent:
            kept = f"[for each_value in {text} : each_value if each_value != {min(self.absent)}]"
            text = f"compact({text})" if self.absent == BLANK else kept
        text = f"{'distinct' if is_legacy else 'toset'}({text})" if self.is_unique else text
        return code if text == code.text else Code(text)


class Measure(NamedTuple):
    """A term's length, or, if `absent` is not empty, whether the term differs from all of those values.

    With a `loop` the term is its collection, and the measure is the keys of the elements for which `tested` differs.
    """

    term: Term
    transform: Transform = Transform()
    absent: frozenset[str] = frozenset()
    loop: nodes.For | None = None
    tested: nodes.Expr | None = None


def is_present(code: Code, absent: frozenset[str]) -> Code:
    if FAILS in absent:
        return Code(f"can({code.text})")
    return binary("&&", *(binary("!=", code, Code(each)) for each in sorted(absent, reverse=True)))


class PresenceTest(NamedTuple):
    """`holds` is the test's result when `tested` is none of the values in `absent`."""

    tested: nodes.Expr
    absent: frozenset[str]
    holds: bool


def presence_test(expr: nodes.Expr) -> PresenceTest | None:
    """Reads `x != null`, `x == ""`, both together, and `can(x.y)`."""
    expr = nodes.unwrap(expr)
    if isinstance(expr, nodes.Call) and expr.name == "can" and len(expr.arguments) == 1:
        is_path = isinstance(tested := nodes.unwrap(expr.arguments[0]), (nodes.GetAttr, nodes.Index))
        return PresenceTest(tested, frozenset([FAILS]), True) if is_path else None
    if not isinstance(expr, nodes.Binary):
        return None
    if expr.operator in ("&&", "||"):
        first, second = presence_test(expr.left), presence_test(expr.right)
        is_pair = first and second and first.tested.text == second.tested.text
        if first and second and FAILS in first.absent | second.absent:
            return None
        if first and second and is_pair and first.holds == second.holds == (expr.operator == "&&"):
            return first._replace(absent=first.absent | second.absent)
    elif expr.operator in ("==", "!="):
        for tested, other in ((expr.left, expr.right), (expr.right, expr.left)):
            if isinstance(other, nodes.Literal) and other.value in (None, ""):
                return PresenceTest(tested, frozenset([EMPTY if other.value == "" else NULL]), expr.operator == "!=")
    return None


def length_test(expr: nodes.Expr) -> PresenceTest | None:
    """Reads `length(x) > 0` and the like, which test for "" if `x` is a string."""
    if not (isinstance(expr, nodes.Binary) and isinstance(bound := literal_of(expr.right), int)):
        return None
    measured, holds = measured_by(expr.left), _TESTS_NON_EMPTY.get((expr.operator, bound))
    return PresenceTest(measured, frozenset([EMPTY]), holds) if measured and holds is not None else None


def measured_by(expr: nodes.Expr) -> nodes.Expr | None:
    expr = nodes.unwrap(expr)
    is_length = isinstance(expr, nodes.Call) and expr.name == "length" and not expr.expands
    return expr.arguments[0] if isinstance(expr, nodes.Call) and is_length and len(expr.arguments) == 1 else None
