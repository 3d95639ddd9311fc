import re
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter, methodcaller
from weakref import WeakKeyDictionary

from tflint_py.api import (
    Example,
    Features,
    Finding,
    Module,
    Plan,
    Rule,
    Span,
    Target,
    function_introduced,
    newer_syntax,
    nodes,
)

# Read backwards, a call begins with a fixed character, which is far quicker to search for.
_CALL_BACKWARDS = re.compile(r"\([ \t]*(\w+(?:::[\w-]+)*)")
# An experiment opened these to releases that came before them.
_ONCE_EXPERIMENTS = ("optional_attributes", "variable_validation")
_CODE = """
    terraform {
      required_version = "%s"
    }

    locals {
      is_test = startswith(terraform.workspace, "test-")
    }
"""

_Test = Callable[[Features], bool]


class UnsupportedFeature(Rule):
    """Syntax or a function is newer than the oldest release that `required_version` allows.

    Whoever runs that release passes the version check, and then gets an error that does not say to upgrade. Raise
    `required_version`, or do without the feature.

    Each feature is reported once a module, at its first use. A module with no `required_version` is held to that of
    the roots that call it, and is not checked if they have none either.

    It is a note in code that only its own repository runs: a root with a backend, a Terragrunt unit, and what
    those call.
    """

    id = "unsupported-feature"
    bad = [Example(_CODE % ">= 1.0")]
    good = [Example(_CODE % ">= 1.3")]

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        self._found: WeakKeyDictionary[Module, dict[Target, list[Finding]]] = WeakKeyDictionary()

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        root, target = plan.root_module, plan.target
        found = []
        for module in plan.own_modules:
            if module.required_versions:
                # Many roots may call one module.
                by_target = self._found.setdefault(module, {})
                if target not in by_target:
                    by_target[target] = [*self._check(module, target, module.required_versions, module)]
                found += by_target[target]
            elif root.required_versions:
                constraints = [constraint for each in plan.modules for constraint in each.required_versions]
                found += self._check(module, target, constraints, root)
        return (each._replace(level="note") if plan.is_deployed else each for each in found)

    def _check(self, module: Module, target: Target, constraints: list[str], owner: Module) -> Iterator[Finding]:
        allowed = target.allowed_by(constraints)
        if any(".tofu" in name for name in module.files):
            # Releases that do not read these files see another module.
            allowed = [each for each in allowed if each.has.tofu_files]
        if not (allowed and target.has.hcl2 and module.is_complete):
            return
        oldest = allowed[0]
        uses = [*_first_uses(module, oldest.has)]
        later = target.allowed_by([f"> {oldest.release}"]) if uses else []
        # What no later release has either is a mistake of another kind.
        lacking = [
            (what, place, first)
            for what, place, test in uses
            if (first := next((each for each in later if test(each.has)), None))
        ]
        for what, place, first in lacking:
            enough = max(first for _, _, first in lacking)
            yield self.finding(
                place,
                f"{what} needs {first.title}, but required_version allows {oldest.release}",
                related=[(each, "required_version is set here") for each in _constraints(owner)],
                advice=[f"require {enough.release} or later, which has all that this module uses"],
            )


def _constraints(module: Module) -> Iterator[nodes.Argument]:
    return filter(None, (block.arguments.get("required_version") for block in module.blocks("terraform")))


def _first_uses(module: Module, has: Features) -> Iterator[tuple[str, Span, _Test]]:
    """What a release lacks, where the module first uses it, and how to tell whether another release has it."""
    experiments = any("experiments" in block.arguments for block in module.blocks("terraform"))
    seen = {*_ONCE_EXPERIMENTS} if experiments else set()
    for use in newer_syntax(module, has):
        if use.feature not in seen:
            seen.add(use.feature)
            yield use.what, use.place, attrgetter(use.feature)
    for file in module.files.values():
        # Few files call a function that is too new, and the text tells that sooner than the tree.
        names = (name[::-1] for name in set(_CALL_BACKWARDS.findall(file.text[::-1])))
        called = {name: function_introduced(name) for name in names}
        too_new = {name: since for name, since in called.items() if since and not has.supports(since)}
        for node in file.walk() if too_new else ():
            if isinstance(node, nodes.Call) and node.name in too_new:
                what = "a function with a namespace" if "::" in node.name else f"the function {node.name}"
                if what not in seen:
                    seen.add(what)
                    yield what, node, methodcaller("supports", too_new[node.name])
