"""What the deprecated members of `Plan` return, in the shapes that plugins were written against."""

from __future__ import annotations

from typing import Any, NamedTuple

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Block
from tflint_py.syntax.source import Span


class Refusal(NamedTuple):
    """Deprecated: use `Diagnostic`."""

    fault: DiagnosticKind
    message: str
    place: Span
    related: tuple[tuple[Span, str], ...] = ()
    doubt: str | None = None
    instance: str = ""
    callers: tuple[tuple[Span, str], ...] = ()


def as_refusal(diagnostic: Diagnostic) -> Refusal:
    kind, message, place, related, _, instance, callers = diagnostic[:7]
    return Refusal(kind, message, place, related, diagnostic.doubt, instance, callers)


class RootView:
    def __init__(self, deployment: Deployment, repository: Repository) -> None:
        tree, inputs = deployment.tree, deployment.inputs
        flags = tuple((name, value) for name, value in inputs.values.items() if isinstance(value, str))
        self.spec = RootSpec(deployment.folder, deployment.target, inputs.var_files, flags)
        self.target, self.may_be_library = deployment.target, deployment.may_be_library
        self.module, self.modules, self.loader = tree.root, tree.modules, tree.loader
        self.callee, self.calls = tree.callee, tree.calls
        self.values, self.variable_files = inputs.values, inputs.files
        self._inputs = inputs
        self._repository = repository

    @property
    def problems(self) -> list[Any]:
        return Module(self.spec.folder, {}, [*self._inputs.diagnostics, *self._inputs.notices], False).problems

    def calls_to(self, callee: Module) -> list[tuple[Module, Block]]:
        return [call[:2] for call in self._repository.calls_to(callee, self.target)]

    def roots_of(self, module: Module) -> list[RootView]:
        specs = (RootSpec(folder, self.target) for folder in self._repository.roots_for([module.folder]))
        return [RootView(each, self._repository) for each in map(self._repository.deployment, specs) if each]


class WalkView:
    def __init__(self, top: ModuleInstance, root: RootView) -> None:
        self.top, self.instances, self.root = top, top.subtree, root
        self.planner = top.walk.shared

    def __getattr__(self, name: str) -> Any:
        walk = self.top.walk
        return getattr(walk if hasattr(walk, name) else walk.assumes, name)
