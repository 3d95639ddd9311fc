"""References that the engine refuses without evaluating them, even in `try` or in a block with no instances."""

from __future__ import annotations

from collections.abc import Container

from tflint_py.evaluator.deployment import Deployment
from tflint_py.model.blocks import address_of, nested_name, passed_providers, provider_name, provider_of
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, references
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Argument, Block, Literal, Node

_ATTRIBUTES = {
    "count": ("index",),
    "each": ("key", "value"),
    "path": ("module", "root", "cwd"),
    "terraform": ("workspace", "env", "applying"),
    "tofu": ("workspace", "applying"),
}
_KINDS = {"var": "variable", "local": "local", "module": "module call", "data": "data source"}
_REPEATED_BY = {"count": "count", "each": "for_each"}
_UNCHECKED_ROOTS = ("action", "provider", "run", "check", "output")


def undefined_references(
    deployment: Deployment, module: Module, skipped: Container[Node]
) -> dict[Block | None, list[Diagnostic]]:
    """By the `content` block or the call that must be expanded for the engine to see them, and None for all others."""
    found_in: dict[Block | None, list[Diagnostic]] = {}
    if not module.is_complete:
        return found_in
    owners = [
        (each, module.references(address)) for address, each in module.declarations.items() if each not in skipped
    ]
    for owner, found in [*owners, *((block, references(block)) for block in module.blocks("import"))]:
        for reference in found:
            if (message := _why_undefined(deployment, module, owner, reference)) and is_checked(
                deployment, module, owner, reference
            ):
                diagnostic = Diagnostic(DiagnosticKind.REFERENCE, message, reference.node)
                is_late = deployment.target.has.module_repetition and _is_instance_name_in_input(
                    module, owner, reference
                )
                within = owner if is_late and isinstance(owner, Block) else content_around(owner, reference.node)
                found_in.setdefault(within, []).append(diagnostic)
    return found_in


def _is_instance_name_in_input(module: Module, owner: Block | Argument, reference: Reference) -> bool:
    """Validation gives the arguments of every call both `count` and `each`."""
    if not (isinstance(owner, Block) and owner.type == "module"):
        return False
    is_named = reference.address in ("count.index", "each.key", "each.value")
    return is_named and any(each.contains(reference.node) for each in module.inputs(owner))


def content_around(owner: Block | Argument, node: Node) -> Block | None:
    """The engine looks at the `for_each` of every dynamic block, however deep, before it expands any."""
    dynamics = [each for each in owner.walk() if isinstance(each, Block) and each.type == "dynamic"]
    if any((keys := dynamic.expr("for_each")) and keys.contains(node) for dynamic in dynamics):
        return None
    contents = [content for dynamic in dynamics for content in dynamic.blocks_of("content") if content.contains(node)]
    return max(contents, key=lambda content: content.start, default=None)


def is_checked(deployment: Deployment, module: Module, owner: Block | Argument, reference: Reference) -> bool:
    """Whether the engine checks references here. Elsewhere it raises another error first, or may never look."""
    node = reference.node
    if isinstance(owner, Argument):
        return True
    if owner.type == "import" and (keys := owner.expr("for_each")):
        return keys.contains(node)
    if owner.type == "output" and (waits := owner.expr("depends_on")) and waits.contains(node):
        return deployment.target.has.output_depends_on_checked
    if owner.type == "variable":
        return any(block.contains(node) for block in owner.blocks_of("validation"))
    if owner.type == "provider":
        name = (address_of(owner) or "").removeprefix("provider.")
        is_plain = (reference.root in ("var", "local") or not module.is_legacy) and not owner.source.is_json
        return is_plain and (module.is_legacy or uses_provider(deployment, module, name, set()))
    for nested in owner.blocks:
        if nested.type == "connection" and nested.contains(node):
            return any(not each.blocks_of("connection") for each in owner.blocks_of("provisioner"))
        if nested_name(nested) == "lifecycle" and nested.contains(node):
            triggers = nested.expr("replace_triggered_by")
            if triggers and triggers.contains(node):
                return "_" in reference.root and len(reference.steps) > 1 and reference.address not in module.resources
            return any(check.contains(node) for check in nested.blocks if check.type.endswith("condition"))
    return True


def uses_provider(deployment: Deployment, module: Module, name: str, visited: set[tuple[Module, str]]) -> bool:
    """The engine drops a provider's configuration if no resource needs it."""
    visited.add((module, name))
    if any(provider_of(block) == name for block in module.resources.values()):
        return True
    for call in module.calls.values():
        callee = deployment.tree.callee(module, call, ()) if module.local_folder(call) else None
        if callee is None:
            continue
        passed = passed_providers(call)
        inner = [key for key, value in passed if provider_name(value) == name]
        inner += [] if passed or "." in name else [name]
        names = (each for each in inner if (callee, each) not in visited and each not in callee.providers)
        if any(uses_provider(deployment, callee, each, visited) for each in names):
            return True
    return False


