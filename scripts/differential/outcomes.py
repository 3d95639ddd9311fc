"""Values as text, and whether what we predict is true of what an engine planned."""

import json
from fractions import Fraction

from tflint_py.values.numbers import number_text
from tflint_py.values.types import DYNAMIC, UNSEEN, Type
from tflint_py.values.value import SENSITIVE, Map, Null, Opaque, Seq, Unknown, Value, flags_of, type_of, unmark_deep

FAILS = "fails"


def spell(value: Value | None) -> str:
    """All that tells one outcome from another. None is a failure. A plan does not say which part is sensitive."""
    if value is None:
        return FAILS
    return ("sensitive " if flags_of(value) & SENSITIVE else "") + _text(unmark_deep(value))


def _type(type: Type) -> str:
    if type.kind == "tuple":
        return f"[{', '.join(map(_type, type.elements))}]"
    if type.kind == "object":
        return "{" + ", ".join(f"{name} = {_type(part)}" for name, part in type.attributes.items()) + "}"
    return f"{type.kind}({_type(type.element)})" if type.is_collection else "any" if type is DYNAMIC else type.kind


def _text(value: Value) -> str:
    if isinstance(value, (str, bool)):
        return json.dumps(value)
    if isinstance(value, (int, Fraction)):
        return number_text(value)
    if isinstance(value, Seq):
        items = list(map(_text, value.items))
        # Where the engine puts an unknown element of a set depends on its hash.
        return _label(value) + f"[{', '.join(sorted(items) if value.kind == 'set' and value.flags else items)}]"
    if isinstance(value, Map):
        pairs = (f"{json.dumps(name)} = {_text(item)}" for name, item in sorted(value.items.items()))
        return _label(value) + "{" + ", ".join(pairs) + "}"
    if isinstance(value, Unknown):
        return f"unknown({', '.join([_type(value.type), *_refinements(value)])})"
    if isinstance(value, Null) and value.type is DYNAMIC:
        return "null"
    return f"{'null' if isinstance(value, Null) else 'opaque'}({_type(type_of(value))})"


def _label(value: Seq | Map) -> str:
    return _type(value.type) if value.type.is_collection or value.is_loose else ""


def _refinements(value: Unknown) -> list[str]:
    low = None if value.type.is_collection and not value.low else value.low
    facts = {
        "vague": value.vague,
        "not null": value.not_null,
        f"starts {json.dumps(value.prefix)}": value.prefix,
        f"from {number_text(low or 0)}": low is not None,
        f"to {number_text(value.high or 0)}": value.high is not None,
    }
    return [fact for fact, holds in facts.items() if holds]


def admits(predicted: Value, actual: Value) -> bool:
    """Whether everything that the prediction claims is true. An Opaque claims only its type."""
    if flags_of(predicted) & SENSITIVE and not flags_of(actual) & SENSITIVE:
        return False
    return _admits(unmark_deep(predicted), unmark_deep(actual))


def _admits(predicted: Value, actual: Value) -> bool:
    if isinstance(actual, Opaque) or _text(predicted) == _text(actual):
        return True
    if isinstance(predicted, Opaque):
        # The engine leaves an `any` where it gives up on a value.
        return type_of(actual).has_dynamic or _admits_type(predicted.type, type_of(actual))
    if type(predicted) is not type(actual) or not _admits_type(type_of(predicted), type_of(actual)):
        return False
    if isinstance(predicted, Seq) and isinstance(actual, Seq):
        pairs = zip(predicted.items, actual.items, strict=False)
        if predicted.kind == "set":
            return len(predicted.items) == len(actual.items) and all(
                any(_admits(item, other) for other in actual.items) for item in predicted.items
            )
        return len(predicted.items) == len(actual.items) and all(_admits(*pair) for pair in pairs)
    if isinstance(predicted, Map) and isinstance(actual, Map):
        same_keys = predicted.rest is not None or predicted.items.keys() == actual.items.keys()
        return same_keys and all(_admits(item, actual.items[name]) for name, item in predicted.items.items())
    if isinstance(predicted, Unknown) and isinstance(actual, Unknown):
        return predicted.vague or _refinements(predicted) == _refinements(actual)
    return isinstance(predicted, Null)


def _admits_type(predicted: Type, actual: Type) -> bool:
    if predicted is UNSEEN or predicted is actual:
        return True
    if predicted.kind != actual.kind or predicted.attributes.keys() != actual.attributes.keys():
        return False
    if predicted.is_collection:
        return _admits_type(predicted.element, actual.element)
    ours, theirs = ([*each.elements, *each.attributes.values()] for each in (predicted, actual))
    return len(ours) == len(theirs) and all(map(_admits_type, ours, theirs))
