"""What Terraform's own arguments and labels say about a block, read from the syntax alone."""

from __future__ import annotations

from tflint_py.model.features import Features
from tflint_py.syntax.nodes import Argument, Block, Body, Expr, GetAttr, Index, Literal, Name, ObjectExpr, unwrap

RESOURCE_MODES = ("resource", "data", "ephemeral")
_PREFIXES = {"variable": "var", "output": "output", "module": "module", "check": "check"}


def text_of(body: Body, name: str) -> str | None:
    """An argument that is written as a plain string."""
    expr = body.expr(name)
    literal = expr and unwrap(expr)
    return literal.value if isinstance(literal, Literal) and isinstance(literal.value, str) else None


def address_of(block: Block) -> str | None:
    """How its module refers to a block, such as `var.a` or `data.a.b`. None if it declares no name."""
    if block.type in RESOURCE_MODES and len(block.labels) == 2:
        return ".".join(block.labels if block.type == "resource" else [block.type, *block.labels])
    if len(block.labels) != 1:
        return None
    if block.type == "provider":
        return ".".join(filter(None, ["provider", block.labels[0], text_of(block, "alias")]))
    return f"{_PREFIXES[block.type]}.{block.labels[0]}" if block.type in _PREFIXES else None


def nested_name(block: Block) -> str:
    """The type of a nested block, or of those that a `dynamic` block makes."""
    return "".join(block.labels[:1]) if block.type == "dynamic" else block.type


def repetition(block: Block, has: Features) -> Argument | None:
    """The argument that decides a block's instances."""
    if block.type == "module" and not has.module_repetition:
        return None
    if found := block.arguments.get("count") or block.arguments.get("for_each"):
        return found
    lifecycles = block.blocks_of("lifecycle") if has.lifecycle_enabled else []
    return lifecycles[0].arguments.get("enabled") if lifecycles else None


def provisioning(block: Block) -> list[Block]:
    """A resource's provisioners, and the `connection` blocks that they use."""
    provisioners = block.blocks_of("provisioner")
    shared = block.blocks_of("connection") if provisioners else []
    return [*provisioners, *shared, *(inner for each in provisioners for inner in each.blocks_of("connection"))]


def provider_of(block: Block) -> str:
    """The provider configuration that a resource names or implies, such as `aws` or `aws.east`."""
    written = block.expr("provider")
    return (written and provider_name(written)) or block.labels[0].partition("_")[0]


def provider_name(expr: Expr) -> str:
    """The provider configuration that an expression names, such as `aws.east`, without any instance key."""
    expr = unwrap(expr)
    if isinstance(expr, Index):
        return provider_name(expr.base)
    if isinstance(expr, GetAttr):
        return f"{provider_name(expr.base)}.{expr.name}"
    if isinstance(expr, Literal):
        # The null provider's name parses as a value.
        return "null" if expr.value is None else str(expr.value)
    return expr.name if isinstance(expr, Name) else ""


def passed_providers(call: Block) -> list[tuple[str, Expr]]:
    """Each configuration's name in the called module, with the expression that names it in the caller."""
    passed = call.expr("providers")
    return [(provider_name(key), value) for key, value in passed.items] if isinstance(passed, ObjectExpr) else []


def without_host(source: str) -> str:
    """A provider's namespace and type. Registries mirror one another, so the host says nothing of the schemas."""
    *_, owner, name = ["hashicorp", *source.split("/")]
    return f"{'hashicorp' if owner == 'opentofu' else owner}/{name}"
