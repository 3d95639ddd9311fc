from collections.abc import Iterator

from tflint_py.api import DiagnosticKind, Example, Finding, Module, Rule, Span, Target, nodes


class DuplicateDeclaration(Rule):
    """A module declares the same thing twice.

    That is a variable, local, output, resource, data source, module call or provider configuration, a backend, a
    `required_providers` block, or an argument of one block. Override files may repeat a declaration.
    """

    id = "duplicate-declaration"
    level = "error"
    engine_errors = (
        "Error: Duplicate",
        "Duplicate resource",
        "Duplicate variable declaration",
        "Duplicate output definition",
        "Duplicate local value definition",
        "Duplicate module call",
        "Duplicate provider configuration",
        "Attribute redefined",
    )
    bad = [Example({"main.tf": 'variable "region" {}', "variables.tf": 'variable "region" {}'})]
    good = [Example({"main.tf": 'variable "region" {}', "override.tf": 'variable "region" {}'})]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for diagnostic in module.diagnostics:
            if diagnostic.kind is DiagnosticKind.REPEATED_ARGUMENT:
                yield self.finding(diagnostic.place, diagnostic.message)
        for address, first, second in module.duplicates:
            yield self._repeated(address, first, second)
        settings = [block for block in module.primary_blocks("terraform") for block in block.blocks]
        for kind, applies in (("backend", target.has.hcl2), ("required_providers", target.has.provider_source)):
            alike = [block for block in settings if block.type == kind and applies]
            yield from (self._repeated(kind, alike[0], block) for block in alike[1:])

    def _repeated(self, what: str, first: nodes.Node, second: nodes.Node) -> Finding:
        related = [(_head(first), "it is first declared here")]
        return self.finding(_head(second), f"{what} is declared twice in this module", related=related)


def _head(declaration: nodes.Node) -> Span:
    return declaration.header if isinstance(declaration, nodes.Block) else declaration
