"""The commands that get a failing first plan through as it stands."""

from __future__ import annotations

import os
import shlex

from tflint_py.evaluator.deployment import Deployment


def staged_apply(deployment: Deployment, stages: list[list[str]]) -> str:
    folder, top = deployment.folder, deployment.files.top
    var_files = [f"-var-file={os.path.relpath(path, folder)}" for path in deployment.inputs.var_files]
    program = "terragrunt" if deployment.unit else deployment.target.command
    commands = [
        shlex.join([program, "apply", *var_files, *(f"-target={address}" for address in stage)]) for stage in stages
    ]
    if workspace := deployment.inputs.workspace:
        commands.insert(0, shlex.join([program, "workspace", "select", workspace]))
    where = "" if folder == top else f", in {os.path.relpath(folder, top).replace(os.sep, '/')}"
    return f"apply in {'two' if len(stages) == 1 else len(stages) + 1} steps{where}: {' && '.join(commands)}"
