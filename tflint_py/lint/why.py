"""Asks each deployment about one address or position, and joins the answers that are the same."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.evaluator.shared import SharedCache
from tflint_py.lint.finding import Place, Step
from tflint_py.lint.options import UsageError
from tflint_py.model.paths import relative
from tflint_py.providers import ProviderFacts
from tflint_py.queries.why.answers import Status, answers
from tflint_py.queries.why.subject import Subject, Undeclared, at_position, named
from tflint_py.syntax.parse import parse_expression
from tflint_py.syntax.source import ParseError, Source

Deployments = Iterable[tuple[RootSpec, Deployment]]


class Where(NamedTuple):
    root: str
    environment: str
    instance: str


class Outcome(NamedTuple):
    status: Status
    value: str
    type: str
    reason: str
    trace: tuple[Step, ...]


class Explanation(NamedTuple):
    """`left_out` counts the deployments that were not asked."""

    outcomes: dict[Outcome, list[Where]]
    place: Place
    downloads: dict[str, str]
    left_out: int = 0


def of_position(
    facts: ProviderFacts, deployments: Deployments, path: str, line: int, column: int, most: int
) -> Explanation | None:
    return _ask(facts, deployments, lambda _, each: at_position(each.tree, path, line, column), most)


def of_address(facts: ProviderFacts, deployments: Deployments, address: str, folder: str) -> Explanation:
    """In the module of a folder, or in each root if the folder holds none. Raises UsageError."""
    try:
        expr = parse_expression(Source("", address))
    except ParseError as error:
        raise UsageError(f"the address cannot be read: {error.message}") from None
    deployments, problems = [*deployments], []
    is_module = any(spec.folder == folder or folder in {m.folder for m in d.tree.modules} for spec, d in deployments)

    def subjects(spec: RootSpec, deployment: Deployment) -> Iterator[Subject]:
        tree = deployment.tree
        is_root = spec.folder == folder or not is_module
        for module in [tree.root] if is_root else [each for each in tree.modules if each.folder == folder]:
            try:
                yield named(tree, module, expr)
            except Undeclared as error:
                problems.append(f"{relative(module.folder, os.path.realpath('.'))}: {error}")

    if found := _ask(facts, deployments, subjects, None):
        return found
    raise UsageError(problems[0] if problems else f"no Terraform files in {relative(folder, os.path.realpath('.'))}")


def _ask(
    facts: ProviderFacts,
    deployments: Deployments,
    subjects: Callable[[RootSpec, Deployment], Iterable[Subject]],
    most: int | None,
) -> Explanation | None:
    asked = [(spec, each, subject) for spec, each in deployments for subject in subjects(spec, each)]
    outcomes: dict[Outcome, list[Where]] = {}
    shared = SharedCache(facts)
    for spec, deployment, subject in asked[:most]:
        for answer in answers(shared, deployment, subject):
            trace = tuple(Step(Place.of(span), message) for span, message in answer.trace if span.source.path)
            places = outcomes.setdefault(Outcome(answer.status, answer.value, answer.type, answer.reason, trace), [])
            where = Where(spec.folder, spec._replace(is_unit=False).title(deployment.files.top), answer.instance)
            places += [where] * (where not in places[-1:])
    origins = (module.origin for _, each, _ in asked[:most] for module in each.tree.modules)
    downloads = {origin.folder: str(origin) for origin in origins if origin}
    return (
        Explanation(outcomes, Place.of(asked[0][2].span), downloads, len(asked) - len(asked[:most])) if asked else None
    )
