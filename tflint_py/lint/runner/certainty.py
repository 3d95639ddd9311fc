"""An error is a promise. One that rests on something that we only assume is reported as a warning that names it."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from typing import Protocol

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.complete import Lines
from tflint_py.evaluator.deployment import Deployment, UnitInput
from tflint_py.lint.finding import Finding, Place
from tflint_py.model.module import Origin
from tflint_py.model.paths import is_within
from tflint_py.model.target import Target
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.source import Source
from tflint_py.values.unknowns import inputs_of

_MOST_NAMED = 3
_OPENTOFU = Target.parse("opentofu@1.11")
_ABOUT_SYNTAX = ("invalid-declaration", "invalid-module-call", "invalid-provider", "invalid-refactoring")


class Runner(Protocol):
    repository: Repository

    def recheck(self, variant: Deployment, ids: Collection[str] | None, focus: Lines = ...) -> list[Finding]:
        """Runs the rules with these ids, or all that are selected, on a variant of the deployment."""

    def refusals(self, deployment: Deployment) -> set[tuple[str, Place]]:
        """Each place that the deployment's release refuses, whichever rules are selected."""


def lost_errors(found: list[Finding], variant: Deployment, runner: Runner) -> list[int]:
    """The positions of the errors that a variant of the deployment does not have."""
    errors = [each for each in found if each.level == "error"]
    ids, lines = {each.rule for each in errors}, frozenset((each.place.path, each.place.line) for each in errors)
    # Most errors stay, and a look at their own lines shows that.
    if not errors or (not variant.prior and {*map(_key, errors)} <= {*map(_key, runner.recheck(variant, ids, lines))}):
        return []
    kept = {*map(_key, runner.recheck(variant, ids))}
    return [position for position, each in enumerate(found) if each.level == "error" and _key(each) not in kept]


def with_doubts(found: list[Finding], spec: RootSpec, deployment: Deployment, runner: Runner) -> list[Finding]:
    """Lowers the errors that rest on guessed inputs, on generated files that we left out, or on a guessed release."""
    found = [*found]

    def lower(positions: list[int], condition: str) -> None:
        for position in positions:
            found[position] = as_warning(found[position], condition)

    if not any(each.level == "error" for each in found):
        return found
    if deployment.doubt:
        lower(lost_errors(found, deployment._replace(inputs=deployment.inputs.unseen()), runner), deployment.doubt)
    if (trusted := deployment.unit and deployment.unit.trusted) and (
        other := runner.repository.deployment(spec, trusts_names=False)
    ):
        condition = f"unless the generated {' or '.join(trusted)}, which we cannot see, changes that"
        lower(lost_errors(found, other, runner), condition)
    for position, name in [*_generated_elsewhere(found, deployment, runner.repository)]:
        lower([position], "Terragrunt generates it for other modules, but no unit that we can see uses this one")
        found[position] = found[position]._replace(group=f"{deployment.folder} {name}")
    for target in deployment.older_targets:
        older = runner.repository.deployment(spec._replace(target=target))
        if not (older and (lost := lost_errors(found, older, runner))):
            break
        if runner.refusals(older) <= runner.refusals(deployment):
            # A warning there means that we cannot tell.
            unsure = {(each.rule, each.place) for each in runner.recheck(older, {found[at].rule for at in lost})}
            for at in lost:
                accepts = "may accept" if (found[at].rule, found[at].place) in unsure else "accepts"
                lower(
                    [at], f"on {deployment.target.title}; required_version allows {target.release}, which {accepts} it"
                )
            break
    if deployment.may_be_opentofu and deployment.target.has.hcl2:
        lower(_only_on_terraform(found, deployment, runner), f"on Terraform; {_OPENTOFU.title} accepts it")
    return found


def _only_on_terraform(found: list[Finding], deployment: Deployment, runner: Runner) -> list[int]:
    """The errors in what may be OpenTofu's own syntax, such as a variable in a backend."""
    suspects = {at for at, each in enumerate(found) if each.level == "error" and each.rule in _ABOUT_SYNTAX}
    other = deployment._replace(target=_OPENTOFU, is_target_given=True)
    lost = [at for at in lost_errors(found, other, runner) if at in suspects] if suspects else []
    return lost if lost and runner.refusals(other) <= runner.refusals(deployment) else []


def _generated_elsewhere(
    found: list[Finding], deployment: Deployment, repository: Repository
) -> Iterator[tuple[int, str]]:
    """The undefined names of a module that is written for Terragrunt, though it is no unit's source here."""
    for position, each in enumerate(found) if not deployment.unit else ():
        is_undefined = each.level == "error" and each.rule == "undefined-reference"
        named = is_undefined and re.match(r"there is no [a-z ]+? (\S+\.\S+) in this module", each.message)
        if named and named[1] in repository.generated_names and os.path.dirname(each.place.path) == deployment.folder:
            yield position, named[1]


def assumed_errors(found: list[Finding], spec: RootSpec, deployment: Deployment, runner: Runner) -> list[Finding]:
    """The errors that a unit has only with the defaults of `get_env` or with mock outputs."""
    if not (
        deployment.unit and deployment.unit.assumptions and (other := runner.repository.deployment(spec, assumes=True))
    ):
        return []
    known = {(each.rule, each.place) for each in found if each.level == "error"}
    errors = [each for each in runner.recheck(other, None) if each.level == "error"]
    return [each for each in errors if (each.rule, each.place) not in known]


def assumption_behind(names: list[str], deployment: Deployment) -> str:
    """The words for what these inputs of a unit would be taken from."""
    assumptions = deployment.unit.assumptions if deployment.unit else ()
    settings = (deployment.inputs.values.get(name) for name in names)
    behind = inputs_of(*(each.value for each in settings if isinstance(each, UnitInput)))
    return f"with {' or '.join(([each for each in assumptions if each in behind] or assumptions)[:_MOST_NAMED])}"


def floating_conditions(found: list[Finding], deployment: Deployment, runner: Runner) -> dict[int, str]:
    """The words that name our copy of a module whose version floats, by the position of each error that rests on it."""
    tree = deployment.tree
    floating = list(dict.fromkeys(each.origin for each in tree.modules if each.origin and each.origin.is_floating))
    if not floating:
        return {}
    conditions = {}
    for position in lost_errors(found, deployment._replace(tree=tree.without_floating()), runner):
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
