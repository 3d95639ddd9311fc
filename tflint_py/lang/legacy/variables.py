"""Input variables, which are strings, lists or maps."""

from __future__ import annotations

from tflint_py.lang.legacy.arguments import constant
from tflint_py.lang.legacy.kinds import Kind, kind, stored
from tflint_py.syntax.nodes import Argument, Block, File, Literal
from tflint_py.syntax.parse import parse_variables
from tflint_py.syntax.source import ParseError, Source
from tflint_py.values.errors import EvalError
from tflint_py.values.value import HIDDEN, Map, Opaque, Seq, Unknown, Value

_DECLARED: dict[object, Kind] = {"string": Kind.STRING, "list": Kind.LIST, "map": Kind.MAP}


def root_setting(name: str, setting: Argument | str | None, files: list[File]) -> Value | None:
    """What a variable file or a flag gives to a variable of the root."""
    if setting is None or (isinstance(setting, str) and not setting.lstrip().startswith(("[", "{", '"'))):
        return setting
    places = sum(name in file.arguments for file in files) + isinstance(setting, str)
    if isinstance(setting, str):
        try:
            setting = parse_variables(Source("--var", f"value = {setting}"), legacy=True).arguments.get("value")
        except ParseError:
            return HIDDEN
    value = constant(setting.expr) if setting else HIDDEN
    # Maps from several sources are merged or replaced, depending on how each source is passed to the engine.
    return Opaque(Kind.MAP.type, frozenset([f"var.{name}"])) if isinstance(value, Map) and places > 1 else value


def variable_value(block: Block, given: Value | None, *, in_root: bool, hides_default: bool) -> Value:
    """In a root, a given map is merged with the default. In a child module it replaces the default."""
    name = f"var.{block.labels[0]}"
    default_node, type_node = block.expr("default"), block.expr("type")
    default = None if default_node is None else stored(constant(default_node))
    wanted = Kind.STRING if default is None else kind(default)
    if type_node is not None:
        declared = _DECLARED.get(type_node.value if isinstance(type_node, Literal) else None)
        if declared is None:
            raise EvalError(f'on 0.11 the type of {name} must be "string", "list" or "map"')
        if default is not None and wanted not in (declared, Kind.ANY):
            raise EvalError(f"the default of {name} must be {declared.value}, but it is {wanted.value}")
        wanted = declared
    if given is None:
        return Opaque(wanted.type, frozenset([name]), label=name) if default is None or hides_default else default

    value = stored(given)
    if wanted is Kind.MAP and isinstance(value, Seq) and (value.is_loose or len(value.items) == 1):
        # A caller may wrap a map in a list.
        if in_root or value.is_loose:
            return Opaque(wanted.type)
        value = value.items[0] if kind(value.items[0]) in (Kind.MAP, Kind.ANY) else value
    if isinstance(value, Opaque):
        return Opaque(wanted.type, value.inputs, value.suspect, value.label)
    if not isinstance(value, Unknown) and wanted not in (kind(value), Kind.ANY):
        raise EvalError(f"{name} must be {wanted.value}, but it is given {kind(value).value}")
    if in_root and isinstance(value, Map) and isinstance(default, Map):
        return Map(default.items | value.items)
    return value
