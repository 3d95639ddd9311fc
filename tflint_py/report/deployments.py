"""The list of deployments. It names variables and files, and never a value."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import NamedTuple

from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.model.paths import relative
from tflint_py.report.terminal import printable
from tflint_py.report.wording import notice_line

_MOST_NAMED = 5


class Described(NamedTuple):
    path: str
    why: str
    source: str | None
    inputs: list[str]
    inputs_why: str
    is_doubtful: bool
    workspace: str | None
    applied: str | None
    target: str
    target_why: str
    unseen: list[str]


def describe(spec: RootSpec, deployment: Deployment, base: str) -> Described:
    """Paths are relative to `base`."""
    root, inputs = deployment.tree.root, deployment.inputs
    source = str(root.origin) if root.origin else relative(root.folder, base) if root.folder != spec.folder else None
    files = [relative(file.source.path, base) for file in inputs.files]
    return Described(
        relative(spec.folder, base),
        _why(spec, deployment),
        source,
        [*files, *(f"-var {name}" for name, _ in spec.variables)],
        spec.fit or ("the configuration or a flag names them" if spec.var_files or spec.variables else ""),
        deployment.doubt is not None,
        spec.workspace,
        f"the state {relative(spec.state, base)}" if spec.state else spec.since and f"the commit {spec.since[:7]}",
        str(deployment.target),
        deployment.target_reason,
        [*_unseen(deployment, base)],
    )


def as_json(described: list[Described]) -> str:
    return json.dumps({"version": 1, "deployments": [each._asdict() for each in described]}, indent=2) + "\n"


def as_text(described: list[Described]) -> str:
    return "\n".join("".join(f"{printable(line)}\n" for line in _lines(each)) for each in described)


def _lines(each: Described) -> Iterator[str]:
    doubt = "we are not sure of them, so a fault that rests on them is a warning" if each.is_doubtful else ""
    why = "; ".join(filter(None, [each.inputs_why, doubt]))
    rows = [
        ("source", each.source),
        ("inputs", (", ".join(each.inputs) or "its defaults") + (why and f" ({why})")),
        ("workspace", each.workspace),
        ("applied", each.applied),
        ("target", each.target + (each.target_why and f" ({each.target_why})")),
        *(("unseen", text) for text in each.unseen),
    ]
    yield f"{each.path} ({each.why})"
    yield from (f"  {label + ':':<11}{text}" for label, text in rows if text)


def _why(spec: RootSpec, deployment: Deployment) -> str:
    if spec.is_unit:
        return "a Terragrunt unit"
    if spec.declared:
        return "listed in the configuration"
    if deployment.tree.root.has_backend:
        return "it has a backend"
    return "nothing calls it, so it may be a library" if deployment.may_be_library else "nothing calls it"


def _unseen(deployment: Deployment, base: str) -> Iterator[str]:
    tree, inputs, unit = deployment.tree, deployment.inputs, deployment.unit
    groups = {
        "the values of": [f"var.{name}" for name in deployment.unset_variables],
        "the code of": [call.name for call in tree.unfollowed],
        "the generated": [*unit.trusted] if unit else [],
    }
    for what, names in groups.items():
        others = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
        yield from [f"{what} {', '.join(names[:_MOST_NAMED])}{others}"] * bool(names)
    if inputs.may_set_others:
        yield "inputs that may replace any default"
    yield from (notice_line(notice, base) for notice in dict.fromkeys([*inputs.notices, *tree.root.notices]))
