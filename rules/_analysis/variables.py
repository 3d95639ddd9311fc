"""The variables that expressions read."""

from tflint_py.api import Module, nodes, references


def variables_behind(module: Module, *exprs: nodes.Expr) -> list[str]:
    """Their names, each once: first those that are read directly, then those behind locals."""
    addresses = [each.address for expr in exprs for each in references(expr)]
    for address in addresses:
        if address.startswith("local.") and address in module.declarations:
            addresses += [each.address for each in module.references(address) if each.address not in addresses]
    return [each.removeprefix("var.") for each in dict.fromkeys(addresses) if each.startswith("var.")]