def _why_undefined(deployment: Deployment, module: Module, owner: Block | Argument, reference: Reference) -> str | None:
    kind, address = reference.steps[0], reference.address
    declared = module.declarations.get(address)
    if kind in _UNCHECKED_ROOTS:
        return None
    if declared is None:
        return _undeclared(module, owner, reference)
    if not isinstance(declared, Block) or kind == "var":
        return None
    if kind == "module":
        is_skipped = module.is_legacy and isinstance(owner, Argument)
        return None if is_skipped else _missing_output(deployment, module, declared, reference)
    if declared in module.checked_data and not any(
        each.contains(declared) and each.contains(reference.node) for each in module.blocks("check")
    ):
        return f"{address} exists only inside its check block"
    if module.is_legacy or not reference.rest or isinstance(reference.node, Literal):
        return None
    step = reference.rest[0]
    if "count" in declared.arguments and step == "count":
        return f"{address}.count is from Terraform 0.11: write length({address})"
    if "count" in declared.arguments and isinstance(step, str):
        return f"{address} has count, so it needs an index first: {address}[0].{step}"
    if "for_each" in declared.arguments and step in ("id", "arn") and not _may_be_key(declared, step):
        return f'{address} has for_each, so it needs a key first: {address}["key"].{step}'
    if isinstance(step, tuple) and not {"count", "for_each"} & declared.arguments.keys():
        return f"{address} has no count or for_each, so it takes no index"
    return None


def _may_be_key(resource: Block, name: object) -> bool:
    keys = resource.arguments["for_each"]
    return bool(references(keys)) or any(isinstance(node, Literal) and node.value == name for node in keys.walk())


def _missing_output(deployment: Deployment, module: Module, call: Block, reference: Reference) -> str | None:
    """Later releases look for an output only when they evaluate the reference."""
    if deployment.target.has.outputs_found_by_evaluation or not module.local_folder(call) or not reference.output:
        return None
    callee = deployment.tree.callee(module, call, ())
    if not callee or not callee.files or not callee.is_complete or reference.output in callee.outputs:
        return None
    return f'{reference.address} has no output "{reference.output}"{did_you_mean(reference.output, callee.outputs)}'


def _undeclared(module: Module, owner: Block | Argument, reference: Reference) -> str | None:
    kind, address = reference.root, reference.address
    name = address.partition(".")[2]
    # Evaluation finds a local that is missing, and in a local a missing module is merely unknown.
    if module.is_legacy and (kind == "local" or (kind == "module" and isinstance(owner, Argument))):
        return None
    if module.is_legacy and kind == "count" and (isinstance(owner, Argument) or owner.type in ("module", "output")):
        return f"{address} exists only in a resource or a data source"
    if (kind in _KINDS or kind in _ATTRIBUTES) and not (name or module.is_legacy):
        return f"{kind} cannot be used as a whole: name one of its parts, as in {kind}.NAME"
    if kind in _ATTRIBUTES or kind == "self":
        return None if module.is_legacy else _out_of_place(owner, reference, name)
    if kind in _KINDS and name:
        alike = (each for each in module.declarations if each.startswith(f"{kind}."))
        return f"there is no {_KINDS[kind]} {address} in this module{did_you_mean(address, alike)}"
    # In JSON, the iterator of a dynamic block inside a provider's own block looks like a resource.
    if kind in _KINDS or (reference.node.source.is_json and (module.is_legacy or '"dynamic"' in owner.text)):
        return None
    if len(reference.steps) == 1:
        declared = (each for each in (f"var.{kind}", f"local.{kind}") if each in module.declarations)
        meant = next(declared, f'the string "{kind}"')
        return f"{kind} alone names nothing; did you mean {meant}?"
    hint = f"; did you mean data.{address}?" if f"data.{address}" in module.resources else ""
    return f"there is no resource {address} in this module{hint or did_you_mean(address, module.declarations)}"


def _out_of_place(owner: Block | Argument, reference: Reference, name: str) -> str | None:
    kind, node = reference.root, reference.node
    if kind == "self":
        inside = [nested for nested in owner.walk() if isinstance(nested, Block) and nested.contains(node)]
        if any(block.type in ("provisioner", "connection", "postcondition") for block in inside):
            return None
        return "self exists only in a provisioner, a connection or a postcondition"
    if name not in _ATTRIBUTES[kind]:
        return f"there is no {reference.address}{did_you_mean(name, _ATTRIBUTES[kind])}"
    argument = _REPEATED_BY.get(kind)
    if argument is None:
        return None
    repeats = owner.arguments.get(argument) if isinstance(owner, Block) else None
    if repeats is None:
        return f"{reference.address} exists only in a block that has {argument}"
    return f"{reference.address} does not exist yet in {argument} itself" if repeats.contains(node) else None
