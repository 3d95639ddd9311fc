"""The assertion that a number equals a length, in the form that a module's oldest release supports.

Each form stops the plan once the list is known, so a wrong number destroys nothing.
"""

from __future__ import annotations

from collections.abc import Container, Iterable
from itertools import chain, count
from operator import attrgetter
from typing import NamedTuple

from tflint_py.fix.edits import Edit
from tflint_py.fix.writer.blocks import NewBlock, add_block, add_blocks_after, argument_after
from tflint_py.memo import once_per_owner
from tflint_py.model.expressions import is_null, type_name
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.target import FIRST_TYPED, Target
from tflint_py.queries.for_repairs import required_above, waiting_for
from tflint_py.queries.plan import Plan
from tflint_py.syntax import nodes
from tflint_py.syntax.code import ONE, TRUE, ZERO, Code, binary, conditional

NULL = Code("null")
_version = attrgetter("version")


class Assertion(NamedTuple):
    """`unless` is the condition under which there is no number to check."""

    number: Code
    length: Code
    message: str
    unless: Code | None = None

    def validation(self) -> NewBlock:
        equal = binary("==", self.number, self.length)
        condition = conditional(self.unless, TRUE, equal) if self.unless else equal
        return NewBlock(("validation",), {"condition": condition, "error_message": self.message})

    def resource(self, module: Module, has: Features, name: str) -> NewBlock:
        """A separate resource for the check: a precondition on the counted block would not run for a count of 0."""
        kind = "terraform_data" if has.terraform_data else "null_resource"
        taken = {block.labels[-1] for block in (*module.resources.values(), *module.calls.values())}
        header = ("resource", kind, free_name([f"{name}_check"], taken))
        repeats = {"count": conditional(self.unless, ZERO, ONE)} if self.unless else {}
        if has.terraform_data:
            condition = self._replace(unless=None).validation()._replace(header=("precondition",))
            return NewBlock(header, repeats, [NewBlock(("lifecycle",), {}, [condition])])
        found = f"index([{self.number.text}], {self.length.text})"
        if not has.hcl2:
            found = f'index(list(format("%v", {self.number.text})), format("%v", {self.length.text}))'
        comment = "index() fails, and so stops the plan, if the two differ."
        return NewBlock(header, {**repeats, "triggers": {"equal": Code(found)}}, comment=comment)


def assertion_of_variables(module: Module, plan: Plan, number: str, name: str) -> tuple[Edit, ...]:
    """Asserts that one variable of a module equals the length of another."""
    variable, has = module.variables[number], oldest_features(module, plan)
    given, listed = Code(f"var.{number}"), Code(f"var.{name}")
    length = Code(f"length({listed.text})")
    if is_null(module.variables[name].expr("default")):
        length = conditional(binary("==", listed, NULL), ZERO, length)
    unless = binary("==", given, NULL) if is_null(variable.expr("default")) else None
    if has.hcl2 and type_name(variable.expr("type")) != "number":
        given = Code(f"tonumber({given.text})")
    assertion = Assertion(given, length, f"The value of {number} must equal the length of {name}.", unless)
    if has.validation_references:
        return add_block(module, variable, assertion.validation())
    check = assertion.resource(module, has, number)
    return *add_blocks_after(module, variable, check), *provider_needs(module, has)


def oldest_features(module: Module, plan: Plan) -> Features:
    """The features of the oldest release that a module allows, among those with the target's syntax.

    A module with no `required_version` uses the constraints of the roots that call it.
    """
    target = plan.target
    engine = target if any(".tofu" in name for name in module.files) else Target.parse("terraform")
    constraints = [module.required_versions] if module.required_versions else required_above(plan, module)
    allowed = sorted((each for wanted in constraints if wanted for each in engine.allowed_by(wanted)), key=_version)
    oldest = next((each for each in allowed if each.has.hcl2), target)
    if target.has.hcl2 and any(map(_calls_removed_function, {module, *plan.modules})):
        oldest = min(oldest, FIRST_TYPED, key=_version)
    return min(target, oldest, key=_version).has


@once_per_owner
def _calls_removed_function(module: Module) -> bool:
    """Code that calls `list()` or `map()` runs only on a release from before 0.15."""
    files = (file for file in module.files.values() if _may_call_removed(file))
    blocks = (block for file in files for block in file.blocks if block.type not in ("variable", "output"))
    values = (value for output in module.outputs.values() if (value := output.expr("value")))
    found = (node for each in filter(_may_call_removed, (*blocks, *values)) for node in each.walk())
    return any(isinstance(node, nodes.Call) and node.name in ("list", "map") for node in found)


def _may_call_removed(node: nodes.Node) -> bool:
    return "list(" in (text := node.text) or "map(" in text


def caution_for_new_resource(plan: Plan, module: Module) -> str:
    """Words for the title of a fix that adds a resource: a pending change puts off the reads that wait for it."""
    waiting = waiting_for(plan, module)
    return f"; apply the new resource first, or {waiting[0]} reads its data only during apply" if waiting else ""


def provider_needs(module: Module, has: Features) -> list[Edit]:
    """Adds the null provider to an existing `required_providers`, if the assertion needs a `null_resource`."""
    lists = [each for settings in module.blocks("terraform") for each in settings.blocks_of("required_providers")]
    named = {name: argument for each in lists for name, argument in each.arguments.items()}
    last = next(reversed(named.values()), None)
    if has.terraform_data or not has.hcl2 or "null" in named or last is None or last.source.is_json:
        return []
    indent = last.source.line(last.line).partition(last.name)[0]
    if indent.strip():
        return []
    inner = indent + indent[: len(indent) // 2]
    entry = f'{{\n{inner}source  = "hashicorp/null"\n{inner}version = ">= 2.0"\n{indent}}}'
    is_object = isinstance(last.expr, nodes.ObjectExpr)
    return [argument_after(last, "null", Code(entry if is_object else '">= 2.0"'), is_legacy=False)]


def free_name(wanted: Iterable[str], taken: Container[str]) -> str:
    first, *others = wanted
    return next(name for name in chain([first], others, (f"{first}_{n}" for n in count(2))) if name not in taken)
