"""The value of an argument against its attribute's type."""

from __future__ import annotations

from tflint_py.evaluator.schemas.bodies import Slot, mismatch, title, wrong_number
from tflint_py.evaluator.walk import Given
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.providers import Attribute
from tflint_py.providers.schema import Part
from tflint_py.syntax.nodes import Block
from tflint_py.values.convert import convert
from tflint_py.values.errors import EvalError, LimitExceeded
from tflint_py.values.types import Type, collection_of, object_of, type_from_json
from tflint_py.values.unknowns import Site
from tflint_py.values.value import HIDDEN, Null, Opaque, Seq, unmark


def wrong_value(slot: Slot, given: Given) -> Diagnostic | None:
    facts, path, part = slot
    if given.value is HIDDEN or not (why := _refusal(slot, part, given)):
        return None
    verdict = facts.wrong_use(path, lambda other: _refusal(slot, other, given))
    place = given.node.header if isinstance(given.node, Block) else given.node
    return verdict and mismatch(place, f"{title(facts, path[:-1])} {why}", verdict)


def _refusal(slot: Slot, part: Part | None, given: Given) -> str | None:
    name, value = slot.path[-1], unmark(given.value)
    if isinstance(given.node, Block):
        return wrong_number(name, part, len(value.items)) if isinstance(value, Seq) and not value.is_loose else None
    if not isinstance(part, Attribute):
        return None
    if isinstance(value, Null) and part.required and slot.facts.mode in ("resource", "data", "ephemeral"):
        return f"needs a value for {name}, and this is null"
    if part.read_only and not isinstance(value, (Null, Opaque)):
        return f"sets {name} itself, so it cannot be given"
    if type(value) is str and part.type == "string":
        return None
    try:
        convert(value, _type_of(part), Site(given.instance.has, given.node))
    except EvalError as error:
        return f"cannot take this value for {name}: {error.message}"
    except LimitExceeded:
        pass
    return None


def _type_of(attribute: Attribute) -> Type:
    if not attribute.nested:
        return type_from_json(attribute.type)
    members = attribute.nested.attributes
    optional = frozenset(name for name, each in members.items() if not each.required)
    element = object_of({name: _type_of(each) for name, each in members.items()}, optional)
    return collection_of(attribute.nesting, element) if attribute.nesting in ("list", "set", "map") else element
