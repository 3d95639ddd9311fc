"""Writes the value of a lifecycle argument in, or shows what to do where it varies."""

from __future__ import annotations

import json
import re

from tflint_py.api import Edit, Fix, Module, Plan, Tier, as_reference, literal_of, nodes, references, repairs
from tflint_py.api.hcl import Code, loses_comment, quoted

from .._analysis.variables import variables_behind

_FLAGS = {True: "true", "true": "true", "1": "true", False: "false", "false": "false", "0": "false"}
_PATH = re.compile(r'[^\W\d][\w-]*(\.[^\W\d][\w-]*|\[(\d+|"[^"\\$%]*")\])*')


def lifecycle_fix(
    plan: Plan, module: Module, resource: nodes.Block, argument: nodes.Argument, place: nodes.Expr
) -> Fix | None:
    writer = _Writer(plan, module)
    if argument.name == "replace_triggered_by":
        return repairs.trigger_resource(plan, module, resource, place)
    if argument.name != "ignore_changes":
        text = writer.flag(place)
    elif place.source.is_json:
        return None
    elif literal_of(place) == "*":
        place, text = argument.expr, "all"
    else:
        text = writer.names(place) if place is argument.expr else writer.name(place)
    if text is None:
        return _twins(resource, argument) if references(place) else None
    if loses_comment(place) and not isinstance(place, nodes.Template):
        return Fix("replace it with its literal value", Tier.SHOWN, example=f"{argument.name} = {text}")
    if writer.is_constant:
        return Fix("replace it with its literal value", Tier.SAFE, (Edit.replace(place, text),))
    title = f"write in {text}, its value for all callers{_lost_setting(plan, module, argument, text)}"
    return Fix(title, Tier.UNSAFE, (Edit.replace(place, text),))


class _Writer:
    def __init__(self, plan: Plan, module: Module) -> None:
        self.plan = plan
        self.module = module
        self.is_constant = True

    def flag(self, expr: nodes.Expr) -> str | None:
        value = self._value(expr)
        return _FLAGS.get(value) if isinstance(value, (bool, str)) else None

    def names(self, expr: nodes.Expr) -> str | None:
        inner = nodes.unwrap(expr)
        if isinstance(inner, nodes.Conditional):
            taken = {"true": inner.then, "false": inner.otherwise}.get(self.flag(inner.condition) or "")
            return self.names(taken) if taken else None
        if isinstance(inner, nodes.Name) and inner.name == "all":
            return "all"
        if isinstance(inner, nodes.TupleExpr):
            written = [self.name(item) for item in inner.items]
        elif (value := self._value(expr)) in (("*",), ("all",), "all"):
            return '["*"]' if self.module.is_legacy else "all"
        else:
            written = [*map(self._attribute, value)] if isinstance(value, tuple) else [None]
        return None if None in written else f"[{', '.join(filter(None, written))}]"

    def name(self, expr: nodes.Expr) -> str | None:
        """An attribute, whose keys may be expressions; or an expression that gives the names of attributes."""
        base = expr
        while isinstance(base, (nodes.GetAttr, nodes.Index)):
            base = base.base
        if not isinstance(base, nodes.Name) or base.name in ("var", "local"):
            value = self._value(expr)
            written = [*map(self._attribute, value if isinstance(value, tuple) else [value])]
            return None if None in written or not written else ", ".join(filter(None, written))
        if isinstance(expr, nodes.GetAttr):
            return (before := self.name(expr.base)) and f"{before}.{expr.name}"
        if isinstance(expr, nodes.Index) and not as_reference(expr):
            before, key = self.name(expr.base), self._value(expr.key)
            spelled = quoted(key) if isinstance(key, str) else json.dumps(key)
            return f"{before}[{spelled}]" if before and type(key) in (str, int) else None
        return expr.text

    def _attribute(self, value: object) -> str | None:
        if self.module.is_legacy and isinstance(value, str):
            return quoted(value) if value and "${" not in value else None
        return value if isinstance(value, str) and _PATH.fullmatch(value) else None

    def _value(self, expr: nodes.Expr) -> object:
        agreed = self.plan.agreed(self.module, expr)
        self.is_constant &= bool(agreed and agreed.is_constant)
        return agreed and agreed.value


def _twins(resource: nodes.Block, argument: nodes.Argument) -> Fix:
    """Each setting gets a resource of its own, and the condition picks which of them exists."""
    expr, name, is_legacy = nodes.unwrap(argument.expr), argument.name, argument.expr.text.startswith('"')
    condition, settings = Code.of(expr), ["true", "false"]
    if isinstance(expr, nodes.Conditional):
        condition, settings = Code.of(expr.condition), [Code.of(expr.then).text, Code.of(expr.otherwise).text]
    elif name == "ignore_changes":
        return Fix("write out the list; where callers need different lists, give each its own resource", Tier.SHOWN)
    by = "for_each" if "for_each" in resource.arguments else "count"
    repeats = resource.expr(by)
    some, none = Code.of(nodes.unwrap(repeats)).at_least(1) if repeats else "1", "{}" if by == "for_each" else "0"
    kind, label, lines = resource.labels[0], resource.labels[-1], []
    for twin, setting, sides in zip((f"{label}_{name}", label), settings, ((some, none), (none, some)), strict=True):
        choice = f"{condition.at_least(1)} ? {sides[0]} : {sides[1]}"
        lines += [
            f"resource {quoted(kind)} {quoted(twin)} {{",
            f"  {by} = " + (f'"${{{choice}}}"' if is_legacy else choice),
        ]
        lines += ["  # the same arguments", f"  lifecycle {{ {name} = {setting} }}", "}"]
    return Fix(
        "declare the resource twice, and move what exists to its new address", Tier.SHOWN, example="\n".join(lines)
    )


def _lost_setting(plan: Plan, module: Module, argument: nodes.Argument, text: str) -> str:
    """What the literal takes away from the variables that it replaces, and who sets them."""
    names = variables_behind(module, argument.expr)
    if not names:
        return ""
    calls = (call.block for call in plan.calls_to(module) if call.block.arguments.keys() & {*names})
    setters = sorted({f"module.{each.labels[0]}" for each in calls})
    who = f"set by {', '.join(setters[:3])}" if setters else "set by no call"
    unprotected = ", so nothing protects it from being destroyed" * (
        argument.name == "prevent_destroy" and text == "false"
    )
    return f"{unprotected}; {' and '.join(f'var.{name}' for name in names)} ({who}) no longer decides it"
