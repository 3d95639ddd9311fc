"""Follows a value back to where it is written: through locals, arguments, outputs, loops and attributes.

It reads the code and not the plan, so that what it says holds for every root and every variable file.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.lang.functions import exists
from tflint_py.model.expressions import declared_part, declared_type, is_null, literal_of
from tflint_py.model.module import Module
from tflint_py.model.references import references
from tflint_py.model.tree import ModuleCall
from tflint_py.queries.for_repairs import once_for_all_roots
from tflint_py.queries.plan import Plan
from tflint_py.syntax import nodes
from tflint_py.syntax.code import TERM, Code, binding, quoted

INEXPRESSIBLE = Code("\0")
"""A placeholder for a value that cannot be expressed in the target module."""

Step = str | int | Code
"""An attribute, a constant index, or the code of any other key."""

_KEEP_ELEMENTS = ("tolist", "toset", "tomap", "sort", "reverse", "values", "distinct", "compact")
_MAX_STEPS = 20_000


class Underivable(Exception):
    """The answer cannot be worked out from the code."""


class Scope(NamedTuple):
    """The context of an expression. With no `call` it is in the target module, for which code is being generated.

    `repeated` is the call that `each` and `count` refer to. `names` are the variables of enclosing `for` expressions.
    """

    module: Module
    call: nodes.Block | None = None
    outer: Scope | None = None
    key: Step | None = None
    repeated: nodes.Block | None = None
    names: tuple[tuple[str, Term | None], ...] = ()

    def entering(self, callee: Module, call: nodes.Block) -> Scope:
        return Scope(callee, call, self._replace(repeated=call))


class Term(NamedTuple):
    """An expression in a scope, and the attribute and index steps to apply to its value."""

    expr: nodes.Expr
    scope: Scope
    steps: tuple[Step, ...] = ()

    def part(self, expr: nodes.Expr) -> Term:
        return Term(expr, self.scope)

    def at(self, *steps: Step) -> Term:
        return self._replace(steps=(*self.steps, *steps))

    def inside(self, loop: nodes.For, expr: nodes.Expr) -> Term:
        """A part of a loop's body, for any one element."""
        names = ((loop.key_name or "", None), (loop.value_name, self.part(loop.collection).at(INEXPRESSIBLE)))
        return Term(expr, self.scope._replace(names=(*self.scope.names, *names)))

    @property
    def root(self) -> str | None:
        return self.expr.name if isinstance(self.expr, nodes.Name) else None

    @property
    def function(self) -> str | None:
        return self.expr.name if isinstance(self.expr, nodes.Call) and not self.expr.expands else None

    @property
    def arguments(self) -> list[Term]:
        return [*map(self.part, self.expr.arguments)] if isinstance(self.expr, nodes.Call) else []

    def block(self) -> tuple[nodes.Block, tuple[Step, ...]] | None:
        """The resource, data source or call that it names, and the steps after the name."""
        length = 2 if self.root == "data" else 1
        found = self.scope.module.declarations.get(".".join(map(str, (self.root, *self.steps[:length]))))
        is_block = isinstance(found, nodes.Block) and found.type in ("resource", "data", "module")
        return (found, self.steps[length:]) if isinstance(found, nodes.Block) and is_block else None

    def declared_type(self) -> nodes.Expr | None:
        return self._declared()[0]

    def is_never_null(self) -> bool:
        """Whether its declaration replaces null with a default."""
        return self._declared()[1]

    def _declared(self) -> tuple[nodes.Expr | None, bool]:
        variable = self.scope.module.variables.get(str(self.steps[0])) if self.root == "var" and self.steps else None
        return declared_type(variable, self.steps[1:]) if variable else (None, False)


