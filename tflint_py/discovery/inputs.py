"""Reads a root's variable files and flags, in the engine's order."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Inputs, Setting
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.file_names import variable_file_names
from tflint_py.model.loader import Loader, Parsed
from tflint_py.syntax.nodes import File

Layer = Parsed | Mapping[str, Setting] | None
"""A variable file, some settings, or None for a source of values that we cannot see."""


def read_inputs(loader: Loader, spec: RootSpec, is_legacy: bool) -> Inputs:
    automatic = variable_file_names(loader.files.names(spec.folder) or [])
    layers = [loader.variable_file(os.path.join(spec.folder, name), is_legacy) for name in automatic]
    return layered(layers, loader, spec, is_legacy)


def layered(layers: Iterable[Layer], loader: Loader, spec: RootSpec, is_legacy: bool) -> Inputs:
    """The layers, the weakest first, and then the spec's. One that we cannot read hides all below it."""
    inputs = Inputs({}, [], [], [], spec.var_files, workspace=spec.workspace)
    for layer in (*layers, *(loader.variable_file(path, is_legacy) for path in spec.var_files), dict(spec.variables)):
        if isinstance(layer, File):
            inputs.files.append(layer)
            inputs.values.update(layer.arguments)
        elif isinstance(layer, Mapping):
            inputs.values.update(layer)
        else:
            inputs = inputs._replace(values={}, may_set_others=True)
            if isinstance(layer, Diagnostic):
                inputs.diagnostics.append(layer)
            elif layer:
                inputs.notices.append(layer)
    return inputs
