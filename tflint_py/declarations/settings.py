"""The `terraform` block."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from tflint_py.declarations.forms import Faults, fault, not_constant, why_not
from tflint_py.model.expressions import is_null, literal_of
from tflint_py.model.features import Features
from tflint_py.model.file_names import is_override_name
from tflint_py.model.module import Module
from tflint_py.model.references import references
from tflint_py.model.target import LAST_PATCH, Target
from tflint_py.sources.versions import CONSTRAINT_RULE, can_be_met, is_constraint, names_prerelease
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Block
from tflint_py.syntax.source import Span

_STATE_BLOCKS = ("backend", "cloud", "state_store")
_BACKENDS = (
    "azurerm",
    "consul",
    "cos",
    "gcs",
    "http",
    "inmem",
    "kubernetes",
    "local",
    "oci",
    "oss",
    "pg",
    "remote",
    "s3",
)
_REMOVED_BACKENDS = ("artifactory", "atlas", "azure", "etcd", "etcdv3", "manta", "swift")


def check(module: Module, has: Features) -> Faults:
    # Those of an override file replace the others, so they count by themselves.
    groups: dict[str, list[Block]] = {}
    for name, file in module.files.items():
        for block in file.blocks_of("terraform"):
            yield from _arguments(block, has)
            groups.setdefault(name if is_override_name(name) else "", []).extend(block.blocks)
    for name, blocks in groups.items():
        yield from _nested(blocks, bool(name), has)


def _arguments(block: Block, has: Features) -> Faults:
    if (required := block.expr("required_version")) and not is_null(required) and not has.required_version_ignored:
        if why := why_not("string", required, has):
            yield fault(required, f"required_version {why}")
        elif isinstance(text := literal_of(required), str) and not is_constraint(text):
            yield fault(required, CONSTRAINT_RULE)
        elif isinstance(text, str) and has.prereleases_refused and names_prerelease(text):
            yield fault(required, "required_version cannot name a prerelease: write the release that it leads to")
    if (edition := block.expr("language")) and edition.text != ('"TF2021"' if block.source.is_json else "TF2021"):
        yield fault(edition, "the only language edition is TF2021, with no quotes")
    if (experiments := block.arguments.get("experiments")) and has.experiments_refused:
        yield fault(experiments, "only an alpha release takes experiments: remove this")


def _nested(blocks: list[Block], overrides: bool, has: Features) -> Faults:
    states = [block for block in blocks if block.type in _STATE_BLOCKS]
    for first, block in pairwise(states):
        # Two backends are a duplicate declaration.
        if block.type == first.type if overrides else {block.type, first.type} != {"backend"}:
            message = f"a module says once where its state is kept, and this one has a {first.type} block already"
            yield fault(block, message)._replace(related=((first.header, "it is declared here"),))
    seen = set()
    for block in blocks:
        if block.type == "state_store" and not has.newer_than_measured:
            yield fault(block, "only an alpha release takes a state_store block")
        elif block.type == "provider_meta":
            if (*block.labels,) in seen:
                yield fault(block, "a provider has only one provider_meta block in a module")
            seen.add((*block.labels,))
            used = (not_constant(each.expr) for each in block.arguments.values() if has.provider_meta_constant)
            yield from (fault(each, "provider_meta can hold no reference or function") for each in used if each)


def check_backend(root: Module, has: Features) -> Faults:
    """The engine looks into the root's alone."""
    backend = root.backend
    if not (backend and has.hcl2 and root.is_complete):
        return
    if backend.type == "backend" and len(backend.labels) == 1 and (name := backend.labels[0]) not in _BACKENDS:
        if name in _REMOVED_BACKENDS:
            if has.old_backends_removed:
                yield fault(backend, f"this release no longer has the {name} backend")
        elif (hint := did_you_mean(name.lower(), _BACKENDS, cutoff=0.6)) or not has.newer_than_measured:
            yield fault(backend, f"there is no backend {name}{hint}")
    for body in (backend, *backend.blocks):
        for argument in body.arguments.values():
            if not has.backend_variables and (used := not_constant(argument.expr)):
                yield fault(used, f"a {backend.type} block can hold no reference or function; pass the value to init")
            elif planned := next((each for each in references(argument) if each.address in root.resources), None):
                yield fault(
                    planned.node, f"a {backend.type} block is read before the plan, so it cannot use {planned.address}"
                )


def required_versions(module: Module) -> Iterator[tuple[str, Span]]:
    """Each constraint that is in force, and where it is written."""
    for block in module.blocks("terraform"):
        expr = block.expr("required_version")
        if expr and (text := literal_of(expr)) in module.required_versions:
            yield str(text), expr


def check_release(module: Module, target: Target) -> Faults:
    """A target with no patch number stands for every patch."""
    has = target.has
    for constraint, place in required_versions(module) if has.hcl2 and not has.required_version_ignored else ():
        allowed = (each.version for each in target.allowed_by([constraint]))
        length = 2 if target.version[2] == LAST_PATCH else 3
        if can_be_met(constraint) and all(each[:length] != target.version[:length] for each in allowed):
            yield fault(place, f"required_version does not allow {target.title}")
