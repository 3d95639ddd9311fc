"""Reads the provider versions in a `.terraform.lock.hcl`."""

from __future__ import annotations

import os

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.provider_versions import ProviderVersions
from tflint_py.model.blocks import text_of, without_host
from tflint_py.model.diagnostic import Notice, path_of
from tflint_py.model.features import OPENTOFU, TERRAFORM
from tflint_py.model.loader import Loader, Parsed
from tflint_py.sources.address import PUBLIC_HOSTS
from tflint_py.syntax.nodes import File

_NAME = ".terraform.lock.hcl"


def _parsed(loader: Loader, folder: str) -> Parsed | None:
    path = os.path.join(folder, _NAME)
    return loader.config_file(path, legacy=False) if loader.files.is_file(path) else None


def locked_engine(loader: Loader, folder: str) -> str | None:
    """The engine that wrote the lock file, by the registry that it names."""
    file = _parsed(loader, folder)
    hosts = {"".join(block.labels).partition("/")[0] for block in file.blocks} if isinstance(file, File) else set()
    return next((engine for engine in (OPENTOFU, TERRAFORM) if PUBLIC_HOSTS[engine] in hosts), None)


def with_provider_versions(deployment: Deployment) -> Deployment:
    file, locked = _parsed(deployment.tree.loader, deployment.folder), {}
    if isinstance(file, File):
        # Each engine passes over the entries of the other's registry.
        foreign = tuple(f"{host}/" for engine, host in PUBLIC_HOSTS.items() if engine != deployment.target.engine)
        for block in file.blocks_of("provider"):
            if block.labels and not block.labels[0].startswith(foreign) and (version := text_of(block, "version")):
                locked[without_host(block.labels[0].lower())] = version
    elif file:
        notice = Notice(
            path_of(file), 0, "not used: the lock file cannot be read, so constraints choose the providers' versions"
        )
        deployment = deployment._replace(
            inputs=deployment.inputs._replace(notices=[*deployment.inputs.notices, notice])
        )
    return deployment._replace(providers=ProviderVersions.of(deployment.tree, deployment.target.has, locked))
