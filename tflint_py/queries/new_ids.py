"""Inputs as a caller would set them from resources that it has yet to create."""

from __future__ import annotations

import re

from tflint_py.evaluator.shared import SharedCache
from tflint_py.model.module import Module
from tflint_py.model.target import Target
from tflint_py.syntax.nodes import Binary, Block, Call, Literal
from tflint_py.values.causes import Cause, Reason
from tflint_py.values.types import STRING, UNSEEN, Type, list_of, map_of
from tflint_py.values.value import Map, Null, Opaque, Seq, Unknown, Value, flags_of

_ID_NAME = re.compile(r"(?:^|_)(?:id|arn|self_link|email|ip|key|endpoint)s?$")


def inputs_with_new_ids(shared: SharedCache, module: Module, target: Target) -> dict[str, Value]:
    settings = _compared_with_words(module)
    inputs = {}
    for name, block in module.variables.items():
        variable = shared.variable(block, target.has)
        is_named = bool(_ID_NAME.search(name))
        default = variable.default
        is_blank = default in (None, "") or isinstance(default, Null) or getattr(default, "size", 0) == 1
        if is_named or (is_blank and f"var.{name}" not in settings and not _is_enumerated(block)):
            cause = Cause(Reason.INPUT, block.header, f"a caller passes a new id in var.{name}", (), f"var.{name}")
            shape = _likely_type(name, default) if variable.constraint.type.is_open else variable.constraint.type
            if flags_of(value := _filled(shape, cause)) & Unknown.flags:
                inputs[name] = value
    return inputs


def _likely_type(name: str, default: Value | None) -> Type:
    if isinstance(default, (Seq, Map)):
        return list_of(STRING) if isinstance(default, Seq) else map_of(STRING)
    if _ID_NAME.search(name):
        return list_of(STRING) if name.endswith("s") else STRING
    return STRING if isinstance(default, str) else UNSEEN


def _filled(shape: Type, cause: Cause, takes_id: bool = True) -> Value:
    if shape.kind == "object":
        parts = shape.attributes.items()
        return Map({name: _filled(part, cause, bool(_ID_NAME.search(name))) for name, part in parts})
    if shape is STRING and takes_id:
        return Unknown(STRING, cause)
    element = _filled(STRING if shape.element.is_open else shape.element, cause, takes_id) if shape.is_collection else 0
    if not flags_of(element) & Unknown.flags:
        return Opaque(UNSEEN if shape.has_dynamic else shape.plain)
    return Map({"a": element, "b": element}) if shape.kind == "map" else Seq([element, element])


def _is_enumerated(variable: Block) -> bool:
    return any(isinstance(node, Call) and node.name == "contains" for node in variable.walk())


def _compared_with_words(module: Module) -> set[str]:
    comparisons = (node for file in module.files.values() for node in file.walk() if isinstance(node, Binary))
    sides = (pair for node in comparisons for pair in ((node.left, node.right), (node.right, node.left)))
    return {one.text for one, other in sides if isinstance(other, Literal) and other.value not in (None, "")}
