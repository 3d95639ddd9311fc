"""Carries a rewrite on through locals, outputs and variables, to where the elements are written."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from tflint_py.fix.edits import Edit
from tflint_py.fix.repairs.assertion import free_name
from tflint_py.fix.repairs.count_variables import Chain
from tflint_py.fix.repairs.keys.maps import chosen, loop_text
from tflint_py.fix.repairs.keys.rewrite import ELEMENT, Packing, Rewriter, Shape
from tflint_py.fix.repairs.keys.uses import ignores_keys, is_inside, takes_any_order, uses_of
from tflint_py.fix.writer.blocks import NewBlock, add_blocks_after, argument_after, laid_out
from tflint_py.model.expressions import is_null, type_name
from tflint_py.model.module import Module
from tflint_py.queries.for_repairs import is_named_beside, is_root
from tflint_py.queries.symbolic.tracer import Scope, Term, Tracer, Underivable, is_repeated
from tflint_py.syntax import nodes
from tflint_py.syntax.code import OR, TRUE, Code


class DeepRewriter(Rewriter):
    """`twins` are expressions that get the same new code as the one that is rewritten."""

    def __init__(
        self, tracer: Tracer, chains: Mapping[Module, Chain], earlier: Sequence[Edit], twins: Collection[nodes.Expr]
    ) -> None:
        super().__init__(tracer, chains, earlier)
        self.variables: dict[tuple[Module, str], Shape] = {}
        """Those that have become maps."""
        self._twins = twins
        self._is_in_callee = False

    def referred(self, term: Term, shape: Shape) -> str | None:
        path = self.tracer.normalized(term)
        before = [*self.edits], dict(self.variables), set(self.old_keys)
        try:
            if path.root in dict(term.scope.names) or (self.is_map(term) and not shape.packing):
                return None
            if path.root == "local" and len(path.steps) == 1:
                return self._local(term.scope.module, str(path.steps[0]), shape)
            if path.root == "var" and len(path.steps) == 1 and not self._is_in_callee:
                return self._variable(term.scope.module, str(path.steps[0]), shape)
            if (found := path.block()) and found[0].type == "module" and len(found[1]) == 1 + is_repeated(found[0]):
                return self._output(term, found[0], str(found[1][-1]), shape)
        except Underivable:
            self.edits, self.variables, self.old_keys = before
        return None

    def _local(self, module: Module, name: str, shape: Shape) -> str:
        local = module.locals.get(name)
        if local is None:
            raise Underivable
        code = laid_out(local, self.code(Term(local.expr, Scope(module)), shape).text)
        uses = [
            each for each in uses_of(module, f"local.{name}") if not any(twin.contains(each) for twin in self._twins)
        ]
        if len(uses) == 1:
            self.replace(module, local.expr, code)
            return f"local.{name}"
        written = {each: argument.expr for each, argument in module.locals.items()}
        name, is_new = _name_by_key(name, code, written)
        self.edits += [argument_after(local, name, code, is_legacy=False)] * is_new
        return f"local.{name}"

    def _output(self, term: Term, call: nodes.Block, name: str, shape: Shape) -> str:
        callee = self.tracer.plan.callee(term.scope.module, call)
        output = callee.outputs.get(name) if callee and not callee.origin else None
        if not (callee and output and (value := output.expr("value")) and term.expr.text.endswith(f".{name}")):
            raise Underivable
        was, self._is_in_callee = self._is_in_callee, True
        try:
            code = laid_out(output, self.code(Term(value, Scope(callee)), shape).text, depth=1)
        finally:
            self._is_in_callee = was
        # The caller can number a list by itself.
        if (
            code.text.removeprefix("{").split()[:2] == ["for", "index,"]
            and " if " not in code.text
            and self.has_length(term)
        ):
            raise Underivable
        keyed, is_new = _name_by_key(name, code, {each: block.expr("value") for each, block in callee.outputs.items()})
        description = f"The same as {name}, under keys that are known during the plan."
        sensitive = {"sensitive": TRUE} if "sensitive" in output.arguments else {}
        block = NewBlock(("output", keyed), {"description": description, **sensitive, "value": code})
        self.edits += add_blocks_after(callee, output, block) if is_new else ()
        return self.text(term.expr).removesuffix(name) + keyed

    def _variable(self, module: Module, name: str, shape: Shape) -> str:
        """It becomes a map, so a caller that we do not see fails on its type and destroys nothing."""
        plan, variable = self.tracer.plan, module.variables.get(name)
        if (module, name) in self.variables:
            return f"var.{name}"
        # A root's values come from files and flags.
        if not variable or variable.source.is_json or f"var.{name}" in module.overridden or is_root(plan, module):
            raise Underivable
        if is_named_beside(plan, module, name):
            raise Underivable
        declared = variable.expr("type")
        inner = declared.arguments[0] if isinstance(declared, nodes.Call) and declared.arguments else None
        if shape.packing is Packing.KEY or type_name(declared) not in (
            ("map",) if shape.packing else ("list", "set", "any", "")
        ):
            raise Underivable
        if shape.is_flat and type_name(inner) not in ("string", "object"):
            raise Underivable
        shape = shape._replace(is_flat=False, of_strings=type_name(inner) == "string" if inner else shape.of_strings)
        self.variables[module, name] = shape
        if declared and inner:
            element = (
                f"object({{ key = string, value = {inner.text} }})" if shape.packing is Packing.BOTH else inner.text
            )
            if shape.packing is Packing.BOTH and "\n" in element:
                element = f"object({{\nkey = string\nvalue = {inner.text}\n}})"
            self.replace(module, declared, laid_out(declared, f"map({element})"))
        if (default := variable.expr("default")) and not is_null(default):
            self.replace(module, default, laid_out(default, self.code(Term(default, Scope(module)), shape).text))
        for caller, call, _ in plan.calls_to(module):
            if (given := call.expr(name)) and not is_null(given):
                self.replace(
                    caller,
                    given,
                    laid_out(given, self._argument(Term(given, Scope(caller, repeated=call)), shape).text),
                )
        return f"var.{name}"

    def _argument(self, term: Term, shape: Shape) -> Code:
        code, path = self.code(term, shape), self.tracer.normalized(term)
        variable = term.scope.module.variables.get(str(path.steps[0])) if path.root == "var" else None
        if variable and is_null(variable.expr("default")) and code.text != term.expr.text and not path.steps[1:]:
            return chosen(Code(f"{term.expr.text} == null", OR), "null", code.at_least(OR))
        return code

    def restore_other_uses(self) -> None:
        """Whatever else reads a variable that has become a map gets the value that it got before."""
        for (module, name), shape in self.variables.items():
            variable, replaced = module.variables[name], [*self.edits]
            for use in (each for each in uses_of(module, f"var.{name}") if not is_inside(each, replaced)):
                parent, is_set = module.ancestors(use)[0], type_name(variable.expr("type")) == "set"
                is_null_test = isinstance(parent, nodes.Binary) and is_null(parent.right)
                if is_null_test or (isinstance(parent, nodes.Call) and parent.name == "length"):
                    continue
                if use.source.is_json or not (is_set or shape.packing or takes_any_order(module, use)):
                    raise Underivable
                if shape.packing is not Packing.BOTH and ignores_keys(parent, use):
                    continue
                text = f"toset(values({use.text}))" if is_set else f"values({use.text})"
                if shape.packing:
                    old, value = min(self.old_keys).text, ".value" * (shape.packing is Packing.BOTH)
                    text = " ".join(
                        loop_text(
                            f"for item in {use.text}", (Code(old.replace(ELEMENT, "item")),), f"item{value}"
                        ).split()
                    )
                if is_null(variable.expr("default")):
                    text = f"({use.text} == null ? null : {text})"
                self.edits.append(Edit.replace(use, text))


def _name_by_key(name: str, code: Code, written: Mapping[str, nodes.Expr | None]) -> tuple[str, bool]:
    """A name for the map beside a list, and whether it is yet to be declared."""
    wanted = f"{name}_by_key"
    if (same := written.get(wanted)) and same.text.split() == code.text.split():
        return wanted, False
    return free_name([wanted], written), True
