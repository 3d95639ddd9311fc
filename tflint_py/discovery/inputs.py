"""Reads a root's variable files and flags, in the engine's order."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping

from tflint_py.discovery.path_words import SECRET, stem, words
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Inputs, Setting, UnitInput
from tflint_py.model.diagnostic import Diagnostic, Notice
from tflint_py.model.file_names import variable_file_names
from tflint_py.model.loader import Loader, Parsed
from tflint_py.syntax.nodes import Argument, File
from tflint_py.values.value import HIDDEN

_TOKEN = r'#\{[\w.-]+\}|"__\w+__"|"\$\(\w[\w.]*\)"|<%=.*%>|\$\{[A-Z_][A-Z0-9_]*\}'
_PLACEHOLDER = r'(?i)null|"(|x+|<.*>|.*(change.?me|replace|placeholder|todo|dummy|secret).*)"'
_SECRET_NAME = r"(?i)secret|passw|token|key|credential"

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
            inputs.values.update({name: _unless_token(each) for name, each in layer.arguments.items()})
        elif isinstance(layer, Mapping):
            inputs.values.update(layer)
        else:
            is_secret = spec.fit and isinstance(layer, Notice) and not SECRET.isdisjoint(words(stem(layer.path)))
            inputs = _under_secrets(inputs) if is_secret else inputs._replace(values={}, may_set_others=True)
            if isinstance(layer, Diagnostic):
                inputs.diagnostics.append(layer)
            elif layer:
                inputs.notices.append(layer)
    return _under_secrets(inputs) if spec.has_hidden_secrets else inputs


def _unless_token(argument: Argument) -> Setting:
    """A pipeline replaces a token such as #{name}# before the plan."""
    return UnitInput(HIDDEN, argument) if re.search(_TOKEN, argument.expr.text) else argument


def _under_secrets(inputs: Inputs) -> Inputs:
    """A file of secrets that we cannot read may replace any default, placeholder or secret."""

    def stays(name: str, setting: Setting) -> bool:
        is_placeholder = isinstance(setting, Argument) and re.fullmatch(_PLACEHOLDER, setting.expr.text)
        return not (is_placeholder or re.search(_SECRET_NAME, name))

    values = {name: each for name, each in inputs.values.items() if stays(name, each)}
    return inputs._replace(values=values, may_set_others=True)
