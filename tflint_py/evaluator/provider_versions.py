"""Which provider each block of a deployment belongs to, and what the deployment requires of that provider."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tflint_py.model.blocks import provider_of
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.tree import ModuleTree
from tflint_py.providers import ProviderFacts, Requirement, TypeFacts
from tflint_py.providers.versions import BUILT_IN, BUILT_IN_RELEASE
from tflint_py.syntax.nodes import Block

_MEASURED = Requirement(BUILT_IN_RELEASE)


class ProviderVersions(NamedTuple):
    requirements: Mapping[str, Requirement] = {}
    """By source, such as hashicorp/aws."""

    @classmethod
    def of(cls, tree: ModuleTree, has: Features, locked: Mapping[str, str]) -> ProviderVersions:
        constraints: dict[str, set[str]] = {source: set() for source in locked}
        for module in tree.modules:
            for name, constraint, _ in module.provider_constraints:
                constraints.setdefault(module.provider_source(name), set()).add(constraint)
        found = {
            source: Requirement(",".join(sorted(each)), locked.get(source)) for source, each in constraints.items()
        }
        return cls(found | {BUILT_IN: Requirement() if has.newer_than_measured else _MEASURED})

    def facts(self, facts: ProviderFacts, module: Module, block: Block) -> TypeFacts:
        """For a resource, data source, ephemeral resource or provider."""
        is_provider = block.type == "provider"
        source = module.provider_source(block.labels[0] if is_provider else provider_of(block).partition(".")[0])
        type_ = source.partition("/")[2] if is_provider else block.labels[0]
        # Of the engine's own types, only terraform_data still grows.
        requirement = _MEASURED if type_ == "terraform_remote_state" else self.requirements.get(source)
        return facts.of(source, block.type, type_, requirement)
