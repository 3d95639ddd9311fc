"""Finds the syntax in a module that not every release has."""

from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.references import references
from tflint_py.syntax import nodes
from tflint_py.syntax.source import Span


class SyntaxUse(NamedTuple):
    """A use of newer syntax. `feature` is the name of an attribute of `Features`."""

    feature: str
    what: str
    place: Span


# By the type of the enclosing top-level block, then by the name of an argument or a nested block.
_REPEATED = {"for_each": "resource_for_each"}
_MEMBERS = {
    "data": _REPEATED,
    "resource": _REPEATED,
    "import": {"for_each": "import_for_each", "identity": "import_identity"},
    "module": {"count": "module_repetition", "for_each": "module_repetition", "depends_on": "module_depends_on"},
    "output": {
        "deprecated": "deprecation_notices",
        "ephemeral": "ephemeral_values",
        "precondition": "conditions",
        "type": "output_types",
    },
    "provider": {"for_each": "provider_for_each"},
    "removed": {"lifecycle": "removed_lifecycle"},
    "terraform": {"cloud": "cloud_block", "encryption": "state_encryption"},
    "variable": {
        "const": "source_variables",
        "deprecated": "deprecation_notices",
        "ephemeral": "ephemeral_values",
        "nullable": "nullable",
        "sensitive": "sensitive_values",
        "validation": "variable_validation",
    },
}
_LIFECYCLE = {
    "action_trigger": "actions",
    "destroy": "lifecycle_destroy",
    "enabled": "lifecycle_enabled",
    "postcondition": "conditions",
    "precondition": "conditions",
    "replace_triggered_by": "replace_triggered_by",
}
_BLOCKS = {
    "action": "actions",
    "check": "check_blocks",
    "ephemeral": "ephemeral_values",
    "import": "import_blocks",
    "moved": "moved_blocks",
    "removed": "removed_blocks",
}


def newer_syntax(module: Module, has: Features) -> Iterator[SyntaxUse]:
    """Each use of syntax that a release lacks. Functions are not included."""
    uses = (*_optional_syntax(module, has), *(() if has.hcl2 or module.is_legacy else _bare_expressions(module)))
    return (use for use in uses if not getattr(has, use.feature))


def _optional_syntax(module: Module, has: Features) -> Iterator[SyntaxUse]:
    members = {
        kind: {name: feature for name, feature in features.items() if not getattr(has, feature)}
        for kind, features in _MEMBERS.items()
    }
    for file in module.files.values():
        for block in file.blocks:
            if block.type in _BLOCKS:
                yield SyntaxUse(_BLOCKS[block.type], f"the {block.type} block", block.header)
            if lacking := members.get(block.type):
                yield from _members(block, lacking)
            for lifecycle in block.blocks_of("lifecycle") if block.type != "removed" else ():
                yield from _members(lifecycle, _LIFECYCLE)
                if (protects := lifecycle.expr("prevent_destroy")) and references(protects):
                    yield SyntaxUse("prevent_destroy_variables", "a reference in prevent_destroy", protects)
            if block.type == "variable" and not (has.optional_attributes and has.validation_references):
                yield from _in_variable(block)
            elif block.type == "terraform":
                yield from _in_required_providers(block)
            elif block.type == "resource" and block.labels[:1] == ["terraform_data"]:
                yield SyntaxUse("terraform_data", "the terraform_data resource", block.header)
            elif block.type == "module" and (source := block.expr("source")) and references(source):
                yield SyntaxUse("source_variables", "a reference in a module's source", source)
            elif block.type == "import" and (id_ := block.expr("id")) and not _is_constant(id_):
                yield SyntaxUse("import_expressions", "a reference or a function in an import's id", id_)


def _bare_expressions(module: Module) -> Iterator[SyntaxUse]:
    """Expressions that 0.11 accepts only inside `"${...}"`."""
    plain = (nodes.Literal, nodes.Template, nodes.TupleExpr, nodes.ObjectExpr, nodes.Unary)
    for file in module.files.values():
        pending: list[nodes.Node] = [] if file.source.is_json else [file]
        while pending:
            node = pending.pop()
            if isinstance(node, nodes.Expr) and not isinstance(node, plain):
                yield SyntaxUse("hcl2", "an expression outside quotes", node)
            elif not isinstance(node, nodes.Template):
                pending += reversed(node.children())


def _is_constant(expr: nodes.Expr) -> bool:
    return not references(expr) and not any(isinstance(node, nodes.Call) for node in expr.walk())


def _members(block: nodes.Block, features: dict[str, str]) -> Iterator[SyntaxUse]:
    named = [*block.arguments.items(), *((inner.type, inner.header) for inner in block.blocks)]
    return (
        SyntaxUse(features[name], f"{name} in {block.type} blocks", place) for name, place in named if name in features
    )


def _in_variable(variable: nodes.Block) -> Iterator[SyntaxUse]:
    declared = variable.expr("type")
    for node in declared.walk() if declared and "optional" in declared.text else ():
        if isinstance(node, nodes.Call) and node.name == "optional":
            yield SyntaxUse("optional_attributes", "optional() in a type", node)
    for validation in variable.blocks_of("validation"):
        for reference in references(validation):
            if reference.address != ".".join(["var", *variable.labels]):
                yield SyntaxUse(
                    "validation_references", "a validation that refers to more than its variable", reference.node
                )


def _in_required_providers(settings: nodes.Block) -> Iterator[SyntaxUse]:
    features = {"source": "provider_source_tolerated", "configuration_aliases": "configuration_aliases"}
    for required in settings.blocks_of("required_providers"):
        for entry in required.arguments.values():
            for key, _ in entry.expr.items if isinstance(entry.expr, nodes.ObjectExpr) else ():
                if isinstance(key, nodes.Literal) and key.value in features:
                    yield SyntaxUse(features[str(key.value)], f"{key.value} in required_providers", key)
