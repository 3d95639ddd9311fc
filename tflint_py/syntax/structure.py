"""Terraform's own blocks and special arguments. JSON and HCL1 cannot be read without knowing them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

# How the strings of an argument are parsed. In JSON, "reference" and "attribute" are both expressions. In Terraform
# 0.11, "reference" is plain text and "attribute" is a template.
Reading = Literal["template", "text", "reference", "attribute"]


class Shape(NamedTuple):
    """The schema of a block type. If it is `open`, a provider may define more nested blocks."""

    labels: int = 0
    blocks: Mapping[str, Shape] = {}
    readings: Mapping[str, Reading] = {}
    default: Reading = "template"
    open: bool = False

    def reading(self, argument: str) -> Reading:
        return self.readings.get(argument, self.default)


def _readings(references: str = "", texts: str = "") -> dict[str, Reading]:
    readings: dict[str, Reading] = dict.fromkeys(references.split(), "reference")
    readings.update(dict.fromkeys(texts.split(), "text"))
    return readings


_PLAIN = Shape()
_CONDITIONS = {"precondition": _PLAIN, "postcondition": _PLAIN}
_DYNAMIC: dict[str, Shape] = {}
_CONTENT = Shape(0, _DYNAMIC, open=True)
_DYNAMIC["dynamic"] = Shape(1, {"content": _CONTENT}, _readings("iterator"))
# The `_` block escapes arguments whose names would otherwise be read as meta-arguments.
_CONFIGURED = {**_DYNAMIC, "_": _CONTENT}
_LIFECYCLE = Shape(
    0,
    {**_CONDITIONS, "action_trigger": Shape(0, {}, _readings("events actions"))},
    {"ignore_changes": "attribute", "replace_triggered_by": "reference"},
)
_PROVISIONING = {
    "connection": _PLAIN,
    "provisioner": Shape(1, {**_CONFIGURED, "connection": _PLAIN}, _readings("when on_failure"), open=True),
}
_META = _readings("depends_on provider")
_DATA = Shape(2, {**_CONFIGURED, "lifecycle": _LIFECYCLE}, _META, open=True)
_SETTINGS = Shape(default="text", open=True)
_TERRAFORM = Shape(
    0,
    {
        "backend": _SETTINGS._replace(labels=1),
        "cloud": Shape(0, {"workspaces": _SETTINGS}, default="text"),
        "encryption": _SETTINGS,
        "provider_meta": _SETTINGS._replace(labels=1),
        "required_providers": _SETTINGS,
    },
    _readings("experiments language"),
    "text",
)

VARIABLES = Shape(default="text")
CONFIG = Shape(
    0,
    {
        "action": Shape(2, {"config": _CONTENT}, _META),
        "check": Shape(1, {"data": _DATA, "assert": _PLAIN}),
        "data": _DATA,
        "ephemeral": _DATA,
        "import": Shape(0, {}, _readings("to provider")),
        "locals": _PLAIN,
        "module": Shape(1, {"_": _PLAIN}, {"depends_on": "attribute", "providers": "reference"}),
        "moved": Shape(0, {}, _readings("from to")),
        "output": Shape(1, _CONDITIONS, _readings("depends_on type", "description")),
        "provider": Shape(1, _CONFIGURED, _readings(texts="alias version"), open=True),
        "removed": Shape(0, {"lifecycle": _LIFECYCLE, **_PROVISIONING}, _readings("from")),
        "resource": _DATA._replace(blocks={**_DATA.blocks, **_PROVISIONING}),
        "terraform": _TERRAFORM,
        "variable": Shape(1, {"validation": _PLAIN}, _readings("type"), "text"),
    },
    default="text",
)
BLOCK_LABELS: Mapping[str, int] = {"language": 0, **{name: shape.labels for name, shape in CONFIG.blocks.items()}}
"""How many labels each top-level block takes, in any release that has it."""
