"""A deployment's plan, as the questions that rules may ask of it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from tflint_py.deprecation import deprecated
from tflint_py.discovery.repository import Repository
from tflint_py.evaluator.evaluation import Evaluation
from tflint_py.evaluator.walk import Assumptions
from tflint_py.model.blocks import repetition
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.target import Target
from tflint_py.model.tree import ModuleCall, UnfollowedCall
from tflint_py.queries.advice import staged_apply
from tflint_py.queries.common_value import Agreed, common_value
from tflint_py.queries.comparisons import Comparison, comparisons
from tflint_py.queries.cycles import Link, cycles
from tflint_py.queries.deprecated import Refusal, RootView, WalkView, as_refusal
from tflint_py.queries.new_ids import inputs_with_new_ids
from tflint_py.queries.planned_block import PlannedBlock
from tflint_py.queries.provider_arguments import ProviderArgument, unknown_provider_arguments
from tflint_py.queries.targeting import stages
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.values.value import Value

_FROM_PARSING = {DiagnosticKind.SYNTAX, DiagnosticKind.REPEATED_ARGUMENT}


class Plan:
    """The plan of one root with one set of inputs. No query changes the answer to another."""

    def __init__(self, evaluation: Evaluation, repository: Repository) -> None:
        self._evaluation = evaluation
        self._repository = repository
        self._deployment = evaluation.deployment
        self._tree = evaluation.deployment.tree

    @property
    def target(self) -> Target:
        return self._deployment.target

    @property
    def root_module(self) -> Module:
        return self._tree.root

    @property
    def title(self) -> str:
        """For messages: "a first plan", or "the next plan" where the stack is applied."""
        return "the next plan" if self._deployment.prior else "a first plan"

    @property
    def is_deployed(self) -> bool:
        """Whether this repository itself applies the root: it has a backend, or is a Terragrunt unit."""
        return bool(self._deployment.unit) or self._tree.root.has_backend

    @property
    def modules(self) -> list[Module]:
        """The root's module, and then each one that it reaches."""
        return [*self._tree.modules]

    @property
    def own_modules(self) -> list[Module]:
        """The modules less those that are downloaded."""
        return self._tree.own_modules

    def calls(self) -> Iterator[ModuleCall]:
        """Each `module` block of these modules, once."""
        return self._tree.calls()

    def callee(self, caller: Module, call: Block) -> Module | None:
        """The module that a `module` block leads to, if we have it."""
        return self._tree.first_callee(caller, call)

    def unfollowed_calls(self) -> list[UnfollowedCall]:
        """The calls of modules whose code we do not have, so that their outputs are opaque."""
        return self._tree.unfollowed

    def calls_to(self, module: Module) -> list[ModuleCall]:
        """Every call of a module in the repository, whichever root reaches it."""
        return self._repository.calls_to(module, self.target)

    def roots_of(self, module: Module) -> list[Module]:
        """Every root module in the repository that reaches a module."""
        folders = self._repository.roots_for([module.folder])
        return [*filter(None, (self._repository.loader.module(folder, self.target.has) for folder in folders))]

    def blocks(self, *types: str) -> Iterator[PlannedBlock]:
        """The blocks of these types, in every module instance.

        A type is "resource", "data", "ephemeral", "module" or "import"; or that of a resource, such as
        "aws_sqs_queue"; or that of a data source, such as "data.aws_ami".
        """
        for instance in self._evaluation.root.subtree:
            module = instance.module
            for address, block in module.resources.items():
                if block.type in types or address.rpartition(".")[0] in types:
                    yield PlannedBlock(block, instance)
            calls = module.calls.values() if "module" in types else ()
            imports = module.blocks("import") if "import" in types and not instance.parent else ()
            yield from (PlannedBlock(block, instance) for block in (*calls, *imports))

    def blocks_with(self, argument: str) -> Iterator[PlannedBlock]:
        """The resources, data sources and calls that set an argument, in every module instance.

        `enabled` means OpenTofu's, in `lifecycle`.
        """
        has, shared = self.target.has, self._evaluation.shared
        for instance in self._evaluation.root.subtree:
            module = instance.module
            blocks = shared.once((module, has, argument, "blocks"), partial(_blocks_with, module, argument, has))
            yield from (PlannedBlock(block, instance) for block in blocks)

    def values(self, module: Module, expr: Expr) -> list[Value]:
        """The value of an expression in each instance of its module."""
        return [each.evaluate_quietly(expr) for each in self._evaluation.root.subtree if each.module is module]

    def agreed(self, module: Module, expr: Expr) -> Agreed | None:
        """The plain value that an expression has for every caller in the repository, whichever root reaches it."""
        return common_value(self._evaluation.root, self._repository, module, expr)

    def with_new_ids(self, module: Module) -> Plan:
        """The plan of a module whose caller passes new ids where it can, and opaque values elsewhere."""
        shared = self._evaluation.shared
        inputs = inputs_with_new_ids(shared, module, self.target)
        assumes = Assumptions(alone=module, inputs=inputs, hides_defaults=True)
        return Plan(Evaluation(shared, self._deployment, assumes), self._repository)

    def diagnostics(self, *kinds: DiagnosticKind) -> list[Diagnostic]:
        """The errors of these kinds that the engine raises."""
        found = [
            *self._deployment.inputs.diagnostics,
            *(each for module in self.modules for each in module.diagnostics),
        ]
        if not _FROM_PARSING.issuperset(kinds):
            found += self._evaluation.diagnostics
        return [each for each in found if each.kind in kinds]

    def comparisons(self) -> list[Comparison]:
        """Each `==` and `!=` that the engine evaluates, with the operands that we see."""
        found = self._evaluation.memo.once("comparisons", lambda: comparisons(self._evaluation))
        return [each._replace(seen=[*each.seen]) for each in found]

    def cycles(self) -> Iterator[list[Link]]:
        """The dependency cycles, each as its links in order."""
        if self._evaluation.skipped.is_acyclic:
            return
        for module, cycle in cycles(self._evaluation.shared, self._deployment):
            # The engine finds that a resource refers to itself only when it plans an instance.
            block = None if cycle[1:] else module.resources.get(cycle[0].start)
            if block is None or self._has_instances(module, block):
                yield [*cycle]

    def unknown_provider_arguments(self) -> Iterator[ProviderArgument]:
        """The arguments of providers that are not known until apply."""
        return unknown_provider_arguments(self._evaluation.root)

    @property
    def stages(self) -> list[list[str]]:
        """The addresses to apply first with -target, an apply at a time, after which the whole plan succeeds."""
        return [[*stage] for stage in self._evaluation.memo.once("stages", lambda: stages(self._evaluation.root))]

    @deprecated("Use `diagnostics`.")
    def refusals(self, *faults: DiagnosticKind) -> list[Refusal]:
        return [*map(as_refusal, self.diagnostics(*({*faults} - _FROM_PARSING)))]

    @property
    @deprecated("Use `root_module`, `calls`, `callee`, `calls_to`, `roots_of` and `diagnostics`.")
    def root(self) -> Any:
        return RootView(self._deployment, self._repository)

    @property
    @deprecated("Use `blocks` and `values`.")
    def walk(self) -> Any:
        return WalkView(self._evaluation.root, RootView(self._deployment, self._repository))

    def _has_instances(self, module: Module, block: Block) -> bool:
        reached = (each for each in self._evaluation.root.subtree if each.module is module and not each.conditions)
        return any(found.instances and not found.unseen for found in (each.expansion(block) for each in reached))


def _blocks_with(module: Module, argument: str, has: Features) -> list[Block]:
    blocks = (*module.resources.values(), *module.calls.values())
    if argument not in ("count", "for_each", "enabled"):
        return [block for block in blocks if argument in block.arguments]
    return [block for block in blocks if (repeats := repetition(block, has)) and repeats.name == argument]


def apply_in_steps(plan: Plan) -> str | None:
    """Advice whose command first applies all that the plan waits for; None if no such command would do."""
    # A look at a few lines only confirms a finding, whose advice is known.
    return staged_apply(plan._deployment, plan.stages) if not plan._evaluation.focus and plan.stages else None
