"""How one module names, requires and configures providers."""

from __future__ import annotations

import re

from tflint_py.declarations.forms import (
    NAME_RULE,
    Faults,
    all_blocks,
    bare,
    entries,
    fault,
    is_name,
    is_number_or_bool,
    traversal,
    why_not,
)
from tflint_py.model.blocks import RESOURCE_MODES
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.expressions import literal_of
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.sources.versions import CONSTRAINT_RULE, is_constraint
from tflint_py.suggest import did_you_mean, near_miss
from tflint_py.syntax.nodes import Argument, Block, Expr, Index, ObjectExpr
from tflint_py.syntax.source import Span

_PART = r"[^\W_]+(?:-[^\W_]+)*"
_SOURCE = rf"(?:(?:[\w.-]+(?::[0-9]+)?/)?(?:{_PART}|-)/)?({_PART})"
_WELL_KNOWN = [
    f"hashicorp/{name}" for name in ("aws", "azuread", "azurerm", "google", "helm", "kubernetes", "null", "random")
]
_FIELDS = ("configuration_aliases", "source", "version")


def provider_fault(place: Span, message: str) -> Diagnostic:
    return fault(place, message, DiagnosticKind.PROVIDER)


def check(module: Module, has: Features) -> Faults:
    for required in (each for block in module.blocks("terraform") for each in block.blocks_of("required_providers")):
        for inner in required.blocks:
            yield provider_fault(inner, f"each provider is an argument here: write {inner.type} = {{ ... }}")
        for entry in required.arguments.values():
            yield from _local_name(entry.name, entry)
            yield from _requirement(entry, has)
    yield from _misspelt(module)
    for block in module.blocks("provider"):
        yield from _configuration(block, has)
    for block in all_blocks(module.files, *RESOURCE_MODES, "action", "import"):
        if named := block.expr("provider"):
            yield from _reference(named, has)
    for call in module.blocks("module"):
        if passed := call.expr("providers"):
            yield from _passed(bare(passed, has), has)


def _misspelt(module: Module) -> Faults:
    """Only a registry can say that there is no such provider."""
    named: dict[str, Span] = {name.partition(".")[0]: block for name, block in module.providers.items()}
    named |= {name: expr for name, fields in module.required_providers.items() if (expr := fields.get("source"))}
    for name, place in named.items():
        source = module.provider_source(name)
        if source not in _WELL_KNOWN and (meant := near_miss(source, _WELL_KNOWN)):
            yield provider_fault(place, f'this names the provider {source}; did you mean "{meant}"?')._replace(
                caveat="unless a registry has it"
            )


def _local_name(name: str, place: Span) -> Faults:
    if not re.fullmatch(_PART, name) or name != name.lower():
        yield provider_fault(place, "a provider's name holds only lowercase letters, digits and single dashes")


def _requirement(entry: Argument, has: Features) -> Faults:
    expr = bare(entry.expr, has)
    if not isinstance(expr, ObjectExpr):
        yield from _constraint(expr, has)
        return
    for key, value in expr.items:
        field = literal_of(key)
        if field == "version":
            yield from _constraint(value, has)
        elif field == "source":
            yield from _source(value, has)
        elif field == "configuration_aliases" and has.configuration_aliases:
            yield from _aliases(entry.name, value, has)
        elif has.configuration_aliases and isinstance(field, str) and field != "//":
            advice = did_you_mean(field, _FIELDS) or "; settings belong in a provider block"
            yield provider_fault(key, f"a required provider takes no {field}{advice}")


def _text(what: str, expr: Expr, has: Features) -> Faults:
    if why := why_not("string", expr, has):
        yield provider_fault(expr, f"{what} {why}")


def _constraint(expr: Expr, has: Features, may_be_number: bool = False) -> Faults:
    yield from _text("a provider's version", expr, has)
    text = literal_of(expr)
    if isinstance(text, str):
        if not is_constraint(text) or (has.provider_source and re.search(r"(^|[\s,=<>])v", text)):
            yield provider_fault(expr, CONSTRAINT_RULE)
    elif is_number_or_bool(expr, has) and not may_be_number:
        yield provider_fault(expr, "a provider's version must be a string")


def _source(expr: Expr, has: Features) -> Faults:
    yield from _text("source", expr, has)
    if is_number_or_bool(expr, has):
        yield provider_fault(expr, "source must be a string")
    elif has.provider_source and isinstance(text := literal_of(expr), str):
        if not (found := re.fullmatch(_SOURCE, text)):
            yield provider_fault(expr, "a provider's source is [host/]namespace/type, such as hashicorp/aws")
        elif found[1].lower().startswith("terraform-"):
            yield provider_fault(
                expr, "a provider's type cannot start with terraform-: it is not the repository's name"
            )


def _aliases(name: str, expr: Expr, has: Features) -> Faults:
    items = entries(expr, has)
    if items is None:
        yield provider_fault(expr, "configuration_aliases must be a list that is written out")
    for item in items or ():
        alias = traversal(item, has)
        if not alias or alias.root != name:
            yield provider_fault(item, f"an alias of this provider is written as {name}.NAME, with no quotes")


def _configuration(block: Block, has: Features) -> Faults:
    yield from _local_name("".join(block.labels[:1]) or "unnamed", block)
    if alias := block.expr("alias"):
        yield from _text("alias", alias, has)
        if isinstance(text := literal_of(alias), str) and not is_name(text):
            yield provider_fault(alias, f"this is not a valid alias: {NAME_RULE}")
    elif "for_each" in block.arguments and has.provider_for_each:
        yield provider_fault(block.arguments["for_each"], "a provider with for_each needs an alias")
    if version := block.expr("version"):
        yield from _constraint(version, has, may_be_number=True)


def _reference(expr: Expr, has: Features) -> Faults:
    is_keyed = has.provider_for_each and isinstance(expr, Index) and "." in expr.base.text
    named = traversal(expr.base if is_keyed and isinstance(expr, Index) else expr, has, may_be_quoted=True)
    if (
        named
        and len(named.steps) <= 2
        and all(isinstance(step, str) for step in named.steps)
        and named.root not in ("var", "local")
    ):
        yield from _local_name(named.root, expr)
    elif not (has.provider_for_each and expr.source.is_json):
        yield provider_fault(expr, "a provider is named as NAME or NAME.ALIAS, and cannot be computed")


def _passed(expr: Expr, has: Features) -> Faults:
    if not isinstance(expr, ObjectExpr):
        yield provider_fault(expr, "providers must be a map that is written out, such as { aws = aws.east }")
        return
    seen = set()
    for key, value in expr.items:
        yield from _reference(key, has)
        yield from _reference(value, has)
        if key.text in seen:
            yield provider_fault(key, f"{key.text} is passed twice")
        seen.add(key.text)