class Tracer:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.is_legacy = not plan.target.has.hcl2
        self._may_be_unknown: dict[Term, bool] = {}
        self._steps_left = _MAX_STEPS

    def normalized(self, term: Term) -> Term:
        """The same value, with its attributes and keys moved into the steps."""
        while True:
            self._steps_left -= 1
            if self._steps_left < 0:
                raise Underivable
            expr = nodes.unwrap(term.expr)
            term = term._replace(expr=expr)
            if isinstance(expr, nodes.GetAttr):
                term = term.part(expr.base).at(expr.name, *term.steps)
            elif isinstance(expr, nodes.Index):
                term = term.part(expr.base).at(self._step(term.part(expr.key)), *term.steps)
            elif isinstance(expr, nodes.Call) and not (self.is_legacy or exists(expr.name, self.plan.target.has)):
                # It fails in this release, and a `try` around it falls back.
                raise Underivable
            else:
                return term

    def _step(self, key: Term) -> Step:
        value = literal_of(key.expr)
        return value if isinstance(value, (str, int)) else self.code(key)

    def source(self, term: Term) -> Term | None:
        """Where a normalized term takes its value from, if that is written anywhere."""
        expr, scope, steps = term
        if term.root:
            return self._referent(term)
        if term.function == "lookup" and len(term.arguments) > 1:
            return term.arguments[0].at(self._step(term.arguments[1]), *steps)
        if term.function == "element" and len(term.arguments) == 2:
            return term.arguments[0].at(INEXPRESSIBLE, *steps)
        if not steps:
            return None
        if term.function in _KEEP_ELEMENTS and len(term.arguments) == 1 and steps[0] == INEXPRESSIBLE:
            return term.arguments[0].at(*steps)
        if isinstance(expr, nodes.For) and not expr.groups:
            return term.inside(expr, expr.value).at(*steps[1:])
        if isinstance(expr, nodes.Splat):
            return term.part(expr.base).at(steps[0], *self.normalized(term.part(expr.each)).steps, *steps[1:])
        item = dict(self.items(term) or ()).get(steps[0])
        return Term(item, scope, steps[1:]) if item else None

    def items(self, term: Term) -> list[tuple[Step, nodes.Expr]] | None:
        """The keys and elements of a tuple or object literal."""
        if isinstance(term.expr, nodes.TupleExpr):
            return [*enumerate(term.expr.items)]
        if isinstance(term.expr, nodes.ObjectExpr):
            return [(self._step(term.part(key)), value) for key, value in term.expr.items]
        return None

    def lacks_step(self, term: Term) -> bool:
        """Whether a normalized term takes an attribute of null, or one that a literal does not have."""
        keys = [key for key, _ in self.items(term) or ()] if term.steps else []
        if not term.steps or any(isinstance(each, Code) for each in (term.steps[0], *keys)):
            return False
        is_literal = isinstance(term.expr, (nodes.ObjectExpr, nodes.TupleExpr))
        return is_null(term.expr) or (is_literal and term.steps[0] not in keys)

    def _referent(self, term: Term) -> Term | None:
        scope, root = term.scope, term.root
        if bound := dict(scope.names).get(root or ""):
            return bound.at(*term.steps)
        name, rest = str(term.steps[0]) if term.steps else "", term.steps[1:]
        if root == "local" and name in scope.module.locals:
            return Term(scope.module.locals[name].expr, scope._replace(names=(), repeated=None), rest)
        if root == "var" and scope.call and scope.outer and name in scope.module.variables:
            if given := scope.call.expr(name):
                optional = declared_part(scope.module.variables[name], rest)[1]
                is_left_out = optional and self.lacks_step(self.origin(Term(given, scope.outer, rest)))
                return Term(optional, scope) if optional and is_left_out else Term(given, scope.outer, rest)
            default = scope.module.variables[name].expr("default")
            return Term(default, scope, rest) if default else None
        if (root, name) == ("each", "value") and scope.repeated and (keys := scope.repeated.expr("for_each")):
            return Term(keys, scope._replace(repeated=None), (INEXPRESSIBLE if scope.call else Code("each.key"), *rest))
        block, rest = term.block() or (None, ())
        if block is None or not rest:
            return None
        key, rest = (rest[0], rest[1:]) if is_repeated(block) else (None, rest)
        if block.labels[0] == "terraform_data" and rest[:1] == ("output",) and (kept := block.expr("input")):
            return Term(kept, scope._replace(repeated=None), rest[1:])
        callee = self._callee(scope.module, block) if block.type == "module" and rest else None
        output = callee and callee.outputs.get(str(rest[0]))
        if callee and output and (value := output.expr("value")):
            return Term(value, Scope(callee, block, scope._replace(repeated=None, names=()), key), rest[1:])
        return None

    def origin(self, term: Term) -> Term:
        while source := self.source(term := self.normalized(term)):
            term = source
        return term

    def inputs(self, term: Term) -> list[Term]:
        """The references in a term's expression."""
        return [term.part(reference.node) for reference in references(term.expr)]

    def may_be_unknown(self, term: Term) -> bool:
        """Whether some part of a value may be known only after apply, for some caller in the repository."""
        if term not in self._may_be_unknown:
            self._may_be_unknown[term] = False
            self._may_be_unknown[term] = self._origin_may_be_unknown(self.origin(term))
        return self._may_be_unknown[term]

    def _origin_may_be_unknown(self, term: Term) -> bool:
        module = term.scope.module
        if term.root == "var":
            return not term.scope.call and any(map(self.may_be_unknown, self._as_passed(term)))
        if not term.root:
            return any(map(self.may_be_unknown, self.inputs(term)))
        block, rest = term.block() or (None, ())
        if block is None or (self.is_legacy and rest == ("count",)):
            return False
        if block.type == "resource":
            return True
        is_followed = block.type == "data" or module.local_folder(block)
        needs = (Term(each.node, term.scope._replace(names=(), repeated=None)) for each in references(block))
        return bool(is_followed) and (block.type == "module" or any(map(self.may_be_unknown, needs)))

    def _as_passed(self, term: Term) -> Iterator[Term]:
        """A variable as each call passes it. This plan's come first, since a search of all costs far more."""
        module, plan = term.scope.module, self.plan
        own = (each for each in plan.calls() if each.callee is module and each.caller.origin is None)
        yield from (_passed(term, each) for each in own if each.caller.local_folder(each.block))

        def suspects() -> list[ModuleCall]:
            return [each for each in plan.calls_to(module) if _RoughTracer(plan).suspects(_passed(term, each))]

        yield from (_passed(term, each) for each in once_for_all_roots(plan, (module, term.steps), suspects))

    def _callee(self, caller: Module, call: nodes.Block) -> Module | None:
        return self.plan.callee(caller, call)

    def variables(self, term: Term) -> list[Term] | None:
        """The variables that a value depends on, or None if it also depends on anything else."""
        found: dict[tuple[Step, ...], Term] = {}
        pending, seen = [term], set()
        for each in pending:
            each = self.normalized(each)
            if each.root == "var" and each.steps:
                found.setdefault(each.steps, each)
            elif each.root == "local" and (source := self.source(each)):
                pending += [] if source in seen else [source]
                seen.add(source)
            elif each.root:
                return None
            else:
                pending += [source] if each.steps and (source := self.source(each)) else self.inputs(each)
            if any(isinstance(step, Code) and re.search(r"\0|\b(each|count)\.", step.text) for step in each.steps):
                return None
        return [*found.values()]

    def code(self, term: Term) -> Code:
        """A value as code for the target module."""
        term = self.normalized(term)
        _, scope, steps = term
        is_bound = term.root in dict(scope.names)
        if term.root and (scope.call or is_bound):
            bound = dict(scope.names).get(term.root)
            source = None if is_bound and not (bound and INEXPRESSIBLE not in bound.steps) else self.source(term)
            return self.code(source) if source else INEXPRESSIBLE
        if term.root in ("each", "count") and not scope.repeated:
            return INEXPRESSIBLE
        if steps and not term.root and (source := self.source(term)):
            return self.code(source)
        code = Code(term.root) if term.root else self._as_text(term)
        return Code(code.at_least(TERM) + "".join(map(_step_text, steps))) if steps else code

    def _as_text(self, term: Term) -> Code:
        expr, value = term.expr, literal_of(term.expr)
        if self.is_legacy and isinstance(value, bool) and expr.source.text[: expr.start].rstrip()[-1:] in ("=", ":"):
            # 0.11 hands a bool to a module as a digit.
            return Code(f'"{int(value)}"')
        if isinstance(value, str):
            return Code(quoted(value, self.is_legacy))
        if self.is_legacy and isinstance(expr, (nodes.TupleExpr, nodes.ObjectExpr)):
            return INEXPRESSIBLE
        if isinstance(expr, nodes.TupleExpr):
            return Code(f"[{', '.join(self.code(term.part(item)).text for item in expr.items)}]")
        text = Code.of(expr).text
        if "\n" in text or "<<" in text:
            return INEXPRESSIBLE
        if term.scope.call or term.scope.names or not term.scope.repeated:
            used = {Code.of(each.expr).text: self.code(each).at_least(TERM) for each in self.inputs(term)}
            names = "|".join(map(re.escape, sorted(used, key=len, reverse=True)))
            text = re.sub(rf"(?<![\w.])(?:{names})(?![\w-])", lambda name: used[name[0]], text) if used else text
        return Code(text, binding(expr))


class _RoughTracer(Tracer):
    """It enters no call, since one plan may have a module that another lacks. So all roots can share its answers."""

    def suspects(self, term: Term) -> bool:
        try:
            return self.may_be_unknown(term)
        except Underivable:
            return True

    def _origin_may_be_unknown(self, term: Term) -> bool:
        if term.root == "var" and not term.scope.call:
            return any(self.may_be_unknown(_passed(term, each)) for each in self.plan.calls_to(term.scope.module))
        return term.root == "module" or super()._origin_may_be_unknown(term)

    def _callee(self, caller: Module, call: nodes.Block) -> None:
        return None


def _passed(term: Term, call: ModuleCall) -> Term:
    return term._replace(scope=Scope(call.caller).entering(term.scope.module, call.block))


def is_repeated(block: nodes.Block) -> bool:
    return "count" in block.arguments or "for_each" in block.arguments


def _step_text(step: Step) -> str:
    if isinstance(step, str) and re.fullmatch(r"[^\W\d][\w-]*", step):
        return f".{step}"
    return f"[{step.text if isinstance(step, Code) else quoted(step) if isinstance(step, str) else json.dumps(step)}]"
