"""A variable's name, type, default and validations."""

from __future__ import annotations

from collections.abc import Container
from itertools import filterfalse

from tflint_py.declarations.forms import Faults, all_blocks, bare, fault, not_constant
from tflint_py.lang.constraints import read_constraint
from tflint_py.lang.standalone import constant
from tflint_py.model.expressions import is_null, literal_of, type_name
from tflint_py.model.features import Features
from tflint_py.model.module import CALL_META_ARGUMENTS, Module
from tflint_py.model.references import references
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Block, Call, Expr, Literal, Name, Node, ObjectExpr, TupleExpr
from tflint_py.values.errors import EvalError
from tflint_py.values.unknowns import Site

_PLAIN_TYPES = ("any", "bool", "number", "string")
_CONSTRUCTORS = {"list": Expr, "map": Expr, "set": Expr, "object": ObjectExpr, "tuple": TupleExpr}
_TYPE_WORDS = (*_PLAIN_TYPES, *_CONSTRUCTORS, "optional")
_LITERAL_TYPES: dict[type, str] = {str: "string", int: "number", bool: "bool"}
_QUOTED_TYPES = {"string": "string", "list": "list(any)", "map": "map(any)"}


def check(module: Module, has: Features, skipped: Container[Node]) -> Faults:
    reserved = {*CALL_META_ARGUMENTS, "lifecycle", "locals", "provider"}
    reserved |= {"_"} if has.escape_blocks else set()
    reserved |= {"ignore_nested_deprecations"} if has.nested_deprecations else set()
    for block in filterfalse(skipped.__contains__, all_blocks(module.files, "variable", "output")):
        if declared := block.expr("type"):
            yield from _whole_type(bare(declared, has), has)
        if block.type == "variable" and block.labels:
            if block.labels[0] in reserved:
                yield fault(
                    block, f"a variable cannot be named {block.labels[0]}, which has a meaning in module blocks"
                )
            if (default := block.expr("default")) and (used := not_constant(default)):
                yield fault(used, "a default can hold no reference or function; use a local")
            yield from _validations(block)
    for block in filterfalse(skipped.__contains__, module.variables.values()):
        if is_null(default := block.expr("default")) and default and literal_of(block.expr("nullable")) is False:
            yield fault(default, "the default is null, but the variable is not nullable")
        for flag in ("sensitive", "ephemeral") if literal_of(block.expr("const")) is True else ():
            if literal_of(block.expr(flag)) is True:
                yield fault(block.arguments[flag], f"a const variable cannot be {flag}")


def _validations(variable: Block) -> Faults:
    address = f"var.{variable.labels[0]}"
    for validation in variable.blocks_of("validation"):
        condition = validation.expr("condition")
        if condition and all(each.address != address for each in references(condition)):
            yield fault(condition, f"the condition must refer to {address}")


def _whole_type(declared: Expr, has: Features) -> Faults:
    """`list` and `map` may stand alone only here."""
    if isinstance(declared, Literal) and declared.value in _QUOTED_TYPES and not declared.source.is_json:
        meant = _QUOTED_TYPES[str(declared.value)]
        if has.quoted_types_removed:
            yield fault(declared, f"a type is no longer quoted: write {meant}")._replace(replacement=(declared, meant))
    elif not (isinstance(declared, Name) and declared.name in ("list", "map")):
        yield from _type(declared, has)


def _type(node: Expr, has: Features) -> Faults:
    node = bare(node, has)
    if not isinstance(node, (Name, Call)):
        yield fault(node, "this is not a type: write one such as string or list(number), with no quotes")
    elif node.name not in _TYPE_WORDS:
        yield fault(node, f"there is no type {node.name}{did_you_mean(node.name, _TYPE_WORDS)}")
    elif isinstance(node, Name):
        if node.name not in _PLAIN_TYPES:
            yield fault(node, f"{node.name} needs the type of what it holds, as in {node.name}(...)")
    elif node.name not in _CONSTRUCTORS:
        why = "only marks an attribute of an object" if node.name == "optional" else "takes no arguments"
        yield fault(node, f"{node.name} {why}")
    elif len(node.arguments) != 1 or not isinstance(inner := bare(node.arguments[0], has), _CONSTRUCTORS[node.name]):
        example = {"object": "{ name = string }", "tuple": "[string, number]"}.get(node.name, "string")
        yield fault(node, f"{node.name} takes one argument, as in {node.name}({example})")
    elif node.name == "object" and isinstance(inner, ObjectExpr):
        yield from _attributes(inner, has)
    else:
        parts = inner.items if node.name == "tuple" and isinstance(inner, TupleExpr) else [inner]
        yield from (each for part in parts for each in _type(part, has))


def _attributes(members: ObjectExpr, has: Features) -> Faults:
    seen = set()
    for key, value in members.items:
        name = key.text
        if name.startswith('"') or type(key) is not Literal:
            if has.parentheses_noticed or name.startswith('"'):
                yield fault(key, "the name of an attribute in a type is a bare word")
        elif name in seen and has.repeated_attributes_refused:
            yield fault(key, f"this type has the attribute {name} twice")
        seen.add(name)
        if not (type(value) is Call and value.name == "optional"):
            yield from () if _is_plain(value) else _type(value, has)
        elif len(value.arguments) not in (1, 2):
            yield fault(value, "optional takes a type, and at most a default")
        else:
            declared, *defaults = value.arguments
            yield from () if _is_plain(declared) else _type(declared, has)
            if defaults and not _plainly_fits(declared, defaults[0]):
                yield from _default(declared, defaults[0], has)


def _is_plain(declared: Expr) -> bool:
    return type(declared) is Name and declared.name in _PLAIN_TYPES


def _plainly_fits(declared: Expr, default: Expr) -> bool:
    """Most defaults do, and need no conversion to show it."""
    name = type_name(declared)
    if type(default) is Literal:
        return default.value is None or name == _LITERAL_TYPES.get(type(default.value))
    if type(default) is TupleExpr:
        return name in ("list", "set") and not default.items
    return type(default) is ObjectExpr and name == "map" and not default.items


def _default(declared: Expr, default: Expr, has: Features) -> Faults:
    if used := not_constant(default):
        yield fault(used, "a default can hold no reference or function; use a local")
        return
    site = Site(has, default)
    try:
        read_constraint(declared, lambda expr: constant(expr, has), site).apply(constant(default, has), site)
    except EvalError as error:
        yield fault(default, f"the default does not fit the type: {error.message}")
