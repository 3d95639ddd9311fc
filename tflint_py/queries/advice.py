"""The commands that get a failing first plan through as it stands."""

from __future__ import annotations

import os
import shlex

from tflint_py.queries.plan import Plan


def apply_in_steps(plan: Plan) -> str | None:
    """Advice whose command applies first all that the root's plan waits for; None if no such command would do."""
    if not plan.stages:
        return None
    spec, top = plan.root.spec, plan.root.loader.files.top
    var_files = [f"-var-file={os.path.relpath(path, spec.folder)}" for path in spec.var_files]
    commands = [
        shlex.join([plan.target.command, "apply", *var_files, *(f"-target={address}" for address in stage)])
        for stage in plan.stages
    ]
    where = "" if spec.folder == top else f", in {os.path.relpath(spec.folder, top).replace(os.sep, '/')}"
    return f"apply in {'two' if len(commands) == 1 else len(commands) + 1} steps{where}: {' && '.join(commands)}"
