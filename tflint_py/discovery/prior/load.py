"""Gives a deployment what is already applied."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable

from tflint_py.discovery.prior.state import State
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.model.commit import CommitOverlay
from tflint_py.model.diagnostic import BadPrior, Notice
from tflint_py.model.file_names import UNIT_NAME, is_config_name
from tflint_py.model.files import Files
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import relative

_FEW = 2


def with_state(deployment: Deployment, path: str) -> Deployment:
    files, has = deployment.files, deployment.target.has
    name = relative(path, os.path.realpath(os.getcwd()))
    required = deployment.providers.requirements
    try:
        key = "state", path, has, *required.items()
        state = files.once(key, lambda: State(files.read(path, "state"), has, required))
    except Unreadable as error:
        raise BadPrior(f"cannot use the state {name}: {error}") from None
    tree, stored = deployment.tree, state.resources
    declared = {address for module in tree.modules for address in module.resources}
    unseen = {call.name.rpartition(".")[2] for call in tree.unfollowed}
    is_shared = any(
        each[-1] in declared or any(call.removeprefix("module.") in unseen for call in each) for each in stored
    )
    if stored and tree.root.files and not is_shared and not any(module.blocks("moved") for module in tree.modules):
        why = f"none of the resources in the state {name} is in {relative(deployment.folder, files.top)}"
        advice = "it seems to be another root's; name this root's own state"
        # One or two resources may all have been renamed.
        types = {address.partition(".")[0] for address in declared}
        if len(stored) > _FEW or types.isdisjoint(each[-1].partition(".")[0] for each in stored):
            raise BadPrior(f"{why}: {advice}")
        notice = Notice(path, 0, f"{why}, so all is planned as new; unless they were renamed, {advice}")
        deployment = deployment._replace(
            inputs=deployment.inputs._replace(notices=[*deployment.inputs.notices, notice])
        )
    return deployment._replace(prior=state, has_state=True)


def earlier_deployment(
    spec: RootSpec,
    files: Files,
    load: Callable[[RootSpec], Deployment | None],
    environments: Callable[[str], list[RootSpec]],
) -> Deployment | None:
    """A deployment as it was in the commit that `files` show, or None if it is new."""
    assert isinstance(files.overlay, CommitOverlay)
    renamed = files.overlay.renamed
    folder = spec.folder if _holds_root(files, spec.folder) else _old_folder(spec.folder, renamed)
    if not folder:
        return None
    paths = (path if files.is_file(path) else renamed.get(path) for path in spec.var_files)
    was = spec._replace(folder=folder, var_files=tuple(filter(None, paths)), since=None)
    was = was._replace(is_unit=spec.is_unit and files.is_file(os.path.join(folder, UNIT_NAME)))
    environment = spec.environment and (
        spec.environment if files.is_file(spec.environment) else renamed.get(spec.environment)
    )
    before = environments(folder) if spec.environment and not (environment and spec.declared) else []
    if same := [each for each in before if each.environment == environment and not spec.declared]:
        was = was._replace(var_files=same[0].var_files)
    elif spec.environment and not environment and before:
        return None
    deployment = load(was)
    # Its values came from somewhere that we cannot see.
    is_first = (spec.environment and not environment) or spec.is_unit != was.is_unit
    return deployment._replace(inputs=deployment.inputs.unseen()) if deployment and is_first else deployment


def _holds_root(files: Files, folder: str) -> bool:
    return any(is_config_name(name) or name == UNIT_NAME for name in files.names(folder) or ())


def _old_folder(folder: str, renamed: dict[str, str]) -> str | None:
    """A root that has moved keeps its state."""
    moved = Counter(os.path.dirname(old) for new, old in renamed.items() if os.path.dirname(new) == folder)
    return moved.most_common(1)[0][0] if moved else None
