"""The source and version of a module call."""

from __future__ import annotations

import re

from tflint_py.declarations.forms import Faults, fault, is_number_or_bool, not_constant, why_not
from tflint_py.model.blocks import text_of
from tflint_py.model.diagnostic import DiagnosticKind
from tflint_py.model.expressions import is_null, literal_of
from tflint_py.model.features import Features
from tflint_py.model.module import Module, is_local_source
from tflint_py.model.references import references
from tflint_py.sources.address import parse_address
from tflint_py.sources.versions import CONSTRAINT_RULE, is_constraint
from tflint_py.syntax.nodes import Block, Expr

_KIND = DiagnosticKind.MODULE_CALL


def check(module: Module, has: Features) -> Faults:
    for call in module.blocks("module"):
        for lifecycle in call.blocks_of("lifecycle") if not has.lifecycle_enabled else ():
            if "enabled" not in lifecycle.arguments:
                yield fault(lifecycle, "a module call takes no lifecycle block", _KIND)
    for call in module.calls.values():
        for name in ("source", "version"):
            if (expr := call.expr(name)) and not (name == "version" and is_null(expr)):
                yield from _not_early(module, name, expr, has)
        yield from _address(call, has)


def _not_early(module: Module, name: str, expr: Expr, has: Features) -> Faults:
    """The engine needs the value before it has planned anything."""
    used = references(expr)
    if not (used and has.source_variables):
        # A reference in the source is reported as syntax that the release lacks.
        is_excused = (used and name == "source") or (has.source_variables and not_constant(expr))
        if not is_excused and (why := why_not("string", expr, has)):
            yield fault(expr, f"{name} {why}", _KIND)
        return
    for reference in used:
        declared = module.declarations.get(reference.address)
        if reference.address in module.resources or reference.root in ("module", "count", "each"):
            yield fault(
                reference.node, f"{name} is needed before the plan, so it cannot use {reference.address}", _KIND
            )
        elif has.const_variables and isinstance(declared, Block) and not literal_of(declared.expr("const")):
            yield fault(reference.node, f"{name} can use {reference.address} only if that has const = true", _KIND)


def _address(call: Block, has: Features) -> Faults:
    source, version = text_of(call, "source"), text_of(call, "version")
    if source is None:
        if is_number_or_bool(call.expr("source"), has):
            yield fault(call.arguments["source"].expr, "source must be a path or an address, in quotes", _KIND)
        return
    is_registry = not is_local_source(source) and parse_address(source, "registry").kind == "registry"
    # A scheme, a host or an absolute path could be one of the many forms that the engine's downloader takes.
    if not (is_registry or is_local_source(source) or re.search(r"^[/\\]|:|^[^/.]+\.[^/]*/", source)):
        message = "this is neither a local path, which starts with ./ or ../, nor a remote address"
        yield fault(call.arguments["source"].expr, message, _KIND)
    elif version and not is_registry:
        advice = "" if is_local_source(source) else "; name a git tag with ?ref="
        yield fault(call.arguments["version"], f"only a module from a registry takes a version{advice}", _KIND)
    elif version and not is_constraint(version):
        yield fault(call.arguments["version"].expr, CONSTRAINT_RULE, _KIND)
