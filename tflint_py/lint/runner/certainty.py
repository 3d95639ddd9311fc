"""An error is a promise. One that rests on something that we only assume is reported as a warning that names it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection

from tflint_py.evaluator.deployment import Deployment
from tflint_py.lint.finding import Finding
from tflint_py.model.module import Origin
from tflint_py.model.paths import is_within
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.source import Source

Recheck = Callable[[Deployment, Collection[str]], list[Finding]]
"""Runs the rules with these ids on a variant of the deployment."""

_MOST_NAMED = 3


def lost_errors(found: list[Finding], variant: Deployment, recheck: Recheck) -> list[int]:
    """The positions of the errors that a variant of the deployment does not have."""
    errors = [each for each in found if each.level == "error"]
    kept = {_key(each) for each in recheck(variant, {each.rule for each in errors})} if errors else set()
    return [position for position, each in enumerate(found) if each.level == "error" and _key(each) not in kept]


def floating_conditions(found: list[Finding], deployment: Deployment, recheck: Recheck) -> dict[int, str]:
    """The words that name our copy of a module whose version floats, by the position of each error that rests on it."""
    tree = deployment.tree
    floating = list(dict.fromkeys(each.origin for each in tree.modules if each.origin and each.origin.is_floating))
    if not floating:
        return {}
    conditions = {}
    for position in lost_errors(found, deployment._replace(tree=tree.without_floating()), recheck):
        named = dict.fromkeys(map(str, _involved(found[position], tree, floating) or floating))
        conditions[position] = f"with our copy of {' or '.join([*named][:_MOST_NAMED])}, which may be out of date"
    return conditions


def as_warning(error: Finding, condition: str) -> Finding:
    return error._replace(level="warning", message=f"{error.message} ({condition})")


def _involved(error: Finding, tree: ModuleTree, floating: list[Origin]) -> list[Origin]:
    """The downloads that a finding has a place in, or whose call it lies in or names."""
    paths = [error.place.path, *(step.place.path for step in (*error.trace, *error.related))]
    involved = [origin for origin in floating if any(is_within(path, origin.folder) for path in paths)]
    source = tree.loader.source(error.place.path)
    line = source.line(error.place.line) if isinstance(source, Source) else ""
    names = re.findall(r"module\.([\w-]+)", f"{error.message} {line}")
    blocks = (block for _, block, _ in tree.calls() if block.labels[0] in names)
    return involved or [origin for block in blocks for origin in tree.origins_under(block) if origin.is_floating]


def _key(finding: Finding) -> object:
    return finding.rule, finding.level, finding.place, finding.reached_by
