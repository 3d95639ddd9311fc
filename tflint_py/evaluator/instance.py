"""One instance of a module. Each of its values is worked out when first asked for, and kept."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tflint_py.evaluator.expansion import SINGLE, Expansion, Key, Names, after_error, expand, failed, key_text
from tflint_py.evaluator.prior import Address, InstanceKey, UnseenKey
from tflint_py.evaluator.reuse import Reuse, fitting, keep
from tflint_py.evaluator.ruled_out import is_ruled_out
from tflint_py.evaluator.walk import Assumptions, Compared, Walk
from tflint_py.lang.expressions import evaluate
from tflint_py.lang.scope import Comparisons, Scope
from tflint_py.lang.standalone import DiskSite
from tflint_py.memo import Memo
from tflint_py.model.blocks import repetition
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.module import Module
from tflint_py.model.paths import relative
from tflint_py.model.references import references
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Argument, Block, Expr, GetAttr, Literal, Name
from tflint_py.syntax.source import Span
from tflint_py.values.errors import MAX_MODULE_DEPTH, MAX_MODULE_INSTANCES, MAX_WORK, TOO_DEEP, EvalError, LimitExceeded
from tflint_py.values.types import STRING
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, OPAQUE, TRACED, Map, Opaque, Seq, Value, flags_of

Conditions = tuple[str, ...]
"""What must be true for the engine to evaluate something, and depends on values that we cannot see."""

_NO_NAMES: Names = {}
UNSEEN_WORKSPACE = Opaque(STRING, frozenset(["terraform.workspace"]), label="terraform.workspace")
QUIET: Conditions = ("it is evaluated",)
"""The conditions of what the engine may never evaluate. Its errors are not recorded."""
_LONG_CHAIN = 40
# Reaching a limit may take a second, so each one uses up this share of the budget.
_MOST_LIMITS = 10
_STEPS_PER_INSTANCE = 10
_NOT_DECLARED = frozenset({"terraform", "tofu", "count", "each", "self", "output", "provider", "check"})
_KINDS = {"count": DiagnosticKind.COUNT, "for_each": DiagnosticKind.FOR_EACH}


class Hypothetical(str):
    """The condition of an instance that is only an example of what may be there, so that its errors prove nothing."""


class Impossible(Hypothetical):
    """A condition that a variable's validation rules out."""


