"""The reference page of `tflint_py.api`, from its signatures and docstrings."""

from collections.abc import Iterator
from types import ModuleType

from scripts.api_surface import Entry, entries
from tflint_py import api

MODULES: dict[str, ModuleType] = {"": api, "hcl.": api.hcl, "repairs.": api.repairs, "nodes.": api.nodes}
_INTRODUCTION = """# API reference

All that `tflint_py.api` offers. Each name here keeps working in later releases, and a deprecated member warns when it
is used. [Writing a rule](writing-a-rule.md) is the guide. `python -m scripts.generate_docs` writes this page."""


def page() -> str:
    return "\n\n".join([_INTRODUCTION, *_sections()]) + "\n"


def _sections() -> Iterator[str]:
    for prefix, module in MODULES.items():
        found = [each for each in entries(module) if f"{each.name}." not in MODULES]
        yield f"## `{f'tflint_py.api.{prefix}'.rstrip('.')}`"
        yield from [module.__doc__ or ""] if prefix else []
        yield _table([each for each in found if not each.members], prefix)
        for entry in (each for each in found if each.members):
            yield f"### `{prefix}{entry.name}{entry.signature}`"
            yield from filter(None, [entry.documentation, _table([*entry.members], "")])


def _table(rows: list[Entry], prefix: str) -> str:
    cells = [(f"`{prefix}{each.name}{each.signature}`", " ".join(each.documentation.split())) for each in rows]
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in cells]
    return "\n".join(["| Name | Meaning |", "| --- | --- |", *lines])
