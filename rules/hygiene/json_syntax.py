import json
from collections.abc import Iterator
from textwrap import dedent
from typing import Any

from tflint_py.api import Edit, Example, Finding, Fix, Module, Rule, Span, Target, Tier, nodes

from ._blocks import head


class JsonSyntax(Rule):
    """A JSON configuration file is an array, not an object.

    Terraform reads both, but only the object is documented, and other tools expect it. The fix gathers the blocks
    into one object and keeps the text of their bodies.
    """

    id = "json-syntax"
    preset = "hygiene"
    bad = [
        Example(
            {"main.tf.json": '[{"variable": {"zone": {}}}, {"variable": {"size": {"default": 1}}}]'},
            fixed={
                "main.tf.json": """
                    {
                      "variable": {
                        "zone": {},
                        "size": {"default": 1}
                      }
                    }
                """
            },
        ),
    ]
    good = [Example({"main.tf.json": '{"variable": {"zone": {}}}'})]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for file in module.files.values():
            if file.source.is_json and file.text.lstrip().startswith("["):
                array = Span(file.source, file.text.index("["), len(file.text.rstrip()))
                yield self.finding(array, "this file is an array where an object is usual", fix=_as_object(file, array))


def _as_object(file: nodes.File, array: Span) -> Fix | None:
    tree: dict[str, Any] = {}
    comments = 0
    for block in file.blocks:
        *path, last = block.type, *block.labels
        level = tree
        for key in path:
            level = level.setdefault(key, {})
        body = _body(block)
        level.setdefault(last, []).append(body)
        comments += body.count('"//"')
    # Only blocks are carried over, and nothing may be lost.
    if file.arguments or comments < array.text.count('"//"'):
        return None
    return Fix("gather the blocks into one object", Tier.SAFE, (Edit.replace(array, _written(tree)),))


def _body(block: nodes.Block) -> str:
    text = block.source.text[head(block).start : block.end]
    # The first of an array of bodies is headed by the array's bracket.
    first, line_end, rest = text.removeprefix("[").lstrip().replace("\r\n", "\n").partition("\n")
    return first + line_end + dedent(rest)


def _written(value: dict[str, Any] | list[str]) -> str:
    if isinstance(value, list):
        return value[0] if len(value) == 1 else _enclosed("[", value, "]")
    return _enclosed("{", [f"{json.dumps(k, ensure_ascii=False)}: {_written(v)}" for k, v in value.items()], "}")


def _enclosed(opener: str, items: list[str], closer: str) -> str:
    lines = ",\n".join(items).split("\n")
    return "\n".join([opener, *(f"  {line}" for line in lines if line), closer])
