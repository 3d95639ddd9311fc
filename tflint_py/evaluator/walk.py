"""One pass over a deployment: what it assumes, and what it has recorded so far."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.imports import Imports
from tflint_py.evaluator.shared import SharedCache
from tflint_py.evaluator.skipped import NOTHING, Skipped
from tflint_py.evaluator.undefined_references import undefined_references
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Scope
from tflint_py.lang.standalone import Disk
from tflint_py.memo import Memo
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.providers import TypeFacts
from tflint_py.syntax.nodes import Argument, Binary, Block, Expr, Node
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_WORK
from tflint_py.values.value import Map, Value

if TYPE_CHECKING:
    from tflint_py.evaluator.stamps import Stamper


class Assumptions(NamedTuple):
    """With none, a walk is the deployment's plan."""

    applied: frozenset[str] = frozenset()
    """The addresses of the resources that exist already."""
    hides_defaults: bool = False
    """Whether the root's variables may have other values than their defaults."""
    is_refresh: bool = False
    """Whether this is the pass in which old releases read data sources, before any resource is planned."""
    hides_resources: bool = False
    """Whether this is the validation of 0.11, which knows nothing of a resource or data source, not even its count."""
    alone: Module | None = None
    """A module to walk as if it were the root."""
    inputs: Mapping[str, Value] = {}
    """The variables of that module."""
    is_applied: bool = False
    """Whether this is an earlier commit, all of which exists."""
    attributes: Callable[[Any, Any, Map], Value] | None = None
    """Gives an instance its attributes after apply, from its Resource, its key and its planned object."""


FIRST_PLAN = Assumptions()


class Compared(NamedTuple):
    """The operands of `==` or `!=` in one module instance."""

    left: Value
    right: Value
    module: Module
    callers: tuple[tuple[Span, str], ...]
    rank: tuple[int, int]
    """The instance's number, and then the order in which they were seen."""


class _Instance(Protocol):
    module: Module
    has: Features

    def placed(self, diagnostic: Diagnostic, conditions: tuple[str, ...]) -> Diagnostic: ...


class Given(NamedTuple):
    """The value of an argument that a provider gets, or of all the blocks of a type that has a dynamic one."""

    node: Argument | Block
    value: Value
    instance: _Instance
    conditions: tuple[str, ...]


class Walk:
    def __init__(self, shared: SharedCache, deployment: Deployment, assumes: Assumptions = FIRST_PLAN) -> None:
        if assumes.alone is None and deployment.inputs.may_set_others:
            assumes = assumes._replace(hides_defaults=True)
        self.shared = shared
        self.deployment = deployment
        self.assumes = assumes
        self.module = assumes.alone or deployment.tree.root
        self.has = deployment.target.has
        self.disk = Disk(deployment.files, deployment.tree.root.folder, self._locate)
        self.disk_uses = 0
        self.disk_readers: set[Expr] = set()
        self.disk_key = object()
        """It stands for the files as this pass sees them."""
        self.diagnostics: list[Diagnostic] = []
        self.comparisons: dict[Binary, dict[object, Compared]] = {}
        self.comparison_count = 0
        self.waiting: set[Block] = set()
        """The blocks whose instances may be unknown until apply."""
        self.has_cycle = False
        """Whether something was read while it was being worked out."""
        self.skipped = NOTHING
        self.given: list[Given] = []
        self.expanded: set[Block] = set()
        """The `content` blocks that have elements, or may have."""
        self.missing_files: dict[Span, set[str]] = {}
        self.limits: dict[Span, str] = {}
        self.instance_count = 0
        self.depth = 0
        self.work = 0
        self.memo = Memo()
        self.prior = None if assumes.alone else deployment.prior
        self.stamper: Stamper | None = None
        if assumes.is_applied or (self.prior and self.prior.is_code):
            from tflint_py.evaluator import stamps

            self.stamper = stamps.Stamper()
        self.evaluate: Callable[[Expr, Scope], Value] = evaluate
        self.evaluate_count = self.evaluate
        if not self.has.hcl2:
            from tflint_py.lang import legacy

            self.evaluate, self.evaluate_count = legacy.evaluate, legacy.count_value

    def _locate(self, path: str) -> str | None:
        self.disk_uses += 1
        return self.deployment.tree.locate_file(path)

    @property
    def is_from_nothing(self) -> bool:
        return not (self.prior or self.assumes.applied or self.assumes.is_applied)

    @property
    def depends_on_order(self) -> bool:
        """Whether it may know less of one declaration for having evaluated another first."""
        return self.has_cycle or bool(self.limits)

    def assuming(self, assumes: Assumptions) -> Walk:
        """Another pass over the same deployment."""
        return Walk(self.shared, self.deployment, assumes)

    def alone(self, module: Module) -> Walk:
        """A pass over one module with no caller, which skips what this plan's validation may."""
        walk = self.assuming(Assumptions(alone=module))
        walk.skipped = Skipped(skipped := self.unvalidated(module), {module: skipped})
        return walk

    def unvalidated(self, module: Module) -> frozenset[Node]:
        return self.skipped.in_validation.get(module, frozenset())

    def spend(self, steps: int, place: Span) -> None:
        if self.work <= MAX_WORK < self.work + steps:
            self.limits[place] = f"its root takes more than {MAX_WORK:,} steps, so evaluation ends here"
        self.work += steps

    def facts(self, module: Module, block: Block) -> TypeFacts:
        return self.deployment.providers.facts(self.shared.facts, module, block)

    def undefined_references(self, module: Module) -> dict[Block | None, list[Diagnostic]]:
        skipped = self.unvalidated(module)
        key = module, self.deployment.target, skipped, "undefined references"
        return self.shared.once(key, lambda: undefined_references(self.deployment, module, skipped))

    @cached_property
    def imports(self) -> Imports:
        return Imports(self.module if self.has.import_blocks else None)
