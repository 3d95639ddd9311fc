"""The values of a module instance's declarations during a plan."""

from __future__ import annotations

from tflint_py.evaluator.expansion import Expansion
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.legacy_counts import counted_earlier
from tflint_py.evaluator.planned_resource import planned_resource
from tflint_py.evaluator.variables import variable_value
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.syntax.nodes import Argument, Block
from tflint_py.values.causes import Reason
from tflint_py.values.errors import EvalError
from tflint_py.values.unknowns import traced
from tflint_py.values.value import FAILED, HIDDEN, NULL, TRACED, Null, Opaque, Value, flags_of, mark


def returned_by(call: str, output: str) -> str:
    return f"module.{call} returns it in {output}"


class PlanInstance(ModuleInstance):
    def _compute(self, address: str, declaration: Block | Argument) -> Value:
        if isinstance(declaration, Argument):
            value = self.evaluate(declaration.expr)
            return (
                traced(value, Reason.PASSED, declaration, f"{address} holds it") if flags_of(value) & TRACED else value
            )
        if declaration.type == "variable":
            return variable_value(self, declaration)
        if declaration.type == "output":
            return self._output(declaration)
        if declaration.type == "module":
            return self._whole_call(declaration)
        if address not in self.module.resources:
            return HIDDEN
        if self.walk.assumes.hides_resources:
            return FAILED
        if not self.walk.assumes.is_refresh and not (expansion := self.expansion(declaration)).instances:
            return expansion.gather([])
        return planned_resource(self, address).value

    def _output(self, block: Block) -> Value:
        argument = block.arguments.get("value")
        if argument is None:
            return HIDDEN
        value = self.evaluate(argument.expr)
        if "type" in block.arguments and self.has.output_types:
            try:
                value = self.walk.shared.variable(block, self.has).take(value)
            except EvalError as error:
                message = f"the value does not fit the output's type: {error.message}"
                self.report(Diagnostic(DiagnosticKind.EXPRESSION, message, argument.expr))
                return HIDDEN
        if isinstance(value, Null) and not self.has.null_outputs_keep_type:
            return NULL
        if self.call and flags_of(value) & TRACED:
            value = traced(value, Reason.PASSED, argument, returned_by(self.path[-1], block.labels[0]))
        is_sensitive = "sensitive" in block.arguments and self.walk.shared.variable(block, self.has).is_sensitive
        is_dropped = self.has.outputs_drop_sensitive_flag and not self.has.outputs_regain_sensitive_flag
        return mark(value, is_sensitive and self.has.sensitive_provider_attributes and not is_dropped)

    def _whole_call(self, call: Block) -> Value:
        expansion, children = self.expansion(call), self.children(call.labels[0])
        unseen = Opaque(HIDDEN.type, frozenset([f"{self.prefix}module.{call.labels[0]}"]))
        return expansion.gather([children[key].outputs() if children else unseen for key, _ in expansion.instances])

    def _revised(self, block: Block, expansion: Expansion) -> Expansion:
        return expansion if self.has.hcl2 else counted_earlier(self, block, expansion)
