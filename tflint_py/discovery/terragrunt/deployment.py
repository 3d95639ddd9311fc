"""A Terragrunt unit as a deployment."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator

from tflint_py.discovery.inputs import Layer, layered
from tflint_py.discovery.spec import RootSpec
from tflint_py.discovery.target import Choice, Hints, detect_target
from tflint_py.discovery.terragrunt.unit import Unit, plannable_unit, read_unit
from tflint_py.discovery.terragrunt.working_folder import Copy, WorkingFolder, local_copy
from tflint_py.evaluator.deployment import Deployment, Inputs, UnitParts
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import OPENTOFU
from tflint_py.model.file_names import variable_file_names
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module
from tflint_py.model.paths import relative
from tflint_py.model.tree import Missing, ModuleTree, UnfollowedCall
from tflint_py.sources.remote_modules import RemoteModules
from tflint_py.values.value import Null

Outlines = Callable[[Module], list[Module]]
"""A module and the local ones that it reaches, before the target is known."""


def unit_deployment(
    loader: Loader, spec: RootSpec, outlines: Outlines, assumes: bool = False, trusts_names: bool = True
) -> Deployment:
    """`assumes` is as for `read_unit`, and `trusts_names` as for `WorkingFolder.module`."""
    unit = read_unit(loader, spec.folder, assumes=True) if assumes else plannable_unit(loader, spec.folder)
    source, hints = unit.config.source, _hints(unit)
    # Which registry a source is in depends on the engine, which the source's own code then helps to choose.
    early = spec.target or detect_target(loader, spec.folder, [], hints).target
    remote = RemoteModules(loader.files, spec.folder, early)
    copy = _copy(unit, loader, remote)
    parts = UnitParts(spec.folder, source.expr if source else None, {})
    if not isinstance(copy, Copy):
        lacks = (
            UnfollowedCall("the unit's source", source.block, *copy) if source and isinstance(copy, Missing) else None
        )
        tree = ModuleTree(Module(spec.folder, {}, [], False), loader, early.has, remote, lacks_root=lacks)
        diagnostics = [*unit.diagnostics, *([copy] if isinstance(copy, Diagnostic) else [])]
        return Deployment(tree, early, Inputs({}, unit.files, diagnostics, unit.notices, ()), False, parts)

    working = WorkingFolder(loader, unit, copy)
    if spec.target:
        choice = Choice(spec.target)
    else:
        root = working.module(legacy=False, tofu_files=True)
        root = working.module(legacy=True, tofu_files=True) if root.diagnostics else root
        choice = detect_target(loader, spec.folder, outlines(root), hints)
    has = choice.target.has
    module = working.module(not has.hcl2, has.tofu_files, trusts_names)
    inputs = layered(_layers(unit, working, loader, module.is_legacy), loader, spec, module.is_legacy)
    inputs = inputs._replace(
        files=[*unit.files, *inputs.files],
        diagnostics=[*unit.diagnostics, *inputs.diagnostics],
        notices=[*unit.notices, *inputs.notices],
    )
    parts = parts._replace(
        generated=working.generated_texts(),
        trusted=tuple(working.only_settings(module.is_legacy)),
        assumptions=() if unit.assumes else tuple(unit.assumptions),
    )
    tree = ModuleTree(module, loader, has, remote, working)
    deployment = Deployment(tree, choice.target, inputs, False, parts, choice.reason, choice.older, _doubt(unit))
    return deployment._replace(is_target_given=bool(spec.target), may_be_opentofu=choice.may_be_opentofu)


def _hints(unit: Unit) -> Hints:
    binary, constraint = map(unit.config.settings.get, ("terraform_binary", "terraform_version_constraint"))
    is_tofu = isinstance(binary, str) and "tofu" in os.path.basename(binary)
    return Hints(OPENTOFU if is_tofu else None, constraint if isinstance(constraint, str) else None)


def _doubt(unit: Unit) -> str | None:
    if unit.assumes:
        return f"with {' and '.join(unit.assumptions[:3])}"
    return "if the unit takes its local source" if unit.config.source and unit.config.source.is_one_of else None


def _copy(unit: Unit, loader: Loader, remote: RemoteModules) -> Copy | Missing | Diagnostic:
    source, copy, files = unit.config.source, local_copy(unit, loader.files), loader.files
    if source is None:
        return Copy(unit.folder)
    if source.address is None:
        return Missing("", "we cannot see its address, as it depends on the environment or a command")
    if copy is None:
        found = remote.find(source.address)
        if isinstance(found, Missing):
            return found._replace(reason=found.reason.rpartition(", or run" if found.can_fetch else "; run")[0])
        return Copy(found.folder, found.origin.folder if found.origin else found.folder, found.origin)
    if not files.is_inside(copy.folder):
        return Missing(relative(copy.folder, unit.folder), "the folder is outside the repository")
    if files.names(copy.folder):
        return copy
    if missing := remote.absent(copy.folder):
        return missing
    if files.names(copy.folder) is not None:
        return copy
    message = f"there is no module folder at {relative(copy.folder, unit.folder)}"
    conditions = ("the unit takes this source",) if _doubt(unit) else ()
    return Diagnostic(DiagnosticKind.MODULE_CALL, message, source.expr, conditions=conditions)


def _layers(unit: Unit, working: WorkingFolder, loader: Loader, is_legacy: bool) -> Iterator[Layer]:
    config, extra = unit.config, unit.config.arguments.values()
    yield from [None] * config.has_unseen_inputs
    yield config.inputs
    yield from (dict(each.environment) for each in extra)
    for name in variable_file_names(sorted(name for name in (*working.paths, *working.generated) if "/" not in name)):
        yield working.parsed(name, is_legacy)
        # An environment variable cannot be null, so Terragrunt writes those inputs to an automatic file.
        if name.startswith("terraform.tfvars"):
            yield {name: each for name, each in config.inputs.items() if isinstance(each.value, Null)}
    for each in extra:
        yield from [None] * each.has_unseen
        yield dict(each.flags)
        for written, is_required in each.var_files:
            path = written if os.path.isabs(written) else os.path.normpath(os.path.join(working.copy.folder, written))
            if written in working.generated:
                yield working.parsed(written, is_legacy)
                continue
            found = path if os.path.isabs(written) else working.locate(path)
            if found is None or not loader.files.is_inside(found):
                yield None
            elif is_required or loader.files.is_file(found):
                yield loader.variable_file(found, is_legacy)
