"""Whether an expression is a bool that is never null, whatever any caller passes."""

from tflint_py.api import Module, as_reference, nodes

PREDICATES = ("alltrue", "anytrue", "can", "contains", "endswith", "fileexists", "startswith", "strcontains")
_ARITHMETIC = ("+", "-", "*", "/", "%")


def is_plain_bool(expr: nodes.Expr, module: Module, bound: set[str]) -> bool:
    """`bound` are the names that a `for` around the expression gives another meaning."""
    pending, seen = [(expr, bound)], set()
    while pending:
        expr, bound = pending.pop()
        expr = nodes.unwrap(expr)
        reference = as_reference(expr)
        declared = reference and reference.root not in bound and module.declarations.get(reference.address)
        if isinstance(expr, nodes.Conditional):
            pending += [(expr.then, bound), (expr.otherwise, bound)]
        elif isinstance(expr, nodes.Call) and expr.name in ("try", "coalesce") and not expr.expands:
            pending += [(argument, bound) for argument in expr.arguments]
        elif reference and isinstance(declared, nodes.Argument) and not reference.rest:
            pending += [] if declared in seen else [(declared.expr, set())]
            seen.add(declared)
        elif reference and isinstance(declared, nodes.Block) and declared.type == "variable":
            if not _is_declared_bool(declared, reference.rest):
                return False
        elif not _gives_bool(expr):
            return False
    return True


def _gives_bool(expr: nodes.Expr) -> bool:
    if isinstance(expr, (nodes.Binary, nodes.Unary)):
        return expr.operator not in _ARITHMETIC
    return expr.name in PREDICATES if isinstance(expr, nodes.Call) else type(_literal(expr)) is bool


def _literal(expr: nodes.Expr | None) -> object:
    return expr.value if isinstance(expr, nodes.Literal) else None


def _is_declared_bool(variable: nodes.Block, steps: tuple[object, ...]) -> bool:
    """`nullable = false` keeps a null out of a variable, and a default in `optional` out of an attribute."""
    declared, is_set = variable.expr("type"), _literal(variable.expr("nullable")) is False
    for step in steps:
        if not (isinstance(declared, nodes.Call) and declared.arguments):
            return False
        inner, is_set = declared.arguments[0], False
        if declared.name == "object" and isinstance(inner, nodes.ObjectExpr):
            declared = next((value for key, value in inner.items if _literal(key) == step), None)
        else:
            declared = inner if declared.name in ("list", "map") else None
        if isinstance(declared, nodes.Call) and declared.name == "optional" and declared.arguments:
            declared, *default = declared.arguments
            is_set = any(type(_literal(each)) is bool for each in default)
    return is_set and isinstance(declared, nodes.Name) and declared.name == "bool"
