"""Signs that something makes a file before the plan reads it."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.resources import resource_in
from tflint_py.model.files import Files
from tflint_py.model.overlay import Unreadable
from tflint_py.model.paths import is_within, relative, upwards
from tflint_py.syntax.nodes import Block
from tflint_py.syntax.source import Span
from tflint_py.values.value import unmark

# The argument that names the file which a resource or data source writes.
_WRITERS = {"archive_file": "output_path", "local_file": "filename", "local_sensitive_file": "filename"}
_BUILD_FILES = """.gitlab-ci.yml Jenkinsfile Makefile Taskfile.yml atlantis.yaml azure-pipelines.yml build.sh
    buildspec.yml deploy.sh justfile package.json"""


def why_it_may_come(root: ModuleInstance, path: str, reader: Span) -> str | None:
    deployment = root.walk.deployment
    if deployment.tree.downloads.absent(os.path.dirname(path)):
        return "it lies in a git submodule that is not checked out"
    if not deployment.tree.is_downloaded(path) and _is_ignored(deployment.files, path):
        return "git ignores the path, so a build step may make it"
    if deployment.unit and any(re.search("_hook|run_cmd", file.source.text) for file in deployment.inputs.files):
        return "a Terragrunt hook or command may make it"
    for instance in root.subtree:
        for address, block in instance.module.resources.items():
            if not block.contains(reader) and _may_write(instance, address, block, path):
                return f"{instance.prefix}{address} may write it"
    script = _script_naming(deployment.files, deployment.folder, os.path.basename(path))
    return script and f"{relative(script, deployment.files.top)} names it, and may make it"


def _script_naming(files: Files, root: str, name: str) -> str | None:
    """A build file at or above the root's folder, or a GitHub workflow."""
    workflows = os.path.join(files.top, ".github", "workflows")
    scripts = [os.path.join(folder, each) for folder in _up_to_top(files, root) for each in _BUILD_FILES.split()]
    scripts += (os.path.join(workflows, each) for each in files.tree(workflows))
    return next((script for script in scripts if name in _text(files, script)), None)


def _up_to_top(files: Files, folder: str) -> list[str]:
    return [each for each in upwards(folder) if is_within(each, files.top)]


def _text(files: Files, path: str) -> str:
    with suppress(Unreadable):
        return files.read(path).decode("utf-8-sig", "replace")
    return ""


def _may_write(instance: ModuleInstance, address: str, block: Block, path: str) -> bool:
    argument = _WRITERS.get(block.labels[0])
    if argument and (block.type == "resource" or block.labels[0] == "archive_file"):
        written = (unmark(config.get(argument, "")) for config in resource_in(instance, address).configs)
        return any(type(each) is not str or instance.walk.disk.resolve(each) == path for each in written)
    provisioners = [each for each in block.blocks_of("provisioner") if each.labels == ["local-exec"]]
    commands = [block] if block.labels[0] == "external" else provisioners
    arguments = (each.expr(name) for each in commands for name in ("command", "program"))
    values = (instance.evaluate_quietly(expr) for expr in arguments if expr)
    texts = [*(each.text for each in commands), *(each for each in values if isinstance(each, str))]
    return any(os.path.basename(path) in text for text in texts)


def _is_ignored(files: Files, path: str) -> bool:
    from pathspec import GitIgnoreSpec

    for folder in _up_to_top(files, os.path.dirname(path)):
        lines = _text(files, os.path.join(folder, ".gitignore")).splitlines()
        try:
            verdict = GitIgnoreSpec.from_lines(lines).check_file(relative(path, folder)).include
        except ValueError:  # Git passes over a pattern that it cannot read, and any of the others may match.
            return True
        if verdict is not None:
            return verdict
    return False
