from collections.abc import Iterable, Iterator
from fractions import Fraction

from tflint_py.api import Example, Finding, Module, Plan, Rule, Target, Value, constant, nodes, references

from ._expressions import native


class MapDuplicateKeys(Rule):
    """A map or object has the same key twice.

    Terraform keeps the last value and says nothing. Computed keys are compared too, where their values are known and
    not sensitive.
    """

    id = "map-duplicate-keys"
    preset = "hygiene"
    bad = [
        Example('locals { ports = { http = 80, "http" = 8080 } }'),
        Example("""
            locals {
              scheme = "http"
              ports  = { http = 80, (local.scheme) = 8080 }
            }
        """),
    ]
    good = [Example("locals { ports = { http = 80, https = 443 } }")]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for keys in _key_lists(module, target):
            values = (key.value if isinstance(key, nodes.Literal) else constant(key, target.has) for key in keys)
            yield from self._repeats(keys, values)

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for module in plan.own_modules:
            for keys in _key_lists(module, plan.target):
                computed = (key for key in keys if not isinstance(key, nodes.Literal))
                if any(each.root in ("var", "local") for key in computed for each in references(key)):
                    for values in zip(*(plan.values(module, key) for key in keys), strict=True):
                        yield from self._repeats(keys, values)

    def _repeats(self, keys: list[nodes.Expr], values: Iterable[Value | None]) -> Iterator[Finding]:
        seen: dict[object, nodes.Expr] = {}
        for key, value in zip(keys, values, strict=True):
            if isinstance(value, (str, int, Fraction)):
                first = seen.setdefault(_as_key(value), key)
                if first is not key:
                    message = f"this key repeats the one on line {first.line}, whose value is dropped"
                    yield self.finding(key, message, related=[(first, "it is first set here")])


def _key_lists(module: Module, target: Target) -> Iterator[list[nodes.Expr]]:
    objects = native(module, nodes.ObjectExpr) if target.has.hcl2 else ()
    return ([key for key, _ in each.items] for each in objects if len(each.items) > 1)


def _as_key(value: str | int | Fraction) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) or value.denominator != 1 else str(value)