class ModuleInstance(ABC):
    """With a walk alone, it is that walk's root module.

    `prefix` begins the address of all that is inside. `names` are `count` or `each` in the call's arguments.
    """

    reuses_results = True
    """Whether `resolve` and `call_site` are this class's own, which tell all that a result rests on."""

    def __init__(
        self,
        walk: Walk,
        module: Module | None = None,
        parent: ModuleInstance | None = None,
        call: Block | None = None,
        key: str = "",
        names: Names = _NO_NAMES,
        conditions: Conditions = (),
    ) -> None:
        self.walk = walk
        self.has = walk.has
        self.module = module or walk.module
        self.parent = parent
        self.call = call
        self.names = names
        self.conditions = conditions
        self.key: Key = None
        self.path: tuple[str, ...] = (*parent.path, call.labels[0]) if parent and call else ()
        self.prefix: str = f"{parent.prefix}module.{call.labels[0]}{key}." if parent and call else ""
        self._values: dict[str, Value] = {}
        self._expansions: dict[Block, Expansion] = {}
        self._pending: set[str | Block] = set()
        """The values and expansions that are being worked out."""
        self.number = 0
        self.memo = Memo()
        self._children: dict[str, dict[Key, ModuleInstance]] = {}
        self._reuses: dict[object, list[Reuse]] | None = None
        if self.reuses_results and self.has.hcl2 and not walk.stamper:
            self._reuses = walk.shared.once((self.module, self.has, "reuses"), dict)

    @cached_property
    def subtree(self) -> list[ModuleInstance]:
        """This instance and each one below it, callers first."""
        found = [self]
        for instance in found:
            for name in instance.module.calls:
                found += instance.children(name).values()
        return found

    def counterpart(self, assumes: Assumptions) -> ModuleInstance | None:
        """The same module instance in one of the engine's earlier passes."""

        def by_prefix() -> dict[str, ModuleInstance]:
            return {each.prefix: each for each in type(self)(self.walk.assuming(assumes)).subtree}

        return self.walk.memo.once((assumes.is_refresh, assumes.hides_resources), by_prefix).get(self.prefix)

    def instance_key(self, block: Block, key: Key) -> InstanceKey:
        expansion = self.expansion(block)
        if not expansion.unseen or not (repeats := repetition(block, self.has)):
            return key
        stamper = self.walk.stamper
        return UnseenKey(stamper.fingerprint(self.evaluate_quietly(repeats.expr)) if stamper else "")

    @cached_property
    def address(self) -> Address:
        if not (self.parent and self.call):
            return ()
        name = self.call.labels[0]
        return *self.parent.address, (f"module.{name}", self.parent.instance_key(self.call, self.key))

    def lineage(self) -> Iterator[ModuleInstance]:
        """This instance and each one above it."""
        instance: ModuleInstance | None = self
        while instance:
            yield instance
            instance = instance.parent

    def evaluate(
        self,
        expr: Expr,
        names: Names = _NO_NAMES,
        conditions: Conditions | None = None,
        how: Callable[[Expr, Scope], Value] | None = None,
    ) -> Value:
        """The value of one argument. After a failure it is hidden, so that nothing follows from the failure."""
        walk = self.walk
        if walk.work > MAX_WORK:
            return HIDDEN
        scope, disk_uses = Scope(self, self.has, names), walk.disk_uses
        scope.missing_files = walk.missing_files
        how = how or walk.evaluate
        try:
            earlier = self._earlier(expr, names, how)
            if earlier and (known := fitting(earlier, self._read, walk.disk_key)):
                walk.spend(known.steps, expr)
                self._note_comparisons(known.compared)
                return known.result
            scope.reads = None if earlier is None else {}
            value = how(expr, scope)
            if scope.diagnostics and all(each.kind is DiagnosticKind.MISSING_FILE for each in scope.diagnostics):
                # A build step may make the file, so the rest of the value still counts.
                for diagnostic in scope.take_diagnostics(0):
                    self.report(diagnostic, conditions)
                scope.missing_files = scope.reads = None
                value = how(expr, scope)
        except (LimitExceeded, RecursionError) as error:
            walk.limits.setdefault(expr, str(error) if isinstance(error, LimitExceeded) else TOO_DEEP)
            walk.spend(max(scope.iterations, MAX_WORK // _MOST_LIMITS), expr)
            return HIDDEN
        finally:
            if walk.disk_uses > disk_uses:
                walk.disk_readers.add(expr)
            if scope.compared:
                self._note_comparisons(scope.compared)
        size = len(value) >> 4 if type(value) is str else getattr(value, "size", 0)
        walk.spend(steps := 1 + scope.iterations + size // 20, expr)
        if scope.diagnostics:
            for diagnostic in scope.diagnostics:
                self.report(diagnostic, conditions)
            return HIDDEN
        if earlier is not None and scope.reads is not None:
            owner = walk.disk_key if walk.disk_uses > disk_uses else None
            keep(earlier, Reuse(scope.reads, scope.compared, value, steps, owner))
        return walk.stamper.result(value, expr, scope) if walk.stamper and flags_of(value) & OPAQUE else value

    def _earlier(self, expr: Expr, names: Names, how: object) -> list[Reuse] | None:
        """None if it may not be reused, or would gain nothing."""
        if self._reuses is None or type(expr) is Literal or (type(expr) is GetAttr and type(expr.base) is Name):
            return None
        for name in names:
            if expr.source.text.find(name, expr.start, expr.end) >= 0 or expr.source.is_json:
                return None
        return self._reuses.setdefault(expr if how is evaluate else (expr, how), [])

    def _read(self, address: str) -> Value:
        if (known := self._values.get(address)) is not None:
            return known
        return self._path(address[5:]) if address.startswith("path.") else self.value(address)

    def evaluate_quietly(self, expr: Expr, names: Names = _NO_NAMES) -> Value:
        """The value of something that the engine may never evaluate, so that its failure proves nothing."""
        return self.evaluate(expr, names, QUIET)

    def callers(self) -> tuple[tuple[Span, str], ...]:
        """The calls that lead here from the root, each with its description."""
        calls = [(each.call.header, f"{each.prefix[:-1]} is called here") for each in self.lineage() if each.call]
        return tuple(reversed(calls))

    def report(self, diagnostic: Diagnostic, conditions: Conditions | None = None) -> None:
        if conditions is not QUIET:
            self.walk.diagnostics.append(self.placed(diagnostic, self.conditions if conditions is None else conditions))

    def placed(self, diagnostic: Diagnostic, conditions: Conditions) -> Diagnostic:
        return diagnostic._replace(conditions=conditions, instance=self.prefix[:-1], callers=self.callers())

    def assuming(self, conditions: Conditions, what: str, unseen: Opaque, repeats: Expr | None = None) -> Conditions:
        """`repeats` is the `count` or `for_each` that we cannot see."""
        if repeats and self.memo.once((repeats, "ruled out"), lambda: self._is_ruled_out(repeats)):
            return (*conditions, Impossible(what))
        names = sorted(unseen.inputs)
        condition = f"{what} (that depends on {', '.join(names[:3])})" if names else what
        return (*conditions, Hypothetical(condition) if isinstance(unseen.suspect, (Seq, Map)) else condition)

    def _is_ruled_out(self, repeats: Expr) -> bool:
        """Only a validation that names no more than variables is tried, as all else may be waiting for this block."""
        validations = [
            (condition, each.evaluate_quietly)
            for each in self.lineage()
            for condition in self.walk.shared.once((each.module, "validations"), partial(_validations, each.module))
        ]
        return bool(validations) and is_ruled_out(repeats, self.evaluate_quietly, validations)

    def value(self, address: str) -> Value:
        """The value of a variable, local, output, resource or call. One on a cycle is hidden."""
        known = self._values.get(address)
        if known is not None:
            return known
        if address not in self.module.declarations:
            return HIDDEN
        walk = self.walk
        if address in self._pending:
            walk.has_cycle = True
            return HIDDEN
        self._pending.add(address)
        known = HIDDEN
        walk.depth += 1
        try:
            if walk.depth == _LONG_CHAIN:
                self._evaluate_inputs_first(address)
            known = self._compute(address, self.module.declarations[address])
        except LimitExceeded as error:
            walk.limits.setdefault(self.module.declarations[address], str(error))
        finally:
            walk.depth -= 1
            self._values[address] = known
            self._pending.remove(address)
        return known

    def _evaluate_inputs_first(self, address: str) -> None:
        """Follow a long chain from its far end, since Python's stack could not hold it."""
        seen, stack = {*self._pending}, [(address, iter(self.module.references(address)))]
        while stack:
            reference = next(stack[-1][1], None)
            if reference is None:
                if (name := stack.pop()[0]) != address:
                    self.value(name)
            elif (name := reference.address) not in seen and name not in self._values:
                seen.add(name)
                if name in self.module.declarations and reference.root != "module":
                    stack.append((name, iter(self.module.references(name))))

    @abstractmethod
    def _compute(self, address: str, declaration: Block | Argument) -> Value:
        """The value of a declaration, which depends on the pass."""

    def expansion(self, block: Block) -> Expansion:
        if block in self._expansions:
            self.walk.has_cycle |= block in self._pending
            return self._expansions[block]
        argument = repetition(block, self.has)
        self._expansions[block] = failed(argument.name) if argument else SINGLE
        if argument:
            self._pending.add(block)
            expansion = self._expansions[block] = self._expand(argument)
            self._pending.remove(block)
            self.walk.spend(_STEPS_PER_INSTANCE * len(expansion.instances), argument)
            expansion = self._expansions[block] = self._revised(block, expansion)
            if expansion.cause:
                self.walk.waiting.add(block)
        return self._expansions[block]

    def waits(self, block: Block) -> bool:
        """Whether the instances of a block may be unknown until apply."""
        return block not in self.walk.skipped.in_plan and self.expansion(block).cause is not None

    def _revised(self, block: Block, expansion: Expansion) -> Expansion:
        """For a release that has decided on the instances in an earlier pass."""
        return expansion

    def _repeats(self, argument: Argument) -> Value:
        return self.evaluate(argument.expr, how=self.walk.evaluate_count)

    def _expand(self, argument: Argument) -> Expansion:
        before = len(self.walk.diagnostics)
        value = self._repeats(argument)
        errors = (each for each in self.walk.diagnostics[before:] if each.kind is not DiagnosticKind.MISSING_FILE)
        if any(argument.contains(each.place) for each in errors):
            return failed(argument.name)
        try:
            return expand(argument.name, value, Site(self.has, argument.expr))
        except EvalError as error:
            kind = _KINDS.get(argument.name, DiagnosticKind.EXPRESSION)
            self.report(Diagnostic(kind, f"{argument.name} is invalid: {error.message}", argument.expr))
            return after_error(argument.name, value)
        except LimitExceeded as error:
            self.walk.limits.setdefault(argument, str(error))
        return failed(argument.name)

    def conditions_inside(self, address: str, expansion: Expansion) -> Conditions:
        if expansion.unseen is None:
            return self.conditions
        block = self.module.declarations.get(address.removeprefix(self.prefix))
        repeats = repetition(block, self.has) if isinstance(block, Block) else None
        what = f"{self.prefix}{address} has instances"
        return self.assuming(self.conditions, what, expansion.unseen, repeats.expr if repeats else None)

    def callee(self, name: str) -> Module | None:
        """The module that a call leads to, if we follow it."""
        call = self.module.calls.get(name)
        callee = call and self.walk.deployment.tree.callee(self.module, call, (*self.path, name))
        return callee if callee and callee.files and all(each.module is not callee for each in self.lineage()) else None

    def children(self, name: str) -> dict[Key, ModuleInstance]:
        if name not in self._children:
            call, callee, walk = self.module.calls[name], self.callee(name), self.walk
            expansion = self.expansion(call)
            if callee and len(self.path) >= MAX_MODULE_DEPTH:
                walk.limits.setdefault(call, f"modules are nested more than {MAX_MODULE_DEPTH} deep")
                callee = None
            elif callee and walk.instance_count + len(expansion.instances) > MAX_MODULE_INSTANCES:
                walk.limits.setdefault(call, f"the root has more than {MAX_MODULE_INSTANCES:,} module instances")
                callee = None
            children = self._children[name] = {}
            if callee:
                conditions = self.conditions_inside(f"module.{name}", expansion)
                for key, names in expansion.instances:
                    spelled = "[*]" if expansion.unseen and expansion.by != "enabled" else key_text(key)
                    children[key] = type(self)(walk, callee, self, call, spelled, names, conditions)
                    walk.instance_count += 1
                    children[key].key, children[key].number = key, walk.instance_count
        return self._children[name]

    def outputs(self) -> Map:
        values = {name: self.value(f"output.{name}") for name in self.module.outputs}
        return Map(values, rest=None if self.module.is_complete else HIDDEN)

    # The Environment of its expressions.

    def resolve(self, kind: str, name: str, node: GetAttr, scope: Scope) -> Value:
        if kind not in _NOT_DECLARED and (self.has.hcl2 or kind != "local"):
            value = self._values.get(address := f"{kind}.{name}")
            if value is None:
                value = self._read(address)
            if scope.reads is not None:
                scope.reads[address] = value
                # No other instance has the same unknown, and it would keep its whole plan alive.
                if flags_of(value) & TRACED:
                    scope.reads = None
            return value
        scope.reads = None
        if kind in ("terraform", "tofu"):
            return self._workspace() if name in ("workspace", "env") else HIDDEN
        if kind == "local" and not self.has.hcl2 and name not in self.module.locals and self.module.is_complete:
            # 0.11 looks for a local only when it evaluates the reference.
            hint = did_you_mean(f"local.{name}", (f"local.{each}" for each in self.module.locals))
            return scope.fail(node, f"there is no local local.{name} in this module{hint}", DiagnosticKind.REFERENCE)
        if kind in ("count", "each", "self"):
            bound = scope.names.get(kind)
            found = bound.get(name) if isinstance(bound, Map) else None
            return found if found is not None else 0 if kind == "count" and not self.has.hcl2 else HIDDEN
        return self.value(f"local.{name}") if kind == "local" else HIDDEN

    def _workspace(self) -> Value:
        return self.walk.deployment.inputs.workspace or UNSEEN_WORKSPACE

    def _path(self, name: str) -> Value:
        root = self.walk.deployment.tree.root.folder
        folder = {"module": self.module.folder, "root": root}.get(name)
        if folder is None:
            return Opaque(STRING)
        path = self._values[f"path.{name}"] = relative(folder, root) if self.has.hcl2 else folder.replace(os.sep, "/")
        return path

    def module_output(self, call: str, key: Value | None, node: GetAttr, scope: Scope) -> Value | None:
        scope.reads = None
        if call not in self.module.calls or not (key is None or type(key) in (str, int)):
            return None
        expansion = self.expansion(self.module.calls[call])
        if key is None and expansion.by == "count":
            return missing_index(call, node, scope)
        if expansion.unseen or (key is None) != (expansion.by in (None, "enabled")):
            return None
        child = self.children(call).get(key)  # type: ignore[arg-type]
        if child is None:
            return None if self.has.hcl2 else HIDDEN
        if node.name not in child.module.outputs:
            # 0.11 refuses this while it loads the module, or else takes it for unknown.
            return missing_output(child.module, call, node, scope) if self.has.hcl2 else HIDDEN
        return child.value(f"output.{node.name}")

    def call_site(self, span: Span) -> DiskSite:
        return DiskSite(self.has, span, self.walk.disk)

    def _note_comparisons(self, compared: Comparisons) -> None:
        """The first instance speaks for the others, whichever is evaluated first."""
        walk = self.walk
        for key, operands in compared.items():
            seen = walk.comparisons.setdefault(key[0], {})
            if key not in seen or seen[key].rank[0] > self.number:
                walk.comparison_count += 1
                seen[key] = Compared(*operands, self.module, self.callers(), (self.number, walk.comparison_count))


def _validations(module: Module) -> list[Expr]:
    """The conditions that tie variables to each other."""
    blocks = (check for variable in module.variables.values() for check in variable.blocks_of("validation"))
    conditions = [
        (each, {*(used.address for used in references(each))}) for b in blocks if (each := b.expr("condition"))
    ]
    return [each for each, used in conditions if len(used) > 1 and all(name.startswith("var.") for name in used)]


def missing_output(callee: Module, call: str, node: GetAttr, scope: Scope) -> Value:
    if not callee.is_complete:
        return HIDDEN
    hint = did_you_mean(node.name, callee.outputs)
    return scope.fail(node, f'module.{call} has no output "{node.name}"{hint}', DiagnosticKind.REFERENCE)


def missing_index(call: str, node: GetAttr, scope: Scope) -> Value:
    message = f"module.{call} has count, so it needs an index first: module.{call}[0].{node.name}"
    return scope.fail(node, message, DiagnosticKind.REFERENCE)
