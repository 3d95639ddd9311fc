"""Loads the deployment that a spec names."""

from __future__ import annotations

from collections.abc import Callable

from tflint_py.discovery.inputs import read_inputs
from tflint_py.discovery.spec import RootSpec
from tflint_py.discovery.target import Choice, detect_target
from tflint_py.evaluator.deployment import Deployment
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module
from tflint_py.model.paths import relative
from tflint_py.model.tree import ModuleTree
from tflint_py.sources.remote_modules import RemoteModules


def root_deployment(loader: Loader, spec: RootSpec, outlines: Callable[[Module], list[Module]]) -> Deployment | None:
    """None if the root's folder is gone."""
    if spec.target:
        choice = Choice(spec.target)
    elif outline := loader.outline(spec.folder):
        choice = detect_target(loader, spec.folder, outlines(outline))
    else:
        return None
    target = choice.target
    if not (module := loader.module(spec.folder, target.has)):
        return None
    tree = ModuleTree(module, loader, target.has, RemoteModules(loader.files, spec.folder, target))
    inputs = read_inputs(loader, spec, module.is_legacy)
    doubt = None
    if spec.is_doubtful and spec.environment:
        doubt = f"if this root is planned with {relative(spec.environment, loader.files.top)}, as we guess"
    deployment = Deployment(tree, target, inputs, False, None, choice.reason, choice.older, doubt)
    deployment = deployment._replace(
        is_target_given=bool(spec.target), may_be_opentofu=choice.may_be_opentofu, only_in_opentofu=choice.only_evidence
    )
    # A library may ship an automatic file too, but not one with all the values that it needs.
    has_all_values = len(inputs.files) > len(spec.var_files) and not deployment.unset_variables
    return deployment._replace(may_be_library=not (spec.declared or module.has_backend or spec.fit or has_all_values))
