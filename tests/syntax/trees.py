"""Trees as text, and what must hold of every tree."""

from dataclasses import fields, is_dataclass

from tflint_py.syntax import nodes
from tflint_py.syntax.parse import parse_config, parse_expression
from tflint_py.syntax.source import Source

POSITIONS = {"source", "start", "end", "header_end", "comments"}


def config(text, path="main.tf", legacy=False):
    return parse_config(Source(path, text), legacy=legacy)


def expression(text):
    return parse_expression(Source("expression", text + "\n"))


def legacy_locals(value):
    return f"locals {{\n  x = {value}\n}}\n"


def legacy_value(value):
    return config(legacy_locals(value), legacy=True).blocks[0].expr("x")


def shape(value):
    """All of a tree but its positions."""
    if isinstance(value, nodes.Name):
        return value.name
    if isinstance(value, nodes.Literal):
        return repr(value.value)
    if is_dataclass(value):
        content = (shape(getattr(value, field.name)) for field in fields(value) if field.name not in POSITIONS)
        return f"{type(value).__name__}({' '.join(content)})"
    if isinstance(value, dict | list | tuple):
        return f"[{' '.join(map(shape, value.values() if isinstance(value, dict) else value))}]"
    return str(value)


def rendered(expr):
    """The string of a template that interpolates only strings."""
    return expr.value if isinstance(expr, nodes.Literal) else "".join(map(rendered, expr.children()))


def check_tree(tree):
    assert 0 <= tree.start <= tree.end <= len(tree.source.text)
    for node in tree.walk():
        assert type(node).__module__ == nodes.__name__
        for child in node.children():
            assert child.start <= child.end
            assert node.contains(child)
