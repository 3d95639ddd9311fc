"""The values in variable files that the engine cannot evaluate."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.evaluator.deployment import Deployment
from tflint_py.lang.standalone import constant, fails
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.features import Features
from tflint_py.model.references import references
from tflint_py.syntax import nodes


def refused_settings(deployment: Deployment) -> Iterator[Diagnostic]:
    """It looks only at the strongest setting of each declared variable. A value may be a secret, so none is quoted."""
    has, declared = deployment.target.has, deployment.tree.root.variables
    for name, setting in deployment.inputs.values.items() if has.hcl2 else ():
        if isinstance(setting, nodes.Argument) and name in declared and (why := _why_refused(setting.expr, has)):
            yield Diagnostic(DiagnosticKind.EXPRESSION, f"the value of {name} {why}", setting.expr)


def _why_refused(expr: nodes.Expr, has: Features) -> str | None:
    if isinstance(expr, nodes.Literal) or expr.source.is_json:
        return None
    free, pending = {each.node for each in references(expr)}, list[nodes.Node]([expr])
    for node in pending:
        if node in free:
            return "refers to a name, which a variable file cannot do; if it is text, put it in quotes"
        if isinstance(node, nodes.Call):
            return "calls a function, which a variable file cannot do"
        # The engine forgives what it does not evaluate, or does not use.
        if isinstance(node, nodes.Conditional):
            taken = constant(node.condition, has)
            pending += [node.condition, *([node.then if taken else node.otherwise] if type(taken) is bool else [])]
        elif isinstance(node, (nodes.For, nodes.TemplateFor, nodes.TemplateIf)):
            pending.append(node.children()[0])
        elif not (isinstance(node, nodes.Binary) and node.operator in ("&&", "||")):
            pending += node.children()
    return "cannot be evaluated" if fails(expr, has) else None
