"""Reads a root's variable files and flags, in the engine's order."""

from __future__ import annotations

import os

from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Inputs
from tflint_py.model.diagnostic import Diagnostic, Notice
from tflint_py.model.file_names import variable_file_names
from tflint_py.model.loader import Loader
from tflint_py.syntax.nodes import Argument, File


def read_inputs(loader: Loader, spec: RootSpec, is_legacy: bool) -> Inputs:
    automatic = variable_file_names(loader.files.names(spec.folder) or [])
    paths = [*(os.path.join(spec.folder, name) for name in automatic), *spec.var_files]
    trees = [loader.variable_file(path, is_legacy) for path in paths]
    files = [tree for tree in trees if isinstance(tree, File)]
    values: dict[str, Argument | str] = {name: each for file in files for name, each in file.arguments.items()}
    diagnostics = [tree for tree in trees if isinstance(tree, Diagnostic)]
    notices = [tree for tree in trees if isinstance(tree, Notice)]
    return Inputs(values | dict(spec.variables), files, diagnostics, notices, spec.var_files)
