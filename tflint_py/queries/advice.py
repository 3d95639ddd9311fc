"""The commands that get a failing first plan through as it stands."""

from __future__ import annotations

import os
import shlex

from tflint_py.evaluator.deployment import Deployment


def staged_apply(deployment: Deployment, stages: list[list[str]]) -> str:
    folder, top = deployment.folder, deployment.files.top
    var_files = [f"-var-file={os.path.relpath(path, folder)}" for path in deployment.inputs.var_files]
    commands = [
        shlex.join([deployment.target.command, "apply", *var_files, *(f"-target={address}" for address in stage)])
        for stage in stages
    ]
    where = "" if folder == top else f", in {os.path.relpath(folder, top).replace(os.sep, '/')}"
    return f"apply in {'two' if len(commands) == 1 else len(commands) + 1} steps{where}: {' && '.join(commands)}"
