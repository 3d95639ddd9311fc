"""The steps after a resource's address against its schema. The engine checks them before it evaluates anything."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from tflint_py.evaluator.schemas.bodies import mismatch, name_in, title
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.providers import NestedBlock, TypeFacts
from tflint_py.providers.schema import Part, inside
from tflint_py.providers.type_facts import Path
from tflint_py.syntax.source import Span

Step = str | tuple[object]


def wrong_traversal(facts: TypeFacts, steps: Sequence[Step], place: Span) -> Diagnostic | None:
    schema, path, rest = facts.schema, Path(), [*steps]
    while schema and rest:
        name = rest.pop(0)
        if not isinstance(name, str):
            return None
        path = (*path, name)
        part = schema.attributes.get(name) or schema.blocks.get(name)
        if part is None:
            verdict = facts.unknown_name(path)
            # Terraform 0.11 had a state's outputs at the top.
            if verdict and facts.type == "terraform_remote_state" and not verdict.meant:
                verdict = verdict._replace(hint=f'; did you mean "outputs.{name}"?', meant=f"outputs.{name}")
            message = f"{title(facts, path[:-1])} has no attribute {name}"
            return verdict and mismatch(
                place, message, verdict, name_in(place, name) if steps.count(name) == 1 else None
            )
        if not rest:
            break
        if why := _wrong_step(part, rest[0]):
            verdict = facts.wrong_use(path, lambda other: other is None or _wrong_step(other, rest[0]))
            return verdict and mismatch(place, f"{title(facts, path)} {why}", verdict)
        schema = inside(part)
        if _kind(part) in ("list", "map"):
            rest.pop(0)
    return None


def _wrong_step(part: Part, step: Step) -> str | None:
    kind = _kind(part)
    if kind == "set":
        return "is a set, whose elements have no index; use one(), tolist() or a for expression"
    if kind == "list" and isinstance(step, str):
        return f"is a list, so it needs an index first: [0].{step}"
    return f"is a {kind}, which has no parts" if kind in ("string", "number", "bool") else None


def _kind(part: Part) -> Any:
    if isinstance(part, NestedBlock):
        return part.nesting
    return part.type if isinstance(part.type, str) else part.type[0]
