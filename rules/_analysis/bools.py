"""Whether an expression is a bool whatever a caller passes, and whether it may be null."""

from tflint_py.api import Module, as_reference, declared_type, literal_of, nodes, references, type_name

_PREDICATES = ("alltrue", "anytrue", "can", "contains", "endswith", "fileexists", "startswith", "strcontains")
_ARITHMETIC = ("+", "-", "*", "/", "%")


def is_plain_bool(expr: nodes.Expr, module: Module, bound: set[str]) -> bool:
    """`bound` are the names that an enclosing `for` expression shadows."""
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
            kind, is_set = declared_type(declared, reference.rest)
            if not (is_set and type_name(kind) == "bool"):
                return False
        elif not _gives_bool(expr):
            return False
    return True


def _gives_bool(expr: nodes.Expr) -> bool:
    if isinstance(expr, (nodes.Binary, nodes.Unary)):
        return expr.operator not in _ARITHMETIC
    return expr.name in _PREDICATES if isinstance(expr, nodes.Call) else type(literal_of(expr)) is bool


def may_guard_null(expr: nodes.Expr, module: Module, visited: set[str]) -> bool:
    """Whether the code allows for a null here, even if no caller that we see passes one."""
    expr = nodes.unwrap(expr)
    if isinstance(expr, (nodes.Binary, nodes.Unary)) or (
        isinstance(expr, nodes.Call) and expr.name in (*_PREDICATES, "coalesce")
    ):
        return False
    if any(isinstance(node, nodes.Literal) and node.value is None for node in expr.walk()):
        return True
    attributes = {node.name for node in expr.walk() if isinstance(node, nodes.GetAttr)}
    if any(_may_be_left_out(name, module) for name in attributes):
        return True
    for reference in references(expr):
        declared = module.declarations.get(reference.address)
        if reference.address in visited or declared is None:
            continue
        visited.add(reference.address)
        if isinstance(declared, nodes.Argument):
            if not reference.rest and may_guard_null(declared.expr, module, visited):
                return True
        elif declared.type != "variable":
            # A provider's attribute or a module's output is null whenever it is not set.
            return True
        elif isinstance(default := declared.expr("default"), nodes.Literal) and default.value is None:
            return True
    return False


def _may_be_left_out(attribute: str, module: Module) -> bool:
    """Whether some variable lets a caller leave out an attribute of this name, with no default."""
    pending: list[nodes.Node] = [*filter(None, (variable.expr("type") for variable in module.variables.values()))]
    for node in pending:
        if attribute not in node.text:
            continue
        for key, value in node.items if isinstance(node, nodes.ObjectExpr) else ():
            if literal_of(key) == attribute and _is_optional_null(value):
                return True
        pending += node.children()
    return False


def _is_optional_null(declared: nodes.Expr) -> bool:
    if not (isinstance(declared, nodes.Call) and declared.name == "optional"):
        return False
    return len(declared.arguments) < 2 or getattr(declared.arguments[1], "value", True) is None
